"""Running heads, page numbers and line numbers: what is on the page but not in the paper."""

import re
from collections import defaultdict
from itertools import pairwise

from kgbuild.readers.pdf.glyphs import Run
from kgbuild.readers.pdf.lines import Line

_PAGE_NUMBER = re.compile(r"[-– ]*(?:page )?(?:\d+|[ivx]+)(?: ?(?:of|/) ?\d+)?[-– ]*", re.I)
_FLOAT = re.compile(r"Table|Fig", re.I)
_MARGIN_DEPTH = 3.2  # In lines of text, from the outermost one.
_FEWEST_LINE_NUMBERS = 5


def without_line_numbers(runs: list[Run]) -> list[Run]:
    """Drop a count that rises evenly down the margin, outside all of the page's words."""
    words = sorted(run.left for run in runs if not run.text.isdecimal())
    ends = sorted(run.right for run in runs if not run.text.isdecimal())
    if not words:
        return runs
    strays = len(words) // 50  # A running head may reach into the margin.
    numbers = [run for run in runs if run.text.isdecimal() and len(run.text) < 6]
    dropped: set[int] = set()
    for margin in (
        [run for run in numbers if run.right < words[strays] - 3],
        [run for run in numbers if run.left > ends[-1 - strays] + 3],
    ):
        counts = [int(run.text) for run in sorted(margin, key=lambda run: run.baseline)]
        even = sum(b - a in (1, 5) for a, b in pairwise(counts))
        if even + 1 >= max(_FEWEST_LINE_NUMBERS, 0.7 * len(counts)):
            dropped.update(map(id, margin))
    return [run for run in runs if id(run) not in dropped] if dropped else runs


def find_furniture(pages: list[list[Line]]) -> set[Line]:
    """Lines at a page's top or bottom that are bare numbers, or recur there but for digits."""
    furniture: set[Line] = set()
    recurring: dict[str, list[Line]] = defaultdict(list)
    for lines in filter(None, pages):
        top, bottom = min(line.baseline for line in lines), max(line.baseline for line in lines)
        for line in lines:
            depth = min(line.baseline - top, bottom - line.baseline) / (1.2 * line.size)
            if depth < 0.5 and _PAGE_NUMBER.fullmatch(line.text):
                furniture.add(line)
            elif depth < _MARGIN_DEPTH and not _FLOAT.match(line.text):
                recurring[re.sub(r"[\d ]+", "", line.text)].append(line)
    for wording, lines in recurring.items():
        levels: dict[tuple[int, float], set[int]] = defaultdict(set)
        for line in lines:
            levels[round(line.baseline / 4), line.size].add(line.page)
        widest = max(levels, key=lambda level: len(levels[level]))
        if len(levels[widest]) >= max(2, min(len(pages) // 3, 4)) and len(wording) > 3:
            furniture.update(line for line in lines if abs(line.size - widest[1]) < 1.5)
    return furniture
