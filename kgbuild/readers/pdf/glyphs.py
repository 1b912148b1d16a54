"""What PDFium sees on a page: runs of characters with their place and style.

A call into PDFium costs about a microsecond, so places and styles are asked for each word and
text object, and for each character only where a word changes style.
"""

import ctypes
import math
import re
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from typing import Any, NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from kgbuild.readers.pdf.drawing import Drawing
from kgbuild.readers.pdf.page import Font, Page, Rule, Run
from kgbuild.readers.pdf.symbols import ACCENT, accented

_BOLD = re.compile(r"bold|black|heavy|demi|semib|-medi(?!um)|cmb|sfbx|[-.]bd?i?$|-bd|TB$", re.I)
_ITALIC = re.compile(r"ital|obli|cmti|cmmi|sfti|[-.]b?it?$|TI$", re.I)
# Two code points that no text holds mark a line-end hyphen and a lifted accent.
_HYPHEN, _LIFTED = "\ufffe", "\uffff"
_TOKEN = re.compile(f"[^ \r\n\xa0\t{_HYPHEN}{_LIFTED}]+{_HYPHEN}?|{_HYPHEN}")
_AROUND_LIFTED = re.compile(f"[ \r\n]{{0,2}}{_LIFTED}[ \r\n]{{0,2}}")
_ACCENT_REACH = sorted(range(-90, 6), key=lambda step: abs(step - 0.5))


def _by_address(function: Any, result: Any, *arguments: Any) -> Any:
    """A PDFium function on plain addresses, which are quicker to pass and can be hashed."""
    return ctypes.cast(
        function, ctypes.PYFUNCTYPE(result, ctypes.c_void_p, ctypes.c_int, *arguments)
    )


_code_at = _by_address(raw.FPDFText_GetUnicode, ctypes.c_uint)
_object_at = _by_address(raw.FPDFText_GetTextObject, ctypes.c_void_p)
_box_at = _by_address(raw.FPDFText_GetLooseCharBox, ctypes.c_int, ctypes.c_void_p)


class _Style(NamedTuple):
    turn: int  # Quarter turns anticlockwise, or -1 for slanting or hidden text.
    baseline: float
    size: float
    font: Font


def read_page(page: pdfium.PdfPage, number: int) -> Page:
    drawing = Drawing(page)
    by_turn: dict[int, list[Run]] = {turn: [] for turn in range(4)}
    with closing(page.get_textpage()) as text_page:
        for turn, run in _RunReader(text_page.raw, drawing.hidden_text).runs():
            if turn >= 0:
                by_turn[turn].append(run)
    upright = max(by_turn, key=lambda turn: sum(r.right - r.left for r in by_turn[turn]))
    runs = by_turn.pop(upright)
    sideways = "".join(" " * run.spaced + run.text for rest in by_turn.values() for run in rest)
    return Page(number, runs, list(_rules(drawing, upright)), sideways)


class _RunReader:
    def __init__(self, text_page: Any, hidden: set[int]) -> None:
        self._page = text_page
        self._address = ctypes.addressof(text_page.contents)
        self._hidden = hidden
        self._styles: dict[int | None, _Style] = {}
        self._fonts: dict[bytes, Font] = {}
        self._box = raw.FS_RECTF()
        self._box_address = ctypes.addressof(self._box)
        self._matrix = raw.FS_MATRIX()
        self._name = ctypes.create_string_buffer(256)

    def runs(self) -> Iterator[tuple[int, Run]]:
        codes = map(partial(_code_at, self._address), range(raw.FPDFText_CountChars(self._page)))
        text = "".join([chr(code) if code < 0x110000 else "\0" for code in codes])
        text = self._with_accents(re.sub("\x02", self._hyphen, text))
        for token in _TOKEN.finditer(text):
            start, end = token.span()
            spaced = text[start - 1] != _LIFTED
            style, last_style = self._style_at(start), self._style_at(end - 1)
            if style is not last_style:
                for index in range(start + 1, end):
                    if (following := self._style_at(index)) != style:
                        yield style.turn, self._run(text, start, index, style, spaced)
                        start, style, spaced = index, following, False
            yield style.turn, self._run(text, start, end, style, spaced)

    def _hyphen(self, code: re.Match[str]) -> str:
        return _HYPHEN if raw.FPDFText_IsHyphen(self._page, code.start()) == 1 else code[0]

    def _with_accents(self, text: str) -> str:
        """Put each accent on the letter that it stands over, without moving any index."""
        letters = list(text)
        for accent in ACCENT.finditer(text):
            left, bottom, right, _ = self._outline(accent.start())
            for index in (accent.start() + step for step in _ACCENT_REACH):
                if 0 <= index < len(text) and text[index].isalpha() and index != accent.start():
                    box = self._outline(index)
                    if box[0] < (left + right) / 2 < box[2] and box[1] - 3 < bottom < box[3] + 3:
                        letters[index] = accented(letters[index], accent[0])
                        letters[accent.start()] = _LIFTED
                        break
        return _AROUND_LIFTED.sub(lambda found: _LIFTED * len(found[0]), "".join(letters))

    def _outline(self, index: int) -> tuple[float, float, float, float]:
        _box_at(self._address, index, self._box_address)
        return self._box.left, self._box.bottom, self._box.right, self._box.top

    def _run(self, text: str, start: int, end: int, style: _Style, spaced: bool) -> Run:
        box = self._box
        _box_at(self._address, start, self._box_address)
        left = (box.left, box.bottom, -box.right, -box.top)[style.turn]
        _box_at(self._address, end - 1, self._box_address)
        right = (box.right, box.top, -box.left, -box.bottom)[style.turn]
        word = text[start:end].replace(_HYPHEN, "-")
        return Run(word, left, max(left, right), style.baseline, style.size, style.font, spaced)

    def _style_at(self, index: int) -> _Style:
        address = _object_at(self._address, index)
        style = self._styles.get(address)
        if style is None:
            style = self._styles[address] = self._read_style(index)
        return style

    def _read_style(self, index: int) -> _Style:
        matrix = self._matrix
        raw.FPDFText_GetMatrix(self._page, index, matrix)
        quarters = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
        turn = round(quarters) % 4 if abs(quarters - round(quarters)) < 0.05 else -1
        scale = abs(matrix.c if turn % 2 else matrix.d)
        if _object_at(self._address, index) in self._hidden:
            turn = -1
        size = abs(raw.FPDFText_GetFontSize(self._page, index)) * scale
        baseline = _turned(matrix.e, matrix.f, turn)[1]
        return _Style(turn, round(baseline, 1), max(round(size, 1), 0.1), self._font_at(index))

    def _font_at(self, index: int) -> Font:
        raw.FPDFText_GetFontInfo(self._page, index, self._name, len(self._name), None)
        key = self._name.value
        if key not in self._fonts:
            name = re.sub(r"^[A-Z]{6}\+|\+\w\w$", "", key.decode("latin-1"))
            self._fonts[key] = Font(name, bool(_BOLD.search(name)), bool(_ITALIC.search(name)))
        return self._fonts[key]


def _turned(x: float, y: float, turn: int) -> tuple[float, float]:
    return ((x, -y), (y, x), (-x, y), (-y, -x))[turn]


def _rules(drawing: Drawing, turn: int) -> Iterator[Rule]:
    for stroke in drawing.strokes:
        x0, y0 = _turned(stroke.left, stroke.bottom, turn)
        x1, y1 = _turned(stroke.right, stroke.top, turn)
        if abs(x1 - x0) > 1.2 * abs(y1 - y0):
            yield Rule(min(x0, x1), max(x0, x1), (y0 + y1) / 2)
