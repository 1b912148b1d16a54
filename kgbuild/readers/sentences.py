"""Sentence boundaries in scientific prose.

General splitters cut after "Eq." and "wt.", and take the unit in "at 300 K. The" for an initial.
"""

import re
from collections.abc import Iterator

from kgbuild.paper import Span

_STOP = re.compile(r"""[.!?][)"”’']* """)
_ABBREVIATION = re.compile(
    r"(?:\b(?:[Ff]igs?|[Ee]qn?s?|Tabs?|[Rr]efs?|Secs?|Sects?|Suppl?|Nos?|[Vv]ols?|pp|cf|v\.?s|viz"
    r"|[Aa]pprox|ca|[Ee]\.g|[Ii]\.e|w\.r\.t|a\.k\.a|Algo?|App|Dr|Mrs?|Prof|St|cv|var|subsp)"
    r"|^(?:(?:Figure|Fig\.?|Scheme|Step) ?)?\w?\d+|\. \.)\.$"
)
# These end a sentence only before a word that usually begins one.
_AMBIGUOUS = re.compile(
    r"(?:\b(?:al|wt|at|spp?|resp|no|Inc|Ltd|Co|Corp|Jr)|(?<!\d )(?<![^ (.-])[A-Z])\.$"
)
_OPENER = re.compile(
    r"(?:A|An|After|All|Also|Although|As|At|Both|But|By|Each|Figure|Finally|For|From|Further\w*"
    r"|Here|However|If|In|It|Its|Moreover|On|Our|Since|Table|The|Their|Then|There\w*|These|They"
    r"|This|Thus|To|We|When|While|With)[ ,]"
)
# A lower-case word goes on with the sentence, but "pH" and "mRNA" may begin one.
_GOES_ON = re.compile(r"[a-z]+(?![a-z]*[A-Z0-9])|[,;:).%=]")
_ASIDE = re.compile(r"\([^()]{1,120}\)")
_WORDLIKE = re.compile(r"[^\W_]")
_CONTEXT = 24


def split_sentences(paragraph: str) -> Iterator[Span]:
    """The sentences of one line of tidy text."""
    in_brackets = {
        stop.end()
        for aside in _ASIDE.finditer(paragraph)
        for stop in _STOP.finditer(paragraph, *aside.span())
    }
    start = 0
    for stop in _STOP.finditer(paragraph):
        end = stop.end()
        before = paragraph[max(start, end - _CONTEXT) : end - 1]
        if end not in in_brackets and _is_boundary(before, paragraph[end : end + _CONTEXT]):
            if _WORDLIKE.search(paragraph, start, end):
                yield Span(start, end - 1)
            start = end
    if _WORDLIKE.search(paragraph, start):
        yield Span(start, len(paragraph))


def ends_sentence(text: str) -> bool:
    tail = text[-_CONTEXT:]
    stopped = tail.rstrip(")\"”’'").endswith((".", "!", "?"))
    return stopped and not tail.endswith(" et al.") and _is_boundary(tail, "The ")


def _is_boundary(before: str, after: str) -> bool:
    if _ABBREVIATION.search(before):
        return False
    if _AMBIGUOUS.search(before):
        return _OPENER.match(after) is not None
    return _GOES_ON.match(after) is None
