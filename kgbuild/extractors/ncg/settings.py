"""What the contribution extractor is made of, and where it cuts."""

from typing import Literal

from pydantic import PositiveInt

from kgbuild.neural.pretrained import MINILM
from kgbuild.neural.settings import Settings, Tuning


class NcgSettings(Settings):
    skimmer_epochs: PositiveInt = 4
    skimmer_rate: float = 1.5e-3
    skimmer_dropout: float = 0.45
    gate: Tuning = Tuning(
        base=MINILM, layers=6, frozen_layers=0, rank=32, epochs=3, batch_size=24, adapter_rate=1e-3
    )
    parser: Tuning = Tuning(epochs=4)
    # Other sentences that each epoch sees, for every contribution sentence.
    gate_negatives: float = 1.8
    parser_negatives: float = 0.35

    # "scorer" weighs whole triples; "roles" reads them off in order, as YNU-HPCC does.
    triples: Literal["scorer", "roles"] = "scorer"
    votes: tuple[float, float, float] = (0.3, 0.35, 0.35)  # The skimmer's, gate's and parser's.
    # The least probabilities: to be read by the gate, to be read by the parser, and to be kept.
    gate_cut: float = 0.003
    parser_cut: float = 0.08
    sentence_cut: float = 0.3
    # The least confidences that pay under the task's metric, and that of a triple in the graph.
    phrase_cut: float = 0.2
    triple_cut: float = 0.1
    graph_cut: float = 0.1
