"""What the wording and number of a heading say about it."""

import re

_NUMBER = re.compile(
    r"(?:(?P<digits>\d{1,2}(?:\.\d{1,2}){0,3})\.?|(?P<roman>[IVX]{1,5})\."
    r"|(?P<letter>[A-H](?:\.\d{1,2}){0,3})\.?)(?: \|)? (?=\S)"
)
_REFERENCES = re.compile(
    r"references?(?: and notes| cited| list)?|notes and references|bibliography"
    r"|literature(?: cited)?|works cited|cited literature"
)
_USUAL = re.compile(
    r"abstract|summary|introduction|background|related works?|methodology|methods?"
    r"|(?:materials?|patients|subjects) (?:and|&) methods?|methods and materials"
    r"|experiments?|experimental(?: section| procedures)?|results(?: and discussions?)?"
    r"|discussion|conclusions?(?: and future work)?|acknowledge?ments?|appendix|appendices"
    r"|supplementary (?:materials?|information)|supporting information"
)
ABSTRACT_LABEL = re.compile(
    r"(?P<word>Abstract|ABSTRACT|A B S T R A C T)(?: ?[:.—–-]+ ?| (?=[A-Z]))"
)


def wording(heading: str) -> str:
    """A heading in lower case, without its number."""
    number = _NUMBER.match(heading)
    words = heading[number.end() if number else 0 :].strip(" .:■▪").lower()
    return words.replace(" ", "") if re.fullmatch(r"(?:\w ){3,}\w", words) else words


def numbered_level(heading: str) -> int | None:
    """2 for "3.1 Data"; None for a heading without a number."""
    number = _NUMBER.match(heading)
    return None if number is None else number[number.lastgroup or 0].count(".") + 1


def is_references(heading: str) -> bool:
    return _REFERENCES.fullmatch(wording(heading)) is not None


def is_usual(heading: str) -> bool:
    """Whether this is one of the top-level headings that papers everywhere use."""
    return _USUAL.fullmatch(wording(heading)) is not None or is_references(heading)
