"""Checks the user's corrections against the graph, and stores them."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from kgbuild.analysis.naming import describe, find_entity
from kgbuild.linked import Fact, LinkedMeasurement, LinkedPaper, Statement
from kgbuild.linking import entity_key
from kgbuild.linking.corrections import (
    Addition,
    Correction,
    FactKind,
    Merge,
    MetadataEdit,
    Split,
    Verdict,
)
from kgbuild.linking.editing import added_id, find_quote
from kgbuild.linking.fields import (
    CorrectionError,
    checked_addition,
    checked_edit,
    checked_metadata,
    checked_text,
)
from kgbuild.linking.identifiers import Identifiers, fingerprint_of, without_layout
from kgbuild.stores.catalog import Catalog, NotFoundError
from kgbuild.stores.corrections import StoredCorrection
from kgbuild.stores.records import RecordStore, open_records
from kgbuild.stores.refresh import open_catalog


class Reviewer:
    """Each method stores what it is asked to, or raises a `KgbuildError` and stores nothing.

    Fields and their values are text, as a user types them; an empty value clears its field.
    """

    def __init__(self, directory: Path) -> None:
        self._directory = directory

    def accept(self, fact_ids: Sequence[str]) -> list[StoredCorrection]:
        return self._judge("accept", fact_ids)

    def reject(self, fact_ids: Sequence[str]) -> list[StoredCorrection]:
        return self._judge("reject", fact_ids)

    def edit(self, fact_id: str, values: Mapping[str, str]) -> StoredCorrection:
        with self._open() as (records, catalog):
            paper, fact = _find_fact(catalog, fact_id)
            unit = fact.unit if isinstance(fact, Statement) else None
            values = checked_edit(_kind(fact), values, unit)
            if isinstance(fact, Statement) and values.get("subject"):
                _refuse_cycle(paper, fact, values["subject"])
            verdict = Verdict(
                action="edit",
                paper=paper.id,
                fact=fingerprint_of(fact.id),
                values=values,
                summary=f"edit {describe(paper, fact)} in {paper.file}: {_listed(values)}",
            )
            return _store(records, verdict)

    def edit_metadata(self, paper: str, values: Mapping[str, str]) -> StoredCorrection:
        with self._open() as (records, catalog):
            found, values = catalog.find_paper(paper), checked_metadata(values)
            summary = f"edit the metadata of {found.file}: {_listed(values)}"
            return _store(records, MetadataEdit(paper=found.id, values=values, summary=summary))

    def add(
        self, paper: str, kind: FactKind, values: Mapping[str, str], quote: str | None = None
    ) -> tuple[StoredCorrection, str]:
        """Also returns the new fact's ID. The sentence that holds `quote` becomes its evidence."""
        with self._open() as (records, catalog):
            found, values = catalog.find_paper(paper), checked_addition(kind, values)
            quote = checked_text("quote", quote or "") or None
            if quote and not find_quote(records.record(found.id).paper, quote):
                raise CorrectionError(f"No sentence or table cell of {found.file} says {quote!r}.")
            for number, earlier in records.corrections.of(found.id):
                if isinstance(earlier, Addition) and earlier.values == values:
                    raise CorrectionError(f"Correction {number} has added this already.")
            summary = f"add a {kind} to {found.file}: {_listed(values)}"
            addition = Addition(
                paper=found.id, kind=kind, values=values, quote=quote, summary=summary
            )
            return _store(records, addition), added_id(Identifiers(found.id), addition)

    def merge(self, entity: str, into: str) -> StoredCorrection:
        """Makes `entity` another name of `into`, in every paper. Each is an ID or a name."""
        with self._open() as (records, catalog):
            source, target = find_entity(catalog, entity), find_entity(catalog, into)
            if source == target:
                raise CorrectionError(f"{entity!r} and {into!r} are one entity already.")
            if source.kind is not target.kind:
                raise CorrectionError(
                    f"{source.label!r} is a {source.kind} and {target.label!r} is a {target.kind}; "
                    "only entities of one kind can be merged."
                )
            summary = f"merge the {source.kind} {source.label!r} into {target.label!r}"
            merge = Merge(source=source.key, target=target.key, label=target.label, summary=summary)
            return _store(records, merge)

    def split(self, entity: str, paper: str, name: str | None = None) -> StoredCorrection:
        """Says that one paper means another thing by `entity`: the one called `name`, if any."""
        with self._open() as (records, catalog):
            found = catalog.find_paper(paper)
            source = find_entity(catalog, entity, found)
            name = checked_text("name", name or "")
            target = entity_key(source.kind, name) if name else f"{source.key}~{found.id}"
            if target in (source.key, f"{source.kind}:"):
                raise CorrectionError(f"{name!r} does not tell it from {source.label!r}.")
            summary = f"split the {source.kind} {source.label!r} in {found.file}"
            split = Split(
                paper=found.id,
                source=source.key,
                target=target,
                label=name or source.label,
                summary=f"{summary}, as {name!r}" if name else summary,
            )
            return _store(records, split)

    def undo(self, number: int | None = None) -> StoredCorrection:
        """Takes back the latest correction, or the one with this number."""
        with open_records(self._directory) as records:
            return records.corrections.undo(number)

    def corrections(self) -> list[StoredCorrection]:
        with open_records(self._directory) as records:
            return records.corrections.all()

    def _judge(
        self, action: Literal["accept", "reject"], fact_ids: Sequence[str]
    ) -> list[StoredCorrection]:
        with self._open() as (records, catalog):
            facts = [_find_fact(catalog, fact_id) for fact_id in dict.fromkeys(fact_ids)]
            verdicts = [
                Verdict(
                    action=action,
                    paper=paper.id,
                    fact=fingerprint_of(fact.id),
                    summary=f"{action} {describe(paper, fact)} in {paper.file}",
                )
                for paper, fact in facts
            ]
            return [_store(records, verdict) for verdict in verdicts]

    @contextmanager
    def _open(self) -> Iterator[tuple[RecordStore, Catalog]]:
        with (
            open_records(self._directory) as records,
            open_catalog(self._directory, records) as catalog,
        ):
            yield records, catalog


def _store(records: RecordStore, correction: Correction) -> StoredCorrection:
    return StoredCorrection(records.corrections.add(correction), correction)


def _find_fact(catalog: Catalog, fact_id: str) -> tuple[LinkedPaper, Fact]:
    found = catalog.lookup(fact_id.strip())
    if found is None or not isinstance(found[1], Fact):
        raise NotFoundError(
            f"No statement, measurement or result has the ID {fact_id!r}. `kgbuild show PAPER` "
            "lists them, and `kgbuild review undo` brings back a rejected one."
        )
    return found[0], found[1]


def _kind(fact: Fact) -> FactKind:
    if isinstance(fact, Statement):
        return FactKind.STATEMENT
    return FactKind.MEASUREMENT if isinstance(fact, LinkedMeasurement) else FactKind.RESULT


def _refuse_cycle(paper: LinkedPaper, statement: Statement, subject: str) -> None:
    below = {statement.object}
    while more := {s.object for s in paper.statements if s.subject in below} - below:
        below |= more
    if any(
        term.id in below and without_layout(term.label) == without_layout(subject)
        for term in paper.terms
    ):
        raise CorrectionError(f"{subject!r} stands under this statement, so cannot be its subject.")


def _listed(values: Mapping[str, str]) -> str:
    return ", ".join(f"{field}={text!r}" for field, text in values.items())
