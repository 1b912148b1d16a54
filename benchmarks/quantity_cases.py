"""Run the quantity cases through `kgbuild extract`, each as a text file of one sentence.

python benchmarks/quantity_cases.py DATA_DIR [OPTIONS FOR EXTRACT]

A case is right if one measurement overlaps its quantity and agrees in every number and in the SI
unit, or if a sentence without a quantity gives no measurement. An SI value is wrong if it is given
and is not the case's.
"""

import json
import math
import re
import subprocess
import sys
import tempfile
from pathlib import Path

NUMBERS = ("value", "low", "high", "uncertainty")
SI_NUMBERS = ("si_value", "si_low", "si_high")


def extract(cases, options):
    """The papers that one command makes of the cases, in their order."""
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{number}.txt") for number in range(len(cases))]
        for file, case in zip(files, cases, strict=True):
            file.write_text(case["text"] + "\n", encoding="utf-8")
        command = [Path(sys.executable).with_name("kgbuild"), "extract", *options, *files]
        output = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    papers = {paper["file"]: paper for paper in map(json.loads, output.splitlines())}
    return [papers[file.name] for file in files]


def agrees(found, expected):
    if found is None or expected is None:
        return found is expected
    return math.isclose(found, expected, rel_tol=1e-6)


def relevant_measurements(case, paper):
    if not case["quantity"]:
        return paper["measurements"]
    # The reader makes all kinds of space alike.
    start = re.sub(r"\s", " ", paper["text"]).index(re.sub(r"\s", " ", case["quantity"]))
    end = start + len(case["quantity"])
    return [
        found
        for found in paper["measurements"]
        if found["quantity"]["start"] < end and start < found["quantity"]["end"]
    ]


def is_right(case, measurements):
    if not case["quantity"]:
        return not measurements
    return len(measurements) == 1 and (
        all(agrees(measurements[0][field], case[field]) for field in NUMBERS + SI_NUMBERS)
        and measurements[0]["si_unit"] == case["si_unit"]
    )


def has_wrong_si_value(case, measurement):
    return any(
        not agrees(measurement[field], case.get(field)) or measurement["si_unit"] != case["si_unit"]
        for field in SI_NUMBERS
        if measurement[field] is not None
    )


def main(data, *options):
    lines = Path(data, "quantity_cases.jsonl").read_text(encoding="utf-8").splitlines()
    cases = [json.loads(line) for line in lines]
    right = wrong_si = same_unit = 0
    for case, paper in zip(cases, extract(cases, options), strict=True):
        measurements = relevant_measurements(case, paper)
        wrong_si += any(has_wrong_si_value(case, found) for found in measurements)
        if is_right(case, measurements):
            right += 1
            same_unit += all(found["unit"] == case["unit"] for found in measurements)
        else:
            spans = [found["quantity"]["text"] for found in measurements]
            print(f"missed ({case['kind']}): {case['text']} -> {spans}")
    print(f"{right} of {len(cases)} right ({same_unit} with the same unit text)")
    print(f"{wrong_si} with a wrong SI value")


if __name__ == "__main__":
    main(*sys.argv[1:])
