"""The reader of TEI as GROBID writes it."""

import re

from kgbuild.paper import Metadata, Paper
from kgbuild.readers.builder import PaperBuilder
from kgbuild.readers.headings import numbered_level
from kgbuild.readers.identifiers import find_arxiv, find_doi, find_year
from kgbuild.readers.markup import Element, first_text, inserts_of, parse_xml, read_table, text_of
from kgbuild.readers.typography import raise_text

# GROBID writes a superscript as a word of its own: "10 6 cells", "5 m s -1".
_FLATTENED_POWER = re.compile(
    r"((?<![\w.,])10) ([-−]?[1-9]\d?)(?![\w%-]|[.,]\d)"
    r"|((?<![^\d /])(?:[kcmµμn]?(?:m|g|s|L|l|mol)|h|min|day|yr|ha|K)) ([-−][1-3])(?![\w-]|[.,]\d)"
    r"|((?:\d |/)[kcmµμn]?m) ([23])(?![\w%-]|[.,]\d)"
)
_SPACE_BEFORE_STOP = re.compile(r" (?=[.,;](?: |$))")


def read_tei(text: str) -> Paper:
    root = parse_xml(text)
    metadata = _metadata(root)
    builder = PaperBuilder()
    builder.add_title(metadata.title)
    abstract = root.find("teiHeader/profileDesc/abstract")
    if abstract is not None and text_of(abstract):
        builder.start_section("Abstract")
        for paragraph in list(abstract.iter("p")) or [abstract]:
            builder.add_paragraph(_prose(paragraph))
    for part in root.iterfind("text/*"):
        builder.start_section(None)
        _read(part, builder, level=0)
    return builder.finish(metadata)


def _read(element: Element, builder: PaperBuilder, level: int) -> None:
    if element.tag == "listBibl" or element.get("type") == "references":
        return
    if element.tag == "table" or (element.tag, element.get("type")) == ("figure", "table"):
        builder.add_table(_caption(element), *read_table(element))
    elif element.tag in ("p", "note", "item", "figDesc") and element.find("p") is None:
        builder.add_paragraph(_prose(element))
        for insert in inserts_of(element):
            _read(insert, builder, level)
    else:
        if element.tag == "div" and (head := element.find("head")) is not None:
            heading = " ".join(f"{head.get('n', '')} {text_of(head)}".split())
            level += 1
            builder.start_section(heading or None, numbered_level(heading) or level)
        elif element.tag == "figure" and level == 0:
            builder.start_section(None)  # GROBID puts every figure after the last section.
        for child in element:
            _read(child, builder, level)


def _prose(element: Element) -> str:
    text = _SPACE_BEFORE_STOP.sub("", text_of(element))
    return _FLATTENED_POWER.sub(_restore_power, text)


def _restore_power(match: re.Match[str]) -> str:
    base, exponent = filter(None, match.groups())
    return base + raise_text(exponent)


def _caption(table: Element) -> str:
    return " ".join(filter(None, map(text_of, table.iterchildren("head", "figDesc"))))


def _metadata(root: Element) -> Metadata:
    """From the header alone: the bibliography has the same elements, for other papers."""
    described = root.find("teiHeader/fileDesc")
    if described is None:
        return Metadata()
    identifiers = {idno.get("type", "").lower(): text_of(idno) for idno in described.iter("idno")}
    arxiv_id, version = find_arxiv(identifiers.get("arxiv", ""))
    dates = (date.get("when", "")[:4] or text_of(date) for date in described.iter("date"))
    return Metadata(
        title=first_text(described, "titleStmt/title", "sourceDesc//analytic/title"),
        authors=tuple(filter(None, map(_name, described.iterfind("sourceDesc//author/persName")))),
        year=next(filter(None, map(find_year, dates)), None),
        doi=find_doi(identifiers.get("doi", "")),
        arxiv_id=arxiv_id,
        arxiv_version=version,
        venue=first_text(described, ".//monogr/title[@level='j']", ".//monogr/title[@level='m']"),
    )


def _name(person: Element) -> str:
    parts = [*person.iterfind("forename"), *person.iterfind("surname")] or [person]
    return " ".join(filter(None, map(text_of, parts)))
