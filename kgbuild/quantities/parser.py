"""From a span of a sentence to its values."""

import re
from dataclasses import replace
from decimal import Decimal

from kgbuild.paper import Span
from kgbuild.quantities.amounts import Amount
from kgbuild.quantities.exclusions import measured_expressions
from kgbuild.quantities.grammar import Expression, Item, scan_expressions
from kgbuild.quantities.qudt import qudt_iri
from kgbuild.quantities.si import Conversion, conversion, rounded
from kgbuild.quantities.spans import noun_end, touched_items
from kgbuild.quantities.temperatures import is_difference
from kgbuild.quantities.text import plain
from kgbuild.quantities.units import Unit
from kgbuild.quantity import Quantity

_ATTACHED_NOUN = re.compile(r"\w+")


def parse_quantity(sentence: str, span: Span) -> tuple[Quantity, ...]:
    """One quantity for each item that the span touches; one empty quantity if it is only text.

    An item is always read whole, so a span that misses the sign or half a range does no harm.
    """
    text = plain(sentence)
    touched = [found for found in measured_expressions(sentence) if touched_items(found, span)]
    # The caller may know better than our exclusions, as for a count that looks like a year.
    touched = touched or [found for found in scan_expressions(text) if touched_items(found, span)]
    quantities = [
        quantity for found in touched for quantity in _quantities(sentence, text, found, span)
    ]
    return tuple(quantities) if quantities and Quantity() not in quantities else (Quantity(),)


def item_quantity(item: Item, sentence: str, difference: bool | None) -> Quantity:
    """The quantity of an item. Where `difference` is None, degrees get no SI value."""
    unit = item.final.unit
    if item.last:
        ends = [_in_unit(amount, unit, bool(difference)) for amount in (item.first, item.last)]
        known = sorted(end for end in ends if end is not None)
        numbers = dict(zip(("low", "high"), known, strict=True)) if len(known) == 2 else {}
    else:
        numbers = {} if item.first.value is None else {item.role.value: item.first.value}
    if not numbers:
        return Quantity()
    error = numbers.pop("uncertainty", None if item.last else _uncertainty(item.first))
    value, low, high = (numbers.get(field) for field in ("value", "low", "high"))
    quantity = Quantity(
        value=_float(value), low=_float(low), high=_float(high), uncertainty=_float(error)
    )
    if not unit:
        return quantity
    quantity = replace(
        quantity, unit=sentence[unit.start : unit.end], qudt_unit=qudt_iri(unit.factors)
    )
    to_si = conversion(unit.factors)
    if not to_si or not numbers or (to_si.offset and difference is None):
        return quantity
    is_change = unit.kind == "temperature" and bool(difference)
    return replace(
        quantity,
        si_value=_si(value, to_si, is_change),
        si_low=_si(low, to_si, is_change),
        si_high=_si(high, to_si, is_change),
        si_unit=to_si.si_unit,
        is_difference=is_change,
    )


def _quantities(sentence: str, text: str, expression: Expression, span: Span) -> list[Quantity]:
    last = expression.items[-1]
    difference: bool | None = False
    if last.final.unit and last.final.unit.kind == "temperature":
        difference = is_difference(
            text, expression.start, expression.end, is_range=last.last is not None
        )
    # Letters that touch the number are its unit even where the span leaves them out.
    limit = max(span.end, last.end + bool(_ATTACHED_NOUN.match(text, last.end)))
    noun = sentence[last.end : noun_end(text, last, limit)].strip()
    noun = noun[1:] if text.startswith("-", last.end) else noun
    quantities = [
        item_quantity(item, sentence, difference) for item in touched_items(expression, span)
    ]
    return [
        replace(quantity, unit=noun) if noun and quantity != Quantity() else quantity
        for quantity in quantities
    ]


def _in_unit(amount: Amount, unit: Unit | None, is_change: bool) -> Decimal | None:
    """An amount's value in the unit of its expression, as for the start of "500 ms to 2 s"."""
    if amount.value is None or not (amount.unit and unit) or amount.unit.factors == unit.factors:
        return amount.value
    source, target = conversion(amount.unit.factors), conversion(unit.factors)
    if not (source and target and source.si_unit == target.si_unit):
        return None
    return source.to(target, amount.value, is_difference=is_change)


def _uncertainty(amount: Amount) -> Decimal | None:
    tolerance = amount.tolerance
    if not tolerance or tolerance.value is None or amount.value is None:
        return None
    if tolerance.unit and amount.unit and tolerance.unit.kinds != amount.unit.kinds:
        is_relative = tolerance.unit.factors and tolerance.unit.factors[0].atom.symbol == "%"
        if is_relative and not (amount.unit.kind or "").endswith("fraction"):
            return abs(amount.value) * tolerance.value / 100
    return _in_unit(tolerance, amount.unit, is_change=True)


def _float(value: Decimal | None) -> float | None:
    return None if value is None else rounded(value)


def _si(value: Decimal | None, to_si: Conversion, is_change: bool) -> float | None:
    return None if value is None else rounded(to_si.to_si(value, is_difference=is_change))
