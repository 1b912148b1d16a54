"""What the extractors found in one paper. Every span points into that paper's text."""

from dataclasses import dataclass
from enum import StrEnum

from kgbuild.paper import Paper, Span

CONTRIBUTION = "Contribution"


class InformationUnit(StrEnum):
    """The twelve aspects of a contribution, spelled as NLPContributionGraph's file names."""

    RESEARCH_PROBLEM = "research-problem"
    APPROACH = "approach"
    MODEL = "model"
    CODE = "code"
    DATASET = "dataset"
    EXPERIMENTAL_SETUP = "experimental-setup"
    HYPERPARAMETERS = "hyperparameters"
    BASELINES = "baselines"
    RESULTS = "results"
    TASKS = "tasks"
    EXPERIMENTS = "experiments"
    ABLATION_ANALYSIS = "ablation-analysis"

    @property
    def label(self) -> str:
        return self.value.replace("-", " ").capitalize()


class EntityKind(StrEnum):
    PROBLEM = "problem"
    DATASET = "dataset"
    METHOD = "method"
    METRIC = "metric"
    MATERIAL = "material"  # Or any other measured thing.


@dataclass(frozen=True, slots=True, kw_only=True)
class Measurement:
    """A quantity as printed, and what it measures. Its value is parsed when the paper is linked."""

    quantity: Span
    sentence: Span
    modifiers: tuple[str, ...] = ()  # MeasEval's, such as "IsApproximate".
    entity: Span | None = None
    property: Span | None = None
    qualifiers: tuple[Span, ...] = ()
    confidence: float


@dataclass(frozen=True, slots=True)
class Phrase:
    """A part of a triple. One that the paper did not write, such as "has", has no span."""

    label: str
    span: Span | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Triple:
    """One statement of a contribution.

    A subject without a span is `CONTRIBUTION` or the label of `unit`. A subject with one is the
    object of an earlier triple of the same unit, so every statement is reachable. `CONTRIBUTION`
    has three predicates: "has research problem", "Code" (to a URL), and "has" (to a unit's label).
    """

    unit: InformationUnit
    subject: Phrase
    predicate: Phrase
    object: Phrase
    sentence: Span
    confidence: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Mention:
    """The name of a problem, data set, method or metric."""

    span: Span
    kind: EntityKind
    confidence: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    paper: Paper
    measurements: tuple[Measurement, ...]
    triples: tuple[Triple, ...]
    mentions: tuple[Mention, ...] = ()
    # What made it: "reader", "measeval", "ncg" and "mentions", each with its version.
    versions: dict[str, str]
