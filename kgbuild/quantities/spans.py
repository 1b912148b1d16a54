"""Where quantities stand in a sentence."""

import re

from kgbuild.paper import Span
from kgbuild.quantities.exclusions import measured_expressions
from kgbuild.quantities.grammar import Expression, Item
from kgbuild.quantities.text import FUNCTION_WORD, LETTER, plain, plural_noun_end

_WORDS_ONLY = re.compile(r"(?:room|ambient) temperature|overnight|\btwice\b", re.I)
_NOUN_WORD = re.compile(rf"[ -]?(?!{FUNCTION_WORD}){LETTER}\w*(?:[-/]{LETTER}\w*)*")
_ATTACHED_NOUN = re.compile(rf"-?(?!{FUNCTION_WORD}){LETTER}+")
_MAX_NOUN_WORDS = 4


def candidates(sentence: str) -> list[Span]:
    """Every maximal quantity expression, by grammar alone."""
    spans = [Span(found.start, found.end) for found in measured_expressions(sentence)]
    return sorted([*spans, *(Span(*words.span()) for words in _WORDS_ONLY.finditer(sentence))])


def complete(sentence: str, span: Span) -> Span | None:
    """Widen or trim a tagged span to whole expressions; None if it is surely no measurement."""
    items = [
        item for found in measured_expressions(sentence) for item in _needed_items(found, span)
    ]
    if not items:
        return next((words for words in candidates(sentence) if words.overlaps(span)), None)
    return Span(items[0].start, noun_end(plain(sentence), items[-1], span.end, widen=True))


def touched_items(expression: Expression, span: Span) -> list[Item]:
    return [item for item in expression.items if item.start < span.end and span.start < item.end]


def noun_end(text: str, item: Item, limit: int, *, widen: bool = False) -> int:
    """The end of the noun that an item counts, taking the words that begin before `limit`.

    To `widen` is to take the noun of "1.2M parameters" or "12-layer" wherever the limit lies.
    """
    end = item.end
    if item.final.unit:
        return end
    for _ in range(_MAX_NOUN_WORDS):
        word = _NOUN_WORD.match(text, end)
        if not word or end + 1 >= limit + text[end].isalpha():
            break
        end = word.end()
    if not widen:
        return end
    attached = _ATTACHED_NOUN.match(text, item.end)
    is_magnitude = item.final.scale is not None and item.final.scale > 1
    counted = plural_noun_end(text, item.end) if is_magnitude else None
    return max(end, attached.end() if attached else counted or end)


def _needed_items(expression: Expression, span: Span) -> list[Item]:
    """The items that a span touches, or the whole list if they share a unit or a scale."""
    items = touched_items(expression, span)
    first, last = expression.items[0].final, expression.items[-1].final
    shares_unit = first.unit is not None and first.unit == last.unit
    shares_scale = first.scale is not None and first.scale == last.scale
    return list(expression.items) if items and (shares_unit or shares_scale) else items
