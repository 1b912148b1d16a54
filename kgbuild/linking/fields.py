"""What a user may type into a fact or a paper's metadata, and how it is read."""

import math
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from kgbuild.errors import KgbuildError
from kgbuild.linking.corrections import FactKind
from kgbuild.linking.names import single_spaced
from kgbuild.linking.statements import FIXED_PREDICATES
from kgbuild.paper import Metadata
from kgbuild.quantities import candidates, parse_quantity
from kgbuild.quantity import Quantity
from kgbuild.record import InformationUnit

# Each field of a fact, and whether the fact needs it.
_FIELDS = {
    FactKind.STATEMENT: {"subject": False, "predicate": True, "object": True},
    FactKind.MEASUREMENT: {"quantity": True, "entity": False, "property": False},
    FactKind.RESULT: dict.fromkeys(["dataset", "metric", "score"], True)
    | dict.fromkeys(["split", "model", "own"], False),
}
METADATA_FIELDS = dict.fromkeys(["title", "authors", "year", "doi", "venue"], False)
_LONGEST_VALUE = 4000
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_URL = re.compile(r"https?://[^\s<>\"{}|\\^`]+")
_DOI = re.compile(r"(?:https?://(?:dx\.)?doi\.org/|doi:\s*)?(10(?:\.[1-9]\d*)+/\S+)", re.I)


class CorrectionError(KgbuildError):
    """A correction that cannot be made as it was asked for."""


def checked_text(field: str, text: str) -> str:
    text = single_spaced(text)
    if len(text) > _LONGEST_VALUE:
        raise CorrectionError(f"The {field} may have at most {_LONGEST_VALUE:,} characters.")
    if _UNPRINTABLE.search(text):
        raise CorrectionError(f"The {field} holds a character that is not text: {text!r}.")
    return text


def checked_metadata(values: Mapping[str, str]) -> dict[str, str]:
    checked = _checked("paper", METADATA_FIELDS, values)
    edited_metadata(Metadata(), checked)
    return checked


def checked_edit(
    kind: FactKind, values: Mapping[str, str], unit: InformationUnit | None
) -> dict[str, str]:
    """The values, tidied, if they can be written into a fact; `unit` is a statement's."""
    if unit in FIXED_PREDICATES:
        checked = _checked(f"{unit} statement", {"object": True}, values)
    else:
        checked = _checked(kind, _FIELDS[kind], values)
    if unit is InformationUnit.CODE and not _URL.fullmatch(checked["object"]):
        raise CorrectionError(f"A code link starts with https://, unlike {checked['object']!r}.")
    if "quantity" in checked and len(read_quantities(checked["quantity"])) != 1:
        raise CorrectionError(
            f"{checked['quantity']!r} is not one quantity, such as '0.001', '5 mg' or '20-25 °C'."
        )
    for field, read in (("score", read_score), ("own", read_own)):
        if field in checked:
            read(checked[field])
    return checked


def checked_addition(kind: FactKind, values: Mapping[str, str]) -> dict[str, str]:
    needed = [field for field, is_needed in _FIELDS[kind].items() if is_needed]
    if kind is FactKind.STATEMENT:
        needed = ["unit", "object"]  # The predicate has a default.
    if missing := [field for field in needed if field not in values]:
        raise CorrectionError(f"A new {kind} needs: {', '.join(missing)}.")
    if kind is not FactKind.STATEMENT:
        return checked_edit(kind, values, None)
    rest = dict(values)
    unit = read_unit(rest.pop("unit"))
    return {"unit": unit.value, **checked_edit(kind, rest, unit)}


def _checked(thing: str, fields: Mapping[str, bool], values: Mapping[str, str]) -> dict[str, str]:
    unknown = [field for field in values if field not in fields]
    if unknown or not values:
        fault = f"has no field {unknown[0]!r}" if unknown else "needs a field to change"
        raise CorrectionError(f"A {thing} {fault}; choose from {', '.join(fields)}.")
    checked = {field: checked_text(field, text) for field, text in values.items()}
    for field, text in checked.items():
        if fields[field] and not text:
            raise CorrectionError(f"The {field} cannot be empty; reject the {thing} instead.")
    return checked


def read_unit(text: str) -> InformationUnit:
    try:
        return InformationUnit("-".join(text.lower().replace("_", " ").split()))
    except ValueError:
        raise CorrectionError(
            f"{text!r} is no information unit; choose from {', '.join(InformationUnit)}."
        ) from None


def read_quantities(text: str) -> tuple[Quantity, ...]:
    return tuple(quantity for span in candidates(text) for quantity in parse_quantity(text, span))


def read_score(text: str) -> float:
    try:
        score = float(text.rstrip("% ").replace("−", "-"))
    except ValueError:
        score = math.nan
    if not math.isfinite(score):
        raise CorrectionError(f"A score is a number such as 91.3, not {text!r}.")
    return score


def read_own(text: str) -> bool:
    answers = {"yes": True, "true": True, "no": False, "false": False}
    if text.lower() not in answers:
        raise CorrectionError(f"'own' is yes, or no for a quoted baseline; not {text!r}.")
    return answers[text.lower()]


def edited_metadata(metadata: Metadata, values: Mapping[str, str]) -> Metadata:
    changes: dict[str, Any] = {field: text or None for field, text in values.items()}
    if "authors" in values:
        changes["authors"] = tuple(filter(None, map(str.strip, values["authors"].split(";"))))
    if year := values.get("year"):
        if not re.fullmatch("[12][0-9]{3}", year):
            raise CorrectionError(f"A year has four digits, not {year!r}.")
        changes["year"] = int(year)
    if doi := values.get("doi"):
        if not (match := _DOI.fullmatch(doi)):
            raise CorrectionError(f"A DOI looks like 10.1234/abc, not {doi!r}.")
        changes["doi"] = match[1]
    return replace(metadata, **changes)
