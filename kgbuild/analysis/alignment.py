"""Puts measurements of like properties in one row, and in one unit."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from kgbuild.analysis.comparison import Row, Value, distinct, number_text
from kgbuild.analysis.naming import labels_of
from kgbuild.linked import LinkedMeasurement, LinkedPaper, Review
from kgbuild.linking.generic import is_generic
from kgbuild.linking.names import name_key, name_words, word_set
from kgbuild.linking.things import thing_name
from kgbuild.quantities import UnknownUnitError, convert
from kgbuild.quantity import Quantity
from kgbuild.results import is_share

# Words that do not change which property it is. "Maximum" or "melting" would.
_NEUTRAL = word_set(
    "a an the our its their all each of for initial starting fixed constant default mini total "
    "number value used same base parameter"
)
_SYNONYMS = {
    "minibatch": "batch",
    "max": "maximum",
    "maximal": "maximum",
    "lr": "learning rate",
    "dimension": "size",
    "dimensionality": "size",
    "dimensional": "size",
    "dim": "size",
    "temp": "temperature",
    "duration": "time",
}
_SAME_PROPERTY = {
    "batch": "batch size",
    "beam": "beam size",
    "beam width": "beam size",
    "dropout": "dropout rate",
    "dropout probability": "dropout rate",
    "dropout ratio": "dropout rate",
    "drop out rate": "dropout rate",
    "hidden layer size": "hidden size",
    "hidden state size": "hidden size",
    "hidden unit": "hidden size",
    "hidden unit size": "hidden size",
    "epoch": "epochs",
    "training epoch": "epochs",
    "vocabulary": "vocabulary size",
    "take": "time",
    "word embedding": "word embedding size",
    "word vector size": "word embedding size",
}
_VARIABLE = re.compile(r"(?:(?<=size)|(?<=rate)|(?<=length)) [^\W\d]$")  # "Hidden size d".
# A batch of 4,096 tokens is not comparable with one of 32 sentences.
_COUNTED = re.compile(r" ?\b(tokens|words|characters|epochs|steps|iterations|updates)\b")
# "Trained for 20 epochs" is a number of epochs.
_SELF_EXPLAINING = word_set("epochs steps iterations updates parameters")
_VAGUE = word_set("last train trained training run use using") | {""}
# Of what? These need the measured thing to mean anything.
_RELATIVE = word_set("size rate ratio probability length width")


@dataclass(frozen=True, slots=True, kw_only=True)
class _Entry:
    column: int
    measurement: LinkedMeasurement
    quantity: Quantity
    wording: str  # Of the property.
    thing: str


def aligned_measurements(papers: Sequence[LinkedPaper]) -> Iterator[Row]:
    """A row for each property and dimension, in the unit that most of its values have."""
    by_property: defaultdict[str, list[_Entry]] = defaultdict(list)
    for column, paper in enumerate(papers):
        for entry in _entries(column, paper):
            by_property[property_key(entry.wording)].append(entry)
    for key, entries in by_property.items():
        is_usual = key in _SAME_PROPERTY.values()
        wording = key if is_usual else _commonest(entry.wording for entry in entries)
        by_dimension: defaultdict[object, list[_Entry]] = defaultdict(list)
        for entry in _with_shares_alike(entries):
            by_dimension[_dimension(entry.quantity)].append(entry)
        for alike in by_dimension.values():
            unit = _commonest(entry.quantity.unit or "" for entry in alike)
            cells = tuple(
                distinct(_value(entry, unit, wording) for entry in alike if entry.column == column)
                for column in range(len(papers))
            )
            yield Row(_capitalised(wording), unit or None, cells)


def property_key(wording: str) -> str:
    """What the wordings of one property have in common.

    >>> property_key("the initial learning rate"), property_key("size of the mini-batches")
    ('learning rate', 'batch size')
    """
    words = name_words(wording)
    if "of" in words:
        split = words.index("of")
        words = words[split:] + words[:split]
    meant = dict.fromkeys(_SYNONYMS.get(word, word) for word in words if word not in _NEUTRAL)
    key = _VARIABLE.sub("", " ".join(meant))
    return _SAME_PROPERTY.get(key, key)


def _entries(column: int, paper: LinkedPaper) -> Iterator[_Entry]:
    labels = labels_of(paper)
    parents = {statement.object: labels[statement.subject] for statement in paper.statements}
    for measurement in paper.measurements:
        thing = labels[measurement.term]
        if property_key(thing) in _RELATIVE:  # "Dropout, with, rate" and "rate, of, 0.5".
            thing = f"{parents.get(measurement.term or '', '')} {thing}".strip()
        wording, quantity = _as_compared(measurement, thing)
        key = property_key(wording)
        if not key or (quantity.value, quantity.low, quantity.high) == (None, None, None):
            continue
        is_aside = _is_passing_count(measurement, key) or (
            paper.results and _is_score(wording, quantity)
        )
        if not is_aside or measurement.review is not Review.UNREVIEWED:
            yield _Entry(
                column=column,
                measurement=measurement,
                quantity=quantity,
                wording=wording,
                thing=thing,
            )


def _as_compared(measurement: LinkedMeasurement, thing: str) -> tuple[str, Quantity]:
    """The property's wording, and the quantity with what it counts as its unit."""
    wording = _wording(measurement, thing)
    unit = measurement.quantity.unit or _counted_thing(measurement)
    if unit in _SELF_EXPLAINING and property_key(wording) in _VAGUE:
        wording = unit or ""
    if unit and property_key(unit) == "size":  # "300-dimensional embeddings".
        wording, unit = wording if "size" in property_key(wording) else f"{wording} size", None
    if unit and property_key(unit) == property_key(wording):  # Not "Epochs (epochs)".
        unit = None
    return wording.strip(), replace(measurement.quantity, unit=unit)


def _is_score(wording: str, quantity: Quantity) -> bool:
    """Without its data set, an F1 in prose could be a gain, an ablation or a baseline."""
    return quantity.unit in ("point", "points") or any(map(is_share, wording.split()))


def _is_passing_count(measurement: LinkedMeasurement, key: str) -> bool:
    """Whether it is like "four languages" or "74 labels", and no setting of the work."""
    quantity = measurement.quantity
    is_whole = quantity.value is not None and quantity.value == round(quantity.value)
    is_setting = (
        _counted_thing(measurement)
        or key in _SAME_PROPERTY.values()
        or not _RELATIVE.isdisjoint(key.split())
    )
    has_digits = any(map(str.isdigit, measurement.text))
    return is_whole and not (quantity.unit or is_setting or (measurement.property and has_digits))


def _counted_thing(measurement: LinkedMeasurement) -> str | None:
    """The noun that ends a count, or follows it in its sentence."""
    sentence = measurement.evidence.text if measurement.evidence else ""
    after = sentence.partition(measurement.text)[2] if sentence.count(measurement.text) == 1 else ""
    found = _COUNTED.search(measurement.text) or _COUNTED.match(after)
    return found[1] if found else None


def _wording(measurement: LinkedMeasurement, thing: str) -> str:
    """The paper's own words for the property, or nothing if it does not say."""
    wording = measurement.property or ""
    key = property_key(wording)
    if key in _RELATIVE and thing:
        return thing if key in property_key(thing).split() else f"{thing} {wording}"
    if key:
        return wording
    thing = thing_name(thing) or ""
    return thing if property_key(thing) in _SAME_PROPERTY.values() or not is_generic(thing) else ""


def _with_shares_alike(entries: list[_Entry]) -> list[_Entry]:
    """Beside bare fractions, as with a dropout rate of 0.2, "20%" is a fraction too."""
    bare = [entry.quantity.value for entry in entries if entry.quantity.unit is None]
    if not bare or not all(value is not None and 0 < value < 1 for value in bare):
        return entries
    return [
        replace(entry, quantity=Quantity(value=quantity.si_value))
        if (quantity := entry.quantity).unit == "%"
        and quantity.si_value
        and not quantity.uncertainty
        else entry
        for entry in entries
    ]


def _dimension(quantity: Quantity) -> object:
    """A rise of 5 K is no temperature, and a unit without an SI value meets only itself."""
    unit = quantity.unit or ""
    return quantity.si_unit or (
        name_key(unit) if unit.isalpha() and len(unit) > 3 else unit
    ), quantity.is_difference


def _capitalised(wording: str) -> str:
    """Leaves "pH" and "α-pinene" as they are."""
    first = wording.split()[0]
    return wording[0].upper() + wording[1:] if first.islower() and first.isascii() else wording


def _commonest(texts: Iterable[str]) -> str:
    counts = Counter(texts)
    return min(counts, key=lambda text: (-counts[text], len(text), text))


def _value(entry: _Entry, unit: str, wording: str) -> Value:
    quantity, measurement = entry.quantity, entry.measurement
    own_words = entry.wording if name_key(entry.wording) != name_key(wording) else ""
    note = own_words if entry.thing in entry.wording else entry.thing
    if quantity.si_unit and quantity.unit != unit:
        converted = None
        with suppress(UnknownUnitError):  # The unit may be certain only in its own sentence.
            converted = convert(quantity, unit)
        if converted is None:
            return Value(f"{_amount(quantity)} {quantity.unit}", measurement.id, note=note)
        quantity = converted
    is_rough = quantity.value is not None and "IsApproximate" in "".join(measurement.modifiers)
    text = f"≈ {_amount(quantity)}" if is_rough else _amount(quantity)
    is_plain = quantity.value is not None and text == number_text(quantity.value)
    return Value(text, measurement.id, quantity.value if is_plain else None, note)


def _amount(quantity: Quantity) -> str:
    value, low, high, uncertainty = (
        "" if number is None else number_text(number)
        for number in (quantity.value, quantity.low, quantity.high, quantity.uncertainty)
    )
    if not value:
        value = f"{low} to {high}" if low and high else f"≥ {low}" if low else f"≤ {high}"
    return f"{value} ± {uncertainty}" if uncertainty else value
