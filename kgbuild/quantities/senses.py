"""What an ambiguous symbol means in its sentence: "M" as molar or million, "g" as gram or force."""

import re
from decimal import Decimal

from kgbuild.quantities.numbers import Scale
from kgbuild.quantities.text import LETTER, around, before, plural_noun_end
from kgbuild.quantities.units import Unit, scan_unit


def _cue(stems: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{stems})", re.I)


_THERMAL = _cue(
    r"temperature|therm|heat|cool|warm|anneal|kelvin|cryo|melt|boil|froz|freez|incubat|sinter|"
    r"calcin|hot\b|cold|supercond|curie|T ?[cgm]?\b"
)
_CHEMICAL = _cue(
    r"solution|concentrat|buffer|aqueous|dissol|dilut|molar|electrolyte|acid|titra|wash|elut|"
    r"reagent|solvent|salt|incubat|pH\b|affinity|dissociation|(?-i:[mμn]M\b|m[lL]\b|Na[A-Z]|HCl)"
)
_COMPUTING = _cue(
    r"param|train|corpus|corpora|data ?set|vocab|token|model|batch|embedding|iteration|epoch|"
    r"network|sentence|word|context|checkpoint|benchmark|annotat|weights|population|budget"
)
_SUBSTANCE = re.compile(
    r" (?:of )?(?:(?:[A-Z][a-z]?[0-9₀-₉]*){2,}\b|Tris|urea|aq\b|"
    r"[a-z-]+(?:ic acid|ide|ate|ium|ose|ol|ine)\b)"
)
_COUNTED = re.compile(
    r"(?:[ -][A-Za-z-]+){0,2}?[ -](?:param(?:eter)?|token|word|sentence|iteration|iter|update|"
    r"example|document|article|question|pair|instance|tweet|review|user|people|inhabitant|"
    r"resident|vocabulary|entitie|triple|character|paper|passage|querie|episode|dialogue|"
    r"read|dollar|merge|type|node|edge|weight)s?\b"
)
_SIZE = re.compile(r"(?:size|vocabulary|parameters|params|top|count|total)(?: of| is| to| =)?\W*$")
_SUFFIX = re.compile(rf"( ?)([kKMBmGT])(?!{LETTER}|[0-9²³⁻+]|[-−][0-9](?![0-9.]*[kKMB]))")
_SUFFIX_POWERS = {"k": 3, "K": 3, "m": 6, "M": 6, "B": 9, "G": 9, "T": 12}

_ANGLE = _cue(
    r"angle|angular|rotat|tilt|inclin|latitude|longitude|slope|orient|azimuth|phase|field of view|"
    r"flexion|bend|dip|visual|arc\b|turn"
)
# These have an SI value only where the sentence speaks of what they measure.
_NEEDED_CUES = {
    "A": _cue("current|amper|circuit|discharg|voltage|fuse|power|coil"),
    "C": _cue(r"coulomb|charge of|total charge"),
    "F": _cue("capacit"),
    "H": _cue("induct"),
    "S": _cue("conductance"),
    "AU": _cue("orbit|sun|star|solar|planet|helio|distance|semi-?major|comet|disk"),
    "Mg": _cue("mass|weigh|biomass|yield|carbon"),
    "Sv": _cue("dose|radiat"),
    "kt": _cue("emi[st]|produc|mass|tonne"),
    "t": _cue("mass|weigh|emi[st]|produc|tonne|load|yield|capacity"),
    "as": _cue("pulse|attosecond"),
    "Nm": _cue("torque|moment"),
    "degree": _ANGLE,
    "degrees": _ANGLE,
    "deg": _ANGLE,
}
# These have none where it points to their other meaning.
_CONTRARY_CUES = {
    "rad": _cue("dose|irradiat"),
    "Gy": _cue(r"ago\b|old\b|ages?\b"),
    "cal": _cue(r"radiocarbon|BP\b|diet|food"),
    "mA": _cue(r"ago\b"),
}
_CENTRIFUGE = _cue(r"centrifug|ultracentrifug|spun|spin|pellet|supernatant|accelerat|gravit")
_FORCE = _cue("force|load|weight|thrust|tension|strength|friction|drag")
_CLOSES_A_UNIT = re.compile(r"\.? ?(?:$|[,;)×])|\.| (?:long|wide|thick|tall|deep|in diam|pulse)")
_NOT_A_UNIT = re.compile(
    r"[TB][ -](?:cell|lymph)|degrees? of (?!arc|visual|lat|long|flex|rot)|point(?:s)? (?:out|to)\b|"
    r"[A-Z]-[A-Za-z]{3}(?<!-thi)(?<!-lon)(?<!-wid)|second[- ](?:order|generation)|× ?[0-9]"
)
_LABEL_SUFFIX = re.compile(r"[0-9]+a|[1-4]d|(?:1[0-9]|20)[0-9]0s|(?:5|16|18|23|28|[3-8]0)S")


def scan_suffix(text: str, start: int, end: int) -> Scale | None:
    """The multiplier in "250K steps" or "$3m", for the number at `start:end`."""
    suffix = _SUFFIX.match(text, end)
    if not suffix:
        return None
    unit = scan_unit(text, suffix.start(2))
    if unit and unit.end > suffix.end():
        return None
    is_money = text.endswith(("$", "€", "£"), 0, start)
    if is_money or _multiplies(text, start, suffix):
        return Scale(suffix.end(), Decimal(10) ** _SUFFIX_POWERS[suffix[2]])
    return None


def _multiplies(text: str, start: int, suffix: re.Match[str]) -> bool:
    letter, is_attached, context = suffix[2], not suffix[1], around(text, start)
    if letter == "k":
        return is_attached or plural_noun_end(text, suffix.end()) is not None
    counted = _COUNTED.match(text, suffix.end())
    if counted and re.search(r"\b(?:of|and|in|at|for|with|to|the|by|per|from)\b", counted[0]):
        counted = None
    if letter in "mGT":
        return is_attached and counted is not None
    is_physical = (letter == "K" and _THERMAL.search(context)) or (
        letter == "M" and (_CHEMICAL.search(context) or _SUBSTANCE.match(text, suffix.end()))
    )
    is_plural = plural_noun_end(text, suffix.end()) is not None
    is_computing = _COMPUTING.search(context) is not None
    if counted:
        return is_attached or is_computing or not is_physical
    if is_physical:
        return False
    if not is_attached:
        follows_at = before(text, start).lower().endswith("at ")
        is_size = _SIZE.search(before(text, start)) is not None
        return letter != "B" and is_computing and not follows_at and (is_plural or is_size)
    if letter == "K" and before(text, start).lower().endswith("at ") and not is_computing:
        return False
    return is_computing or (is_plural and letter != "B")


def in_context(text: str, start: int, end: int, unit: Unit) -> Unit | None:
    """The unit after the number at `start:end`: as read, made uncertain, or no unit after all."""
    symbol, number = text[unit.start : unit.end], text[start:end]
    is_attached = unit.start == end
    if _NOT_A_UNIT.match(text, unit.start) or _LABEL_SUFFIX.fullmatch(text[start : unit.end]):
        return None
    if symbol == "a" or (number[0].isalpha() and len(symbol) == 1 and symbol.isupper()):
        return None
    if symbol in {"in", "as", "us"} and not is_attached:
        if symbol != "us" and not _CLOSES_A_UNIT.match(text, unit.end):
            return None
    return unit if _is_certain(text, start, number, unit) else unit.uncertain()


def _is_certain(text: str, start: int, number: str, unit: Unit) -> bool:
    symbol, context = text[unit.start : unit.end], around(text, start)
    is_attached = unit.start == start + len(number)
    lead = before(text, start).lower()
    if symbol in _NEEDED_CUES:
        return _NEEDED_CUES[symbol].search(context) is not None
    if symbol in _CONTRARY_CUES:
        return not _CONTRARY_CUES[symbol].search(context)
    match symbol:
        case "K" if is_attached or _COMPUTING.search(context):
            is_plural = plural_noun_end(text, unit.end) is not None
            if is_attached and is_plural and _COMPUTING.search(context):
                return False
            return bool(_THERMAL.search(context)) or lead.endswith("at ") or not is_attached
        case "M":
            is_chemical = _CHEMICAL.search(context) or _SUBSTANCE.match(text, unit.end)
            return bool(is_chemical) or not (is_attached or _COMPUTING.search(context))
        case "N":
            is_normality = _CHEMICAL.search(context) or _SUBSTANCE.match(text, unit.end)
            return bool(_FORCE.search(context)) or not (is_attached or is_normality)
        case "g" if _CENTRIFUGE.search(context):
            is_small = re.fullmatch(r"[0-9]{1,2}(?:\.[0-9]+)?", number)
            return bool(is_small) and not re.search(r"\bat \W*$|accelerat|gravit", lead)
        case "g":
            return not re.match(r" for [0-9]+ ?(?:min|s\b|h\b)", text[unit.end : unit.end + 16])
        case "°":
            return bool(_ANGLE.search(context)) or not _THERMAL.search(context)
        case "pm":
            return not re.fullmatch(r"(?:1[0-2]|[1-9])(?:\.[0-5][0-9])?", number)
        case "s" if is_attached:
            return not re.search(r"(?:their|the|early|late|mid|\b[cnofs]) ?-?$", lead)
        case "d" | "T" if is_attached:
            return not _COMPUTING.search(context)
        case "d" if text[unit.start - 1] == "-":
            return not _COMPUTING.search(context) and number not in {"1", "2", "3"}
    # "ms−1" is nearly always metres per second, and "C/min" degrees per minute.
    return not re.fullmatch(r"ms\W+[12¹²]\W?|[CF](?:/| per | )(?:min|h|s)\b.*", symbol)
