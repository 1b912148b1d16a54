"""The name of a measured thing, out of the phrase that the measurement tagger marked."""

import re

from kgbuild.linking.names import single_spaced
from kgbuild.quantities import candidates

_MOST_WORDS = 6
_CITATION = re.compile(r"\([^()]*(?:et al|(?:19|20)\d\d)[^()]*\)")
_OPEN_BRACKET = re.compile(r"\s\([^()]*$")
_ARTICLE = re.compile(r"^(?:[Tt]he|[Aa]n?|just|only|about|approximately) ")
_AFTER_AMOUNT = re.compile(r"(?:[- ]dimensional)? (?:of )?(?=\S)")
# A clause or a formula is no name.
_CLAUSE = re.compile(
    r"[=<>≤≥_]|\b(?:is|are|was|were|be|been|has|have|had|can|will|may|that|which|than|while"
    r"|uses?|contain(?:s|ed)?|consists?|involves?|outperform\w*)\b"
)


def thing_name(phrase: str) -> str | None:
    """The phrase without its citation and leading amount, if what is left can be a name.

    >>> thing_name("the 7 mM sodium acetate (NaOAc"), thing_name("the layer has 3 units")
    ('sodium acetate', None)
    """
    name = _ARTICLE.sub("", _OPEN_BRACKET.sub("", single_spaced(_CITATION.sub(" ", phrase))))
    if _CLAUSE.search(name):
        return None
    for amount in candidates(name)[:1]:
        if amount.start == 0 and (gap := _AFTER_AMOUNT.match(name, amount.end)):
            name = name[gap.end() :]
    return name if 0 < len(name.split()) <= _MOST_WORDS else None
