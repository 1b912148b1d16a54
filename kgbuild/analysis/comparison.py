"""A comparison table, and its renderings. A paper's text stays text in each."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from kgbuild.stores.rows import PaperSummary

Cell = str | float | None

_MARKDOWN_SIGN = re.compile(r"[\\`*_\[\]<>|&~$!#]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_LATEX = {sign: f"\\{sign}" for sign in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",  # After the \\ that ends a row, these two would be its arguments.
    "*": "{*}",
    "°": r"\textdegree{}",
    "‰": r"\textperthousand{}",
    "–": "--",
    "—": "---",
    "‐": "-",
    "−": "$-$",
    "′": "$'$",
}
_MATHS = (
    "±pm ×times ·cdot ≤leq ≥geq ≈approx ∼sim →rightarrow ←leftarrow ↔leftrightarrow †dagger "
    "‡ddagger ∗ast ∞infty √surd ∈in αalpha βbeta γgamma δdelta εvarepsilon ϵepsilon ζzeta ηeta "
    "θtheta ιiota κkappa λlambda μmu µmu νnu ξxi πpi ρrho σsigma τtau υupsilon φphi χchi ψpsi "
    "ωomega ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΦPhi ΨPsi ΩOmega"
)
_LATEX |= {entry[0]: f"$\\{entry[1:]}$" for entry in _MATHS.split()}
_SCRIPTS = {"<super>": "textsuperscript", "<sub>": "textsubscript"}


@dataclass(frozen=True, slots=True)
class Value:
    text: str  # A quantity is in its row's unit, which the text leaves out.
    fact_id: str | None = None
    number: float | None = None  # Set if the text is one number and nothing else.
    note: str = ""  # What tells it from the other values of its cell.


@dataclass(frozen=True, slots=True)
class Row:
    name: str
    unit: str | None
    cells: tuple[tuple[Value, ...], ...]  # The values of each paper.

    @property
    def heading(self) -> str:
        return f"{self.name} ({self.unit})" if self.unit else self.name


@dataclass(frozen=True, slots=True)
class Comparison:
    papers: tuple[PaperSummary, ...]
    rows: tuple[Row, ...]
    hidden_rows: int  # Results and measurements that only one of the papers gives.


def number_text(number: float) -> str:
    """Every digit that a paper prints, and none of the noise of binary fractions."""
    return f"{number:.12g}"


def distinct(values: Iterable[Value]) -> tuple[Value, ...]:
    """The first value with each text."""
    first: dict[str, Value] = {}
    for value in values:
        first.setdefault(value.text, value)
    return tuple(first.values())


def to_grid(
    comparison: Comparison,
    *,
    ids: bool = False,
    transpose: bool = False,
    most_values: int | None = None,
) -> list[list[Cell]]:
    """A header, then a row for each property. A cell of one number is that number."""
    files = [paper.file for paper in comparison.papers]
    header: list[Cell] = ["file" if transpose else "property"]
    header += [
        paper.file if files.count(paper.file) == 1 else f"{paper.file} ({paper.id})"
        for paper in comparison.papers
    ]
    grid = [header]
    for row in comparison.rows:
        grid.append([row.heading, *(_cell(values, ids, most_values) for values in row.cells)])
    return [list(column) for column in zip(*grid, strict=True)] if transpose else grid


def _cell(values: Sequence[Value], ids: bool, most: int | None) -> Cell:
    if len(values) == 1 and values[0].number is not None and not ids:
        number = values[0].number
        return int(number) if number == int(number) and abs(number) < 1e12 else number
    texts = [
        value.text
        + (f" ({value.note})" if value.note and len(values) > 1 else "")
        + (f" [{value.fact_id}]" if value.fact_id and ids else "")
        for value in values[:most]
    ]
    if len(values) > len(texts):
        texts.append(f"and {len(values) - len(texts)} more")
    return "; ".join(texts) or None


def to_markdown(grid: Sequence[Sequence[Cell]]) -> str:
    lines = [[_MARKDOWN_SIGN.sub(r"\\\g<0>", _text(cell)) for cell in row] for row in grid]
    lines.insert(1, ["---"] * len(grid[0]))
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def to_latex(grid: Sequence[Sequence[Cell]]) -> str:
    """A `tabular` as wide as the line, which needs no package."""
    header, *body = (" & ".join(_latex(_text(cell)) for cell in row) + r" \\" for row in grid)
    count = len(grid[0])
    columns = rf"*{{{count}}}{{p{{\dimexpr\linewidth/{count}-2\tabcolsep\relax}}}}"
    lines = [rf"\begin{{tabular}}{{{columns}}}", r"\hline", header, r"\hline", *body, r"\hline"]
    return "\n".join([*lines, r"\end{tabular}", ""])


def _text(cell: Cell) -> str:
    if cell is None or isinstance(cell, str):
        return _CONTROL.sub(" ", cell or "")
    return number_text(cell)


def _latex(text: str) -> str:
    text = re.sub(r"(?<![^\s(])-(?=\.?\d)", "−", text)
    return "".join(map(_latex_sign, text))


def _latex_sign(sign: str) -> str:
    if command := _SCRIPTS.get(unicodedata.decomposition(sign).partition(" ")[0]):
        return f"\\{command}{{{_latex(unicodedata.normalize('NFKC', sign))}}}"
    return _LATEX.get(sign, sign)
