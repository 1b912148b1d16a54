"""One paper as rows of ORKG's CSV import, each row a flat contribution."""

import re
from collections import defaultdict

from kgbuild.exports.orkg import names as orkg
from kgbuild.exports.orkg.ids import PREDICATE
from kgbuild.exports.orkg.names import Names
from kgbuild.exports.orkg.request import Json, decimal
from kgbuild.exports.orkg.rules import as_label
from kgbuild.linked import LinkedPaper, Result
from kgbuild.mapping.mapper import states_code, states_problem
from kgbuild.record import InformationUnit

Row = dict[str, list[str]]  # The cells under each header, which repeats as often as needed.

PROBLEM_HEADER = "contribution:research_problem"
RESERVED_HEADERS = (
    "paper:title",
    "paper:doi",
    "paper:authors",
    "paper:publication_year",
    "paper:research_field",
    "paper:url",
    "paper:published_in",
    "contribution:extraction_method",
    PROBLEM_HEADER,
)


def paper_rows(paper: LinkedPaper, metadata: Json, names: Names) -> list[Row]:
    """A row for the statements and measurements, and one for each of the paper's own results."""
    terms = {term.id: term for term in paper.terms}
    problems = [terms[s.object].entities[0] for s in paper.statements if states_problem(s)]
    common = _paper_cells(metadata) | _problem_cells(list(dict.fromkeys(problems)), names)
    results = [_result_cells(result, names) for result in paper.results if result.is_own]
    summary = _summary_cells(paper, names)
    contributions = [summary, *results] if summary or not results else results
    return [common | contribution for contribution in contributions]


def _paper_cells(metadata: Json) -> Row:
    publication = metadata["publication_info"]
    values = (
        metadata["title"],
        "".join(metadata["identifiers"].get("doi", [])),
        "; ".join(author["name"].replace(";", ",") for author in metadata["authors"]),
        str(publication.get("published_year", "")),
        metadata["research_fields"][0],
        publication.get("url", ""),
        publication.get("published_in", ""),
        metadata["extraction_method"],
    )
    return {header: [_text(value)] for header, value in zip(RESERVED_HEADERS, values, strict=False)}


def _problem_cells(problems: list[str], names: Names) -> Row:
    """The reserved column holds one problem, and takes a new one's label bare."""
    cells = [_entity(problem, names) for problem in problems]
    if cells and cells[0].startswith("resource:"):
        cells[0] = _text(names.entities[problems[0]].label)
    return {PROBLEM_HEADER: cells[:1], f"orkg:{orkg.PROBLEM}": cells[1:]}


def _result_cells(result: Result, names: Names) -> Row:
    row = {
        f"orkg:{orkg.DATASET}": [_entity(result.dataset, names)],
        f"orkg:{orkg.QUANTITY_KIND}": [_entity(result.metric, names)],
        f"orkg:{orkg.NUMERIC_VALUE}<decimal>": [decimal(result.score)],
    }
    if result.model:
        row[f"orkg:{orkg.MODEL}"] = [_entity(result.model, names)]
    if result.split:
        row[_text_header("split", names)] = [_text(result.split)]
    return row


def _summary_cells(paper: LinkedPaper, names: Names) -> Row:
    labels = {term.id: term.label for term in paper.terms}
    row: defaultdict[str, list[str]] = defaultdict(list)
    for statement in filter(states_code, paper.statements):
        row[f"orkg:{orkg.CODE}<text>"].append(_text(labels[statement.object]))
    for unit, branch in _branches(paper, labels):
        known = orkg.UNIT_PREDICATES.get(unit)
        header = f"orkg:{known}<text>" if known else _text_header(unit.label.lower(), names)
        row[header].append(_text(branch))
    for measurement in paper.measurements:
        measured = " of ".join(
            filter(None, (measurement.property, labels.get(measurement.term or "")))
        )
        if measured:  # A bare number says nothing in a flat row.
            row[_text_header("measurement", names)].append(_text(f"{measured}: {measurement.text}"))
    return {header: list(dict.fromkeys(cells)) for header, cells in row.items()}


def _branches(paper: LinkedPaper, labels: dict[str, str]) -> list[tuple[InformationUnit, str]]:
    """Each way from a unit down to a leaf as one phrase, such as "use dropout of 0.5"."""
    subjects = {(statement.unit, statement.subject) for statement in paper.statements}
    ways: dict[tuple[InformationUnit, str | None], str] = {}
    branches = []
    for statement in paper.statements:
        if states_problem(statement) or states_code(statement):
            continue
        unit, above = statement.unit, ways.get((statement.unit, statement.subject), "")
        way = f"{above} {statement.predicate} {labels[statement.object]}".strip()
        # A second way into a term ends there, so that the branches below are written once.
        if (unit, statement.object) in subjects and (unit, statement.object) not in ways:
            ways[unit, statement.object] = way
        else:
            branches.append((unit, way))
    return branches


def _text_header(words: str, names: Names) -> str:
    existing = names.mapped(PREDICATE, words)
    return f"orkg:{existing}<text>" if existing else f"{words}<text>"


def _entity(entity_id: str, names: Names) -> str:
    entity = names.entities[entity_id]
    existing = names.mapped(entity.kind, entity.label)
    return f"orkg:{existing}" if existing else f"resource:{_text(entity.label)}"


def _text(text: str) -> str:
    """ORKG reads `name:` as a prefix and a final `<…>` as a type, and only then trims spaces."""
    text = as_label(text)
    before = " " if re.match(r"(orkg|resource):|[\w-]+:$", text) else ""
    after = " " if text.endswith(">") else ""
    return f"{before}{text}{after}"
