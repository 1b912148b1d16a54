"""How papers write citations, splits and languages."""

import re

CITATION = re.compile(
    r"\[\d[\d,;–\- ]*\]"
    r"|[(\[](?:[^()\[\]]*(?:et al|[a-z.,] (?:19|20)\d\d)[^()\[\]]*|(?:19|20)\d\d[a-z]?)[)\]]"
    r"|\bet\.? al\b\.?|(?<=[a-z]), ?(?:19|20)\d\d[a-z]?\b",
    re.IGNORECASE,
)
ENSEMBLE = re.compile(r"(?i)\bens(?:embles?)?\b")
_MARKS = re.compile(r"[*∗⋆★†‡§¶♦♣♠◦•↑↓ᵃ-ᵿʰ-ʸⁿᶜᶠ]|\^\S+")
_SPLIT = re.compile(
    r"(?i)(?<![^\W_])(?:(?P<test>test(?:ing)?)|(?P<train>train(?:ing)?)"
    r"|(?P<dev>dev(?:el(?:opment)?)?|val(?:id(?:ation)?)?))(?:[- ]?(?:set|data|split)s?)?\b\.?"
)
# In a sentence "test" is also a verb, and "t-test" no split.
_SPLIT_IN_PROSE = re.compile(r"(?i)\b(?:we|to|t|significance|signed-rank|at)[- ]test\b|train\w*")
_CODES = {
    "Arabic": "Ar",
    "Chinese": "Zh",
    "Czech": "Cs",
    "Dutch": "Nl",
    "English": "En",
    "Estonian": "Et",
    "Finnish": "Fi",
    "French": "Fr",
    "German": "De",
    "Hindi": "Hi",
    "Italian": "It",
    "Japanese": "Ja",
    "Korean": "Ko",
    "Portuguese": "Pt",
    "Romanian": "Ro",
    "Russian": "Ru",
    "Spanish": "Es",
    "Swedish": "Sv",
    "Turkish": "Tr",
    "Vietnamese": "Vi",
}
LANGUAGE = re.compile(rf"\b(?:{'|'.join(_CODES)})\b")
_EITHER = "|".join([*_CODES, *_CODES.values()])
LANGUAGE_PAIR = re.compile(rf"(?i)\b({_EITHER})(?: ?[→↔] ?|[- ]to[- ]|[-–]>?)({_EITHER})\b")


def without_marks(text: str) -> str:
    """A header without the signs that point to footnotes."""
    return " ".join(_MARKS.sub("", text).split())


def splits_in_header(header: str) -> tuple[list[str], str]:
    """The splits that a header names, and the rest of it."""
    splits = [match.lastgroup for match in _SPLIT.finditer(header) if match.lastgroup]
    return splits, _SPLIT.sub(" ", header)


def split_in(sentence: str) -> str | None:
    """The split that a sentence names, if it names only one."""
    splits = set(splits_in_header(_SPLIT_IN_PROSE.sub("", sentence))[0])
    return splits.pop() if len(splits) == 1 else None


def direction_in(text: str) -> str | None:
    """The direction of translation, if a text names only one.

    >>> direction_in("the English-to-German task"), direction_in("en→de")
    ('En-De', 'En-De')
    """
    pairs = {
        "-".join(_CODES.get(language.title(), language.title()) for language in match.groups())
        for match in LANGUAGE_PAIR.finditer(text)
    }
    return pairs.pop() if len(pairs) == 1 else None


def looks_coined(name: str) -> bool:
    """Whether a word of a name has a capital, or a digit, that no sentence would give it."""
    return bool(re.search(r"(?<=[^\W_])[A-Z]|[A-Z][a-z]*-?\d", name))


def key_of(name: str) -> str:
    return re.sub(r"[\W_]+", "", name).casefold()
