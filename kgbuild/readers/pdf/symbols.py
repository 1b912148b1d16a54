"""Glyphs that a PDF's fonts give the wrong character, or none."""

import re
import unicodedata

UNKNOWN = "\ufffd"

# TeX draws an accent as a glyph of its own.
_ACCENTS = {
    "´": "\u0301",
    "`": "\u0300",
    "ˆ": "\u0302",
    "˜": "\u0303",
    "¯": "\u0304",
    "˘": "\u0306",
    "˙": "\u0307",
    "¨": "\u0308",
    "˚": "\u030a",
    "˝": "\u030b",
    "ˇ": "\u030c",
    "¸": "\u0327",
}
ACCENT = re.compile(f"[{''.join(_ACCENTS)}]")

# Word leaves the Symbol font's own codes, moved into the private use area.
_SYMBOL_FONT = {
    0xF000 + ord(code): symbol
    for code, symbol in zip(
        "abcdefghklmnpqrstwxyzDSW -+=<>~\xa3\xb0\xb1\xb3\xb4\xb7\xbb\xd7\xa2\xae",
        "αβχδεφγηκλμνπθρστωξψζΔΣΩ −+=<>∼≤°±≥×•≈·′→",
        strict=True,
    )
}
# The mathematics fonts of one widely used typesetting system, whose names begin with "Adv".
_ADVENT_FONTS = str.maketrans("þ¼ðÞÀÂÆ", "+=()−×±")
_ADVENT_RUN = re.compile("[þ¼ðÞÀÂÆ]+")
_UNMAPPED = re.compile("[\x00-\x1f\x7f-\x9f\ue000-\uf8ff]")
_UNKNOWN_TIMES = re.compile(f"(?<=\\d) ?{UNKNOWN} ?(?=10[⁻⁰-⁹¹²³])")
_HARMLESS_UNKNOWN = re.compile(f"(?<!\\d)(?<!\\d ){UNKNOWN}(?! ?\\d) ?")


def mend_glyphs(word: str, font: str) -> str:
    word = word.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if font.startswith("Adv") and _ADVENT_RUN.fullmatch(word):
        return word.translate(_ADVENT_FONTS)
    return _UNMAPPED.sub(UNKNOWN, word.translate(_SYMBOL_FONT))


def settle_unknown(line: str) -> str:
    """An unknown glyph stays beside a number: without it, "5 µm" would read "5 m"."""
    return _HARMLESS_UNKNOWN.sub("", _UNKNOWN_TIMES.sub(" × ", line)).strip()


def accented(letter: str, accent: str) -> str:
    """The letter with its accent, if that is one character."""
    composed = unicodedata.normalize("NFC", letter.replace("ı", "i") + _ACCENTS[accent])
    return composed if len(composed) == 1 else letter
