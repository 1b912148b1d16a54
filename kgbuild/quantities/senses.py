"""What an ambiguous symbol means in its sentence: "M" as molar or million, "g" as gram or force."""

import re
from decimal import Decimal

from kgbuild.quantities.numbers import Scale
from kgbuild.quantities.text import LETTER, around, before, plural_noun_end
from kgbuild.quantities.units import Unit, scan_unit


def _cue(stems: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{stems})", re.I)


_THERMAL = _cue(
    r"temperature|therm|heat|cool|warm(?!-? ?up)|anneal|kelvin|cryo|melt|boil|froz|freez|incubat|"
    r"sinter|calcin|hot\b|cold|supercond|curie|(?-i:T[cgmN]?\b)"
)
_CHEMICAL = _cue(
    r"solution|concentrat|buffer|aqueous|dissol|dilut|molar|electrolyte|acid|titra|wash|elut|"
    r"reagent|solvent|salt|incubat|pH\b|affinity|dissociation|quench|neutrali[sz]|stirr|rins|"
    r"precipitat|immers|soak|etch|denatur|(?-i:[mμn]M\b|m[lL]\b|Na[A-Z]|HCl)"
)
_COMPUTING = _cue(
    r"param|train|pre-?train|corpus|corpora|data ?set|vocab|token|model|batch|embedding|iteration|"
    r"epoch|network|sentence|word|context|checkpoint|benchmark|annotat|weights|budget|learning|"
    r"encoder|decoder|fine-?tun"
)
_SUBSTANCE = re.compile(
    r" (?:of )?(?:(?:[A-Z][a-z]?[0-9₀-₉]*){2,}\b|Tris|urea|aq\b|"
    r"[a-z-]+(?:ic acid|ide|ate|ium|ose|ol|ine)\b)"
)
_COUNTED = re.compile(
    r"(?:[ -][A-Za-z-]+){0,2}?[ -](?:param(?:eter)?|token|word|sentence|iteration|iter|update|"
    r"example|document|article|question|pair|instance|tweet|review|user|people|inhabitant|"
    r"resident|vocabulary|entitie|triple|character|paper|passage|querie|episode|dialogue|"
    r"read|dollar|merge|type|node|edge|weight|sequence|video|record|caption|email)s?\b"
)
_PREPOSITION = re.compile(r"\b(?:of|and|in|at|for|with|to|the|by|per|from|is|was|were|are)\b")
_AT_A_TEMPERATURE = re.compile(r"\b(?:at|below|above|near) $", re.I)
_MOST_MOLAR = 60  # Pure water is 55 M.
_SIZE = re.compile(r"(?:size|vocabulary|parameters|params|top|count|total)(?: of| is| to| =)?\W*$")
_SUFFIX = re.compile(rf"( ?)([kKMBmGT])(?!{LETTER}|[0-9²³⁻+]|[-−][0-9](?![0-9.]*[kKMB]))")
_SUFFIX_POWERS = {"k": 3, "K": 3, "m": 6, "M": 6, "B": 9, "G": 9, "T": 12}

_ANGLE = _cue(
    r"angle|angular|rotat|tilt|inclin|latitude|longitude|slope|orient|azimuth|phase|field of view|"
    r"flexion|bend|dip|visual|arc\b|turn"
)
# These have an SI value only where the sentence speaks of what they measure.
_NEEDED_CUES = {
    "A": _cue(
        "current|amper|circuit|discharg|voltage|fuse|power|coil|draw|magnet|motor|weld|suppl"
    ),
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
    "bars": _cue("pressur"),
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
_DURATION = _cue(
    r"day|after|period|old\b|age[ds]?\b|incubat|cur(?:ed|ing)|stor(?:ed|age)|expos|treat|trial|"
    r"cultur|half-li|mortalit|surviv|lasted|during"
)
_SPEED = _cue("speed|velocit|wind|flow|current")
_FORCE = _cue("force|load|weight|thrust|tension|strength|friction|drag")
_CLOSES_A_UNIT = re.compile(r"\.? ?(?:$|[,;)×])|\.| (?:long|wide|thick|tall|deep|in diam|pulse)")
_NOT_A_UNIT = re.compile(
    r"[TB][ -](?:cell|lymph)|degrees? of (?!arc|visual|lat|long|flex|rot)|point(?:s)? (?:out|to)\b|"
    r"[A-Z]-[A-Za-z]{3}(?<!-thi)(?<!-lon)(?<!-wid)|second[- ](?:order|generation)|× ?[0-9]|"
    r"Tesla [A-Z]|[Gg]ram-(?:pos|neg)"
)
_LABEL_SUFFIX = re.compile(r"[0-9]+a|[1-4]d|(?:1[0-9]|20)[0-9]0s|[2-6]G|(?:5|16|18|23|28|[3-8]0)S")


def scan_suffix(text: str, start: int, end: int, number: Decimal | None) -> Scale | None:
    """The multiplier in "250K steps" or "$3m", for the number at `start:end`."""
    suffix = _SUFFIX.match(text, end)
    if not suffix:
        return None
    unit = scan_unit(text, suffix.start(2))
    if unit and unit.end > suffix.end():
        return None
    is_money = text.endswith(("$", "€", "£"), 0, start)
    is_past_molar = suffix[2] == "M" and number is not None and number > _MOST_MOLAR
    if is_money or (is_past_molar and not suffix[1]) or _multiplies(text, start, suffix):
        return Scale(suffix.end(), Decimal(10) ** _SUFFIX_POWERS[suffix[2]])
    return None


def _multiplies(text: str, start: int, suffix: re.Match[str]) -> bool:
    letter, is_attached = suffix[2], not suffix[1]
    context, lead = around(text, start), before(text, start)
    is_plural = plural_noun_end(text, suffix.end()) is not None
    counted = _COUNTED.match(text, suffix.end())
    is_counted = counted is not None and not _PREPOSITION.search(counted[0])
    if letter == "k":
        return is_attached or is_plural
    if letter in "mGT":
        return is_attached and is_counted
    is_computing = _COMPUTING.search(context) is not None
    is_physical = _is_molar(text, suffix.end()) if letter == "M" else False
    if letter == "K":
        is_counted |= is_attached and is_computing and text.startswith(" steps", suffix.end())
        is_position = _AT_A_TEMPERATURE.search(lead) and not (is_computing and is_plural)
        is_physical = bool(_THERMAL.search(context) or is_position)
    if is_counted:
        return is_attached or is_computing or not is_physical
    if is_physical:
        return False
    if is_attached:
        return is_computing or (is_plural and letter != "B")
    is_size = is_plural or _SIZE.search(lead) is not None
    return letter != "B" and is_computing and is_size and not _AT_A_TEMPERATURE.search(lead)


def _is_molar(text: str, end: int) -> bool:
    """Whether the sentence speaks of chemistry, for an "M" that ends at `end`."""
    context = around(text, end)
    is_substance = _SUBSTANCE.match(text, end) and not _COMPUTING.search(context)
    return bool(is_substance or _CHEMICAL.search(context))


def in_context(text: str, start: int, end: int, unit: Unit) -> Unit | None:
    """The unit after the number at `start:end`: as read, made uncertain, or no unit after all."""
    symbol, number = text[unit.start : unit.end], text[start:end]
    if _NOT_A_UNIT.match(text, unit.start) or _LABEL_SUFFIX.fullmatch(text[start : unit.end]):
        return None
    if symbol == "a" or (number[0].isalpha() and len(symbol) == 1 and symbol.isupper()):
        return None
    if symbol in {"in", "as"} and unit.start > end and not _CLOSES_A_UNIT.match(text, unit.end):
        return None
    return unit if _is_certain(text, start, number, unit) else unit.uncertain()


def _is_certain(text: str, start: int, number: str, unit: Unit) -> bool:
    symbol, context = text[unit.start : unit.end], around(text, start)
    gap, lead = text[start + len(number) : unit.start], before(text, start)
    if symbol in _NEEDED_CUES:
        return _NEEDED_CUES[symbol].search(context) is not None
    if symbol in _CONTRARY_CUES:
        return not _CONTRARY_CUES[symbol].search(context)
    match symbol:
        case _ if re.fullmatch(r"ms\W+[12¹²]\W?", symbol):
            return _SPEED.search(context) is not None
        case "K" if not gap:
            if plural_noun_end(text, unit.end) and _COMPUTING.search(context):
                return False
            return bool(_THERMAL.search(context) or _AT_A_TEMPERATURE.search(lead))
        case "M" if _SUBSTANCE.match(text, unit.end) and _is_molar(text, unit.end):
            return True
        case "M":
            if plural_noun_end(text, unit.end) and not _CHEMICAL.search(text[unit.end :][:30]):
                return bool(gap and _CHEMICAL.search(context))
            return _is_molar(text, unit.end) or bool(gap and not _COMPUTING.search(context))
        case "N":
            is_force = _FORCE.search(context) or (gap and not _CHEMICAL.search(context))
            return bool(is_force) and not _SUBSTANCE.match(text, unit.end)
        case "g" if _CENTRIFUGE.search(context):
            is_small = re.fullmatch(r"[0-9]{1,2}(?:\.[0-9]+)?", number)
            return bool(is_small) and not re.search(r"\bat \W*$|accelerat|gravit", lead)
        case "g":
            return not re.match(r"(?: for|,) [0-9]+ ?(?:min|s\b|h\b)", text[unit.end :][:16])
        case "°":
            return bool(_ANGLE.search(context)) or not _THERMAL.search(context)
        case "pm":
            return not re.fullmatch(r"(?:1[0-2]|[1-9])(?:\.[0-5][0-9])?", number)
        case "s" if not gap:
            return not re.search(r"(?:their|the|early|late|mid|\b[CNOFS]) ?-?$", lead)
        case "T" if not gap:
            return not _COMPUTING.search(context)
        case "d" if gap != " ":  # "300d" and "300-d" are dimensions as often as days.
            is_dimension = _COMPUTING.search(context) or (gap and number in {"1", "2", "3"})
            return not is_dimension and _DURATION.search(context) is not None
        case "gram" | "grams" if gap == "-":
            return bool(re.search("mass|weigh", context)) and not _COMPUTING.search(context)
    return not re.match(r"[CF](?:/| per | )(?:min|h|s)\b", symbol)  # Degrees, without the sign.
