"""Characters as the author meant them: ligatures, accents, degrees, raised and lowered text."""

import re
import unicodedata
from collections.abc import Iterable
from enum import Enum, auto


class Script(Enum):
    NORMAL = auto()
    RAISED = auto()
    LOWERED = auto()
    EXPONENT = auto()  # Raised, and known to be mathematics.
    CITATION = auto()  # Raised, and known to be a citation or a note's mark.


# NFKC would do this too, but it also turns 10⁵ into 105.
_COMPATIBLE = re.compile("[\ufb00-\ufb06\U0001d400-\U0001d7ff]")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069"
    "\ud800-\uf8ff\ufeff\ufffe\uffff]"
)
_DEGREE = re.compile(r"[◦∘º˚] ?(?=[CF]\b)|(?<=\d)[◦∘˚]")
_HYPHENS = re.compile("[\u2010\u2011]")

_RAISED = dict(
    zip(
        "0123456789+-−–=().abcdefghijklmnoprstuvwxyz",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾·ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ",
        strict=True,
    )
)
_LOWERED = dict(zip("0123456789+-−–.", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋.", strict=True))
_LOOKS_RAISED = re.compile(r"[*∗⋆?†‡§¶#®™©°′″'’,;\[\]]+|\[.*\]")
_NUMBER_LIST = re.compile(r"\d{1,3}(?:[,;–−-]+\d{1,3})*[,)*∗†‡]*|\(\d{1,3}(?:[,–-]\d{1,3})*\)")
_ISOTOPE = re.compile(r"m?[A-Z][a-z]?(?![a-z])")
_POWER_BASE = re.compile(r"(?<![\w.,])(?:10|2)$|\d[x·.]10$")
_SQUARED = re.compile(
    r"(?<![^\W\d])(?:[kdcmµμunp]?m|Å|ft|mi|inch|sp|sin|cos|tan|[Cc]hi|mc)$"  # m², sp³
    r"|[/·] ?(?:[mµμn]?s|sec|min|h|Hz|in|K|V|A|kg|mol)$"  # m/s²
    r"|[=+−/±][^()]*\)$|[|‖∥]$"  # (a + b)²
)
_VARIABLE = re.compile(r"(?<![^\W\d])(?<![\d°/])(?<!\d )[^\W\d]$")
_OPEN_CITATION = re.compile(r"[\[(](?:[\d,;– -]*[,;–-] ?)?$|^[\d,;– -]{30,}$|\b[Rr]efs?\. $")
_LOOKBACK = 40


def tidy(text: str) -> str:
    """One line of text with plain spaces, whole letters and nothing invisible."""
    if not (text.isascii() and text.isprintable()):
        text = _COMPATIBLE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
        text = _HYPHENS.sub("-", _DEGREE.sub("°", _INVISIBLE.sub("", text)))
        text = unicodedata.normalize("NFC", text)
    return " ".join(text.split())


def typeset(pieces: Iterable[tuple[str, Script]]) -> str:
    """Join pieces of a line, so that no raised or lowered one can pass for a plain digit."""
    merged: list[tuple[list[str], Script]] = []
    for text, script in pieces:
        if merged and merged[-1][1] is script:
            merged[-1][0].append(text)
        elif text:
            merged.append(([text], script))
    texts = ["".join(parts) for parts, _ in merged] + [""]
    written: list[str] = []
    before = ""
    for text, after, (_, script) in zip(texts, texts[1:], merged, strict=False):
        if script is not Script.NORMAL and (mark := "".join(text.split())):
            space = " " * text[0].isspace()
            text = space + _write(mark, script, before + space, after) + " " * text[-1].isspace()
        written.append(text)
        before = (before + text)[-_LOOKBACK:]
    return tidy("".join(written))


def raise_text(text: str) -> str:
    return _spell(text, _RAISED, "^")


def _write(mark: str, script: Script, before: str, after: str) -> str:
    if script is Script.LOWERED:
        return _spell(mark, _LOWERED, "_")
    if script is Script.CITATION:
        return _citation(mark, before)
    mark = re.sub("^\ufffd(?=\\d)", "−", mark)  # The only sign that an exponent begins with.
    if mark in ("◦", "∘", "º", "˚") or (mark in "oO0\ufffd" and re.match(r" ?[CF]\b", after)):
        return "°"
    if _LOOKS_RAISED.fullmatch(mark):
        return _citation(mark, before) if mark.startswith("[") else mark
    if script is Script.EXPONENT:
        return raise_text(mark)
    if mark in ("st", "nd", "rd", "th"):
        return mark
    if _NUMBER_LIST.fullmatch(mark) and not _is_exponent(mark, before, after):
        return _citation(mark, before)
    return raise_text(mark)


def _is_exponent(mark: str, before: str, after: str) -> bool:
    if not mark.isdigit():
        return False
    if _ISOTOPE.match(after) or _POWER_BASE.search(before):
        return True
    if mark in ("2", "3") and _SQUARED.search(before):
        return True
    return bool(_VARIABLE.search(before))


def _citation(mark: str, before: str) -> str:
    if _OPEN_CITATION.search(before):
        return mark
    # After punctuation it cannot be an exponent, and it would hide the sentence's end.
    if before.rstrip()[-1:] in ".,;:!?”":
        return ""
    return f" [{mark.strip('[](),')}]"


def _spell(mark: str, alphabet: dict[str, str], sign: str) -> str:
    if all(character in alphabet for character in mark):
        return "".join(alphabet[character] for character in mark)
    return sign + mark
