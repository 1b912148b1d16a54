"""From one record and the user's corrections to a linked paper."""

from collections.abc import Sequence
from dataclasses import replace

from kgbuild.linked import (
    LinkedMeasurement,
    LinkedPaper,
    Result,
    Review,
    Statement,
    Term,
)
from kgbuild.linking.cells import link_cells
from kgbuild.linking.corrections import Addition, Correction, MetadataEdit, Split
from kgbuild.linking.editing import Editor
from kgbuild.linking.fields import edited_metadata
from kgbuild.linking.identifiers import Identifiers
from kgbuild.linking.measurements import ProseMeasurements
from kgbuild.linking.scores import link_results
from kgbuild.linking.statements import connected, link_statements, parent_for
from kgbuild.linking.verdicts import Verdicts
from kgbuild.linking.workspace import Workspace
from kgbuild.record import Record


def link(
    record: Record, *, paper_id: str, file: str, corrections: Sequence[Correction] = ()
) -> LinkedPaper:
    """A pure function. `corrections` are this paper's and every merge, oldest first."""
    workspace = Workspace(record, paper_id, corrections)
    statements = link_statements(workspace, record.triples)
    prose = ProseMeasurements(workspace, record, statements)
    measurements = [*prose.measurements, *link_cells(workspace)]
    results = list(link_results(workspace, record.mentions))

    verdicts, editor = Verdicts(corrections), Editor(workspace, statements)
    for measurement in prose.measurements:
        if twin := prose.twins.get(measurement.id):
            verdicts.share(measurement, twin, workspace.terms)
    added = {
        fact.id: fact for fact in (editor.add(c) for c in corrections if isinstance(c, Addition))
    }
    statements += [fact for fact in added.values() if isinstance(fact, Statement)]
    measurements += [fact for fact in added.values() if isinstance(fact, LinkedMeasurement)]
    results += [fact for fact in added.values() if isinstance(fact, Result)]

    statements = _rehung(verdicts.apply(statements, editor.statement), workspace, verdicts, editor)
    measurements = verdicts.apply(measurements, editor.measurement)
    results = verdicts.apply(results, editor.result)

    terms = _used_terms(list(workspace.terms.values()), statements, measurements)
    edits = {
        field: text
        for correction in corrections
        if isinstance(correction, MetadataEdit)
        for field, text in correction.values.items()
    }
    idle_splits = [
        split
        for split in corrections
        if isinstance(split, Split) and split not in workspace.entities.applied_moves
    ]
    return LinkedPaper(
        id=paper_id,
        file=file,
        metadata=edited_metadata(record.paper.metadata, edits),
        edited_metadata=tuple(sorted(edits)),
        versions=record.versions,
        entities=workspace.entities.entities(_used_entities(terms, results)),
        terms=terms,
        statements=tuple(statements),
        measurements=tuple(measurements),
        results=tuple(results),
        unmatched=(
            *(verdict.summary for verdict in verdicts.unmatched()),
            *(split.summary for split in idle_splits),
        ),
    )


def accepted_only(paper: LinkedPaper) -> LinkedPaper:
    """The paper with only the facts that the user accepted, edited or added."""
    ids = Identifiers(paper.id)
    statements = connected(
        [fact for fact in paper.statements if fact.review is not Review.UNREVIEWED],
        lambda orphan: parent_for(ids, orphan),
    )
    measurements = tuple(
        fact for fact in paper.measurements if fact.review is not Review.UNREVIEWED
    )
    results = tuple(fact for fact in paper.results if fact.review is not Review.UNREVIEWED)
    terms = _used_terms(paper.terms, statements, measurements)
    used = _used_entities(terms, results)
    return replace(
        paper,
        entities=tuple(entity for entity in paper.entities if entity.id in used),
        terms=terms,
        statements=statements,
        measurements=measurements,
        results=results,
    )


def _rehung(
    statements: list[Statement], workspace: Workspace, verdicts: Verdicts, editor: Editor
) -> list[Statement]:
    """Gives each orphan a parent, which the user may have reviewed like any other statement."""
    known = {statement.id for statement in statements}

    def hang(orphan: Statement) -> Statement | None:
        parent = parent_for(workspace.ids, orphan)
        if parent.id in known or verdicts.rejects(parent):
            return None
        known.add(parent.id)
        review = Review.ADDED if orphan.review is Review.ADDED else Review.UNREVIEWED
        [parent] = verdicts.apply([replace(parent, review=review)], editor.statement)
        return parent

    # The second pass is for a new parent whose subject the user changed.
    return list(connected(connected(statements, hang), hang))


def _used_terms(
    terms: Sequence[Term],
    statements: Sequence[Statement],
    measurements: Sequence[LinkedMeasurement],
) -> tuple[Term, ...]:
    used = {statement.object for statement in statements} | {item.term for item in measurements}
    return tuple(term for term in terms if term.id in used)


def _used_entities(terms: Sequence[Term], results: Sequence[Result]) -> set[str]:
    used = {entity for term in terms for entity in term.entities}
    for result in results:
        used.update(filter(None, (result.dataset, result.metric, result.model)))
    return used
