"""Numbers that measure nothing: citations, labels, dates, names and the pronoun "one"."""

import re
from functools import lru_cache

from kgbuild.quantities.bounds import Role
from kgbuild.quantities.grammar import Expression, scan_expressions
from kgbuild.quantities.text import BLANK, FUNCTION_WORD, LETTER, before, plain, plural_noun_end

_YEAR = r"(?:1[89][0-9]{2}|20[0-3][0-9])"
_MONTH = (
    r"(?:January|February|March|April|May|June|July|August|September|October|November|December|"
    r"(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\b\.?)"
)
_DAYS = r"[0-3]?[0-9](?:-[0-3]?[0-9])?"
_LABEL = (
    r"\b(?i:fig(?:ure)?|tab(?:le)?|eqn?|equation|formula|(?:sub)?section|sect?|chapter|appendix|"
    r"algorithm|theorem|lemma|corollary|proposition|definition|ref|scheme|footnote|version|"
    r"compound)"
)
_REFERENCE = (
    r"\(?[A-Z]?[0-9]+(?:\.[0-9]+)*[A-Za-z]?\)?"
    r"(?![0-9A-Za-z]|\.[0-9]|[ -]?(?:[%°μ]|(?:[nmck]?m|mg|m[lLM]|times)\b))"
)
_NUMBERS = r"[1-9][0-9]{0,2}(?: ?[-−,;] ?[1-9][0-9]{0,2})*"
_NEVER_MEASURED = re.compile(
    "|".join(
        (
            r"(?:https?://|www\.|\bdoi:|\barXiv:|\b10\.[0-9]{4,}/)\S+",
            rf"{_LABEL}s\.? ?{_REFERENCE}(?:(?:,? and |,? or |, ?| ?- ?| to ){_REFERENCE})*",
            rf"(?<![0-9] )(?:{_LABEL}\.?|§|\bNo\.|\b(?:pp|[Vv]ol)\.) ?{_REFERENCE}"
            rf"(?:(?:-| and (?=\S+(?:[,.)]|$| show))){_REFERENCE})?",
            rf"\[ ?{_NUMBERS} ?\]",
            # An enumerator, an equation's number or a citation, but not the "(4)" of "1.987(4)".
            r"(?<![0-9])(?<![0-9] )\([1-9][0-9]?(?:[a-z]|(?: ?[-,] ?[1-9][0-9]?)*)\)(?! ?[×%°])",
            r"^[0-9]{1,2}\. ",
            r"^[1-9](?:\.[0-9]{1,2})+ (?=[A-Z][a-z]{3})",
            rf"\b[0-9]+(?: ?\([0-9]+\))?[,:] ?[0-9]+(?:-[0-9]+)?,? \({_YEAR}\)",
            rf"\b{_YEAR}[;,] ?[0-9]+(?: ?\([0-9]+\))?[,:] ?[0-9]+-[0-9]+",
            rf"\b(?:{_DAYS} {_MONTH}|{_MONTH} {_DAYS}\b(?![.,]?[0-9%]))",
            rf"\b{_YEAR}-[01][0-9]-[0-3][0-9]\b|\b[0-3]?[0-9]/[0-3]?[0-9]/{_YEAR}\b",
            rf"\b(?:[Ii]n|[Ss]ince) {_YEAR}(?=, (?!{_YEAR}))",
            r"\b[0-9]+(?:\.[0-9]+){2,}\b(?!,[0-9])",
            r"(?<![0-9.])\b(?:[123]H|1[34]C|15N|1[78]O|1[89]F|3[12]P|35S)\b(?! ?(?:HCl|NaOH))",
        )
    )
)
_NAMES_A_THING = re.compile(
    r"\b(?i:step|stage|phase|type|group|class|level|grade|case|site|leg|hole|core|sample|line|row|"
    r"column|model|experiment|study|task|grant|complex|entry|entries|product|lane|panel|page|"
    r"layer|day|week|chromosome|exon|patient|subject|round|run|cluster|system|protein|factor|"
    r"epoch|station|strain|isolate|clone|issue|room)s? $"
)
_PROPER_NAME = re.compile(
    r"[\w,;(] ?\b(?!Accuracy|Precision|Recall|Dropout|Score|Mean)[A-Z][a-z]+(?:[A-Z][a-z]+)* $"
)
_NAME_NUMBER = re.compile(r"[0-9]+(?:(?:-|, |,? and )[0-9]+)*")
_CATALOGUE_NUMBER = re.compile(r"[A-Z]{2} [0-9]{4,}$|(?<![0-9.,])0[0-9]+$")
_LETTERED = re.compile(r"[0-9]+[A-Za-z]")
_VERSION = re.compile(r"[1-9][0-9]?\.[0-9]{1,2}")
_YEARS = re.compile(rf"(?:\D*\b{_YEAR}(?:[-/][0-9]{{2}}\b)?)+\D*")
_DATES_SOMETHING = re.compile(r"(?:\b(?:[Ii]n|since|until|year|the|al\.,?)|[A-Z]\w*,?) \(?$|\($")
_GIVES_A_SIZE = re.compile(r"(?:[=<>~]|\b(?:size|length|dimension\w*|number)\b[\w ]{0,25}) ?$")
_ATTACHED_LABEL = re.compile(
    rf"(?:st|nd|rd|th)\b|{LETTER}(?!{LETTER})|{LETTER}+[0-9]|[A-Z][a-z]{{2}}|[′'’_]"
)
_DIMENSIONS = re.compile(r"[0-9]{2,}[dD]\b")
_LOCANT = re.compile(
    r"-(?:[A-Z(\[α-ω]|(?:hot|shot|to|vs|versus|sided|way|th)\b|"
    r"\w*(?:yl|oxy|oxo|amino|nitro|chloro|bromo|fluoro|phosph|(?:ol|ene|ane|ide|ose)\b))"
)
_PRONOUN_LEAD = re.compile(
    r"\b(?:the|this|that|each|no|any|every|which|an?|\w+(?:est|ous|al|ar|ter|ger|ler|ew)) $", re.I
)
_PRONOUN_TRAIL = re.compile(rf" (?:{FUNCTION_WORD}|another|hand|such|needs|wants)|\W?$|[^ -]")
_VAGUE = re.compile(r"(?:a )?few|several|a couple of", re.I)


@lru_cache(maxsize=256)
def measured_expressions(sentence: str) -> tuple[Expression, ...]:
    """The expressions of a sentence that can be measurements."""
    text = _NEVER_MEASURED.sub(lambda match: BLANK * len(match[0]), plain(sentence))
    return tuple(found for found in scan_expressions(text) if _can_measure(text, found))


def _can_measure(text: str, expression: Expression) -> bool:
    item = expression.items[-1]
    start, end = expression.start, expression.end
    written, lead = text[start:end], before(text, start)
    if item.final.unit or item.final.scale or item.final.tolerance:
        is_doubtful = item.final.unit is not None and not item.final.unit.factors
        return not (is_doubtful and _LETTERED.fullmatch(written) and _NAMES_A_THING.search(lead))
    is_counting = plural_noun_end(text, end) is not None
    if _VAGUE.fullmatch(text, item.first.start, end):
        return False
    if _ATTACHED_LABEL.match(text, end):
        return "." in written or _DIMENSIONS.match(text, start) is not None
    is_enumerator = len(written) == 1 and text.startswith(") ", end)
    if _LOCANT.match(text, end) or (is_enumerator and lead.rfind("(") <= lead.rfind(")")):
        return False
    if written.lower() == "one":
        return not (_PRONOUN_LEAD.search(lead) or _PRONOUN_TRAIL.match(text, end))
    if _YEARS.fullmatch(written):
        is_bound = item.role is not Role.VALUE and not written.startswith("up")
        is_count = (is_counting or text.startswith("-d", end)) and not _DATES_SOMETHING.search(lead)
        return is_bound or is_count or _GIVES_A_SIZE.search(lead) is not None
    if _NAME_NUMBER.fullmatch(written):
        if _CATALOGUE_NUMBER.search(lead[-3:] + written) and not is_counting:
            return False
        is_named = _NAMES_A_THING.search(lead) or _PROPER_NAME.search(lead)
        return not is_named or (
            is_counting and not lead.split()[-1][0].isupper() and len(written) > 1
        )
    return not (_VERSION.fullmatch(written) and _PROPER_NAME.search(lead))
