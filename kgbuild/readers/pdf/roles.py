"""What each block is: a heading, prose, a caption or note, or nothing to read."""

import re
from enum import Enum, auto

from kgbuild.readers.headings import ABSTRACT_LABEL, is_usual, numbered_level
from kgbuild.readers.pdf.blocks import Block, stands_out
from kgbuild.readers.pdf.body import Body, count_plain_words
from kgbuild.readers.pdf.lines import Line
from kgbuild.readers.pdf.regions import could_be_prose, is_caption
from kgbuild.readers.typography import Script

_IMPRINT = re.compile(
    r"(?:[*∗†] ?)?(?:©|c ?[○©⃝]|Copyright|Citation:|Cite this|Permission to|Proceedings of"
    r"|(?:Received|Accepted|Published)(?::| (?:\d|on|in|as|by|[A-Z]))|(?:\w+ )?Editor:"
    r"|Key ?words|KEY ?WORDS|Correspond(?:ence|ing [Aa]uthor)|E-?[Mm]ails?(?::| address)"
    r"|(?:Authors? )?[Tt]o whom|This (?:work|article) is licen[cs]ed|This is an [Oo]pen.[Aa]ccess"
    r"|Open Access|Full list of author)"
)
KEYWORDS = re.compile(r"(?:Key ?words|KEY ?WORDS|Index Terms) ?[:—–]|© ?\d{4}")
_CITED_AUTHOR = re.compile(r"[A-Z][a-z]+,? (?:[A-Z]\.|[A-Z]{1,3}[,.: ])|\b[A-Z]\. [A-Z][a-z]+,")
_CITED_PAGES = re.compile(
    r"\b(?:19|20)\d\d\b.{0,200}?\d[,:] ?e?\d|\d[,:] ?\d[\d–-]* \((?:19|20)\d\d\)"
)
_MATHEMATICS = re.compile(r"[=∑∏∫∈≤≥←→⊙⊗‖∇∂]")
_EQUATION_NUMBER = re.compile(r"\([A-Z]?\.?\d+(?:\.\d+)?[a-z]?\)")
_LONGEST_HEADING = 160


class Role(Enum):
    HEADING = auto()
    PROSE = auto()
    ASIDE = auto()  # A figure's caption or a footnote: prose that interrupts other prose.
    DEBRIS = auto()


def role_of(block: Block, body: Body) -> Role:
    if is_imprint(block.first, body) and (len(block.lines) < 12 or not body.has_size(block.first)):
        return Role.DEBRIS
    if is_caption(block.first) and not (could_be_prose(block.first, body) and len(block.lines) > 8):
        return Role.ASIDE
    if _is_heading(block, body):
        return Role.HEADING
    if is_reference_list(block.text):
        return Role.DEBRIS
    if block.first.size < 0.95 * body.size and any(map(starts_note, block.lines)):
        has_link = "http" in block.text or "www." in block.text or ".com/" in block.text
        return Role.ASIDE if has_link or _is_wordy(block.text, 3) else Role.DEBRIS
    return Role.PROSE if _is_prose(block, body) else Role.DEBRIS


def is_imprint(line: Line, body: Body) -> bool:
    """Whether a line opens the publisher's or editor's words, which are not the paper's."""
    if KEYWORDS.match(line.text):
        return True
    return _IMPRINT.match(line.text) is not None and (line.page == 1 or not body.has_size(line))


def starts_note(line: Line) -> bool:
    mark = line.runs[0]
    raised = line.script_of(mark) is Script.RAISED or mark.text[0] in "*∗†‡§¶"
    return raised and len(line.runs) > 1


def _is_heading(block: Block, body: Body) -> bool:
    text, line = block.text, block.first
    if is_usual(text) and text.lstrip("0123456789. ■")[:1].isupper():
        return line.size > 0.68 * body.size and (text[-1] != "." or stands_out(line, body))
    if len(block.lines) > 3 or len(text) > _LONGEST_HEADING or line.size < 0.75 * body.size:
        return False
    if _MATHEMATICS.search(text) or not re.search(r"[A-Za-z]{3}", text) or text[-1] in ",;+":
        return False
    if numbered_level(text) and not re.match(r"A [a-z]", text):
        titled = text.partition(" ")[2][0].isupper() and text[-1] != "."
        if len(line.split(2.5)) <= 2 and (line.font.bold or titled):
            return stands_out(line, body) or text.isupper()
    if line.size < 0.85 * body.size and not line.font.bold:
        return False
    if line.widest_gap > 1.5 or "_" in text or not text[0].isupper() or text[-1] in ".:":
        return False
    return all(stands_out(line, body) for line in block.lines) or (
        text.isupper() and len(text) > 7 and line.font == body.font
    )


def is_reference_list(text: str) -> bool:
    """Some journals print no heading above their references."""
    entries = len(_CITED_PAGES.findall(text))
    return entries * 350 > len(text) and len(_CITED_AUTHOR.findall(text)) * 110 > len(text) > 60


def _is_wordy(text: str, fewest: int) -> bool:
    words = count_plain_words(text)
    return words >= fewest and words > 0.33 * text.count(" ")


def _is_prose(block: Block, body: Body) -> bool:
    text, lines = block.text, block.lines
    if ABSTRACT_LABEL.match(text):
        return True
    if sum(line.widest_gap > 2 for line in lines) * 2 >= len(lines):
        return False
    width = block.right - block.left
    if not body.has_size(block.first):
        long_enough = len(lines) > 1 and width > 0.55 * min(body.width, 300)
        punctuated = ". " in text or text[-1] == "."
        legible = block.first.size > 0.68 * body.size
        return long_enough and legible and punctuated and _is_wordy(text, 10)
    if len(lines) > 1 and width > 0.8 * body.width and block.first.font == body.font:
        return count_plain_words(text) > 0.12 * text.count(" ")
    if _EQUATION_NUMBER.fullmatch(block.last.split(1.2)[-1].text):
        return False
    if width < 0.6 * body.width and all(stands_out(line, body) for line in lines):
        return "http" in text or (block.first.font.italic and _is_wordy(text, 4))
    if _MATHEMATICS.search(text):
        return _is_wordy(text, 3) or text.startswith(("where", "with", "and"))
    return _is_wordy(text, 1 if text[-1] in ".:" else 4) or "http" in text
