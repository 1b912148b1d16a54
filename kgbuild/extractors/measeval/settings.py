"""What the measurement extractor is made of, and where it cuts."""

from typing import Literal

from pydantic import Field, PositiveInt

from kgbuild.corpora.measeval import ENTITY, PROPERTY, QUALIFIER, QUANTITY
from kgbuild.neural.settings import Settings, Tuning


class MeasEvalSettings(Settings):
    encoder: Tuning = Tuning(epochs=6)
    tagger_layers: PositiveInt = 8
    # "question" reads the sentence again for each quantity; "vector" is CONNER's single pass.
    roles: Literal["question", "vector"] = "question"
    # The share of partly labelled corpora that each epoch but the last one sees.
    extra_share: float = 0.15

    quantity_heads: Literal["crf", "pointer", "both"] = "crf"
    # Whether the quantity grammar gates sentences and assists with spans, units and modifiers.
    grammar: bool = True
    known_units: tuple[str, ...] = ()  # Without the grammar, training lists its units here.
    # The least probabilities that pay under the task's metric, and those of the graph.
    task_cuts: dict[str, float] = Field(
        default={QUANTITY: 0.5, ENTITY: 0.2, PROPERTY: 0.4, QUALIFIER: 0.55}
    )
    graph_cuts: dict[str, float] = Field(
        default={QUANTITY: 0.5, ENTITY: 0.5, PROPERTY: 0.5, QUALIFIER: 0.7}
    )
