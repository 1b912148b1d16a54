"""The grammar of a whole expression: values, bounds and ranges, and lists of them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from kgbuild.quantities.amounts import Amount, scan_amount, scan_tail
from kgbuild.quantities.bounds import LEAD_START, Role, lead_end, read_bound
from kgbuild.quantities.numbers import NUMBER_START
from kgbuild.quantities.sharing import are_comparable, shared
from kgbuild.quantities.text import BLANK, LETTER, around, before

_MAX_ITEMS = 100
_START = re.compile(
    rf"{NUMBER_START}|{LEAD_START}|[-−+$€£(\[]|\b(?:between|from|minus|negative|a|US(?=\$))\b", re.I
)
# A number inside a name, a formula or a subtraction, or a citation after a full stop.
_INSIDE_A_WORD = re.compile(
    rf"(?:[\w^@#\\]|\w[.,]|(?:{LETTER}|[0-9)])[-−_]|\b{LETTER} [+−] |{LETTER}[+'’]|_\w=)$"
    r"(?<!\bpH)(?<!\bsub-)"
)
_OPERAND = re.compile(rf"(?:[\w)\]%{BLANK}]|(?:\b{LETTER}|[0-9)]) )$")
_OPENING = re.compile(r"(?P<between>between )|(?P<from>from )|(?P<bracket>[(\[])", re.I)
_TO = re.compile(r"-? (?:up |down )?to | through |-to-| ?→ ?")
_DASH = re.compile(r" ?(?:--|[-−]) ?|~| ~ | ?[<≤] ?[^\W\d]\w{0,3} ?[<≤] ?")
_AND = re.compile(r" and ")
_COMMA = re.compile(r", ?")
_LIST_SEPARATOR = re.compile(r"-?(?:,? (?:and/or|and|or|vs\.?|versus) |(?P<comma>, ))")
# Sizes, ratios, times of day and asymmetric errors hold several numbers and no single value.
_COMPOSITE = re.compile(r" ?[×xX*] ?|(?P<tight>[:/+]| : )|-by-|[′'’] ?| \+(?=[0-9.]+ ?/? ?[-−])")
_PRIMES = re.compile(r"[′″'’”\"]+ ?[NSEW]?\b|[′″”]")
_ALTERS_THE_VALUE = re.compile(
    r" below (?:zero|freezing)| and a half\b|(?<=illion) [a-z]+ (?:hundred|thousand)\b[a-z ]*?"
    r"(?:thousand|\b)|(?<=hour|ours) and [0-9]+ minutes|(?<=nute|utes) and [0-9]+ seconds"
)
_FURTHER_PARTS = re.compile(r"(?:-[0-9]+(?:\.[0-9]+)?)+")  # "80-10-10" is no range.
_LOST_POWERS = re.compile(r"10[3-9]-101[0-9](?![0-9])")
_CHANGE = re.compile(
    r"\b(?:(?:in|de)creas|improv|reduc|ris(?:e|ing)|rose|f[ae]ll|drop|declin|gr[eo]w(?:s|n|ing)?\b|"
    r"chang|shift|boost|rais|lower(?:s|ed|ing)|jump|went|goes|climb|enhanc|degrad|shr[aiu]nk)",
    re.I,
)
_SWEEP = re.compile(
    r"\b(?:rang|var(?:y|ie)|span|extend|interval|scan|swe[ep]|"
    r"(?:at|over|across) (?:\w+ ){0,2}\w+s $)",
    re.I,
)
_ADDITION = re.compile(r"\b(?:add|transferr?|compar)(?:ed|ing)? (?:of )?$", re.I)
# In "a batch size of 32 and 10 epochs", the numbers are no list.
_TAKES_ONE_NUMBER = re.compile(
    r"(?:\b[Aa]n? (?:[\w-]+ ){1,3}of|\bpH(?: of| =)?|\b[nNpPrRk] ?[=<>]|\bday|\bsize) ?$"
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Item:
    """One amount in some role, or a range from `first` to `last`."""

    start: int
    end: int
    first: Amount
    last: Amount | None = None
    role: Role = Role.VALUE

    @property
    def final(self) -> Amount:
        return self.last or self.first


@dataclass(frozen=True, slots=True)
class Expression:
    items: tuple[Item, ...]

    @property
    def start(self) -> int:
        return self.items[0].start

    @property
    def end(self) -> int:
        return self.items[-1].end


def scan_expressions(text: str) -> Iterator[Expression]:
    """Every expression of a plain text, from left to right."""
    position = 0
    while found := _START.search(text, position):
        expression = _expression(text, found.start()) if _can_start(text, found.start()) else None
        if expression:
            yield expression
        position = expression.end if expression else found.start() + 1


def _can_start(text: str, start: int) -> bool:
    lead = text[max(0, start - 5) : start]
    if text[start] in "-−+":
        return not _OPERAND.search(lead) or (text[start + 1 :][:1].isdigit() and lead[-1] == " ")
    return not (text[start].isalnum() or text[start] == ".") or not _INSIDE_A_WORD.search(lead)


def _expression(text: str, start: int) -> Expression | None:
    opening = _OPENING.match(text, start)
    if opening and opening["bracket"]:
        return _bracketed(text, start)
    item = _opened_range(text, opening) if opening else _item(text, start)
    if not item:
        return None
    if item.last and opening and opening["from"] and _is_change(text, item):
        ends = (item.first, item.last)
        first, last = (Item(start=end.start, end=end.end, first=end) for end in ends)
        return Expression((replace(first, start=start), last))
    return Expression(_listed(text, item))


def _is_change(text: str, item: Item) -> bool:
    """Whether "from 80% to 75%" gives an old and a new value."""
    lead = before(text, item.start)
    changes = [match.start() for match in _CHANGE.finditer(lead)]
    return bool(changes) and not _SWEEP.search(lead, changes[-1])


def _opened_range(text: str, opening: re.Match[str]) -> Item | None:
    item = _item(text, opening.end())
    if item and not item.last and opening["between"]:
        item = _ranged(text, item, _AND)
    return replace(item, start=opening.start()) if item and item.last else None


def _bracketed(text: str, start: int) -> Expression | None:
    """Read "(4.7 ± 0.3) × 10⁻⁹ s", "(2–5) mm" and the interval "[−0.1, 0.1]"."""
    item = _item(text, start + 1)
    if item and text[start] == "[" and not item.last:
        item = _ranged(text, item, _COMMA)
    if not item or not (item.last or item.first.tolerance) or item.final.unit or item.final.scale:
        return None
    if not text.startswith((")", "]"), item.end):
        return None
    tail = scan_tail(text, replace(item.final, end=item.end + 1))
    if not (tail.unit or tail.scale or text[start] == "["):
        return None

    def with_tail(amount: Amount) -> Amount:
        tolerance = amount.tolerance and replace(amount.tolerance, scale=tail.scale)
        return replace(amount, scale=tail.scale, unit=tail.unit, tolerance=tolerance)

    last = item.last and with_tail(item.last)
    return Expression((Item(start=start, end=tail.end, first=with_tail(item.first), last=last),))


def _item(text: str, start: int) -> Item | None:
    amount = _composite(text, lead_end(text, start))
    if not amount:
        return None
    item = Item(start=start, end=amount.end, first=amount)
    is_addition = _ADDITION.search(before(text, start))  # "added 5 mL to 20 mL of water"
    ranged = _ranged(text, item, _DASH) or (None if is_addition else _ranged(text, item, _TO))
    if ranged:
        return ranged
    if before(text, start).endswith(("better than ", "worse than ")):
        return replace(item, first=amount.unreadable(amount.end))  # A bound, but on which side?
    reading = read_bound(text, start, amount)
    return Item(start=reading.start, end=reading.end, first=amount, role=reading.role)


def _composite(text: str, start: int) -> Amount | None:
    """An amount, made unreadable if it goes on as "5 × 5", "1:10" or "1 h 30 min" do."""
    amount = scan_amount(text, start)
    if not amount:
        return None
    for _ in range(_MAX_ITEMS):
        if not (part := _next_part(text, amount)):
            break
        amount = replace(amount.unreadable(part.end), unit=part.unit)
    rest = _ALTERS_THE_VALUE.match(text, amount.end)
    if not rest and amount.number is None:
        rest = _PRIMES.match(text, amount.end)
    return amount.unreadable(rest.end()) if rest else amount


def _next_part(text: str, amount: Amount) -> Amount | None:
    joint = _COMPOSITE.match(text, amount.end)
    if joint and not (joint["tight"] and amount.unit) and not text[joint.end() :][:1].isalpha():
        return scan_amount(text, joint.end())
    position = amount.end + text.startswith(" ", amount.end)
    if not (amount.unit and text[position : position + 1].isdigit()):
        return None
    part = scan_amount(text, position)
    if part and amount.unit.kind == "angle" and _PRIMES.match(text, part.end):
        return part
    is_remainder = (
        part
        and part.unit
        and part.unit.kind == amount.unit.kind
        and (part.unit.kind == "time" or text[amount.unit.start] == "f")
        and part.unit.factors != amount.unit.factors
    )
    return part if is_remainder else None


def _ranged(text: str, item: Item, connector: re.Pattern[str]) -> Item | None:
    joint = connector.match(text, item.end)
    last = _composite(text, lead_end(text, joint.end())) if joint else None
    if not (joint and last and are_comparable(text, item.first, last)):
        return None
    first = shared(item.first, last)
    if connector is _DASH and (rest := _FURTHER_PARTS.match(text, last.end)):
        return replace(item, end=rest.end(), first=first.unreadable(rest.end()))
    if connector is _TO and _is_step_and_result(text, item, last):
        return None
    is_doubtful = (connector is _DASH and _is_doubtful_range(text, first, joint[0], last)) or (
        connector is _TO and before(text, item.start).endswith("ratio of ") and not last.unit
    )
    if is_doubtful:
        return replace(item, end=last.end, first=first.unreadable(last.end))
    last = last if last.unit else replace(last, unit=first.unit)
    return replace(item, end=last.end, first=first, last=last, role=Role.VALUE)


def _is_step_and_result(text: str, item: Item, last: Amount) -> bool:
    """Whether "by 1.5% to 88.2%" gives a change and where it led."""
    step, result = item.first.value, last.value
    if not (step and result and before(text, item.start).endswith(" by ")):
        return False
    return bool(item.first.unit) == bool(last.unit) and result > 3 * step


def _is_doubtful_range(text: str, first: Amount, dash: str, last: Amount) -> bool:
    if first.value is None or last.value is None:
        return True
    if _LOST_POWERS.match(text, first.start):
        return True
    if text[first.start : first.end] == "10" and last.value == int(last.value) and last.value < 40:
        # "10−12 s" may be a power of ten; nobody writes one before "%", "min" or "mg".
        symbol = text[last.unit.start : last.unit.end] if last.unit else ""
        is_base_unit = re.fullmatch(r"|[msgAFJW]|mol|c?m[2²3³].*|S.cm.*|Torr|mbar|erg.*", symbol)
        if symbol in {"M", "mol/L"} or ("−" in dash and is_base_unit):
            return True
    return first.value > last.value and not last.unit and first.value > 0


def _listed(text: str, first: Item) -> tuple[Item, ...]:
    items, length = [first], 1
    while len(items) < _MAX_ITEMS and (separator := _LIST_SEPARATOR.match(text, items[-1].end)):
        item = _item(text, separator.end())
        if not item or not _can_be_listed(text, items[-1], item):
            break
        items.append(item)
        if not separator["comma"] or len(items) > 2:
            length = len(items)  # A comma alone does not make a list of two.
        if not separator["comma"] and not _AND.match(text, item.end):
            break
    items = items[:length]
    may_stand_alone = length == 2 and not first.final.unit
    if may_stand_alone and "respectively" not in around(text, first.end):
        items = [first] if _TAKES_ONE_NUMBER.search(before(text, first.start)) else items
    for index in reversed(range(len(items) - 1)):
        item, donor = items[index], items[index + 1].final
        last = item.last and shared(item.last, donor, in_list=True)
        items[index] = replace(item, first=shared(item.first, donor, in_list=True), last=last)
    return tuple(items)


def _can_be_listed(text: str, previous: Item, item: Item) -> bool:
    if previous.first.number is None or item.first.number is None:
        return False
    if text[previous.first.start].isalpha() != text[item.first.start].isalpha():
        return False
    if not previous.final.unit and previous.role is Role.VALUE and item.role is not Role.VALUE:
        return False
    return are_comparable(text, previous.final, item.final)
