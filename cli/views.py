"""How `show` draws a paper, a fact and an entity."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

import click

from kgbuild.linked import (
    Entity,
    Evidence,
    Fact,
    LinkedMeasurement,
    LinkedPaper,
    Result,
    Review,
    Statement,
    Term,
)
from kgbuild.record import InformationUnit
from kgbuild.stores.catalog import Catalog
from kgbuild.stores.rows import SharedEntity

from .output import counted, plain, print_rows

_WIDEST_TREE = 82  # IDs line up beside it, within 100 columns.
_MOST_AUTHORS = 6
_MOST_ROWS = 50
_Labels = Mapping[str | None, str]


@dataclass(frozen=True, slots=True)
class _Branch:
    text: str  # Styled.
    fact_id: str = ""
    children: Sequence["_Branch"] = ()


def print_paper(paper: LinkedPaper, files: Sequence[str]) -> None:
    metadata, labels = paper.metadata, _labels(paper)
    authors = ", ".join(metadata.authors[:_MOST_AUTHORS])
    if len(metadata.authors) > _MOST_AUTHORS:
        authors += " and others"
    click.secho(plain(metadata.title or paper.file), bold=True)
    _print_parts(authors, metadata.venue, metadata.year)
    _print_parts(
        ", ".join(dict.fromkeys([paper.file, *files])),
        metadata.doi and f"doi:{metadata.doi}",
        metadata.arxiv_id and f"arXiv:{metadata.arxiv_id}",
        paper.id,
        paper.edited_metadata and f"edited by you: {', '.join(paper.edited_metadata)}",
    )
    _print_heading("Contribution" if paper.statements else "No contribution was found.")
    _print_tree(list(_units(paper, labels)))
    _print_table("Measurements", [_measurement_row(item, labels) for item in paper.measurements])
    _print_table("Results", [_result_row(result, labels) for result in paper.results])


def print_part(paper: LinkedPaper, part: Fact | Term) -> None:
    labels = _labels(paper)
    origin = " · ".join(filter(None, (paper.file, paper.metadata.title)))
    if isinstance(part, Term):
        names = "; ".join(f"{labels[entity]} ({entity})" for entity in part.entities)
        _print_fields("Term", {"id": part.id, "label": part.label, "names": names, "paper": origin})
        _print_table("Facts", [_fact_row(fact, labels) for fact in _facts_about(paper, part.id)])
        return
    kind, fields = _described(part, labels)
    fields |= {"review": part.review, "confidence": f"{part.confidence:.2f}", "paper": origin}
    _print_fields(kind, fields)
    if part.evidence:
        _print_heading("Evidence")
        _print_parts(part.evidence.context)
        click.echo(_highlighted(part.evidence))


def print_entity(catalog: Catalog, entity: SharedEntity) -> None:
    close = "; ".join(f"{other.label} ({other.id})" for other in catalog.close_matches(entity.id))
    fields = {"id": entity.id, "label": entity.label, "kind": entity.kind, "close matches": close}
    _print_fields("Entity", fields)
    mentions = catalog.papers_of(entity.id)
    rows = []
    for paper_id in sorted(mentions, key=lambda paper_id: -mentions[paper_id])[:_MOST_ROWS]:
        paper = catalog.paper(paper_id)
        fact = next(_facts_about(paper, entity.id), None)
        evidence = fact and fact.evidence and fact.evidence.text
        rows.append(
            {
                "file": paper.file,
                "title": paper.metadata.title,
                "mentions": mentions[paper_id],
                "evidence": evidence,
            }
        )
    _print_table(counted(entity.papers, "paper"), rows)
    if entity.papers > len(rows):
        click.echo(f"and {entity.papers - len(rows):,} more")
    measured = catalog.measurements(entity_id=entity.id, limit=_MOST_ROWS + 1)
    _print_table(
        "Measurements",
        [
            {"file": row.paper.file}
            | _measurement_row(row.measurement, {row.measurement.term: row.entity or ""})
            for row in measured[:_MOST_ROWS]
        ],
    )
    if len(measured) > _MOST_ROWS:
        click.echo("and more, which `kgbuild find --entity` lists")


def _units(paper: LinkedPaper, labels: _Labels) -> Iterator[_Branch]:
    below: defaultdict[tuple[InformationUnit, str | None], list[Statement]] = defaultdict(list)
    for statement in paper.statements:
        below[statement.unit, statement.subject].append(statement)

    def branches(unit: InformationUnit, subject: str | None) -> list[_Branch]:
        # Popped, so that a term with two parents is spelled out under the first alone.
        return [
            _Branch(_statement_text(fact, labels), fact.id, branches(unit, fact.object))
            for fact in below.pop((unit, subject), [])
        ]

    for unit in InformationUnit:
        if children := branches(unit, None):
            yield _Branch(click.style(unit.label, bold=True), children=children)


def _statement_text(statement: Statement, labels: _Labels) -> str:
    text = plain(labels[statement.object])
    says_nothing = statement.subject is None and (
        statement.unit in (InformationUnit.RESEARCH_PROBLEM, InformationUnit.CODE)
        or statement.predicate == "has"
    )
    if not says_nothing:
        text = f"{click.style(plain(statement.predicate), fg='cyan')} → {text}"
    if statement.review is not Review.UNREVIEWED:
        text += click.style(f" [{statement.review}]", fg="green")
    return text


def _print_tree(branches: Sequence[_Branch]) -> None:
    lines = list(_tree_lines(branches, ""))
    lengths = [len(click.unstyle(text)) for text, _ in lines]
    width = min(max(lengths, default=0), _WIDEST_TREE)
    for (text, fact_id), length in zip(lines, lengths, strict=True):
        gap = " " * max(width - length, 0)
        click.echo(f"{text}{gap}  {click.style(fact_id, dim=True)}" if fact_id else text)


def _tree_lines(branches: Sequence[_Branch], indent: str) -> Iterator[tuple[str, str]]:
    for branch in branches:
        is_last = branch is branches[-1]
        yield f"{indent}{'└─' if is_last else '├─'} {branch.text}", branch.fact_id
        yield from _tree_lines(branch.children, indent + ("   " if is_last else "│  "))


def _described(fact: Fact, labels: _Labels) -> tuple[str, dict[str, object]]:
    if isinstance(fact, LinkedMeasurement):
        return "Measurement", _measurement_row(fact, labels) | {
            "qualifiers": "; ".join(fact.qualifiers),
            "modifiers": ", ".join(fact.modifiers),
        }
    if isinstance(fact, Result):
        return "Result", _result_row(fact, labels)
    assert isinstance(fact, Statement)
    return "Statement", {
        "id": fact.id,
        "unit": fact.unit.label,
        "subject": labels.get(fact.subject),
        "predicate": fact.predicate,
        "object": labels[fact.object],
        "page": _page(fact),
    }


def _measurement_row(measurement: LinkedMeasurement, labels: _Labels) -> dict[str, object]:
    quantity = measurement.quantity
    return {
        "id": measurement.id,
        "entity": labels.get(measurement.term),
        "property": measurement.property,
        "printed": measurement.text,
        "value": _amount(
            quantity.value, quantity.low, quantity.high, quantity.unit, quantity.uncertainty
        ),
        "si": _amount(quantity.si_value, quantity.si_low, quantity.si_high, quantity.si_unit),
        "page": _page(measurement),
        "review": _review(measurement),
    }


def _result_row(result: Result, labels: _Labels) -> dict[str, object]:
    return {
        "id": result.id,
        "model": labels.get(result.model),
        "dataset": labels[result.dataset],
        "split": result.split,
        "metric": labels[result.metric],
        "score": result.score,
        "whose": "own" if result.is_own else "baseline",
        "page": _page(result),
        "review": _review(result),
    }


def _fact_row(fact: Fact, labels: _Labels) -> dict[str, object]:
    return {
        "id": fact.id,
        "kind": _described(fact, labels)[0].lower(),
        "page": _page(fact),
        "evidence": fact.evidence and fact.evidence.text,
    }


def _facts_about(paper: LinkedPaper, thing: str) -> Iterator[Fact]:
    """The facts that have this term or entity as a part."""
    ids = {thing, *(term.id for term in paper.terms if thing in term.entities)}
    yield from (fact for fact in paper.statements if ids & {fact.subject, fact.object})
    yield from (fact for fact in paper.measurements if fact.term in ids)
    yield from (fact for fact in paper.results if thing in (fact.dataset, fact.metric, fact.model))


def _amount(
    value: float | None,
    low: float | None,
    high: float | None,
    unit: str | None,
    uncertainty: float | None = None,
) -> str | None:
    if value is not None:
        number = f"{value:.12g}"
    elif low is not None:
        number = f"from {low:.12g}" if high is None else f"{low:.12g} to {high:.12g}"
    elif high is not None:
        number = f"up to {high:.12g}"
    else:
        return None
    spread = "" if uncertainty is None else f" ± {uncertainty:.12g}"
    return f"{number}{spread} {'' if unit in (None, 'dimensionless') else unit}".rstrip()


def _highlighted(evidence: Evidence) -> str:
    text, start = plain(evidence.text), evidence.span.start
    marked = {i - start for span in evidence.highlights for i in range(span.start, span.end)}
    runs = groupby(enumerate(text), key=lambda entry: entry[0] in marked)
    return "".join(
        click.style("".join(character for _, character in run), underline=is_marked)
        for is_marked, run in runs
    )


def _labels(paper: LinkedPaper) -> _Labels:
    things: Iterable[Term | Entity] = (*paper.terms, *paper.entities)
    return {thing.id: thing.label for thing in things}


def _page(fact: Fact) -> int | None:
    return fact.evidence.page if fact.evidence else None


def _review(fact: Fact) -> Review | None:
    return None if fact.review is Review.UNREVIEWED else fact.review


def _print_heading(text: str) -> None:
    click.secho(f"\n{text}", bold=True)


def _print_parts(*parts: object) -> None:
    if line := " · ".join(str(part) for part in parts if part):
        click.echo(plain(line))


def _print_fields(kind: str, fields: Mapping[str, object]) -> None:
    click.secho(kind, bold=True)
    for name, value in fields.items():
        if value not in (None, ""):
            click.echo(f"  {name:<15}{plain(str(value))}")


def _print_table(heading: str, rows: Sequence[Mapping[str, object]]) -> None:
    if rows:
        _print_heading(heading)
        filled = [column for column in rows[0] if any(row[column] is not None for row in rows)]
        print_rows(rows, filled, "table")
