"""What plain text and Markdown share: parts in order, with title and byline unmarked."""

import re
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import TypeAlias

from kgbuild.paper import Metadata, Paper
from kgbuild.readers.builder import PaperBuilder
from kgbuild.readers.grids import Box
from kgbuild.readers.headings import ABSTRACT_LABEL, is_usual, numbered_level
from kgbuild.readers.identifiers import arxiv_year, find_arxiv, find_doi, find_year
from kgbuild.readers.names import is_affiliation, split_names
from kgbuild.readers.sentences import ends_sentence

_CAPTION = re.compile(r"(?:Table|TABLE) ?(?:\w?\d+|[IVX]+)?(?: ?[:.|—–]|$)|: ")
_RESIDUE = re.compile(r"\x1b\[[\d;]*m|\x00")
_FIELD = re.compile(
    r"(?:(authors?|doi|arxiv|year|date|published|journal|venue|keywords) ?: ?"
    r"|(?=https?://(?:dx\.)?doi\.org/\S+$))(.+)",
    re.I,
)


@dataclass(frozen=True, slots=True)
class Heading:
    text: str
    level: int


@dataclass(frozen=True, slots=True)
class Rows:
    boxes: list[Box]
    header_rows: int
    caption: str = ""


Part: TypeAlias = Heading | Rows | str  # A string is a paragraph.


def plain_lines(text: str) -> list[str]:
    """Without what pasting from a web page, a terminal or a fixed-width export leaves."""
    return _RESIDUE.sub("", text).replace("\xa0", " ").splitlines()


def is_field(line: str) -> bool:
    """Whether a line is one like "DOI: 10.5555/1"."""
    return _FIELD.match(line) is not None


def assemble(parts: list[Part], fields: dict[str, str]) -> Paper:
    """`fields` is the metadata that the file declares, by lower-case name."""
    fields = dict(fields)
    if parts and isinstance(first := parts[0], Heading) and _is_title(first.text, fields):
        fields["title"], parts = first.text, parts[1:]
    if "title" in fields:
        parts = _without_byline(parts, fields)
    metadata = _metadata(fields)
    builder = PaperBuilder()
    builder.add_title(metadata.title)
    top = min((part.level for part in parts if isinstance(part, Heading)), default=1)
    for index, part in enumerate(_with_captions(parts)):
        if isinstance(part, Heading):
            builder.start_section(part.text, part.level - top + 1)
        elif isinstance(part, Rows):
            builder.add_table(part.caption, part.boxes, part.header_rows)
        elif index < 3 and (label := ABSTRACT_LABEL.match(part)):
            builder.start_section(label["word"])
            builder.add_paragraph(part[label.end() :])
        else:
            builder.add_paragraph(part)
    return builder.finish(metadata)


def _is_title(heading: str, fields: dict[str, str]) -> bool:
    if "title" in fields:
        return heading == fields["title"]
    return not is_usual(heading) and not re.match(r"(?:1|I\.)[\d.]* ", heading)


def _without_byline(parts: list[Part], fields: dict[str, str]) -> list[Part]:
    """Move what stands between the title and the first section or sentence into `fields`."""
    front = list(takewhile(_is_front_matter, parts))
    for text in map(_text_of, front):
        if field := _FIELD.match(text):
            fields.setdefault((field[1] or "doi").lower().removesuffix("s"), field[2])
        elif split_names(text):
            fields.setdefault("author", text)
    return parts[len(front) :]


def _is_front_matter(part: Part) -> bool:
    text = _text_of(part)
    if is_field(text):
        return True
    if is_usual(text) or (isinstance(part, Heading) and numbered_level(text)):
        return False
    if isinstance(part, Heading):
        return len(split_names(text)) > 1
    brief = len(text.split()) < 6 and not any(map(str.isdigit, text))
    unpunctuated = bool(text) and not ends_sentence(text)
    return bool(split_names(text)) or (unpunctuated and (brief or is_affiliation(text)))


def _text_of(part: Part) -> str:
    return part if isinstance(part, str) else part.text if isinstance(part, Heading) else ""


def _metadata(fields: dict[str, str]) -> Metadata:
    arxiv_id, version = find_arxiv(fields.get("arxiv", ""))
    dated = " ".join(fields.get(name, "") for name in ("year", "published", "date"))
    authors = fields.get("author", "")
    return Metadata(
        title=fields.get("title"),
        authors=tuple(split_names(authors) or filter(None, map(str.strip, authors.split(";")))),
        year=find_year(dated) or (arxiv_year(arxiv_id) if arxiv_id else None),
        doi=find_doi(fields.get("doi", "")),
        arxiv_id=arxiv_id,
        arxiv_version=version,
        venue=fields.get("journal") or fields.get("venue"),
    )


def _with_captions(parts: list[Part]) -> list[Part]:
    """Give each table the caption just above it, or else just below."""
    joined: list[Part] = []
    for part in parts:
        last = joined[-1] if joined else ""
        if isinstance(part, Rows) and _CAPTION.match(_text_of(last)):
            joined[-1] = replace(part, caption=_text_of(last).removeprefix(": "))
        elif isinstance(last, Rows) and not last.caption and _CAPTION.match(_text_of(part)):
            joined[-1] = replace(last, caption=_text_of(part).removeprefix(": "))
        else:
            joined.append(part)
    return joined
