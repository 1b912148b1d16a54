"""A paper's benchmark scores, on shared data sets, metrics and models."""

from collections.abc import Iterator, Sequence

from kgbuild.linked import Result
from kgbuild.linking.identifiers import without_layout
from kgbuild.linking.workspace import Workspace
from kgbuild.record import EntityKind, Mention
from kgbuild.results import find_scores


def link_results(workspace: Workspace, mentions: Sequence[Mention]) -> Iterator[Result]:
    entities = workspace.entities
    for score in find_scores(workspace.paper, mentions):
        place = without_layout(score.context or workspace.place_of(score.span))
        model = score.model if score.model and entities.is_name(score.model) else None
        yield Result(
            id=workspace.ids.fresh("r", place, score.value),
            evidence=workspace.evidence(score.evidence, [score.span], score.context),
            confidence=score.confidence,
            dataset=entities.named(EntityKind.DATASET, score.dataset),
            split=score.split,
            metric=entities.named(EntityKind.METRIC, score.metric),
            model=model and entities.named(EntityKind.METHOD, model),
            score=score.value,
            is_own=score.is_own,
        )
