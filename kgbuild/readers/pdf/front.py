"""What a PDF says about its own paper: title, byline and imprint."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from kgbuild.paper import Metadata
from kgbuild.readers.headings import ABSTRACT_LABEL, is_references, is_usual
from kgbuild.readers.hyphens import Hyphenation
from kgbuild.readers.identifiers import arxiv_year, find_arxiv, find_doi, find_year
from kgbuild.readers.names import split_names
from kgbuild.readers.pdf.blocks import Block, stands_out
from kgbuild.readers.pdf.body import Body, count_plain_words
from kgbuild.readers.pdf.lines import Line
from kgbuild.readers.pdf.roles import Role, role_of
from kgbuild.readers.typography import Script

_BANNER = re.compile(
    r"(?:(?:original|research|review|regular|short|full|brief|open|case) ?)+"
    r"(?:article|paper|access|report|communication|research)s?(?: open access)?$"
    r"|(?:the |international |european |american )*(?:journal|proceedings|transactions) o[fn] "
    r"|arxiv:|to cite this|hal id",
    re.I,
)
_STAMP = re.compile(r"arXiv:\S+ ?\[")
_OWN_DOI = re.compile(r"(?:(?:digital object identifier|doi)\W*|https?://\S*doi\.org/)+10\.", re.I)
_OTHERS_DOI = re.compile(r"zenodo|dryad|figshare|osf\.io|\bdata\b|correction to|comment on", re.I)
_DATED = (
    re.compile(r"(?:Published|Available online)(?: online)?:? [\w ,]{0,20}?\b\d{4}\b", re.I),
    re.compile(r"(?:©|c ?[○⃝]|Copyright)\D{0,25}\d{4}"),
)
_VENUES = (
    re.compile(r"(Proceedings of .{5,150}?), pages"),
    re.compile(r"(?:Published as a \w+ paper|Accepted as a \w+ \w+) at ([A-Z]+ \d{4})"),
    re.compile(r"^(\w+ Conference on .{5,80}\(\w+ \d{4}\))"),
    re.compile(
        r"^(?:.{1,40} et al\.? /? ?)?([A-Z][A-Za-z.&: ]{3,80}?),? \(?(?:19|20)\d\d\)?[,;]? ?\d"
    ),
    re.compile(r"^(?:.{1,40} / )?([A-Z][A-Za-z.& ]{3,80}?) \d+ \((?:19|20)\d\d\) \d"),
)


@dataclass(frozen=True, slots=True)
class Front:
    title: str | None
    authors: tuple[str, ...]
    lines: frozenset[Line]  # The title and byline, which are no prose.


def read_front(blocks: list[Block], body: Body, declared: str, hyphenation: Hyphenation) -> Front:
    """From the first page's blocks, and the title that the file's properties declare."""
    title = _find_title(blocks, body, _letters(declared))
    if title is None:
        return Front(None, (), frozenset())
    lines = _title_lines(title, blocks)
    text = hyphenation.join(_without_marks(line) for line in lines)
    below = [block for block in blocks if block.first.baseline > lines[-1].baseline]
    end = min((b.first.baseline for b in below if _ends_byline(b, body)), default=float("inf"))
    byline = [line for block in below for line in block.lines if line.baseline < end - 1]
    names = dict(_authors(byline))
    authors = tuple(dict.fromkeys(name for found in names.values() for name in found))
    return Front(text, authors, frozenset([*lines, *names]))


def read_metadata(
    front: Front, imprint: list[Block], furniture: list[Line], stamp: str
) -> Metadata:
    """`imprint` is what the first page holds besides prose: it cites nothing but itself."""
    own = takewhile(lambda block: not is_references(block.text), imprint)
    texts = [line.text for line in furniture] + [_unbroken(block) for block in own]
    stamped = next(filter(None, map(_STAMP.search, [stamp, *texts])), None)
    arxiv_id, version = find_arxiv(stamped[0] if stamped else "")
    cited = next((m for pattern in _VENUES for text in texts if (m := pattern.search(text))), None)
    dates = [match[0] for pattern in _DATED for text in texts if (match := pattern.search(text))]
    year = find_year(cited.string) if cited else None
    return Metadata(
        title=front.title,
        authors=front.authors,
        year=year or find_year(" ".join(dates)) or (arxiv_year(arxiv_id) if arxiv_id else None),
        doi=next((find_doi(t) for t in [*texts, stamp] if _is_own_doi(t)), None),
        arxiv_id=arxiv_id,
        arxiv_version=version,
        venue=cited[1] if cited else None,
    )


def _is_own_doi(text: str) -> bool:
    label = _OWN_DOI.search(text)
    return label is not None and not _OTHERS_DOI.search(text[max(0, label.start() - 30) :])


def _unbroken(block: Block) -> str:
    return Hyphenation((), typeset=False).join(line.text for line in block.lines)


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.lower()))


def _find_title(blocks: list[Block], body: Body, declared: str) -> Block | None:
    """The largest text that is neither a journal's masthead nor below the running text."""
    long_prose = [b for b in blocks if len(b.lines) > 5 and body.has_size(b.first)]
    floor = max((block.first.baseline for block in long_prose), default=float("inf"))
    homepages = [b.first.baseline for b in blocks if b.text.lower().startswith("journal homepage")]
    candidates = [
        block
        for block in blocks
        if max(homepages, default=-float("inf")) < block.first.baseline < floor
        and stands_out(block.first, body)
        and block.first.size > 0.97 * body.size
        and 3 < len(_letters(block.text)) < 350
        and not (_BANNER.match(block.text) or is_usual(block.text))
    ]
    return max(
        candidates,
        key=lambda block: (
            len(declared) > 20 and _letters(block.text) == declared,
            block.text.count(" ") >= 2 and block.first.size > 1.15 * body.size,
            round(block.first.size),
            -block.first.baseline,
        ),
        default=None,
    )


def _title_lines(title: Block, blocks: list[Block]) -> list[Line]:
    """A title's lines may stand too far apart, or be too unlike, to have made one block."""
    lines = list(title.lines)
    for block in sorted(blocks, key=lambda block: block.first.baseline):
        step = (block.first.baseline - lines[-1].baseline) / title.first.size
        same_size = abs(block.first.size - title.first.size) < 0.3
        same_weight = block.first.font.bold == title.first.font.bold
        if 0.5 < step < 2.1 and same_size and same_weight and not is_usual(block.text):
            lines.extend(block.lines)
    return lines


def _without_marks(line: Line) -> str:
    return re.sub(r"(?: ?[*∗†‡⋆☆]| \[\d\])+$", "", line.text)


def _ends_byline(block: Block, body: Body) -> bool:
    if is_usual(block.text) or ABSTRACT_LABEL.match(block.text):
        return True
    return role_of(block, body) is Role.PROSE and count_plain_words(block.text) > 25


def _authors(byline: list[Line]) -> Iterator[tuple[Line, list[str]]]:
    """Lines of names, in the style of the first. A name may be broken across two."""
    first = next(
        (line for line in byline if split_names(_parted(line).rpartition(",")[0] or line.text)),
        None,
    )
    if first is None:
        return
    lines = [line for line in byline if (line.font, line.size) == (first.font, first.size)]
    carried = ""
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        text, carried = carried + _parted(line), ""
        whole, comma, rest = text.rpartition(",")
        if following and comma and _is_cut_short(rest, _parted(following)):
            text, carried = whole, rest + " " * (not rest.endswith("-"))
        if names := split_names(text):
            yield line, names


def _is_cut_short(last: str, following: str) -> bool:
    words, next_words = last.removeprefix(" and").split(), following.partition(",")[0].split()
    return bool(words) and (
        len(words) == 1 or len(next_words) == 1 or len(words[-1].rstrip(".")) == 1
    )


def _parted(line: Line) -> str:
    """A byline's text, with a comma for each raised mark and each wide gap."""
    parts = []
    for phrase in line.split(0.7):
        runs = list(phrase.runs)
        while runs:
            name = list(takewhile(lambda run: line.script_of(run) is not Script.RAISED, runs))
            parts.append(Line(name, line.page).text if name else "")
            runs = runs[len(name) + 1 :]
    ends_raised = line.script_of(line.runs[-1]) is Script.RAISED
    return ", ".join(parts) + "," * ends_raised
