"""Linked papers and shared entities, indexed: what every analysis, export and index reads."""

import difflib
import json
import re
import zlib
from collections.abc import Collection, Iterator
from pathlib import Path, PurePath
from typing import Any

from kgbuild.errors import KgbuildError
from kgbuild.linked import Fact, LinkedPaper, Term
from kgbuild.record import EntityKind
from kgbuild.stores.catalog_schema import MEASUREMENT, PAPER, RESULT
from kgbuild.stores.database import DamagedError, Database
from kgbuild.stores.rows import (
    Changes,
    MeasurementRow,
    PaperSummary,
    Problem,
    ProblemKind,
    ResultRow,
    Revision,
    SharedEntity,
)
from kgbuild.stores.search import Filter, fold

_PAPERS = (
    "SELECT id, file, title, authors, year, doi, statements, measurements, results FROM papers"
)
_ENTITIES = "SELECT id, key, kind, entities.label, papers FROM entities"
_IDENTIFIER_PREFIX = re.compile(
    r"^(https?://(dx\.)?(doi\.org|arxiv\.org/abs)/|doi:|arxiv:)\s*", re.I
)
_MOST_CANDIDATES = 10


class NotFoundError(KgbuildError):
    """Nothing in the graph has that name or ID."""


class AmbiguousError(KgbuildError):
    """Several papers fit a name."""


def paper_parts(paper: LinkedPaper) -> tuple[Fact | Term, ...]:
    return (*paper.terms, *paper.statements, *paper.measurements, *paper.results)


class Catalog:
    """One snapshot: it does not change while it is open, whatever an ingest does."""

    def __init__(self, database: Database) -> None:
        self._database = database
        state = dict(database.run("SELECT name, value FROM state"))
        self.directory: Path = database.path.parent
        self.revision = Revision(state["epoch"], int(state["revision"]))
        self.graph_id: str = state.get("graph_id", "")  # Outlives rebuilds and moves.
        self.base_iri: str | None = state.get("base_iri")

    def changes_since(self, revision: Revision | None) -> Changes | None:
        """None if `revision` is not in this catalog's past, and a follower must start afresh."""
        now = self.revision
        if revision is None or revision.epoch != now.epoch or revision.number > now.number:
            return None
        rows = self._database.run(
            "SELECT kind, id FROM changes WHERE revision > ?", revision.number
        )
        return Changes(
            papers=frozenset(changed for kind, changed in rows if kind == "paper"),
            entities=frozenset(changed for kind, changed in rows if kind == "entity"),
        )

    def counts(self) -> dict[str, int]:
        ((papers, statements, measurements, results),) = self._database.run(
            "SELECT count(*), total(statements), total(measurements), total(results) FROM papers"
        )
        ((entities, shared),) = self._database.run(
            "SELECT count(*), total(papers > 1) FROM entities"
        )
        return {
            "papers": papers,
            "statements": int(statements),
            "measurements": int(measurements),
            "results": int(results),
            "entities": entities,
            "shared_entities": int(shared),
        }

    def problems(self, paper_id: str | None = None) -> list[Problem]:
        where = Filter().add("paper_id = ?", paper_id)
        sql = f"SELECT kind, file, message FROM problems {where} ORDER BY file, message"
        rows = self._database.run(sql, *where.parameters)
        return [Problem(ProblemKind(kind), file, message) for kind, file, message in rows]

    # Papers

    def has_paper(self, paper_id: str) -> bool:
        return bool(self._database.run("SELECT 1 FROM papers WHERE id = ?", paper_id))

    def paper_ids(self) -> list[str]:
        return self._database.column("SELECT id FROM papers ORDER BY id")

    def paper(self, paper_id: str) -> LinkedPaper:
        body = self._database.value("SELECT body FROM documents WHERE paper_id = ?", paper_id)
        if body is None:
            raise NotFoundError(f"No paper has the ID {paper_id}.")
        try:
            return PAPER.decompress(body)
        except zlib.error as error:
            raise DamagedError(self._database.path) from error

    def linked_papers(self) -> Iterator[LinkedPaper]:
        return map(self.paper, self.paper_ids())

    def summary(self, paper_id: str) -> PaperSummary:
        for summary in self._summaries("WHERE id = ?", paper_id):
            return summary
        raise NotFoundError(f"No paper has the ID {paper_id}.")

    def papers(
        self, search: str = "", limit: int | None = None, offset: int = 0
    ) -> list[PaperSummary]:
        """By title. Each word of `search` is part of the title, an author, year, DOI or file."""
        where = Filter().containing("search", search)
        order = "ORDER BY folded_title = '', folded_title, file, id"
        return self._summaries(f"{where} {order} {_page(limit, offset)}", *where.parameters)

    def count_papers(self, search: str = "") -> int:
        return self._count("papers", Filter().containing("search", search))

    def find_paper(self, name: str) -> PaperSummary:
        """The paper with this file name, DOI, identifier, or unambiguous part of a title."""
        name = name.strip()
        by_alias = "id IN (SELECT paper_id FROM aliases WHERE alias = ?1 COLLATE NOCASE {})"
        attempts = [
            (by_alias.format("AND alias = ?1"), name),
            (by_alias.format(""), _IDENTIFIER_PREFIX.sub("", name)),
            (by_alias.format(""), PurePath(name).name),
            ("folded_title = ?", fold(name)),
            ("instr(file, ?) = 1", name and f"{name}."),
            ("instr(folded_title, ?)", fold(name)),
        ]
        for condition, value in attempts:
            found = self._summaries(f"WHERE {condition} ORDER BY file, id", value) if value else []
            if len(found) > 1:
                raise AmbiguousError(
                    f"{len(found)} papers fit '{name}'. Name one by its file or ID:{_listed(found)}"
                )
            if found:
                return found[0]
        nearest = self._nearest_papers(name)
        advice = f" The nearest:{_listed(nearest)}" if nearest else ""
        raise NotFoundError(f"No paper fits '{name}'.{advice}")

    def paper_of(self, part_id: str) -> str | None:
        """The ID of the paper that holds a fact or a term."""
        sql = "SELECT paper_id FROM parts WHERE id = ?"
        paper_id: str | None = self._database.value(sql, part_id)
        return paper_id

    def lookup(self, part_id: str) -> tuple[LinkedPaper, Fact | Term] | None:
        if (paper_id := self.paper_of(part_id)) is None:
            return None
        paper = self.paper(paper_id)
        return paper, next(part for part in paper_parts(paper) if part.id == part_id)

    # Entities

    def entity(self, entity_id: str) -> SharedEntity | None:
        return next(iter(self._entities("WHERE id = ?", entity_id)), None)

    def entity_with_key(self, key: str) -> SharedEntity | None:
        return next(iter(self._entities("WHERE key = ?", key)), None)

    def entities(
        self,
        search: str = "",
        kind: EntityKind | None = None,
        limit: int | None = None,
        offset: int = 0,
    ) -> list[SharedEntity]:
        """Most papers first. Each word of `search` is part of the label or the key."""
        where = Filter().containing("search", search).add("kind = ?", kind)
        order = "ORDER BY papers DESC, label, id"
        return self._entities(f"{where} {order} {_page(limit, offset)}", *where.parameters)

    def count_entities(self, search: str = "", kind: EntityKind | None = None) -> int:
        return self._count("entities", Filter().containing("search", search).add("kind = ?", kind))

    def all_entities(self) -> Iterator[SharedEntity]:
        last = ""
        while batch := self._entities("WHERE id > ? ORDER BY id LIMIT 1000", last):
            yield from batch
            last = batch[-1].id

    def entities_of(self, paper_id: str) -> list[SharedEntity]:
        clause = "JOIN mentions ON id = entity_id WHERE paper_id = ? ORDER BY id"
        return self._entities(clause, paper_id)

    def papers_of(self, entity_id: str) -> dict[str, int]:
        """How often each paper names an entity, by paper ID."""
        sql = "SELECT paper_id, count FROM mentions WHERE entity_id = ?"
        return dict(sorted(self._database.run(sql, entity_id)))

    def close_matches(self, entity_id: str) -> list[SharedEntity]:
        clause = "JOIN matches ON id = other_id WHERE entity_id = ? ORDER BY id"
        return self._entities(clause, entity_id)

    # Facts across papers, by file and then in each paper's own order

    def measurements(
        self,
        entity: str = "",
        property: str = "",
        entity_id: str | None = None,
        si_unit: str | None = None,
        low: float | None = None,
        high: float | None = None,
        limit: int | None = None,
        offset: int = 0,
    ) -> list[MeasurementRow]:
        """Those that have every word given, and whose interval overlaps `low` to `high`.

        The interval is in SI, or as written where there is no SI value; `si_unit=""` keeps those.
        """
        where = Filter()
        where.add("number IN (SELECT number FROM measured WHERE entity_id = ?)", entity_id)
        where.add("si_unit = ?", si_unit).add("high >= ?", low).add("low <= ?", high)
        where.containing_words("term_words", entity).containing_words("property_words", property)
        rows = self._facts("measurements", "term", where, _page(limit, offset))
        return [MeasurementRow(paper, MEASUREMENT.load(body), term) for paper, body, term in rows]

    def results(
        self, dataset_ids: Collection[str] | None = None, metric_ids: Collection[str] | None = None
    ) -> list[ResultRow]:
        where = Filter().among("dataset", dataset_ids).among("metric", metric_ids)
        labels = ", ".join(
            f"(SELECT label FROM entities WHERE id = {column})"
            for column in ("dataset", "metric", "model")
        )
        rows = self._facts("results", labels, where, "")
        return [ResultRow(paper, RESULT.load(body), *names) for paper, body, *names in rows]

    def _facts(self, table: str, columns: str, where: Filter, page: str) -> list[tuple[Any, ...]]:
        # Sorted and paged before the bodies are fetched.
        chosen = (
            f"SELECT chosen.*, file FROM {table} chosen CROSS JOIN papers ON id = paper_id {where} "
            f"ORDER BY file, id, number {page}"
        )
        rows = self._database.run(
            f"SELECT paper_id, (SELECT body FROM facts WHERE number = found.number), {columns} "
            f"FROM ({chosen}) found ORDER BY file, paper_id, number",
            *where.parameters,
        )
        papers = {paper_id: self.summary(paper_id) for paper_id in {row[0] for row in rows}}
        return [(papers[paper_id], *rest) for paper_id, *rest in rows]

    def _summaries(self, clause: str, *parameters: object) -> list[PaperSummary]:
        return [
            PaperSummary(paper_id, file, title, tuple(json.loads(authors)), *rest)
            for paper_id, file, title, authors, *rest in self._database.run(
                f"{_PAPERS} {clause}", *parameters
            )
        ]

    def _entities(self, clause: str, *parameters: object) -> list[SharedEntity]:
        return [
            SharedEntity(entity_id, key, EntityKind(kind), label, papers)
            for entity_id, key, kind, label, papers in self._database.run(
                f"{_ENTITIES} {clause}", *parameters
            )
        ]

    def _count(self, table: str, where: Filter) -> int:
        return int(self._database.value(f"SELECT count(*) FROM {table} {where}", *where.parameters))

    def _nearest_papers(self, name: str) -> list[PaperSummary]:
        """Those whose words are most like the words of `name`, which may be misspelt."""
        rows = self._database.run("SELECT id, search FROM papers ORDER BY file, id")
        papers = {paper_id: set(search.split()) for paper_id, search in rows}
        vocabulary = sorted(set().union(*papers.values()))
        likeness = [
            {
                near: len(word) * difflib.SequenceMatcher(None, word, near).ratio()
                for near in difflib.get_close_matches(word, vocabulary, cutoff=0.7)
            }
            for word in fold(name).split()[:12]
        ]
        scores = {
            paper_id: sum(
                max((like[w] for w in like.keys() & words), default=0) for like in likeness
            )
            for paper_id, words in papers.items()
        }
        best = sorted(scores, key=lambda paper_id: -scores[paper_id])[:3]
        return [self.summary(paper_id) for paper_id in best if scores[paper_id]]


def _page(limit: int | None, offset: int) -> str:
    return f"LIMIT {-1 if limit is None else limit:d} OFFSET {offset:d}"


def _listed(papers: list[PaperSummary]) -> str:
    lines = [f"{paper.id}  {paper.file}  {paper.title or ''}" for paper in papers]
    if len(lines) > _MOST_CANDIDATES:
        lines[_MOST_CANDIDATES:] = [f"and {len(lines) - _MOST_CANDIDATES} more"]
    return "".join(f"\n  {line.rstrip()}" for line in lines)
