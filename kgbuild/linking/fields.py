"""What a user may type into a fact or a paper's metadata, and how it is read."""

import math
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from kgbuild.errors import KgbuildError
from kgbuild.linking.corrections import FactKind
from kgbuild.paper import Metadata
from kgbuild.quantities import candidates, parse_quantity
from kgbuild.quantity import Quantity
from kgbuild.record import InformationUnit

FIELDS = {
    FactKind.STATEMENT: ("unit", "subject", "predicate", "object"),
    FactKind.MEASUREMENT: ("quantity", "entity", "property"),
    FactKind.RESULT: ("dataset", "split", "metric", "score", "model", "own"),
}
METADATA_FIELDS = ("title", "authors", "year", "doi", "venue")
_DOI = re.compile(r"(?:https?://(?:dx\.)?doi\.org/|doi:\s*)?(10(?:\.[1-9]\d*)+/\S+)", re.I)


class CorrectionError(KgbuildError):
    """A correction that cannot be made as it was asked for."""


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
