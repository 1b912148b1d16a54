"""Runs gathered into lines, with raised and lowered text told by size and baseline."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from kgbuild.readers.pdf.page import Font, Run
from kgbuild.readers.pdf.symbols import UNKNOWN, settle_unknown
from kgbuild.readers.typography import Script, typeset


class Line:
    """Runs on one baseline, described by the style that most of their characters have."""

    __slots__ = ("baseline", "font", "left", "page", "right", "runs", "size", "text", "widest_gap")

    def __init__(self, runs: Sequence[Run], page: int) -> None:
        self.runs = runs
        self.page = page
        self.left = min([run.left for run in runs])
        self.right = max([run.right for run in runs])
        self.size, self.baseline = _main_setting(runs)
        fonts: dict[Font, int] = defaultdict(int)
        for run in runs:
            fonts[run.font] += len(run.text)
        self.font = max(fonts, key=fonts.__getitem__)
        self.text = typeset(self._pieces())
        # In ems.
        self.widest_gap = max([b.left - a.right for a, b in pairwise(runs)], default=0) / self.size
        if UNKNOWN in self.text:
            self.text = settle_unknown(self.text)

    @property
    def top(self) -> float:
        return self.baseline - 0.75 * self.size

    @property
    def bottom(self) -> float:
        return self.baseline + 0.2 * self.size

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    def script_of(self, run: Run) -> Script:
        rise = (self.baseline - run.baseline) / self.size
        if run.size > 0.9 * self.size or -0.07 < rise < 0.15:
            return Script.NORMAL
        return Script.RAISED if rise > 0 else Script.LOWERED

    def split(self, gap: float) -> list["Line"]:
        """The parts between gaps wider than `gap` ems."""
        parts = [[self.runs[0]]]
        edge = self.runs[0].right
        for run in self.runs[1:]:
            if run.left - edge > gap * self.size:
                parts.append([])
            parts[-1].append(run)
            edge = max(edge, run.right)
        return [self] if len(parts) == 1 else [Line(part, self.page) for part in parts]

    def _pieces(self) -> Iterator[tuple[str, Script]]:
        edge = self.left
        previous = Script.NORMAL
        for run in self.runs:
            script = Script.NORMAL if run.size == self.size else self.script_of(run)
            gap = (run.left - edge) / self.size
            # PDFium sees a line break, and so a space, wherever the baseline jumps.
            plain = script is previous is Script.NORMAL
            if (run.spaced and plain and gap > -0.2) or gap > 0.14:
                yield " ", script if script is previous else Script.NORMAL
            yield run.text, script
            edge, previous = max(edge, run.right), script


def gather_lines(runs: Iterable[Run], page: int) -> list[Line]:
    """Lines in the order in which they are drawn."""
    groups: list[list[Run]] = []
    anchor: Run | None = None  # The largest run so far, which holds the baseline.
    for run in runs:
        if anchor is None or not _goes_on(anchor, groups[-1][-1], run):
            groups.append([])
            anchor = run
        elif run.size > anchor.size or (run.size == anchor.size and run.text.isalnum()):
            anchor = run
        groups[-1].append(run)
    lines: list[Line] = []
    for group in groups:
        if (line := Line(group, page)).text:
            lines.append(line)
            _mend_fraction(lines)
            _mend_drop_cap(lines)
    return lines


def _mend_fraction(lines: list[Line]) -> None:
    """Rejoin the last line to its beginning, if stacked mathematics came between them."""
    rest = lines[-1]
    for count in range(2, min(len(lines), 6) + 1):
        start, *between = lines[-count:-1]
        if (
            abs(start.baseline - rest.baseline) < 0.1 * start.size
            and -1.5 < (rest.left - start.right) / start.size < 5
            and all(start.right - 15 < part.right < rest.left + 15 for part in between)
            and all(abs(part.baseline - start.baseline) < start.size for part in between)
            and all(part.size < start.size or len(part.text) < 4 for part in between)
        ):
            lines[-count:] = [
                Line([run for part in lines[-count:] for run in part.runs], rest.page)
            ]
            return


def _mend_drop_cap(lines: list[Line]) -> None:
    if len(lines) < 2 or len(lines[-2].text) > 1:
        return
    cap, rest = lines[-2:]
    beside = abs(rest.left - cap.right) < rest.size and cap.top < rest.baseline < cap.baseline
    if beside and cap.size > 1.8 * rest.size and cap.text.isupper():
        first = replace(rest.runs[0], text=cap.text + rest.runs[0].text)
        lines[-2:] = [Line([first, *rest.runs[1:]], rest.page)]


def overlap(left: float, right: float, other_left: float, other_right: float) -> float:
    return min(right, other_right) - max(left, other_left)


def _goes_on(anchor: Run, last: Run, run: Run) -> bool:
    size = max(anchor.size, run.size)
    shift, gap = abs(run.baseline - anchor.baseline), run.left - last.right
    if size > 2.2 * min(anchor.size, run.size) or gap < -4 * size:
        return False
    # A radical or a large operator hangs from an origin well above the baseline.
    hanging = len(run.text) < 3 and not run.text.isalnum() and abs(gap) < size
    return shift < size * (0.95 if hanging else 0.55 if gap < size else 0.3)


def _main_setting(runs: Sequence[Run]) -> tuple[float, float]:
    """The size and baseline of a line, even one with more script or small capitals than not."""
    settings: dict[tuple[float, float], int] = defaultdict(int)
    for run in runs:
        settings[run.size, run.baseline] += len(run.text)
    size, baseline = max(settings, key=settings.__getitem__)
    if len(settings) > 1:
        worded = ((run.size, run.baseline) for run in runs if run.text[-1].isalnum())
        largest = max(worded, key=lambda setting: setting[0], default=(size, baseline))
        small_capitals = largest[1] == baseline and "".join(run.text for run in runs).isupper()
        if largest[0] > 1.15 * size and (small_capitals or settings[size, baseline] < 25):
            return largest
    return size, baseline
