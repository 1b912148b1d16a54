"""People's names in a byline."""

import re

_SEPARATOR = re.compile(r"[,;·•|&]|\band\b|\bAND\b")
_MARKS = re.compile(r"\[[^][]*\]|\([^()]*\)|\^\S*|[^\w .'’,;·•|&-]|[\d¹²³⁰-⁹ʰ-˿ᵃ-ᶿ]")
_SURROUNDINGS = re.compile(r"^By |\b(?:for|on behalf of|and) the .*|\bet al\.?")
_DEGREE = re.compile(
    r"(?:Ph\.?D|M\.D|[BMD][A-Z]{1,3}c?|F[A-Z]{3,4}|RN|Jr|I+|(?:\w+ )?Member|Fellow|IEEE)\.?"
)
_PARTICLE = re.compile(r"v[ao]n|de[lnr]?|della|d[aiou]s?|l[ae]|te[nr]?|bin|[ae]l(?:-\w+)?|d['’]\w+")
_INSTITUTION = re.compile(
    r"@|\b(?:Univ|Institut|Depart|Dept|Labs?\b|Laborato|School|College|Cent(?:er|re)|Research"
    r"|Facult|Academ|Hospital|Inc\b|Ltd\b|Corpora|Scien|Technolog|Engineer|Group|Division|Google"
    r"|Microsoft|Facebook|(?-i:AI|USA)\b)",
    re.I,
)
# Words of the subtitles and banners that stand where a byline might.
_NO_NAME = re.compile(
    r"\b(?:The|Abstract|Anonymous|Access|Analysis|Approach|Article|Report|Review|Study|Trial)\b",
    re.I,
)


def split_names(byline: str) -> list[str]:
    """The names in a byline; none, if any part of it is not a name."""
    byline = _SURROUNDINGS.sub("", byline)
    if is_affiliation(byline):
        return []
    parts = (part.strip(" .-") for part in _SEPARATOR.split(_MARKS.sub(",", byline)))
    names = [part for part in parts if len(part) > 1 and not _DEGREE.fullmatch(part)]
    return names if all(map(_is_name, names)) else []


def is_affiliation(text: str) -> bool:
    return _INSTITUTION.search(text) is not None


def _is_name(text: str) -> bool:
    words = text.split()
    capitalised = all(word[0].isupper() or _PARTICLE.fullmatch(word) for word in words)
    return 2 <= len(words) <= 6 and capitalised and not _NO_NAME.search(text)
