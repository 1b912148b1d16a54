"""A span's unit and modifiers, by the conventions of MeasEval's labels."""

import re

from kgbuild.paper import Span
from kgbuild.quantities.amounts import PLUS_MINUS
from kgbuild.quantities.bounds import APPROXIMATE, Role
from kgbuild.quantities.grammar import Item, scan_expressions
from kgbuild.quantities.text import before, plain, plural_noun_end

_APPROXIMATE = re.compile(rf"{APPROXIMATE}|[≲≳]|\b(?:near|few)\b", re.I)
_TOLERANCE = re.compile(PLUS_MINUS)
_RANGE_WORD = re.compile(
    r"\b(?:rang\w+|between|from|before|after|since|past|last|top|upper|over|under|to)\b", re.I
)
_MEAN = re.compile(r"\b(?:mean|average[ds]?)\b(?:(?! and )[^,;0-9(]){0,40}$", re.I)
_MEDIAN = re.compile(r"\bmedian\b[^,;0-9]{0,40}$", re.I)
_LISTS = re.compile(r", | and | or ")
_LAST_WORDS = re.compile(r"[^\W\d].*", re.S)
_EDGES = " .,;:()-"


def written_unit(quantity_text: str) -> str | None:
    """The unit at the end of a quantity, or the noun that it counts."""
    text = plain(quantity_text)
    items = _items(text)
    if not items:
        return None
    amount = items[-1].final
    if amount.unit:
        return quantity_text[amount.unit.start : amount.unit.end]
    rest = _LAST_WORDS.match(text[items[-1].end :].strip(_EDGES))
    if rest:
        start = text.index(rest[0], items[-1].end)
        return quantity_text[start : start + len(rest[0])]
    units = [item.final.unit for item in items if item.final.unit]
    return quantity_text[units[-1].start : units[-1].end] if units else None


def written_modifiers(sentence: str, span: Span) -> tuple[str, ...]:
    whole = plain(sentence)
    text = span.of(whole)
    items = _items(text)
    is_range = bool(_RANGE_WORD.search(text)) or any(
        item.last or item.role in {Role.LOW, Role.HIGH} for item in items
    )
    lead = before(whole, span.start + (items[0].first.start if items else 0))
    is_count = len(items) == 1 and not is_range and _is_count(whole, span, items[0])
    holds = {
        "IsApproximate": _APPROXIMATE.search(text),
        "IsCount": is_count,
        "IsRange": is_range,
        "IsList": len(items) > 1 and not is_range and _LISTS.search(text),
        "IsMean": not (is_range or is_count) and _MEAN.search(lead),
        "IsMedian": _MEDIAN.search(lead),
        "HasTolerance": _TOLERANCE.search(text),
    }
    return tuple(modifier for modifier, applies in holds.items() if applies)


def _items(text: str) -> list[Item]:
    return [item for expression in scan_expressions(text) for item in expression.items]


def _is_count(sentence: str, span: Span, item: Item) -> bool:
    """A whole number without its noun; with the noun inside the span, that is the unit instead."""
    value = item.first.value
    if not value or value != int(value) or value < 0 or written_unit(span.of(sentence)):
        return False
    if sentence[span.start + item.first.start].isalpha() or plural_noun_end(sentence, span.end):
        return True
    is_year = 1800 <= value <= 2039
    return not is_year and not before(sentence, span.start).rstrip().endswith("=") and value > 1
