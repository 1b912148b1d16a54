"""Text that is clipped away. A figure cut from another page often carries all of that page."""

import ctypes
from typing import Any

from pypdfium2 import raw

_MOST_CORNERS = 5


class Clips:
    """Knows the clipping rectangles of one page, which many text objects share."""

    def __init__(self) -> None:
        self._rectangles: dict[int, tuple[float, float, float, float]] = {}
        self._numbers = [ctypes.c_float() for _ in range(4)]

    def hide(self, text_object: Any) -> bool:
        clip = raw.FPDFPageObj_GetClipPath(text_object)
        for path in range(raw.FPDFClipPath_CountPaths(clip)):
            rectangle = self._rectangle(clip, path)
            if rectangle and raw.FPDFPageObj_GetBounds(text_object, *self._numbers):
                left, bottom, right, top = (number.value for number in self._numbers)
                x0, y0, x1, y1 = rectangle
                if right < x0 or left > x1 or not y0 - 1 < (bottom + top) / 2 < y1 + 1:
                    return True
        return False

    def _rectangle(self, clip: Any, path: int) -> tuple[float, float, float, float] | None:
        count = raw.FPDFClipPath_CountPathSegments(clip, path)
        if not 0 < count <= _MOST_CORNERS:
            return None
        key = ctypes.addressof(raw.FPDFClipPath_GetPathSegment(clip, path, 0).contents)
        if key not in self._rectangles:
            xs, ys = zip(*(self._corner(clip, path, index) for index in range(count)), strict=True)
            self._rectangles[key] = min(xs), min(ys), max(xs), max(ys)
        return self._rectangles[key]

    def _corner(self, clip: Any, path: int, index: int) -> tuple[float, float]:
        x, y = self._numbers[:2]
        raw.FPDFPathSegment_GetPoint(raw.FPDFClipPath_GetPathSegment(clip, path, index), x, y)
        return x.value, y.value
