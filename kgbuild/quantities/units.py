"""The grammar of written units: "m s−1", "J/mol K", "mg per 100 mL", "square metres"."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache

from kgbuild.quantities.lexicon import Atom, lexicon
from kgbuild.quantities.text import FUNCTION_WORD, LETTER, SUPERSCRIPT, exponent_digits, plain

_MAX_TERMS = 8
_EXPONENT = re.compile(
    rf"\^[{{(]?[-−+]?[1-4](?![0-9])[}})]?|[⁻−-]?[¹²³⁴](?!{SUPERSCRIPT})"
    r"|(?: ?[-−]|− | − )[1-4](?![0-9]|[.,][0-9])|[234](?![0-9])| squared| cubed"
)
_ROOT = re.compile(r"\^?[{(]?[-−⁻]?(?:[13¹³]/[2²]|[01]\.5)[})]?(?![0-9])")
_LOST_EXPONENT = re.compile(r" [123](?![\w%-]|[.,][0-9])")
_POWER_WORD = re.compile(r"(?:(square|sq\.?)|cubic) ")
_SPELLED_POWERS = {" squared": 2, " cubed": 3}
_GLUED = re.compile(r"([A-Za-zμΩ]+?)(mol|min|cm|kg|mL|ml|yr|ha|Hz|[msghLlKd])(?![A-Za-z])")
_SPEED_WITHOUT_SPACE = re.compile(r"ms\^?[-−⁻][12¹²](?![0-9]| [mμ]?s\b)")
_DIVISION = re.compile(r"(?: ?/ ?| per )(?P<bracket>\()?(?:(?P<amount>1000?|1\.73|24) ?)?")
_PRODUCT = re.compile(r" ?[·*] ?|[ .-]?")
_PER_NUMBER = re.compile(r"per (?:10{0,2}(?:[, ]000)+|10{2,}|thousand|million)(?![0-9])")
_LEADING_DIVISION = re.compile(r"/|per ")
_UNKNOWN_WORD = re.compile(rf"(?!{FUNCTION_WORD}){LETTER}[\w₀-₉]*(?:-[A-Z]\w*)?")
# It changes nothing in "mg/kg bw/day", but the unit goes on after it.
_WEIGHT_BASIS = re.compile(
    r"(?<=[g1¹]) (?:[bB][wW]|b\.w\.|[DF]W|(?:body|dry|fresh) weight)"
    r"(?=(?:/| per )(?:d|day|h|week)\b| (?:· )?(?:d|day|h|week)[-−⁻])"
)
_PER_THING = re.compile(rf"{LETTER}+ ?⁻¹|[a-z]{{3,}}−1(?![0-9])|(?:plant|cell|animal|ind)-1\b")
_SUBSTANCE_KINDS = {"mass", "amount", "volume"}
# Only these products are written without an exponent or a slash.
_BARE_PRODUCTS = {
    ("force", "length"),
    ("resistance", "length"),
    ("pressure", "time"),
    ("power", "time"),
    ("current", "time"),
    ("voltage", "time"),
    ("energy", "time"),
}


@dataclass(frozen=True, slots=True)
class Factor:
    atom: Atom
    exponent: int = 1
    per: Decimal = Decimal(1)  # The 100 of "mg/100 g".


@dataclass(frozen=True, slots=True)
class Unit:
    """A unit in a text. Without factors it is surely a unit, but its meaning is not certain."""

    start: int
    end: int
    factors: tuple[Factor, ...] = ()

    @property
    def kind(self) -> str | None:
        """What a simple unit measures; None for a compound one."""
        is_simple = len(self.factors) == 1 and self.factors[0].exponent == 1
        return self.factors[0].atom.kind if is_simple else None

    @property
    def kinds(self) -> tuple[tuple[str, int], ...]:
        return tuple((factor.atom.kind, factor.exponent) for factor in self.factors)

    def uncertain(self) -> "Unit":
        return Unit(self.start, self.end)

    def joined(self, other: "Unit", sign: int = 1) -> "Unit":
        if not (self.factors and other.factors):
            return Unit(self.start, other.end)
        added = (replace(factor, exponent=sign * factor.exponent) for factor in other.factors)
        return Unit(self.start, other.end, (*self.factors, *added))


@lru_cache(maxsize=4096)
def read_unit(written: str) -> Unit | None:
    """The unit that is the whole of a text, or None."""
    text = plain(written).strip()
    unit = scan_unit(text, 1 if text.startswith("1/") else 0)
    return unit if unit and unit.end == len(text) else None


def scan_unit(text: str, start: int) -> Unit | None:
    """The longest unit at `start` of a plain text."""
    unit = _term(text, start)
    dividing = False
    if not unit and (lead := _LEADING_DIVISION.match(text, start)):
        if not (divisor := _term(text, lead.end())):
            share = _PER_NUMBER.match(text, start)
            return Unit(*share.span()) if share else None
        inverse = tuple(replace(factor, exponent=-factor.exponent) for factor in divisor.factors)
        unit, dividing = Unit(start, divisor.end, inverse), True
    unit = unit or _rate_of_things(text, start)
    if not unit:
        return None
    for _ in range(_MAX_TERMS):
        if quotient := _divided(text, unit):
            unit, dividing = quotient, True
        elif product := _multiplied(text, unit, dividing) or _qualified(text, unit):
            unit = product
        else:
            break
    return unit.uncertain() if _is_garbled(text, unit) else unit


def _term(text: str, start: int, *, in_divisor: bool = False) -> Unit | None:
    """One unit with its exponent."""
    power = _POWER_WORD.match(text, start)
    found = lexicon().match(text, power.end() if power else start)
    if not found or _SPEED_WITHOUT_SPACE.match(text, start):
        return _glued(text, start, in_divisor)
    atom, end = found
    if power:
        return Unit(start, end, (Factor(atom, 2 if power[1] else 3),))
    if root := _ROOT.match(text, end):
        return Unit(start, root.end())
    if exponent := _exponent(text, atom, end):
        return Unit(start, exponent[1], (Factor(atom, exponent[0]),))
    is_formula = (
        text[start].isupper() and end == start + 1 and re.match("[0-9₀-₉+]", text[end:][:1])
    )
    return None if is_formula else Unit(start, end, (Factor(atom),))


def _exponent(text: str, atom: Atom, start: int) -> tuple[int, int] | None:
    written = _EXPONENT.match(text, start)
    if not written or atom.kind.endswith("fraction") or atom.symbol in {"×", "°"}:
        return None
    exponent = _SPELLED_POWERS.get(written[0]) or int(exponent_digits(written[0]))
    if exponent > 0:
        # After any other unit, a raised digit is a citation.
        can_be_raised = atom.kind == "length" or (atom.symbol == "s" and exponent == 2)
        return (exponent, written.end()) if can_be_raised or "^" in written[0] else None
    # In "30 s-1 min", the dash joins a range.
    word = _UNKNOWN_WORD.match(text, written.end() + text.startswith(" ", written.end()))
    following = lexicon().match(text, word.start()) if word else None
    if following and following[0].kind == atom.kind and not _EXPONENT.match(text, following[1]):
        return None
    return exponent, written.end()


def _glued(text: str, start: int, in_divisor: bool) -> Unit | None:
    """Two symbols that lost the space between them: "mWm−2", and the end of "cm2/Vs"."""
    pair = _GLUED.match(text, start)
    first = lexicon().symbols.get(pair[1]) if pair else None
    second = _term(text, pair.start(2)) if pair and first else None
    if not (first and second and (in_divisor or _is_inverse(second))):
        return None
    return Unit(start, second.start, (Factor(first),)).joined(second)


def _is_inverse(unit: Unit) -> bool:
    return bool(unit.factors) and unit.factors[-1].exponent < 0


def _divisor_follows(text: str, position: int) -> bool:
    """Whether "/L" or " L−1" stands at a position."""
    separator = text[position : position + 1]
    term = _term(text, position + 1) if separator and separator in "/ ·" else None
    return term is not None and (separator == "/" or _is_inverse(term))


def _rate_of_things(text: str, start: int) -> Unit | None:
    """The first word of "cells/mL", "stems ha−1" or "words per second"."""
    word = _UNKNOWN_WORD.match(text, start)
    if not word:
        return None
    is_spelled = text.startswith(" per ", word.end()) and _term(text, word.end() + len(" per "))
    return Unit(start, word.end()) if is_spelled or _divisor_follows(text, word.end()) else None


def _divided(text: str, unit: Unit) -> Unit | None:
    division = _DIVISION.match(text, unit.end)
    if not division:
        return None
    divisor = _term(text, division.end(), in_divisor=True)
    if not divisor:
        word = _UNKNOWN_WORD.match(text, division.end()) if division[0] == "/" else None
        return Unit(unit.start, word.end()) if word else None
    if unit.kind == "power" and text[divisor.start : divisor.end] == "mK":
        metre, kelvin = (Factor(lexicon().symbols[symbol]) for symbol in "mK")
        divisor = replace(divisor, factors=(metre, kelvin))
    if division["amount"]:
        if not unit.factors or unit.factors[0].atom.kind not in {*_SUBSTANCE_KINDS, "energy"}:
            return None  # "95 °C/100 s" is two quantities.
        scaled = (replace(factor, per=Decimal(division["amount"])) for factor in divisor.factors)
        divisor = replace(divisor, factors=tuple(scaled))
    if division["bracket"] and not (divisor := _bracketed(text, divisor)):
        return None
    return unit.joined(divisor.uncertain() if _is_inverse(divisor) else divisor, -1)


def _bracketed(text: str, unit: Unit) -> Unit | None:
    for _ in range(_MAX_TERMS):
        if text.startswith(")", unit.end):
            return replace(unit, end=unit.end + 1)
        separator = _PRODUCT.match(text, unit.end)
        if not (separator and (term := _term(text, separator.end()))):
            break
        unit = unit.joined(term)
    return None


def _multiplied(text: str, unit: Unit, dividing: bool) -> Unit | None:
    separator = _PRODUCT.match(text, unit.end)
    if not (separator and (term := _term(text, separator.end()))):
        return None
    written = text[term.start : term.end]
    if _is_inverse(term):
        return unit.joined(term)
    if "·" in separator[0] or "*" in separator[0]:
        return unit.joined(term, -1 if dividing else 1)
    if not (unit.factors and term.factors):
        return None if term.factors else unit.joined(term)
    first, last, added = unit.factors[0].atom, unit.factors[-1].atom, term.factors[0].atom
    if dividing:
        is_thermal = added.kind == "temperature" and first.kind in {"energy", "power"}
        is_time = added.kind == "time" and written in {"s", "min", "h", "d", "day", "yr"}
        return unit.joined(term, -1) if is_thermal or is_time else None
    if last.kind in _SUBSTANCE_KINDS and written[0].isupper():
        return None  # The N of "kg N ha−1" is nitrogen.
    if written in lexicon().names or written in {"a", "as", "in"}:
        return None
    is_product = (last.kind, added.kind) in _BARE_PRODUCTS or _divisor_follows(text, term.end)
    return unit.joined(term) if is_product and added.kind != "fraction" else None


def _qualified(text: str, unit: Unit) -> Unit | None:
    """Take in the words of "mg GAE/g", "g C m−2" and "g plant−1", which leave it uncertain."""
    if basis := _WEIGHT_BASIS.match(text, unit.end):
        return replace(unit, end=basis.end())
    separator = _PRODUCT.match(text, unit.end)
    if not separator or separator[0] in {"", "."}:
        return None
    if thing := _PER_THING.match(text, separator.end()):
        return Unit(unit.start, thing.end())
    word = _UNKNOWN_WORD.match(text, separator.end()) if unit.kind in _SUBSTANCE_KINDS else None
    return Unit(unit.start, word.end()) if word and _divisor_follows(text, word.end()) else None


def _is_garbled(text: str, unit: Unit) -> bool:
    """Whether the unit seems to go on in a way that we cannot read: "cm 2", "m s 1"."""
    is_length = bool(unit.factors) and unit.factors[-1].atom.kind == "length"
    if is_length and _LOST_EXPONENT.match(text, unit.end):
        return True
    stray = _term(text, unit.end + 1) if text.startswith(" ", unit.end) else None
    if not stray or (unit.kind or "").endswith("fraction") or unit.kind == stray.kind:
        return False
    is_symbol = text[stray.start : stray.end] in {"s", "m", "cm", "g", "kg", "h", "mol", "yr"}
    return is_symbol and not text.startswith(("-", "/", "."), stray.end)
