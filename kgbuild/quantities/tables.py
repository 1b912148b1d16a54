"""Table cells, whose unit and scale stand in the header."""

import re
from dataclasses import replace

from kgbuild.quantities.amounts import Amount
from kgbuild.quantities.grammar import scan_expressions
from kgbuild.quantities.parser import item_quantity
from kgbuild.quantities.text import plain
from kgbuild.quantities.units import Unit, read_unit
from kgbuild.quantity import Quantity

_UNIT_PLACES = (
    re.compile(r"[(\[]((?:[^()\[\]]|\([^()]*\))+)[)\]][\s*†‡↑↓]*$"),
    re.compile(r"(?:, | in )([^,]+)$"),
    re.compile(r"^(?:[TtpPλ]|(?i:temperature|time|pressure|length|mass)) ?/ ?(?!ha)(\S.*)$"),
    re.compile(r"^(\S+/\S+)$"),
    re.compile(r"(?<![0-9])(?<!\b[0-9] )(?<![0-9]{2} )(%)$"),  # Not "pruned by 80%".
)
# "n (%)" heads two numbers, and "Params (M)" or "Size (×10³)" a multiple.
_COUNT_AND_SHARE = re.compile(r"\b(?:[nN]|[Nn]o\.?|[Nn]umber) ?[(\[]%")
_SCALED = re.compile(
    r"10 ?[\^⁻⁰¹²³⁴-⁹−-]|[×x] ?10|\b(?:thousand|million|billion)|[(\[][kKMBG][)\]]"
)
_TIME = r"(?i)time|\bage|duration|period|latency|speed|retention|^R?t_?R?\b"
# What a header must name before one of these symbols counts as a unit: "Length (min)" has none.
_MEANINGS = {
    "K": r"(?i)temp|^Δ?T",
    "M": r"(?i)conc|molar|^\[|^c\b",
    "m": r"(?i)^(?!.*(?:param|time|#))",
    "A": r"(?i)current|^I\b",
    "N": r"(?i)force|load|^F\b",
    "T": r"(?i)field|^B\b",
    "s": rf"{_TIME}|\s[(\[]",
    "min": _TIME,
    "d": _TIME,
    "y": _TIME,
}
_LABEL_LETTERS = {"a", "t", "l", "B", "C", "F", "G", "H", "S", "U", "in", "as", "pt"}
_DIFFERENCE = re.compile(r"Δ|(?i:differ|change|rise|drop|increase|decrease|error|anomal|shift)")
_MARKS = " *†‡§"


def header_unit(header: str) -> str | None:
    """The unit of "Temperature (°C)", "Time [ms]" or "Yield, %", as written, if it is certain."""
    text = plain(header).rstrip()
    if _COUNT_AND_SHARE.search(text):
        return None
    for place in _UNIT_PLACES:
        found = place.search(text)
        if not (found and (unit := read_unit(found[1])) and unit.factors):
            continue
        symbol = found[1].strip()
        if symbol in _LABEL_LETTERS or not re.search(_MEANINGS.get(symbol, ""), text):
            return None
        return header[found.start(1) : found.end(1)].strip()
    return None


def parse_cell(cell: str, header: str) -> tuple[Quantity, ...]:
    """The quantities of a cell that holds one expression. Its own unit wins over the header's."""
    cell = cell.strip().rstrip(_MARKS)
    expression = next(scan_expressions(plain(cell)), None)
    if not expression or (expression.start, expression.end) != (0, len(cell)):
        return (Quantity(),)
    written = header_unit(header)
    if _SCALED.search(plain(header).replace(f"({written})", "").replace(f"[{written}]", "")):
        return (Quantity(),)
    unit = read_unit(written) if written else None
    if unit and written:
        unit = Unit(len(cell), len(cell) + len(written), unit.factors)

    def with_unit(amount: Amount) -> Amount:
        return replace(amount, unit=amount.unit or unit)

    difference = _DIFFERENCE.search(plain(header)) is not None
    items = (
        replace(item, first=with_unit(item.first), last=item.last and with_unit(item.last))
        for item in expression.items
    )
    quantities = tuple(item_quantity(item, cell + (written or ""), difference) for item in items)
    return (Quantity(),) if Quantity() in quantities else quantities
