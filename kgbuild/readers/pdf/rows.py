"""A table's lines as rows of phrases, and the columns in which the phrases stand."""

import re
from dataclasses import dataclass
from itertools import pairwise

from kgbuild.readers.grids import is_numeric
from kgbuild.readers.pdf.lines import Line, overlap
from kgbuild.readers.pdf.page import Rule, Run

_DECIMAL = re.compile(r"[-−+]?\d*\.\d+%?")


@dataclass(slots=True)
class Row:
    phrases: list[Line]
    baseline: float
    size: float
    ruled: bool = False  # Whether a rule across the table stands just above.

    @property
    def has_values(self) -> bool:
        """The first phrase may be a name that begins with a digit, so it does not count."""
        return any(is_numeric(phrase.text) for phrase in self.phrases[1:])


@dataclass(slots=True)
class Column:
    left: float
    right: float
    phrases: int = 1

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2


def gather_rows(lines: list[Line], rules: list[Rule]) -> list[Row]:
    groups: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.baseline):
        if not groups or line.baseline - groups[-1][0].baseline > 0.3 * line.size:
            groups.append([])
        groups[-1].append(line)
    rows = [
        Row(phrases, group[0].baseline, max(line.size for line in group))
        for group in groups
        if (phrases := _phrases(group))
    ]
    width = max(line.right for line in lines) - min(line.left for line in lines)
    across = [rule.y for rule in rules if rule.right - rule.left > 0.93 * width]
    for above, row in pairwise(rows):
        row.ruled = any(above.baseline < y < row.baseline for y in across)
    return rows


def find_columns(rows: list[Row]) -> list[Column]:
    """The fullest rows lay the columns down; a phrase that bridges two changes neither."""
    columns: list[Column] = []
    for row in sorted(rows, key=lambda row: -len(row.phrases)):
        if len(row.phrases) == 1 and columns:
            break
        for phrase in row.phrases:
            under = [columns[index] for index in columns_under(phrase, columns)]
            if not under:
                columns.append(Column(phrase.left, phrase.right))
            elif len(under) == 1:
                under[0].left = min(under[0].left, phrase.left)
                under[0].right = max(under[0].right, phrase.right)
                under[0].phrases += 1
    return sorted(columns, key=lambda column: column.left)


def columns_under(phrase: Line, columns: list[Column]) -> list[int]:
    return [
        index
        for index, column in enumerate(columns)
        if overlap(phrase.left, phrase.right, column.left, column.right) > 0
    ]


def columns_of(phrase: Line, columns: list[Column]) -> range:
    """The columns that a phrase touches, or else the nearest."""
    under = columns_under(phrase, columns) or [
        max(
            range(len(columns)),
            key=lambda i: overlap(phrase.left, phrase.right, columns[i].left, columns[i].right),
        )
    ]
    return range(under[0], under[-1] + 1)


def part_at_columns(phrase: Line, columns: list[Column]) -> list[Line]:
    """Part a phrase that is really the tightly set cells of neighbouring columns."""
    if len(columns_under(phrase, columns)) < 2:
        return [phrase]
    groups: dict[range, list[Run]] = {}
    for word in phrase.split(0.15):
        groups.setdefault(columns_of(word, columns), []).extend(word.runs)
    if any(len(span) > 1 for span in groups):
        return [phrase]
    return [part for runs in groups.values() if (part := Line(runs, phrase.page)).text]


def _phrases(lines: list[Line]) -> list[Line]:
    runs = [run for line in sorted(lines, key=lambda line: line.left) for run in line.runs]
    size = max(line.size for line in lines)
    groups = [[runs[0]]]
    for last, run in pairwise(runs):
        gap = (run.left - last.right) / size
        two_values = _DECIMAL.fullmatch(last.text) and _DECIMAL.fullmatch(run.text)
        bound = gap < 1 and ("±" in (last.text[-1], run.text[0]) or "/" in (last.text, run.text))
        if (gap > 0.62 and not bound) or (gap > 0.15 and two_values):
            groups.append([])
        groups[-1].append(run)
    return [phrase for group in groups if (phrase := Line(group, lines[0].page)).text]
