"""The grammar of one unsigned number, in digits or words, and of powers of ten."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal

from kgbuild.quantities.text import SUPERSCRIPT, before, exponent_digits
from kgbuild.quantities.units import scan_unit

_SMALL_WORDS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS_WORDS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SMALL = {word: value for value, word in enumerate(_SMALL_WORDS.split())}
_TENS = {word: 10 * value for value, word in enumerate(_TENS_WORDS.split(), start=2)}
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "tenth": 10}
_MULTIPLIERS = {
    "dozen": 12,
    "hundred": 100,
    "thousand": 10**3,
    "million": 10**6,
    "mln": 10**6,
    "billion": 10**9,
    "bn": 10**9,
    "trillion": 10**12,
}
_MAX_EXPONENT = 200
_MAX_DIGITS = 30

_DIGIT_WORD = "|".join(list(_SMALL)[1:10])
_MULTIPLIER_WORD = "|".join(_MULTIPLIERS)
_END = r"(?=fold|\b)"
_BELOW_100 = rf"(?:(?:{'|'.join(_TENS)})(?:[- ](?:{_DIGIT_WORD}){_END})?|{'|'.join(_SMALL)}){_END}"
# In "two hundred and three hundred", "and" joins two numbers.
_BELOW_1000 = (
    rf"(?:(?:{_BELOW_100}|a)[- ]hundred(?:(?: and)?[- ](?>{_BELOW_100})(?![- ]hundred))?"
    rf"|{_BELOW_100})"
)
_CARDINAL = re.compile(
    rf"(?:(?:{_BELOW_1000}|a) thousand(?: and)? (?>{_BELOW_1000})(?! thousand)|{_BELOW_1000})"
    rf"(?: point(?P<decimals>(?: (?:zero|{_DIGIT_WORD})\b)+)|(?P<half> and a half))?",
    re.I | re.A,
)
_SPELLED_FRACTION = re.compile(
    rf"(?:({_DIGIT_WORD})[- ]({'|'.join(_PARTS)})s?|half(?= (?:an?|of|the) ))"
    r"\b(?!-)(?:(?: of)? an?(?= ))?",
    re.I | re.A,
)
_ARTICLE = re.compile(rf"an?(?= (?:{_MULTIPLIER_WORD})\b)", re.I | re.A)
_VAGUE = re.compile(
    rf"(?:(?:(?:a )?few|several|many) )?(?:(?:tens|(?:{_MULTIPLIER_WORD})s) of ?)+(?<! )"
    rf"|(?:(?:a )?few|several|a couple of)(?: (?:{_MULTIPLIER_WORD})\b)?",
    re.I | re.A,
)
_MULTIPLIER = re.compile(rf"[ -]?({_MULTIPLIER_WORD})s?\b", re.I | re.A)

_DIGITS = re.compile(
    r"[1-9][0-9]{0,2}(?: [0-9]{3})+(?![0-9]|,[0-9]{3})(?:[.,][0-9]+)?"
    r"|[0-9]+(?:(?:[.,]|['’](?=[0-9]{3})|·(?!10(?:[\^⁻⁰¹²³⁴-⁹]|[-−][0-9]+(?![0-9]*·))))[0-9]+)*"
    r"|\.[0-9]+"
)
# TeX sets a space after each comma of a number, which then looks like a list.
_SPACED_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:, [0-9]{3})+(?![0-9%]|[.,][0-9])")
_BEFORE_A_LIST = re.compile(
    r"(?:[{\[(]|[0-9], |\b(?i:day|week|year|step|stage|phase|group|round|run|epoch) )$"
)
_LIST_GOES_ON = re.compile(r"(?:,|,? and|,? or) [0-9](?![0-9]{0,2}, [0-9]{3}\b)")
_DECIMAL_POINT = re.compile(r"(?:[0-9]*|[1-9][0-9]{0,2}(?:[, '’][0-9]{3})+)(?:[.·][0-9]+)?")
_DECIMAL_COMMA = re.compile(r"(?:[0-9]+|[1-9][0-9]{0,2}(?:[. ][0-9]{3})+),[0-9]+")
_FRACTION = re.compile(
    r"(?:([0-9]{1,3}) )?([1-9])/([1-9][0-9]{0,3})(?![0-9/]|[.,][0-9])|([0-9]{1,3})? ?([¼-¾⅐-⅞])"
)
_RAISED = (
    rf"(?:\^|\*\*) ?(?:[{{(] ?[-−+]? ?[0-9.]*[0-9] ?[}})]|[-−+]?[0-9]+(?:\.[0-9]+)?)"
    rf"|[⁻⁺−-]?{SUPERSCRIPT}+"
)
_POWER = re.compile(rf"(10|2)({_RAISED})")
_FLATTENED_POWER = re.compile(r"10(?: ?−|-|− | -)([1-9][0-9]?)(?![0-9]|[.,·][0-9])")
_TRACE_MOLARITY = re.compile(r"1[1-8] M(?:[.,;)]|$| (?:and|to|in|for|at|with) )")
_TIMES_TEN = re.compile(
    r" ?(?P<bracket>\()?[×xX*·] ?10(?!-[1-9][0-9] ?(?:min|m[lL]|rep))"  # Not "3 × 10-15 min".
    rf"(?:(?P<clear> ?(?:{_RAISED})| ?[-−+] ?[0-9]{{1,3}}(?![0-9]))"
    r"|(?P<flat> ?(?:[2-9]|[1-3][0-9]))(?![0-9]|[.,][0-9]| ?[×x] ?[0-9]))(?(bracket)\))"
)
_E_NOTATION = re.compile(
    rf"(?:[eE]| [eE](?=[-−][0-9]))({_RAISED}|[0-9]{{1,3}}| ?[-−+] ?[0-9]{{1,3}})(?![0-9A-Za-z])"
)
_RAISED_OTHERWISE = re.compile(rf"{_RAISED}|(?:[ⁿⁱˡᵏᵗʲᵈ](?![ʰᵈ])|\^[A-Za-z]\b)\S*\b")

NUMBER_START = (
    rf"[0-9¼-¾⅐-⅞]|\.[0-9]|\b(?:{'|'.join([*_SMALL, *_TENS])}|half|several|few|tens|"
    rf"{_MULTIPLIER_WORD})"
)


@dataclass(frozen=True, slots=True)
class Number:
    """`value` is None for what is surely a number, but not surely which."""

    end: int
    value: Decimal | None
    needs_unit: bool = False  # "3,5" is a number before "mm", and else may be a list.


@dataclass(frozen=True, slots=True)
class Scale:
    """A power of ten or a multiplier, which the ends of a range can share."""

    end: int
    factor: Decimal


def scan_number(text: str, start: int) -> Number | None:
    if text[start : start + 1].isalpha():
        return _spelled(text, start)
    scanners = (_spaced_thousands, _power, _fraction, _digits)
    return next(filter(None, (scan(text, start) for scan in scanners)), None)


def scan_scale(text: str, start: int, mantissa: Decimal | None) -> Scale | None:
    """The "× 10⁻³" or "million" after a number."""
    if power := _TIMES_TEN.match(text, start):
        # "512 × 1024" and "104 × 104" are sizes, where "6 × 106" has lost its superscript.
        whole = int(mantissa) if mantissa and mantissa == int(mantissa) else 0
        if power["flat"] and whole and (whole >= 100 or power["flat"] == "24"):
            return None
        factor = _raised(10, power["clear"] or power["flat"])
        return Scale(power.end(), factor) if factor else None
    if text.endswith(")", 0, start) and (power := _E_NOTATION.match(text, start)):
        factor = _raised(10, power[1])
        return Scale(power.end(), factor) if factor else None
    scale = None
    for _ in range(2):  # "two hundred thousand"
        if word := _MULTIPLIER.match(text, scale.end if scale else start):
            factor = Decimal(_MULTIPLIERS[word[1].lower()])
            scale = Scale(word.end(), factor * scale.factor if scale else factor)
    return scale


def _raised(base: int, written: str) -> Decimal | None:
    digits = exponent_digits(written)
    if digits.count(".") > 1 or abs(Decimal(digits)) > _MAX_EXPONENT:
        return None
    return Decimal(base) ** Decimal(digits)


def _spaced_thousands(text: str, start: int) -> Number | None:
    """Reads "80, 000", leaves "64, 128 and 256" to the lists, and doubts "2, 500 sentences"."""
    written = _SPACED_THOUSANDS.match(text, start)
    if not written or len(written[0]) > _MAX_DIGITS:
        return None
    groups, end = written[0].split(", "), written.end()
    if groups[1].startswith("0"):
        count = next((i for i, g in enumerate(groups[2:], 2) if g[0] != "0"), len(groups))
        return Number(start + len(", ".join(groups[:count])), Decimal("".join(groups[:count])))
    is_list = (
        (len(groups) > 2 and len(groups[0]) > 1)
        or _BEFORE_A_LIST.search(before(text, start))
        or _LIST_GOES_ON.match(text, end)
        or scan_unit(text, end + 1)
    )
    return None if is_list else Number(end, None)


def _power(text: str, start: int) -> Number | None:
    if power := _POWER.match(text, start):
        return Number(power.end(), _raised(int(power[1]), power[2]))
    # A range ascends, so "10-9" has lost its superscript; "10-20" is left to the range rules.
    flat = _FLATTENED_POWER.match(text, start)
    if not flat:
        return None
    is_threshold = "−" in flat[0] and text.endswith(("<", "< ", "= "), 0, start)
    if int(flat[1]) <= 10 or is_threshold or _TRACE_MOLARITY.match(text, flat.start(1)):
        return Number(flat.end(), _raised(10, f"-{flat[1]}"))
    return None


def _fraction(text: str, start: int) -> Number | None:
    written = _FRACTION.match(text, start)
    if not written or text[start] == " ":
        return None
    if written[5]:
        whole = written[4]
        numerator, denominator = map(int, unicodedata.normalize("NFKC", written[5]).split("⁄"))
    else:
        whole, numerator, denominator = written[1], int(written[2]), int(written[3])
        if numerator >= denominator or (numerator > 1 and denominator not in {3, 4, 8, 16}):
            return None  # "5/10" may be a pair of doses, or a date.
    return Number(written.end(), int(whole or 0) + Decimal(numerator) / denominator)


def _digits(text: str, start: int) -> Number | None:
    written = _DIGITS.match(text, start)
    if not written:
        return None
    digits, end = written[0], written.end()
    value, needs_unit = None, False
    if len(digits) > _MAX_DIGITS or _is_tight_list(text, written):
        pass
    elif _DECIMAL_POINT.fullmatch(digits):
        value = Decimal(re.sub("[, '’]", "", digits).replace("·", "."))
    elif _DECIMAL_COMMA.fullmatch(digits):
        value = Decimal(re.sub("[. ]", "", digits).replace(",", "."))
        needs_unit = not digits.startswith("0,")
    if exponent := _E_NOTATION.match(text, end):
        factor = _raised(10, exponent[1])
        return Number(exponent.end(), value * factor if value is not None and factor else None)
    if raised := _RAISED_OTHERWISE.match(text, end):
        return Number(raised.end(), None)  # A power, or a footnote.
    return Number(end, value, needs_unit)


def _is_tight_list(text: str, written: re.Match[str]) -> bool:
    """Whether "128,256,512" or "{64,128}" lists numbers, rather than grouping thousands."""
    groups = written[0].split(",")
    if len(groups) < 2 or any(group.startswith("0") for group in groups[1:]):
        return False
    if text.endswith(("{", "["), 0, written.start()):
        return True
    if len(groups) < 3 or not all(group.isdigit() for group in groups):
        return False
    first, second, third = map(int, groups[:3])
    return second - first == third - second or second * second == first * third


def _spelled(text: str, start: int) -> Number | None:
    if part := _SPELLED_FRACTION.match(text, start):
        if not part[1]:
            return Number(part.end(), Decimal("0.5"))
        return Number(part.end(), Decimal(_SMALL[part[1].lower()]) / _PARTS[part[2].lower()])
    if cardinal := _CARDINAL.match(text, start):
        return Number(cardinal.end(), _cardinal_value(cardinal))
    if vague := _VAGUE.match(text, start):
        return Number(vague.end(), None)
    article = _ARTICLE.match(text, start)
    return Number(article.end(), Decimal(1)) if article else None


def _cardinal_value(cardinal: re.Match[str]) -> Decimal:
    whole = re.split(" point | and a half", cardinal[0].lower())[0]
    thousands = rest = 0
    for word in re.split("[- ]", whole):
        if word == "thousand":
            thousands, rest = 1000 * (rest or 1), 0
        elif word == "hundred":
            rest = 100 * (rest or 1)
        else:
            rest += _SMALL.get(word) or _TENS.get(word, 0)
    decimals = "".join(str(_SMALL[word]) for word in (cardinal["decimals"] or "").lower().split())
    return Decimal(f"{thousands + rest}.{'5' if cardinal['half'] else decimals}")
