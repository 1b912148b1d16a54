"""The words around an amount that make it a bound or an approximation."""

import re
from dataclasses import dataclass
from enum import Enum

from kgbuild.quantities.amounts import PLUS_MINUS, Amount
from kgbuild.quantities.text import FUNCTION_WORD, before

APPROXIMATE = (
    r"~|\b(?:approximately|approx\.?|about|around|roughly|nearly|almost|circa|ca\.|close to|"
    r"(?:on|in|of) the order of)"
)
_OR_EQUAL = "(?: or equal to)?"
_LESS = "less|fewer|lower|smaller|shorter|younger|thinner|narrower|finer|lighter|colder|shallower"
_MORE = "more|greater|higher|larger|longer|older|bigger|thicker|wider|heavier|warmer|hotter|deeper"
_UPPER = (
    rf"<=?|[≤≲]|\b(?:(?:{_LESS}|slower) than{_OR_EQUAL}|below|under|up ?to|at most|within|"
    r"a maximum of)"
)
_LOWER = (
    rf">=?|[≥≳]|\b(?:(?:{_MORE}|faster) than{_OR_EQUAL}|above|over|beyond|at least|"
    r"exceed(?:s|ed|ing)?|in excess of|upwards of|down to|a minimum of)"
)
_LEAD = re.compile(
    rf"(?:(?:{APPROXIMATE}) ?)?"
    rf"(?:(?P<negation>\b(?:no|not|never) )?(?:(?P<upper>{_UPPER})|(?P<lower>{_LOWER})) ?){{0,2}}"
    rf"(?:(?:{APPROXIMATE}) ?)?(?P<tolerance>{PLUS_MINUS} ?)?",
    re.I,
)
_TRAIL = re.compile(
    rf"(?P<plus>\+(?:$|(?=[,.;)]| [a-z]{{3}})))"
    rf"| (?:or|and) (?:(?P<more>{_MORE}|above|over)|{_LESS}|below|under)\b(?! than| [0-9])"
)
_NOUN = re.compile(rf" (?!{FUNCTION_WORD})\w| (?:an?|the) ")
_STATES_A_VALUE = re.compile(
    r"(?:\b(?:is|are|was|were|be|of|by|with|to|for|in|at|on|just|well|slightly|aged?|has|have|had|"
    r"(?:contain|reach|achiev|last|cover|compris|requir|remain|weigh|stay)\w*|takes?|took|kept|"
    r"children|adults|patients|people|those) |[(])$"
)
_SPREADS_OVER = re.compile(
    r"\b(?:averag|mean|median|sum|distribut|pool|comput|calculat|spread|split|deviation|result|"
    r"aggregat|evaluat|measur|integrat|repeat|iterat|vot|ensembl|train|fit|carr|tun)\w*"
    r" (?:\w+ )?$"
)
_NEGATED = re.compile(r"\b(?:not|never|cannot)(?: be| go| fall| drop| rise)? $")

LEAD_START = rf"{APPROXIMATE}|{_UPPER}|{_LOWER}|{PLUS_MINUS}|\b(?:no|not|never) "


class Role(Enum):
    """What a lone amount stands for."""

    VALUE = "value"
    LOW = "low"
    HIGH = "high"
    TOLERANCE = "uncertainty"


@dataclass(frozen=True, slots=True)
class Reading:
    start: int
    end: int
    role: Role


def lead_end(text: str, start: int) -> int:
    """Where the amount would begin after "at least ~"."""
    lead = _LEAD.match(text, start)
    return lead.end() if lead else start


def read_bound(text: str, start: int, amount: Amount) -> Reading:
    """The role of an amount whose leading words begin at `start`."""
    lead = _LEAD.match(text, start)
    if lead and lead["tolerance"]:
        return Reading(start, amount.end, Role.TOLERANCE)
    if lead and (word := lead["upper"] or lead["lower"]):
        if not _is_bound(word.lower(), before(text, start), amount):
            return Reading(amount.start, amount.end, Role.VALUE)
        is_upper = lead.start("upper") > lead.start("lower")
        if lead["negation"] or _NEGATED.search(before(text, start)):
            is_upper = not is_upper
        if word.startswith(("faster", "slower")) and amount.unit and amount.unit.kind == "time":
            is_upper = not is_upper
        return Reading(start, amount.end, Role.HIGH if is_upper else Role.LOW)
    trail = _TRAIL.match(text, amount.end)
    # "at 4 °C and higher pressure" and "5 mL and more water" go on with something else.
    if trail and not (trail[0].startswith(" and") and _NOUN.match(text, trail.end())):
        return Reading(
            start, trail.end(), Role.LOW if trail["plus"] or trail["more"] else Role.HIGH
        )
    return Reading(start, amount.end, Role.VALUE)


def _is_bound(word: str, lead: str, amount: Amount) -> bool:
    """Tell "over 90%" from "over 4 weeks", and "under 5 s" from "under 5 MPa"."""
    if word in {"above", "below"} and re.search(r"\b[Tt]he $", lead):
        return False
    if word == "within":
        return amount.unit is not None or amount.value != 1
    if word == "down to":
        return not re.search(r"(?:cool|project|scal|slow|ramp|brought|went)\w* (?:\w+ )?$", lead)
    if word not in {"over", "under"} or _STATES_A_VALUE.search(lead):
        return True
    kind = amount.unit.kind if amount.unit else None
    if word == "under":
        return kind == "time"
    return kind not in {"time", "length", "magnitude"} and not _SPREADS_OVER.search(lead)
