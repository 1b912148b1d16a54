"""Blocks become sections and whole paragraphs, across columns, pages and floats."""

import re
from collections.abc import Iterator
from itertools import pairwise

from kgbuild.readers.builder import PaperBuilder
from kgbuild.readers.headings import ABSTRACT_LABEL, is_references, is_usual, numbered_level
from kgbuild.readers.hyphens import Hyphenation, splits_url
from kgbuild.readers.pdf.blocks import Block
from kgbuild.readers.pdf.body import Body
from kgbuild.readers.pdf.lines import Line
from kgbuild.readers.pdf.roles import KEYWORDS, Role, is_imprint, starts_note
from kgbuild.readers.sentences import ends_sentence
from kgbuild.readers.typography import Script

_BULLET = re.compile(r"[•◦▪■●∙] ?|[–·] (?=[A-Z])")
_RUN_IN = re.compile(r"(\d(?:\.\d+)+\.? [A-Z][^.]+)\.(?: |$)")
_ITEM = re.compile(r"\(?\d{1,2}[.)] [A-Z]")
_LONGEST_INTERRUPTION = 8  # In paragraphs.


class Flow:
    """Writes blocks in reading order, and holds asides back until their section ends."""

    def __init__(self, builder: PaperBuilder, body: Body, hyphenation: Hyphenation) -> None:
        self._builder = builder
        self._body = body
        self._hyphenation = hyphenation
        self._paragraphs: list[list[Line]] = []
        self._asides: list[list[Line]] = []
        self._broken_off = False  # Whether the last paragraph's last line ran to the margin.
        self._heading: Line | None = None
        self._references: Line | None = None
        self._levels: dict[tuple[str, float, bool], int] = {}

    def write(self, blocks: list[tuple[Block, Role]]) -> None:
        for block, role in blocks:
            if role is Role.HEADING:
                self._add_heading(block)
            elif role is Role.PROSE:
                self._add_prose(block)
            else:
                self._asides.extend(_notes(block))
        self._flush()

    def _add_heading(self, block: Block) -> None:
        text = self._hyphenation.join(line.text for line in block.lines)
        if self._references and not _ends_references(block, self._references):
            return
        self._flush()
        self._builder.turn_to(block.first.page)
        self._builder.start_section(text, self._level(text, block.first))
        self._heading = block.first
        self._references = block.first if is_references(text) else None

    def _level(self, text: str, line: Line) -> int:
        """By the heading's number, or else as the last heading of its style."""
        style = (line.font.name, round(line.size), text.isupper())
        level = numbered_level(text)
        if level and re.match(r"[A-H]\. ", text) and line.font.italic:
            level = 2  # As in IEEE papers, below Roman numerals.
        if level or is_usual(text):
            self._levels.setdefault(style, level or 1)
            return level or self._levels[style]
        larger = [level for (_, size, _), level in self._levels.items() if size >= style[1]]
        return self._levels.setdefault(style, min(max(larger, default=0) + 1, 3))

    def _add_prose(self, block: Block) -> None:
        first, *others = _paragraphs(block)
        if first[0].text[0].islower():
            self._set_aside_interruption(block.first)
        last = self._paragraphs[-1][-1] if self._paragraphs else None
        if last and not ends_sentence(last.text):
            if self._body.has_size(last) and not self._body.has_size(block.first):
                self._asides.extend((first, *others))
                return
            if abs(last.size - block.first.size) < 0.6 and self._runs_on(last, block.first):
                first = self._paragraphs.pop() + first
        self._paragraphs.extend((first, *others))
        self._broken_off = block.last.width > 0.8 * min(block.right - block.left, self._body.width)

    def _set_aside_interruption(self, line: Line) -> None:
        """The example sentences of a figure may stand between the halves of a real one."""
        for count, paragraph in enumerate(self._paragraphs[: -_LONGEST_INTERRUPTION - 1 : -1]):
            last = paragraph[-1]
            if last.font == line.font and abs(last.size - line.size) < 0.3:
                if count and not ends_sentence(last.text):
                    self._asides += self._paragraphs[-count:]
                    del self._paragraphs[-count:]
                return

    def _runs_on(self, last: Line, line: Line) -> bool:
        if _BULLET.match(line.text):
            return False
        return line.text[0].islower() or (self._broken_off and last.text[-1] != ":")

    def _flush(self) -> None:
        for lines in self._paragraphs + self._asides:
            self._write_paragraph(lines)
        self._paragraphs, self._asides = [], []

    def _write_paragraph(self, lines: list[Line]) -> None:
        texts = [line.text for line in lines]
        if is_imprint(lines[0], self._body):
            return
        self._builder.turn_to(lines[0].page)
        if self._heading is None and (label := ABSTRACT_LABEL.match(texts[0])):
            self._builder.start_section(label["word"])
            self._heading, texts[0] = lines[0], texts[0][label.end() :]
        elif lines[0].runs[0].font != self._body.font and (lead := _RUN_IN.match(texts[0])):
            self._builder.start_section(lead[1], numbered_level(lead[1]) or 1)
            texts[0] = texts[0][lead.end() :]
        elif bullet := _BULLET.match(texts[0]):
            texts[0] = texts[0][bullet.end() :]
        pieces = self._hyphenation.pieces(filter(None, texts))
        ahead = 0
        for piece, line in zip(pieces, lines[len(lines) - len(pieces) :], strict=True):
            self._builder.turn_to(line.page, ahead)
            ahead += len(piece)
        self._builder.add_paragraph("".join(pieces))


def _ends_references(block: Block, references: Line) -> bool:
    """A journal's name in italics must not pass for the heading of an appendix."""
    line = block.first
    same_style = line.font == references.font and line.size > 0.88 * references.size
    return same_style or line.size > references.size or is_usual(block.text)


def _paragraphs(block: Block) -> Iterator[list[Line]]:
    paragraph = [block.first]
    for last, line in pairwise(block.lines):
        short = last.right < block.right - 3 * last.size
        indented = line.left > last.left + 0.6 * line.size
        stopped = ends_sentence(last.text) or last.text[-1] == ":"
        closed = stopped and not splits_url(last.text, line.text)
        opens = _BULLET.match(line.text) or KEYWORDS.match(line.text)
        if opens or (
            closed and (short or indented or _ITEM.match(line.text) or _RUN_IN.match(line.text))
        ):
            yield from _without_run_in(paragraph)
            paragraph = []
        paragraph.append(line)
    yield from _without_run_in(paragraph)


def _without_run_in(paragraph: list[Line]) -> Iterator[list[Line]]:
    """Part a bold heading without punctuation from the sentence that follows on its line."""
    line = paragraph[0]
    count = next((index for index, run in enumerate(line.runs) if not run.font.bold), 0)
    if count and line.runs[count - 1].text[-1].isalnum() and not ABSTRACT_LABEL.match(line.text):
        lead, rest = Line(line.runs[:count], line.page), Line(line.runs[count:], line.page)
        if lead.text and rest.left - lead.right > 0.6 * line.size and rest.text[:1].isupper():
            yield [lead]
            paragraph = [rest, *paragraph[1:]]
    yield paragraph


def _notes(block: Block) -> Iterator[list[Line]]:
    """A block's notes, each without its mark."""
    note: list[Line] = []
    for line in block.lines:
        if starts_note(line):
            if note:
                yield note
            runs = list(line.runs)
            while len(runs) > 1 and line.script_of(runs[0]) is Script.RAISED:
                del runs[0]
            note, line = [], Line(runs, line.page)
        if line.text:
            note.append(line)
    if note:
        yield note
