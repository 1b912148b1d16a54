"""Whether degrees give a temperature, or a difference that converts without an offset."""

import re

from kgbuild.quantities.text import before

_CHANGE = (
    r"(?:(?:in|de)crease|rise|drop|fall|decline|reduction|elevation|depression|difference|change|"
    r"shift|warming|cooling|gradient|anomal(?:y|ies)|fluctuation|variation|variability|amplitude|"
    r"hysteresis|offset|bias|error|accuracy|precision|resolution|uncertaint(?:y|ies)|deviation|"
    r"increment|swing|excursion|jump|contrast|discrepanc(?:y|ies)|differential|gain|"
    r"supercooling|undercooling|superheat|overshoot|drift|RMSE|MAE|SD)"
)
_HEDGE = (
    r"(?:(?:only|just|some|another|on average|an? (?:further|additional|average of)|as \w+ as) )*"
)
_COMPARED = re.compile(
    r" (?:warmer|cooler|hotter|colder|higher|lower|greater|(?:more|less) than|apart|"
    r"of (?:\w+ )?(?:warming|cooling)|(?:temperature )?(?:steps|intervals|increments))\b"
)
_NAMED_AFTER = re.compile(
    rf" (?:temperature |global |mean )?{_CHANGE}\b(?! (?:rate|bath|water|chamber|stage|step)\b)"
)
_ARTICLE = re.compile(r"\b(?:an?|each|every|per)(?: \w+)? $", re.I)
_RELATIVE = re.compile(
    r" (?:above|below|(?:over|relative to) (?:the )?(?:base|ambient|pre))(?! [0-9])"
)
_POSITION = re.compile(r"\b(?:at|to|from|reach\w*|until|followed by) $", re.I)
_BY = re.compile(rf"\bby {_HEDGE}$", re.I)
_BY_THE_TIME = re.compile(
    r"(?:^|, |\b(?:(?:preced|complet|finish|replac|characteri[sz]|defin|occur)\w*|gone) )by $",
    re.I,
)
_DIRECTLY_CHANGED = re.compile(
    r"\b(?:(?:in|de)creased|rose|risen|fell|fallen|dropped|warmed|cooled|every|"
    rf"in steps of|at intervals of|step size of|accurate to|limit\w* (?:\w+ )?warming to) {_HEDGE}$"
    r"|[Δδ] ?T\w*\)? ?(?:=|of|was|is)? ?\(?$",
    re.I,
)
_NEW_VALUE = re.compile("from|between|up|down|above|below")
# A noun of change that governs the degrees: "the rise in core temperature was".
_NAMED_BEFORE = re.compile(
    r"(?P<doubt>\b(?:after|before|during|at|in|of|for) the |\b(?:of|for) |phase[- ])?"
    rf"\b{_CHANGE}s?(?: \(\S+\))?(?: (?:in|of|between|across|over|during|for)"
    r"(?: (?!whe|while|occur|(?:if|to|from)\b)[\w'’-]+){1,8})?"
    r"(?:(?: (?:of|was|is|were|are|reached|averaged|ranged|ranges|remained|stayed|kept|=|"
    rf"(?:amount\w+|limited) to|estimated at|\w+ to be))+|:) {_HEDGE}$",
    re.I,
)
_NAMES_A_TEMPERATURE = re.compile(r"\b(?:at|to|with) (?:an? |the )?(?:\w+ )?temperatures? of $")
_WIDTH = re.compile(
    r"\b(?:range|interval|window|span|gap|spread|margin) (?:of|is|was) $"
    r"|\b(?:lower|rais)(?:es?|s|ed) (?:\w+ ){0,3}temperature $"
)
_MENTIONS_A_CHANGE = re.compile(
    rf"(?:temperature {_CHANGE}|difference|anomal)(?:(?!when|while|and |but )[^0-9,;])*$", re.I
)


def is_difference(text: str, start: int, end: int, *, is_range: bool) -> bool | None:
    """Judge the degrees at `start:end` by the words around them; None where these leave doubt."""
    lead, written = before(text, start), text[start:end].lower()
    if written.startswith("within") and not is_range:
        return True
    if _DIRECTLY_CHANGED.search(lead) and not _NEW_VALUE.match(written):
        return True
    is_position = bool(_POSITION.search(lead)) or written.startswith("from")
    if _RELATIVE.match(text, end):
        return None if is_position else True
    if _COMPARED.match(text, end) and not is_position:
        return True
    if _NAMED_AFTER.match(text, end) and not is_position:
        return True if _ARTICLE.search(lead) else None
    if _BY.search(lead) and not is_position:
        return None if _BY_THE_TIME.search(lead) else True
    if (named := _NAMED_BEFORE.search(lead)) and not _NAMES_A_TEMPERATURE.search(lead):
        return None if named["doubt"] or (is_range and "gradient" in named[0]) else True
    if (_WIDTH.search(lead) and not is_range) or (
        _MENTIONS_A_CHANGE.search(lead) and not is_position
    ):
        return None
    return False
