"""Typography and word classes that every part of the grammar shares."""

import re

# The true minus sign stays apart from the dashes, since it hints at an exponent.
_LOOKALIKES = {
    " ": "\t\n\r\u00a0\u2002\u2003\u2005\u2006\u2007\u2008\u2009\u200a\u202f",
    "-": "‐‑‒–—―﹣－",
    "~": "∼≈≃≅˜～",
    "°": "º◦˚∘",
    "×": "✕⨯",
    "·": "⋅∙•",
    "*": "∗",
    "≤": "⩽≦",
    "≥": "⩾≧",
    "<": "＜≪",
    ">": "＞≫",
    "%": "％",
    "/": "⁄∕",
    "μ": "\u00b5𝜇",
    "Ω": "\u2126",
    "Å": "\u212b",
    "K": "\u212a",
    "Δ": "∆",
}
_PLAIN = {ord(variant): plain for plain, variants in _LOOKALIKES.items() for variant in variants}
_SCRIPT_DIGITS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺−", "0123456789-+-", " ^{}()*")
_CONTEXT = 120

BLANK = "\ufffc"  # Stands in for text that the grammar must pass over.
SUPERSCRIPT = "[⁰¹²³⁴⁵⁶⁷⁸⁹]"
LETTER = "[A-Za-zÀ-ÖØ-öø-ÿΑ-Ωα-ω]"
FUNCTION_WORD = (
    "(?:a|an|the|and|or|but|nor|of|in|on|at|to|for|from|by|with|without|as|per|than|that|which|"
    "who|when|while|where|whereas|if|is|was|are|were|be|been|has|have|had|does|do|did|can|could|"
    "may|might|must|will|would|should|we|it|its|they|this|these|those|thus|each|after|before|"
    "during|across|over|under|into|between|using|versus|vs|respectively|plus|minus|less|more|"
    "every|down|up|out|"
    r"gives|yields|shows|seems|achieves|outperforms|leads|uses|means|works|performs)\b"
)
_PLURAL = re.compile(
    rf"(?: (?!{FUNCTION_WORD})[A-Za-z][\w-]*){{0,3}}? (?!{FUNCTION_WORD})"
    r"(?:[A-Za-z][\w-]*[^\Wsui]s|people|children|men|women|mice)\b"
)


def plain(text: str) -> str:
    """Replace look-alike characters one for one, so that every offset still holds."""
    return text.translate(_PLAIN)


def exponent_digits(written: str) -> str:
    """Turn "⁻³", "^{-3}" or "− 3" into "-3"."""
    return written.translate(_SCRIPT_DIGITS)


def before(text: str, position: int) -> str:
    """The words that lead up to a position; bounded, so that long sentences cost linear time."""
    return text[max(0, position - _CONTEXT) : position]


def around(text: str, position: int) -> str:
    return text[max(0, position - 2 * _CONTEXT) : position + 2 * _CONTEXT]


def plural_noun_end(text: str, position: int) -> int | None:
    """Where the noun phrase ends in "8 training examples", given the end of the number."""
    noun = _PLURAL.match(text, position)
    return noun.end() if noun else None
