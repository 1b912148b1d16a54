"""People's names in a byline."""

import re

_SEPARATOR = re.compile(r"[,;·•|&]|\band\b|\bAND\b")
_MARKS = re.compile(r"\[[^\]]*\]|\([^)]*\)|\^\S*|[^\w .'’,;·•|&-]|[\d¹²³⁰-⁹ʰ-˿ᵃ-ᶿ]")
_DEGREE = re.compile(
    r"(?:Ph\.?D|M\.?D|M\.?Sc?|MPH|RN|Jr|I+|(?:Senior |Student )?Member|Fellow|IEEE)\.?"
)
_PARTICLE = re.compile(
    r"van|von|de[lnr]?|della|d[aiou]s?|l[ae]|ten?|ter|bin|[ae]l(?:-\w+)?|d['’]\w+"
)
_INSTITUTION = re.compile(
    r"@|\b(?:Univ|Institut|Depart|Dept|Labs?\b|Laborato|School|College|Cent(?:er|re)|Research"
    r"|Facult|Academ|Hospital|Inc\b|Ltd\b|Corp|Scien|Technolog|Engineer|Group|Division|Google"
    r"|Microsoft|Facebook|AI\b|USA\b|Abstract|Anonymous|Street|Avenue|Road)",
    re.I,
)


def split_names(byline: str) -> list[str]:
    """The names in a byline; none, if any part of it is not a name."""
    if is_affiliation(byline):
        return []
    parts = _SEPARATOR.split(_MARKS.sub(",", byline.removeprefix("By ")))
    names = [name for part in parts if len(name := part.strip(" .-")) > 1]
    names = [name for name in names if not _DEGREE.fullmatch(name)]
    return names if all(map(_is_name, names)) else []


def is_affiliation(text: str) -> bool:
    return _INSTITUTION.search(text) is not None


def _is_name(text: str) -> bool:
    words = text.split()
    capitalised = all(word[0].isupper() or _PARTICLE.fullmatch(word) for word in words)
    return 2 <= len(words) <= 6 and capitalised
