"""Running heads, page numbers and line numbers: what is on the page but not in the paper."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, pairwise

from kgbuild.readers.pdf.lines import Line
from kgbuild.readers.pdf.page import Run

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
    alike: dict[str, list[Line]] = defaultdict(list)
    for line, depth in (found for lines in pages for found in _outermost(lines)):
        if depth < 0.5 and _PAGE_NUMBER.fullmatch(line.text):
            furniture.add(line)
        elif len(wording := re.sub(r"[\d ]+", "", line.text)) > 3 and not _FLOAT.match(wording):
            alike[wording].append(line)
    recurring = [found for lines in alike.values() if (found := _recurring(lines))]
    suspects = furniture.union(*recurring)
    baselines = [[line.baseline for line in lines if line not in suspects] for lines in pages]
    tops = sorted(min(page) for page in baselines if page)
    bottoms = sorted(max(page) for page in baselines if page)
    for lines in recurring:
        # Two tables that open their pages with the same header stand where other pages have text.
        height = lines[0].baseline
        with_text = min(bisect(tops, height + 6), len(bottoms) - bisect(bottoms, height - 6))
        if with_text < len(lines) / 2 + (len(lines) > 2):
            furniture.update(lines)
    return furniture


def _outermost(lines: list[Line]) -> Iterator[tuple[Line, float]]:
    baselines = sorted(line.baseline for line in lines)
    for line in lines:
        depth = min(line.baseline - baselines[0], baselines[-1] - line.baseline) / (1.2 * line.size)
        if depth < _MARGIN_DEPTH:
            yield line, depth


def _recurring(lines: list[Line]) -> list[Line]:
    """If lines of one wording keep one height on several pages: all of that size, those first."""
    levels: dict[int, list[Line]] = defaultdict(list)
    for line in lines:
        levels[round(line.baseline / 4)].append(line)
    first, *others = sorted(levels.values(), key=len, reverse=True)
    if len({line.page for line in first}) < 2:
        return []
    return [line for line in chain(first, *others) if abs(line.size - first[-1].size) < 1.5]
