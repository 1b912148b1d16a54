"""How many published headline scores `leaderboard` holds, and a sample of its rows to judge.

    python benchmarks/leaderboard.py GRAPH_DIR DATA_DIR

GRAPH_DIR holds the PDFs of DATA_DIR/papers. DATA_DIR/results.tsv lists their scores, and
DATA_DIR/papers.tsv says which of them are development papers.
"""

import argparse
import csv
import random
import re
from collections import defaultdict
from decimal import Decimal
from pathlib import Path

from kgbuild.analysis.leaderboard import leaderboard
from kgbuild.graph import Graph
from kgbuild.results.metrics import metrics_in_header

SAMPLE = 50
SEED = 0
FILLERS = {"the", "task", "subtask", "dataset", "corpus", "english", "test", "dev", "v"}


def read_tsv(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def has_score(row, gold):
    """Equal as printed, or once the longer is rounded to the shorter; times 100 or not."""
    if not (number := re.fullmatch(r"(\d*\.?\d+)%?", gold["score"].strip())):
        return False
    printed = Decimal(str(row["printed"]))
    for shift in (0, 2, -2):
        expected = Decimal(number[1]).scaleb(shift)
        last_digit = max(printed.as_tuple().exponent, expected.as_tuple().exponent)
        if abs(printed - expected) <= Decimal(5).scaleb(min(last_digit, -1) - 1) and (
            printed == expected or min(printed, expected) >= Decimal(100).scaleb(last_digit)
        ):
            return True
    return False


def words(name):
    return set(re.findall(r"[a-z]+|\d+", name.casefold())) - FILLERS


def has_dataset(row, gold):
    """The names share a word, and do not differ in a number."""
    found, expected = words(row["dataset"]), words(gold["dataset"])
    numbers = [{word for word in side if word.isdigit()} for side in (found, expected)]
    is_same_edition = not all(numbers) or numbers[0] & numbers[1]
    return bool(is_same_edition and (found & expected) - numbers[0])


def has_metric(row, gold):
    named = {use.name for use in metrics_in_header(gold["metric"])}
    return row["metric"] in named or row["metric"].casefold() in gold["metric"].casefold()


def lot(row):
    return random.Random(f"{SEED} {row['file']} {row['metric']} {row['printed']}").random()


def report(name, files, rows, gold):
    scores = [entry for entry in gold if entry["file"] in files and entry["score"] != "-"]
    held = named = 0
    for entry in scores:
        matching = [row for row in rows[entry["file"]] if has_score(row, entry)]
        held += bool(matching)
        named += any(has_dataset(row, entry) and has_metric(row, entry) for row in matching)
    print(
        f"{name}: {len(files)} papers, {len(scores)} scores; {held} held"
        f" ({held / len(scores):.1%}), {named} with data set and metric"
        f" ({named / len(scores):.1%}); {sum(len(rows[file]) for file in files) / len(files):.1f}"
        " rows a paper"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("graph", type=Path)
    parser.add_argument("data", type=Path)
    arguments = parser.parse_args()
    rows = defaultdict(list)
    with Graph(arguments.graph).catalog() as catalog:
        for row in leaderboard(catalog):
            rows[row["file"]].append(row)
    papers, gold = (read_tsv(arguments.data / name) for name in ("papers.tsv", "results.tsv"))
    development = [paper["file"] for paper in papers if paper["ncg"].startswith("dev/")]
    report("all", [paper["file"] for paper in papers], rows, gold)
    report("dev", development, rows, gold)

    population = [row for file in sorted(development) for row in rows[file]]
    # Each row draws its own lot, so that a few more or fewer rows leave most of the sample alone.
    sample = sorted(population, key=lot)[:SAMPLE]
    print(f"\n{len(sample)} rows of the dev papers:")
    columns = ("file", "page", "model", "dataset", "split", "metric", "printed", "evidence")
    for row in sorted(sample, key=population.index):
        print(*(row[column] or "" for column in (*columns, "context")), sep="\t")


if __name__ == "__main__":
    main()
