"""Whether degrees give a temperature, or a difference that converts without an offset."""

import re

from kgbuild.quantities.text import before

_CHANGE_NOUN = (
    r"(?:(?:in|de)crease|rise|drop|fall|decline|reduction|elevation|depression|difference|change|"
    r"shift|warming|cooling|gradient|anomal(?:y|ie)|fluctuation|variation|variability|amplitude|"
    r"hysteresis|offset|bias|error|accuracy|precision|resolution|uncertaint(?:y|ie)|deviation|"
    r"increment|swing|excursion|jump|spread|contrast|discrepanc(?:y|ie)|tolerance|stability|"
    r"supercooling|undercooling|superheat|overshoot|drift|gap|margin|RMSE|MAE|SD)s?"
)
_CHANGE_VERB = (
    r"(?:(?:in|de)creas|ris[ei]|rose|f[ae]ll|drop|declin|reduc|rais|lower|elevat|warm|cool|heat|"
    r"differ|chang|shift|var[iy]|fluctuat|exceed|deviat|(?:over|under)estimat|depress|climb|drift|"
    r"improv|enhanc|offset|higher|hotter|colder|jump|went|gr[eo]w|separat|suppress|off\b)\w*"
)
_HEDGE = r"(?:(?:only|just|some|another|an? (?:further|additional|average of)|as much as|an?) )*"
_COMPARED = re.compile(
    r" (?:warmer|cooler|hotter|colder|higher|lower|greater|(?:more|less) than|apart|"
    rf"of (?:\w+ )?(?:warming|cooling)|(?:temperature |global )?(?:{_CHANGE_NOUN}|steps|intervals)"
    r"(?! (?:the|an?|its|their|rate|bath|water|chamber|stage|step)\b))\b"
)
_RELATIVE = re.compile(r" (?:above|below|over|under|beyond) (?![0-9])")
_POSITION = re.compile(r"\b(?:at|to|from|reach\w*|until|followed by) $")
_BY = re.compile(rf"\bby {_HEDGE}$")
_ANY_CHANGE = re.compile(rf"\b{_CHANGE_VERB}", re.I)
_DIRECTLY_CHANGED = re.compile(
    rf"(?:\b(?:(?:in|de)creased|rose|risen|fell|fallen|dropped|warmed|cooled|every|"
    rf"in steps of|at intervals of|step size of|accurate to|{_CHANGE_NOUN}(?: of|:| =)?) {_HEDGE}"
    r"|[Δδ] ?T\w*\)? ?(?:=|of|was|is)? ?\(?)$",
    re.I,
)
# A noun of change that is the subject of the clause: "the rise in core temperature was".
_CHANGE_STATED = re.compile(
    rf"\b{_CHANGE_NOUN}(?: \(\S+\))?"
    r"(?: (?:in|of|between|across|over|during|for)(?: (?!when|where|if|while|occur)[\w'’-]+){1,8})?"
    rf" (?:of|was|is|were|are|reached|averaged|exceeded|ranged|ranges|=) {_HEDGE}$",
    re.I,
)
_PHASE_CHANGE = re.compile(r"phase[- ]change|stability|(?:at|to) an? (?:\w+ )?temperature of $")
_WIDTH = re.compile(r"\b(?:range|interval|window|span) of $")


def is_difference(text: str, start: int, end: int, *, is_range: bool) -> bool | None:
    """Judge the degrees at `start:end` by the words around them; None where these leave doubt."""
    lead, written = before(text, start), text[start:end].lower()
    if _DIRECTLY_CHANGED.search(lead) and not re.match("from|between|up|down|above|below", written):
        return True
    is_position = bool(_POSITION.search(lead)) or written.startswith("from")
    if _RELATIVE.match(text, end):
        return None if is_position else True
    if _COMPARED.match(text, end) and not is_position:
        return True
    if _BY.search(lead) and not is_position:
        return True if _ANY_CHANGE.search(lead) else None
    if stated := _CHANGE_STATED.search(lead):
        return None if _PHASE_CHANGE.search(lead, max(0, stated.start() - 6)) else True
    if re.search(r"\b(?:of|was|is) $", lead) and _DIRECTLY_CHANGED.search(lead):
        return True
    if written.startswith("within"):
        return True
    return None if _WIDTH.search(lead) and not is_range else False
