"""Glyphs that a PDF's fonts give the wrong character, or none."""

import re
import unicodedata
from collections import Counter, defaultdict
from itertools import pairwise

from kgbuild.readers.pdf.page import Page, Rule, Run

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
# Computer Modern's mathematics fonts, where PDFium falls back on their codes.
_TEX_FONTS = {"CMSY": {ord("0"): "′", ord("1"): "∞"}, "CMMI": {ord("?"): "⋆", ord("`"): "ℓ"}}
_LIGATURES = {
    "fi": r"_rst|_nal|_gure|_eld|_nd|de_n|(?:speci|signi|classi)_",
    "ff": r"di_er|[ae]_ect|e_ort|o_er",
    "fl": r"re_ect|in_uen|_ow|_ex|_uor",
    "ffi": r"e_cien|di_cul|su_c|o_cial",
    "ft": r"^a_er|^o_en|so_[mw]",
    "tt": r"be_er|a_en[td]|se_ing|pa_ern",
    "Th": r"^_(?:e|is|ese|erefore)$",
}
_UNMAPPED = re.compile("[\x00-\x1f\x7f-\x9f\ue000-\uf8ff]")
_UNKNOWN_TIMES = re.compile(f"(?<=\\d) ?{UNKNOWN} ?(?=10[⁻⁰-⁹¹²³])")
_HARMLESS_UNKNOWN = re.compile(f"(?<!\\d)(?<!\\d ){UNKNOWN}(?! ?\\d) ?")


def mend_glyphs(pages: list[Page]) -> None:
    """Rewrite every run whose characters are not those that a reader sees."""
    runs = [run for page in pages for run in page.runs]
    odd = [run for run in runs if not (run.text.isascii() and run.text.isprintable())]
    ligatures = _find_ligatures(odd)
    for run in odd:
        run.text = _mended(run.text.translate(ligatures.get(run.font.name, {})), run.font.name)
    for run in runs:
        if table := _TEX_FONTS.get(run.font.name[:4]):
            run.text = run.text.translate(table)
    for page in pages:
        _write_underscores(page)


def _mended(word: str, font: str) -> str:
    word = word.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if font.startswith("Adv") and _ADVENT_RUN.fullmatch(word):
        return word.translate(_ADVENT_FONTS)
    return _UNMAPPED.sub(UNKNOWN, word.translate(_SYMBOL_FONT).replace("/˜", "/~"))


def _find_ligatures(runs: list[Run]) -> dict[str, dict[int, str]]:
    """For each font, the ligature that each unmapped code is in the words that betray it."""
    votes: Counter[tuple[str, int, str]] = Counter()
    for run in runs:
        for code in _UNMAPPED.findall(run.text):
            word = run.text.lower().replace(code, "_")
            found = (name for name, telltale in _LIGATURES.items() if re.search(telltale, word))
            votes.update((run.font.name, ord(code), ligature) for ligature in found)
    ligatures: dict[str, dict[int, str]] = defaultdict(dict)
    for (font, code, ligature), _ in votes.most_common():
        ligatures[font].setdefault(code, ligature)
    return ligatures


def _write_underscores(page: Page) -> None:
    """TeX draws an underscore as a rule, which would cut a URL or a name in two."""
    strokes: dict[int, list[Rule]] = defaultdict(list)
    for rule in page.rules:
        if rule.right - rule.left < 6:
            strokes[round(rule.y)].append(rule)
    for run, following in pairwise(page.runs if strokes else ()):
        level = round(run.baseline)
        if 0 < following.left - run.right < 0.7 * run.size and any(
            run.right - 0.6 < rule.left and rule.right < following.left + 1
            for y in (level - 1, level, level + 1)
            for rule in strokes.get(y, ())
        ):
            run.text, run.right, following.spaced = run.text + "_", following.left, False


def settle_unknown(line: str) -> str:
    """An unknown glyph stays beside a number: without it, "5 µm" would read "5 m"."""
    return _HARMLESS_UNKNOWN.sub("", _UNKNOWN_TIMES.sub(" × ", line)).strip()


def accented(letter: str, accent: str) -> str:
    """The letter with its accent, if that is one character."""
    composed = unicodedata.normalize("NFC", letter.replace("ı", "i") + _ACCENTS[accent])
    return composed if len(composed) == 1 else letter
