"""What the contribution extractor is made of, and where it cuts."""

from typing import Literal

from pydantic import PositiveInt

from kgbuild.neural.settings import Settings, Tuning


class NcgSettings(Settings):
    skimmer_epochs: PositiveInt = 4
    skimmer_rate: float = 1.5e-3
    skimmer_dropout: float = 0.45
    parser: Tuning = Tuning(epochs=4)
    parser_negatives: float = 0.35  # Other lines that an epoch sees, for each contribution.

    # "scorer" weighs whole triples; "roles" reads them off in order, as YNU-HPCC does.
    triples: Literal["scorer", "roles"] = "scorer"
    skimmer_vote: float = 0.45  # Its share in choosing sentences; the rest is the parser's.
    # The least probabilities: to be read by the parser, and to be kept.
    parser_cut: float = 0.08
    sentence_cut: float = 0.24
    # The least confidences that pay under the task's metric, and that of a triple in the graph.
    phrase_cut: float = 0.25
    triple_cut: float = 0.16
    graph_cut: float = 0.16
