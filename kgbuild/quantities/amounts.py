"""The grammar of one amount: sign, number, uncertainty, scale and unit."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal

from kgbuild.quantities.numbers import Scale, scan_number, scan_scale
from kgbuild.quantities.senses import in_context, scan_suffix
from kgbuild.quantities.text import LETTER, before
from kgbuild.quantities.units import Unit, scan_unit

PLUS_MINUS = r"(?:±|\+ ?/ ?[-−]|\+[-−]|plus or minus)"
_SIGN = re.compile(r"(?P<minus>[-−] ?|[Mm]inus |negative )|\+")
_INTRODUCES_A_VALUE = re.compile(r"(?:[=~<>≤≥(]|\b(?:of|at|to|is|was|were|and|about|from)) ?$")
_CURRENCY = re.compile(r"(?:US)?[$€£]")
_TOLERANCE = re.compile(
    rf" ?{PLUS_MINUS} ?|(?P<bracket> ?\((?:{PLUS_MINUS}|(?:SD|SEM?|s\.d\.)(?: ?[=:,]| ?±)?) ?)"
)
_LAST_DIGITS = re.compile(r"( ?)\(([0-9]{1,2}|[0-9]+\.[0-9]+)\)")
_UNIT_GAP = re.compile(r"-| {1,2}")
_TIMES = re.compile(rf"[xX](?!{LETTER}| ?[0-9])")
# "106 cells/mL" is 10⁶ more often than not.
_LOST_POWER = re.compile(
    r"10(?:[3-9]|1[0-9]) ?"
    r"(?:cells?|spores|copies|conidia|(?i:cfu|pfu)|bacteria|particles|c?m ?[-−⁻][23²³]|[MKs][-−]1)"
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Amount:
    """`number` is None for what is surely an amount, but cannot be read with certainty."""

    start: int
    end: int
    number: Decimal | None
    scale: Decimal | None = None
    unit: Unit | None = None
    tolerance: "Amount | None" = None
    needs_unit: bool = False

    @property
    def value(self) -> Decimal | None:
        if self.number is None or (self.needs_unit and not (self.unit or self.scale)):
            return None
        return self.number * (self.scale or 1)

    def unreadable(self, end: int) -> "Amount":
        return Amount(start=self.start, end=end, number=None, unit=self.unit)


def scan_amount(text: str, start: int) -> Amount | None:
    amount = _scan_bare(text, start)
    if not amount:
        return None
    amount = _with_last_digits(text, amount) or _with_tolerance(text, amount) or amount
    return amount.unreadable(amount.end) if _LOST_POWER.match(text, start) else amount


def scan_tail(text: str, amount: Amount) -> Amount:
    """Add the scale and the unit that follow an amount."""
    number_end = amount.end
    scale = scan_scale(text, number_end, amount.number)
    if not scale and not text[number_end - 1].isalpha():
        scale = scan_suffix(text, amount.start, number_end, amount.number)
    if scale:
        amount = replace(amount, end=scale.end, scale=scale.factor)
    unit = _unit_after(text, amount, scale)
    return replace(amount, end=unit.end, unit=unit) if unit else amount


def _scan_bare(text: str, start: int) -> Amount | None:
    sign = _SIGN.match(text, start)
    if sign and sign[0] == "- " and not _INTRODUCES_A_VALUE.search(before(text, start)):
        return None  # A dash that stands alone is punctuation.
    currency = _CURRENCY.match(text, sign.end() if sign else start)
    lead = currency or sign
    digits = lead.end() if lead else start
    number = scan_number(text, digits)
    if not number:
        return None
    value = -number.value if number.value and sign and sign["minus"] else number.value
    amount = Amount(start=digits, end=number.end, number=value, needs_unit=number.needs_unit)
    amount = replace(scan_tail(text, amount), start=start)
    return replace(amount, unit=Unit(*currency.span())) if currency else amount


def _unit_after(text: str, amount: Amount, scale: Scale | None) -> Unit | None:
    if times := _TIMES.match(text, amount.end):
        return scan_unit(text, amount.end) or Unit(*times.span())
    gap = _UNIT_GAP.match(text, amount.end)
    unit = scan_unit(text, gap.end() if gap else amount.end)
    if not unit:
        return None
    if scale and text[unit.start : unit.end] == "M":
        return unit
    return in_context(text, amount.start, amount.end, unit)


def _with_last_digits(text: str, amount: Amount) -> Amount | None:
    """Read "1.987(4) Å", where the bracket counts in the last digit, and "54.8 (6.1) years"."""
    bracket = _LAST_DIGITS.match(text, amount.end)
    if not bracket or amount.number is None or amount.unit or amount.scale:
        return None
    whole = scan_tail(text, replace(amount, end=bracket.end()))
    places = int(amount.number.as_tuple().exponent)
    if not (whole.unit or whole.scale) and (bracket[1] or places == 0):
        return None
    error = Decimal(bracket[2])
    if "." not in bracket[2]:
        if bracket[1] and places == -1:
            return whole  # "54.8 (6) years" may mean 6 or 0.6.
        error = error.scaleb(places)
    tolerance = Amount(start=bracket.start(), end=bracket.end(), number=error, scale=whole.scale)
    return replace(whole, tolerance=tolerance)


def _with_tolerance(text: str, amount: Amount) -> Amount | None:
    marker = _TOLERANCE.match(text, amount.end)
    tolerance = _scan_bare(text, marker.end()) if marker else None
    if not (marker and tolerance):
        return None
    whole = replace(amount, end=tolerance.end, unit=amount.unit or tolerance.unit)
    if marker["bracket"]:
        if not text.startswith(")", whole.end):
            return None
        whole = replace(whole, end=whole.end + 1)
        whole = whole if whole.unit or whole.scale else scan_tail(text, whole)
    # One scale serves both numbers of "4.7 ± 0.3 × 10⁻⁹", but not of "0.002 ± 3 × 10⁻⁴".
    is_smaller = amount.number and tolerance.number and tolerance.number <= abs(amount.number)
    if tolerance.scale and not amount.scale and not amount.unit and is_smaller:
        whole = replace(whole, scale=tolerance.scale)
    elif whole.scale and not amount.scale:
        tolerance = replace(tolerance, scale=whole.scale)
    return replace(whole, tolerance=tolerance)
