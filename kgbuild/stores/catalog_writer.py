"""Puts linked papers into the catalog and takes them out, at a cost that is the paper's own."""

import json
import math
import uuid
from collections.abc import Iterable

from kgbuild.linked import Entity, LinkedPaper
from kgbuild.linking import blocking_tokens, is_close_match
from kgbuild.quantities import measured_kind
from kgbuild.quantity import Quantity
from kgbuild.record import EntityKind
from kgbuild.stores.catalog import Catalog, paper_parts
from kgbuild.stores.catalog_schema import MEASUREMENT, PAPER, RESULT, SCHEMA
from kgbuild.stores.database import Database
from kgbuild.stores.rows import ProblemKind, SharedEntity
from kgbuild.stores.search import fold, whole_words


class CatalogWriter:
    """Writes one revision, inside the caller's transaction."""

    def __init__(self, database: Database, *, afresh: bool) -> None:
        self._database = database
        if afresh:
            for table in database.column("SELECT name FROM sqlite_master WHERE type = 'table'"):
                database.run(f"DROP TABLE {table}")
            database.run_script(SCHEMA)
            self.set_state(epoch=uuid.uuid4().hex, revision="0")
        self._catalog = Catalog(database)
        self._revision = self._catalog.revision.number + 1
        self.set_state(revision=str(self._revision))

    def set_state(self, **values: str | None) -> None:
        self._database.run_many("REPLACE INTO state VALUES (?, ?)", values.items())

    def put(self, paper: LinkedPaper, aliases: Iterable[str] = ()) -> None:
        """Adds or replaces a paper. `aliases` are the other names by which it can be asked for."""
        former = self._delete(paper.id)
        self._insert_paper(paper, aliases)
        self._insert_measurements(paper)
        self._insert_results(paper)
        self._database.run_many(
            "INSERT INTO mentions VALUES (?, ?, ?)",
            [(paper.id, entity.id, entity.mentions) for entity in paper.entities],
        )
        self._count_spellings(paper.entities, 1)
        for entity in paper.entities:
            self._count(entity, 0 if former.pop(entity.id, None) else 1)
        for entity in former.values():
            self._count(entity, -1)
        for summary in paper.unmatched:
            message = f"a correction no longer matches anything: {summary}"
            self.add_problem(paper.id, paper.file, ProblemKind.UNMATCHED, message)
        if not paper.statements:
            message = "no contribution was found; the paper and its other facts are in the graph"
            self.add_problem(paper.id, paper.file, ProblemKind.NO_CONTRIBUTION, message)

    def remove(self, paper_id: str) -> None:
        for entity in self._delete(paper_id).values():
            self._count(entity, -1)

    def add_problem(self, paper_id: str, file: str, kind: ProblemKind, message: str) -> None:
        sql = "INSERT INTO problems VALUES (?, ?, ?, ?)"
        self._database.run(sql, paper_id, file, kind, f"{file}: {message}")

    def _delete(self, paper_id: str) -> dict[str, Entity]:
        """Returns the entities that the paper had, which are still to be counted down."""
        self._log("paper", paper_id)
        self._database.run("DELETE FROM problems WHERE paper_id = ?", paper_id)
        if not self._catalog.has_paper(paper_id):
            return {}
        paper = self._catalog.paper(paper_id)
        self._database.run_many(
            "DELETE FROM parts WHERE id = ?", [(part.id,) for part in paper_parts(paper)]
        )
        for table in ("measurements", "measured", "results"):
            facts = "SELECT number FROM facts WHERE paper_id = ?"
            self._database.run(f"DELETE FROM {table} WHERE number IN ({facts})", paper_id)
        for table in ("facts", "documents", "aliases", "mentions"):
            self._database.run(f"DELETE FROM {table} WHERE paper_id = ?", paper_id)
        self._database.run("DELETE FROM papers WHERE id = ?", paper_id)
        self._count_spellings(paper.entities, -1)
        return {entity.id: entity for entity in paper.entities}

    def _insert_paper(self, paper: LinkedPaper, aliases: Iterable[str]) -> None:
        metadata = paper.metadata
        names = {paper.id, paper.file, metadata.doi, metadata.arxiv_id, *aliases}
        described = (metadata.title, *metadata.authors, metadata.year, metadata.doi, paper.file)
        self._database.run(
            "INSERT INTO papers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            paper.id,
            paper.file,
            metadata.title,
            json.dumps(metadata.authors),
            metadata.year,
            metadata.doi,
            len(paper.statements),
            len(paper.measurements),
            len(paper.results),
            fold(metadata.title or ""),
            fold(" ".join(str(part) for part in described if part)),
        )
        self._database.run("INSERT INTO documents VALUES (?, ?)", paper.id, PAPER.compress(paper))
        self._database.run_many(
            "INSERT INTO aliases VALUES (?, ?)", [(paper.id, name) for name in names if name]
        )
        self._database.run_many(
            "REPLACE INTO parts VALUES (?, ?)", [(part.id, paper.id) for part in paper_parts(paper)]
        )

    def _insert_measurements(self, paper: LinkedPaper) -> None:
        terms = {term.id: term for term in paper.terms}
        labels = {entity.id: entity.label for entity in paper.entities}
        for measurement in paper.measurements:
            number = self._insert_fact(paper, MEASUREMENT.dump(measurement))
            term = terms.get(measurement.term or "")
            entity_ids = set(term.entities if term else ())
            names = [term.label if term else "", *(labels[entity] for entity in entity_ids)]
            # In "stirred at 60 °C", only the unit says that it is a temperature.
            properties = filter(None, (measurement.property, measured_kind(measurement.quantity)))
            self._database.run(
                "INSERT INTO measurements VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                number,
                paper.id,
                term and term.label,
                "".join(map(whole_words, names)),
                "".join(map(whole_words, properties)),
                measurement.quantity.si_unit or "",
                *_interval(measurement.quantity),
            )
            self._database.run_many(
                "INSERT INTO measured VALUES (?, ?)", [(number, entity) for entity in entity_ids]
            )

    def _insert_results(self, paper: LinkedPaper) -> None:
        for result in paper.results:
            self._database.run(
                "INSERT INTO results VALUES (?, ?, ?, ?, ?)",
                self._insert_fact(paper, RESULT.dump(result)),
                paper.id,
                result.dataset,
                result.metric,
                result.model,
            )

    def _insert_fact(self, paper: LinkedPaper, body: bytes) -> int:
        self._database.run("INSERT INTO facts VALUES (NULL, ?, ?)", paper.id, body)
        return int(self._database.value("SELECT last_insert_rowid()"))

    def _count_spellings(self, entities: Iterable[Entity], papers_gained: int) -> None:
        self._database.run_many(
            "INSERT INTO spellings VALUES (?, ?, ?)"
            " ON CONFLICT (entity_id, label) DO UPDATE SET papers = papers + excluded.papers",
            [(entity.id, entity.label, papers_gained) for entity in entities],
        )

    def _count(self, entity: Entity, papers_gained: int) -> None:
        """Brings a shared entity into line with its mentions. Its label is the commonest one."""
        known = self._catalog.entity(entity.id)
        sql = "SELECT label FROM spellings WHERE entity_id = ? AND papers ORDER BY -papers, label"
        label = self._database.value(sql, entity.id)
        if known is None or known.label != label:
            self._log("entity", entity.id)
            if known:
                self._unmatch(known)
            if label is not None:
                self._match(entity, label)
        if label is None:
            self._database.run("DELETE FROM entities WHERE id = ?", entity.id)
            self._database.run("DELETE FROM spellings WHERE entity_id = ?", entity.id)
            return
        self._database.run(
            "REPLACE INTO entities VALUES (?, ?, ?, ?, ?, ?)",
            entity.id,
            entity.key,
            entity.kind,
            label,
            (known.papers if known else 0) + papers_gained,
            fold(f"{label} {entity.key.partition(':')[2]}"),
        )

    def _match(self, entity: Entity, label: str) -> None:
        tokens = _tokens(entity.kind, label)
        sql = "SELECT id, label FROM tokens JOIN entities ON id = entity_id WHERE token = ?"
        for other_id, other in {row for token in tokens for row in self._database.run(sql, token)}:
            if is_close_match(label, other):
                pairs = [(entity.id, other_id), (other_id, entity.id)]
                self._database.run_many("INSERT INTO matches VALUES (?, ?)", pairs)
                self._log("entity", other_id)
        self._database.run_many(
            "INSERT INTO tokens VALUES (?, ?)", [(token, entity.id) for token in tokens]
        )

    def _unmatch(self, entity: SharedEntity) -> None:
        for other in self._catalog.close_matches(entity.id):
            self._database.run_many(
                "DELETE FROM matches WHERE entity_id = ? AND other_id = ?",
                [(entity.id, other.id), (other.id, entity.id)],
            )
            self._log("entity", other.id)
        self._database.run_many(
            "DELETE FROM tokens WHERE token = ? AND entity_id = ?",
            [(token, entity.id) for token in _tokens(entity.kind, entity.label)],
        )

    def _log(self, kind: str, changed_id: str) -> None:
        self._database.run(
            "REPLACE INTO changes VALUES (?, ?, ?)", kind, changed_id, self._revision
        )


def _tokens(kind: EntityKind, label: str) -> set[str]:
    return {f"{kind}:{token}" for token in blocking_tokens(label)}


def _interval(quantity: Quantity) -> tuple[float | None, float | None]:
    """In SI or, for a quantity that has no SI value, as written."""
    value, low, high = (
        (quantity.si_value, quantity.si_low, quantity.si_high)
        if quantity.si_unit
        else (quantity.value, quantity.low, quantity.high)
    )
    if low is None and high is None:
        return value, value
    return -math.inf if low is None else low, math.inf if high is None else high
