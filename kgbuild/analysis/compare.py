"""Papers side by side: a row for each property, with like properties aligned."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from kgbuild import linking
from kgbuild.analysis.alignment import aligned_measurements, property_key
from kgbuild.analysis.comparison import Comparison, Row, Value, distinct, number_text
from kgbuild.analysis.naming import labels_of, named_in, nearest, similar_entities
from kgbuild.analysis.scales import on_one_scale
from kgbuild.errors import KgbuildError
from kgbuild.linked import LinkedPaper
from kgbuild.record import EntityKind, InformationUnit
from kgbuild.results import usual_name
from kgbuild.stores.catalog import Catalog, NotFoundError
from kgbuild.stores.rows import ResultRow, SharedEntity

MOST_PAPERS = 500


class ComparisonError(KgbuildError):
    """There is no table to make of these papers."""


def compare(
    catalog: Catalog,
    paper_ids: Sequence[str],
    *,
    accepted_only: bool = False,
    every_row: bool = False,
    properties: Sequence[str] = (),
) -> Comparison:
    """A result or measurement gets a row if two papers give it, or with `every_row`.

    `properties` keeps only the rows, shared or not, whose name has all the words of one of them.
    """
    paper_ids = list(dict.fromkeys(paper_ids))
    if len(paper_ids) > MOST_PAPERS:
        raise ComparisonError(
            f"A comparison holds at most {MOST_PAPERS} papers, and this one has {len(paper_ids)}."
        )
    papers = [catalog.paper(paper_id) for paper_id in paper_ids]
    if accepted_only:
        papers = [linking.accepted_only(paper) for paper in papers]
    described = [row for row in _descriptions(catalog, papers) if any(row.cells)]
    numeric = [*_by_use(_results(catalog, papers)), *_by_use(aligned_measurements(papers))]
    if properties:
        rows, hidden = _chosen([*described, *numeric], properties), 0
    else:
        least = 1 if every_row or accepted_only else min(2, len(papers))
        shared = [row for row in numeric if sum(map(bool, row.cells)) >= least]
        rows, hidden = [*described, *shared], len(numeric) - len(shared)
    return Comparison(tuple(map(catalog.summary, paper_ids)), tuple(rows), hidden)


def papers_on(catalog: Catalog, problem: str) -> list[str]:
    """The papers, oldest first, that state this research problem or a narrower one."""
    entities = {entity.id for entity in _problems(catalog, problem)}
    mentioning = {paper_id for entity in entities for paper_id in catalog.papers_of(entity)}
    stating = []
    for paper in map(catalog.paper, mentioning):
        if entities & named_in(paper, InformationUnit.RESEARCH_PROBLEM).keys():
            stating.append((paper.metadata.year or 0, paper.file, paper.id))
    if not stating:
        others = similar_entities(catalog, problem, EntityKind.PROBLEM)
        advice = f" {len(mentioning)} mention it." if mentioning else nearest(problem, others)
        raise NotFoundError(f"No paper states a research problem like {problem!r}.{advice}")
    return [paper_id for *_, paper_id in sorted(stating)]


def _problems(catalog: Catalog, text: str) -> list[SharedEntity]:
    """The problems that have these words, or this ID, and their close matches."""
    key = linking.entity_key(EntityKind.PROBLEM, text)
    name, words = key.partition(":")[2], set(linking.name_words(text))
    if not name:
        return []
    found = [
        entity
        for entity in catalog.entities(name, EntityKind.PROBLEM)
        # Keys have no spaces, and the short "ner" is part of "generation".
        if entity.key == key or len(name) > 8 or words <= set(linking.name_words(entity.label))
    ]
    found += filter(None, [catalog.entity(text)])
    return found + [match for entity in found for match in catalog.close_matches(entity.id)]


def _shared_label(catalog: Catalog, entity_id: str) -> str:
    """The graph-wide label, so that one thing reads alike in every cell."""
    entity = catalog.entity(entity_id)
    assert entity is not None
    return entity.label


def _names(
    catalog: Catalog, paper: LinkedPaper, kind: EntityKind, facts: dict[str, str]
) -> list[Value]:
    """The entities of one kind among those that `facts` name, the most mentioned first."""
    named = [entity for entity in paper.entities if entity.id in facts and entity.kind is kind]
    named.sort(key=lambda entity: -entity.mentions)
    return [Value(_shared_label(catalog, entity.id), facts[entity.id]) for entity in named]


def _descriptions(catalog: Catalog, papers: Sequence[LinkedPaper]) -> Iterator[Row]:
    def row(name: str, values: Callable[[LinkedPaper], Iterable[Value]]) -> Row:
        return Row(name, None, tuple(distinct(values(paper)) for paper in papers))

    def named(kind: EntityKind, *units: InformationUnit) -> Callable[[LinkedPaper], list[Value]]:
        return lambda paper: _names(catalog, paper, kind, named_in(paper, *units))

    def datasets(paper: LinkedPaper) -> list[Value]:
        """Those that it reports on or introduces; failing that, any that it has a statement on."""
        scored = {result.dataset: result.id for result in paper.results if result.is_own}
        facts = (
            named_in(paper, *([InformationUnit.DATASET] if scored else InformationUnit)) | scored
        )
        return _names(catalog, paper, EntityKind.DATASET, facts)

    def baselines(paper: LinkedPaper) -> list[Value]:
        facts = named_in(paper, InformationUnit.BASELINES)
        facts |= {result.model: result.id for result in paper.results if result.model}
        own = _own_models(paper)
        quoted = {entity: fact for entity, fact in facts.items() if entity not in own}
        return _names(catalog, paper, EntityKind.METHOD, quoted)

    yield row("Title", lambda paper: map(Value, filter(None, [paper.metadata.title])))
    yield row("Year", _year)
    yield row("Research problem", named(EntityKind.PROBLEM, InformationUnit.RESEARCH_PROBLEM))
    yield row("Model", lambda paper: _names(catalog, paper, EntityKind.METHOD, _own_models(paper)))
    yield row("Methods", named(EntityKind.METHOD, InformationUnit.MODEL, InformationUnit.APPROACH))
    yield row("Data sets", datasets)
    yield row("Baselines", baselines)
    yield row("Code", _code)


def _own_models(paper: LinkedPaper) -> dict[str, str]:
    return {result.model: result.id for result in paper.results if result.is_own and result.model}


def _year(paper: LinkedPaper) -> list[Value]:
    year = paper.metadata.year
    return [Value(str(year), number=year)] if year else []


def _code(paper: LinkedPaper) -> list[Value]:
    labels = labels_of(paper)
    links = [fact for fact in paper.statements if fact.unit is InformationUnit.CODE]
    return [Value(labels[link.object], link.id) for link in links]


def _results(catalog: Catalog, papers: Sequence[LinkedPaper]) -> Iterator[Row]:
    """The papers' own scores, by data set, split and metric. Baselines help tell the scale."""
    contests: defaultdict[tuple[str, str], list[ResultRow]] = defaultdict(list)
    for paper in papers:
        summary, labels = catalog.summary(paper.id), labels_of(paper)
        for result in paper.results:
            metric = usual_name(_shared_label(catalog, result.metric))
            row = ResultRow(summary, result, labels[result.dataset], metric, labels[result.model])
            contests[result.dataset, metric].append(row)
    for (dataset, metric), rows in contests.items():
        splits: defaultdict[str, defaultdict[str, list[Value]]] = defaultdict(
            lambda: defaultdict(list)
        )
        for row, score in zip(rows, on_one_scale(metric, rows), strict=True):
            if row.result.is_own:
                splits[row.result.split or ""][row.paper.id].append(_score(row, score))
        for split, values in splits.items():
            name = f"{_shared_label(catalog, dataset)} {split}".strip()
            yield Row(f"{name}: {metric}", None, tuple(distinct(values[p.id]) for p in papers))


def _score(row: ResultRow, score: float | None) -> Value:
    printed = f"{number_text(row.result.score)}, scale unknown"
    return Value(
        printed if score is None else number_text(score), row.result.id, score, row.model or ""
    )


def _by_use(rows: Iterable[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: (-sum(map(bool, row.cells)), row.heading.casefold()))


def _chosen(rows: Sequence[Row], properties: Sequence[str]) -> list[Row]:
    """In the order that they were asked for."""
    chosen: list[Row] = []
    for wanted in properties:
        words = set(property_key(wanted).split())
        fitting = [row for row in rows if words and words <= set(property_key(row.name).split())]
        if not fitting:
            raise ComparisonError(f"These papers give no {wanted!r}; --all lists what they give.")
        chosen += fitting
    return list(dict.fromkeys(chosen))
