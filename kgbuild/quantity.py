"""The value of a quantity, as written and in SI."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Quantity:
    """A value, a range (`low` and `high`) or a bound (one of them); none if it is only text.

    An unknown or ambiguous unit keeps its text and has no SI fields.
    """

    value: float | None = None
    low: float | None = None
    high: float | None = None
    uncertainty: float | None = None  # In the written unit.
    unit: str | None = None  # As written.
    qudt_unit: str | None = None  # The IRI of the written unit.
    si_value: float | None = None
    si_low: float | None = None
    si_high: float | None = None
    si_unit: str | None = None  # Base units, in Pint's spelling.
    is_difference: bool = False  # A temperature difference converts without an offset.
