"""What a page draws besides its words: ruled lines, and figures that hide some of their text.

A figure cut from another document often carries that whole page, clipped out of sight.
"""

import ctypes
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

_THICKEST_RULE = 2.4
_RECTANGLE_CORNERS = 5


class Rectangle(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    def within(self, other: "Rectangle") -> "Rectangle":
        return Rectangle(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    @property
    def is_empty(self) -> bool:
        return self.left > self.right or self.bottom > self.top


class Drawing:
    """In PDFium's page coordinates."""

    def __init__(self, page: pdfium.PdfPage) -> None:
        self.strokes: list[Rectangle] = []
        self.hidden_text: set[int] = set()  # Addresses of text objects.
        self._numbers = [ctypes.c_float() for _ in range(4)]
        self._clips: dict[int, tuple[float, ...]] = {}
        count = raw.FPDFPage_CountObjects(page.raw)
        for drawn in map(partial(raw.FPDFPage_GetObject, page.raw), range(count)):
            if (kind := raw.FPDFPageObj_GetType(drawn)) != raw.FPDF_PAGEOBJ_TEXT:
                self._visit(drawn, kind, pdfium.PdfMatrix(), None)

    def _visit(
        self, drawn: Any, kind: int, to_page: pdfium.PdfMatrix, window: Rectangle | None
    ) -> None:
        raw.FPDFPageObj_GetBounds(drawn, *self._numbers)
        left, bottom, right, top = (number.value for number in self._numbers)
        is_stroke = min(right - left, top - bottom) <= _THICKEST_RULE
        if kind not in (raw.FPDF_PAGEOBJ_TEXT, raw.FPDF_PAGEOBJ_FORM) and not is_stroke:
            return
        seen = Rectangle(*to_page.on_rect(left, bottom, right, top))
        for clip in filter(None, (window, *self._clips_of(drawn, to_page))):
            seen = seen.within(clip)
        if kind == raw.FPDF_PAGEOBJ_FORM:
            self._visit_form(drawn, to_page, seen)
        elif kind == raw.FPDF_PAGEOBJ_TEXT:
            if seen.is_empty:
                self.hidden_text.add(ctypes.addressof(drawn.contents))
        elif not seen.is_empty:
            self.strokes.append(seen)

    def _visit_form(self, form: Any, to_page: pdfium.PdfMatrix, window: Rectangle) -> None:
        matrix = raw.FS_MATRIX()
        raw.FPDFPageObj_GetMatrix(form, matrix)
        inner = pdfium.PdfMatrix.from_raw(matrix).multiply(to_page)
        for index in range(raw.FPDFFormObj_CountObjects(form)):
            drawn = raw.FPDFFormObj_GetObject(form, index)
            self._visit(drawn, raw.FPDFPageObj_GetType(drawn), inner, window)

    def _clips_of(self, drawn: Any, to_page: pdfium.PdfMatrix) -> Iterator[Rectangle]:
        clip = raw.FPDFPageObj_GetClipPath(drawn)
        for path in range(raw.FPDFClipPath_CountPaths(clip)):
            count = raw.FPDFClipPath_CountPathSegments(clip, path)
            if not 0 < count <= _RECTANGLE_CORNERS:
                continue
            # Many objects share one path.
            key = ctypes.addressof(raw.FPDFClipPath_GetPathSegment(clip, path, 0).contents)
            if key not in self._clips:
                xs, ys = zip(*(self._corner(clip, path, i) for i in range(count)), strict=True)
                self._clips[key] = to_page.on_rect(min(xs), min(ys), max(xs), max(ys))
            yield Rectangle(*self._clips[key])

    def _corner(self, clip: Any, path: int, index: int) -> tuple[float, float]:
        x, y = self._numbers[:2]
        raw.FPDFPathSegment_GetPoint(raw.FPDFClipPath_GetPathSegment(clip, path, index), x, y)
        return x.value, y.value
