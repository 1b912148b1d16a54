"""What a PDF says about its own paper: its title and byline."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from math import inf

from kgbuild.readers.headings import ABSTRACT_LABEL, is_usual
from kgbuild.readers.hyphens import Hyphenation
from kgbuild.readers.names import is_affiliation, split_names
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
_LONGEST_BYLINE = 200  # In lines.


@dataclass(frozen=True, slots=True)
class Front:
    title: str | None
    authors: tuple[str, ...]
    lines: frozenset[Line]  # The title and byline, which are no prose.

    def repeats(self, other: "Front") -> bool:
        return bool(self.title) and _letters(self.title or "") == _letters(other.title or "")


def read_front(blocks: list[Block], body: Body, declared: str, hyphenation: Hyphenation) -> Front:
    """From the first page's blocks, and the title that the file's properties declare."""
    title = _find_title(blocks, body, _letters(declared))
    if title is None:
        return Front(None, (), frozenset())
    lines = _title_lines(title, blocks)
    text = hyphenation.join(_without_marks(line) for line in lines)
    below = [block for block in blocks if block.first.baseline > lines[-1].baseline]
    end = min((b.first.baseline for b in below if _ends_byline(b, body)), default=inf)
    above = [block for block in below if block.first.baseline < end - 1]
    byline = [line for block in above for line in block.lines]
    names = dict(_authors(byline, title))
    authors = tuple(dict.fromkeys(name for found in names.values() for name in found))
    # An affiliation in a large font would pass for a heading.
    lines += [
        line
        for line in byline
        if authors and end < inf and is_affiliation(line.text) and count_plain_words(line.text) < 4
    ]
    return Front(text, authors, frozenset([*lines, *names]))


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.lower()))


def _find_title(blocks: list[Block], body: Body, declared: str) -> Block | None:
    """The largest text that is neither a journal's masthead nor below the running text."""
    long_prose = [b for b in blocks if len(b.lines) > 5 and body.has_size(b.first)]
    floor = max((block.first.baseline for block in long_prose), default=inf)
    homepages = [b.first.baseline for b in blocks if b.text.lower().startswith("journal homepage")]
    candidates = [
        block
        for block in blocks
        if max(homepages, default=-inf) < block.first.baseline < floor
        and stands_out(block.first, body)
        and block.first.size > 0.97 * body.size
        and 3 < len(_letters(block.text)) < 350
        and not (
            _BANNER.match(block.text) or is_usual(block.text) or block.text[:2] in ("1 ", "1.")
        )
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
        scale = block.first.size / title.first.size
        small_capitals = block.text.isupper() and title.text.isupper() and abs(scale - 0.8) < 0.01
        same_size = abs(scale - 1) < 0.02 or small_capitals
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


def _authors(byline: list[Line], title: Block) -> Iterator[tuple[Line, list[str]]]:
    """Lines of names, in the style of the first. A name may be broken across two."""
    parted = {line: _parted(line) for line in byline[:_LONGEST_BYLINE]}
    named = (line for line, text in parted.items() if split_names(text.rpartition(",")[0] or text))
    # A column beside the title may name editors and reviewers.
    under_title = (line for line in named if line.right > title.left and line.left < title.right)
    if (first := min(under_title, key=lambda line: line.baseline, default=None)) is None:
        return
    lines = [
        line
        for line in parted
        if line.font == first.font and abs(line.size - first.size) < 0.3 and len(line.text) > 1
    ]
    carried = ""
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        text, carried = carried + parted[line], ""
        whole, comma, rest = text.rpartition(",")
        if following and comma and _is_cut_short(rest, parted[following]):
            text, carried = whole, rest + " " * (not rest.endswith("-"))
        if names := split_names(text):
            yield line, names


def _is_cut_short(last: str, following: str) -> bool:
    words, next_words = last.removeprefix(" and").split(), following.partition(",")[0].split()
    initial = bool(words) and len(words[-1].rstrip(".")) == 1
    return initial or len(words) == 1 or (bool(words) and len(next_words) == 1)


def _parted(line: Line) -> str:
    """A byline's text, with a comma for each raised mark and each gap wider than a space."""
    space = min((b.left - a.right for a, b in pairwise(line.runs) if b.spaced), default=0)
    parts = [
        "" if raised else Line(list(runs), line.page).text
        for phrase in line.split(min(0.7, max(0.42, 1.8 * space / line.size)))
        for raised, runs in groupby(phrase.runs, lambda run: line.script_of(run) is Script.RAISED)
    ]
    return ", ".join(parts)
