"""Score the quantity grammar alone, without the tagger, on MeasEval's labelled spans.

python benchmarks/quantity_grammar.py DATA_DIR
"""

import sys
from collections import Counter
from pathlib import Path

from kgbuild.corpora.measeval import QUANTITY, read_annotations
from kgbuild.quantities import complete, written_modifiers, written_unit


def score(texts, labels):
    counts = Counter()
    for path in sorted(labels.glob("*.tsv")):
        text = (texts / f"{path.stem}.txt").read_text(encoding="utf-8")
        for gold in read_annotations(path):
            if gold.kind != QUANTITY:
                continue
            unit = written_unit(gold.span.of(text))
            modifiers = set(written_modifiers(text, gold.span))
            counts.update(
                quantities=1,
                found=int(complete(text, gold.span) is not None),
                units=int(bool(unit or gold.unit)),
                right_units=int(bool(unit) and unit == gold.unit),
                modifiers=len(modifiers | set(gold.modifiers)),
                right_modifiers=len(modifiers & set(gold.modifiers)),
            )
    return counts


def main(data):
    for split, texts in (("train", "text"), ("trial", "txt")):
        folder = Path(data, "measeval", split)
        counts = score(folder / texts, folder / "tsv")
        print(
            f"{split}: found {counts['found']} of {counts['quantities']}, "
            f"units {counts['right_units']} of {counts['units']}, "
            f"modifiers {counts['right_modifiers']} of {counts['modifiers']}"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
