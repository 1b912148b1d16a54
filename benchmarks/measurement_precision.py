"""Precision and recall of the measurement model at each cut, from which the graph's are chosen.

    python benchmarks/measurement_precision.py DATA_DIR

On MeasEval's trial paragraphs. A span is right if it overlaps the labelled one. Roles are counted
for the quantities that are right.
"""

import sys
from collections import Counter, defaultdict
from pathlib import Path

from kgbuild.corpora.measeval import KINDS, QUANTITY
from kgbuild.extractors.folders import model_folder
from kgbuild.extractors.measeval.model import MeasurementModel
from kgbuild.neural.encoders import Runtime
from kgbuild.training.measeval_data import read_passages

CUTS = (0.1, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.99)


def main(data):
    model = MeasurementModel(model_folder(None, "measeval"), Runtime())
    guesses, labelled = defaultdict(list), Counter()
    for passage in read_passages(Path(data, "measeval", "trial")):
        groups = passage.groups()
        labelled.update(kind for group in groups for kind in group)
        for span, finding in model.findings(passage.text, passage.sentences, CUTS[0]).items():
            group = next((g for g in groups if g[QUANTITY].span.overlaps(span)), None)
            guesses[QUANTITY].append((finding.quantity.probability, group is not None))
            for role, (found, chance) in finding.roles.items() if group else ():
                guesses[role].append((chance, role in group and group[role].span.overlaps(found)))
    print("cut", *(f"{kind} precision, recall" for kind in KINDS), sep="\t")
    for cut in CUTS:
        kept = {kind: [right for chance, right in guesses[kind] if chance >= cut] for kind in KINDS}
        cells = (
            f"{sum(rights) / max(len(rights), 1):.2f}, {sum(rights) / labelled[kind]:.2f}"
            for kind, rights in kept.items()
        )
        print(cut, *cells, sep="\t")


if __name__ == "__main__":
    main(*sys.argv[1:])
