"""SI values through Pint, in decimal arithmetic so that 12 cm is exactly 0.12 m."""

from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache, lru_cache
from typing import Any

from kgbuild.errors import KgbuildError
from kgbuild.quantities.qudt import qudt_iri
from kgbuild.quantities.text import plain
from kgbuild.quantities.units import Factor, Unit, read_unit
from kgbuild.quantity import Quantity

# Fewer digits than a float holds, so that a conversion and its inverse give back the same number.
_DIGITS = 14


class UnknownUnitError(KgbuildError):
    def __init__(self, unit: str) -> None:
        super().__init__(unit)
        self.unit = unit

    def __str__(self) -> str:
        return f"unknown unit {self.unit!r}; write a symbol or a name, such as K, mg/L or hours"


@dataclass(frozen=True, slots=True)
class Conversion:
    """From a written unit to SI base units."""

    scale: Decimal
    offset: Decimal
    si_unit: str

    def to_si(self, value: Decimal, *, is_difference: bool = False) -> Decimal:
        return value * self.scale + (0 if is_difference else self.offset)

    def from_si(self, value: Decimal, *, is_difference: bool = False) -> Decimal:
        return (value - (0 if is_difference else self.offset)) / self.scale


def rounded(value: Decimal) -> float:
    return float(f"{value:.{_DIGITS}g}") + 0.0  # Adding zero turns -0.0 into 0.0.


@lru_cache(maxsize=4096)
def conversion(factors: tuple[Factor, ...]) -> Conversion | None:
    """None if any factor has no certain SI value."""
    if not factors or not all(factor.atom.pint for factor in factors):
        return None
    scale, base = Decimal(1), _registry().dimensionless
    for factor in factors:
        size, offset, units = _in_base_units(factor.atom.pint)
        scale *= (size.scaleb(factor.atom.power_of_ten) * factor.amount) ** factor.exponent
        base *= units**factor.exponent
    # Within a compound unit, such as °C/min, degrees are always a difference.
    is_simple = len(factors) == 1 and factors[0].exponent == 1
    return Conversion(scale, offset if is_simple else Decimal(0), str(base))


def si_range(low: float, high: float, unit: str) -> Quantity:
    """A range in a unit that the user names; without SI fields if that unit has no SI value."""
    quantity = Quantity(low=low, high=high, unit=unit)
    target = conversion(_named_unit(unit).factors)
    if not target:
        return quantity
    si_low, si_high = (rounded(target.to_si(Decimal(repr(end)))) for end in (low, high))
    return replace(quantity, si_low=si_low, si_high=si_high, si_unit=target.si_unit)


def convert(quantity: Quantity, unit: str) -> Quantity | None:
    """The quantity written in another unit, or None if it does not convert to that unit."""
    factors = _named_unit(unit).factors
    target = conversion(factors)
    if not target:
        return quantity if plain(quantity.unit or "") == plain(unit).strip() else None
    if quantity.si_unit != target.si_unit:
        return None

    def from_si(value: float | None) -> float | None:
        if value is None:
            return None
        return rounded(target.from_si(Decimal(repr(value)), is_difference=quantity.is_difference))

    written = read_unit(quantity.unit or "")
    source = conversion(written.factors) if written else None
    uncertainty = None
    if source and quantity.uncertainty is not None:
        uncertainty = rounded(Decimal(repr(quantity.uncertainty)) * source.scale / target.scale)
    return replace(
        quantity,
        value=from_si(quantity.si_value),
        low=from_si(quantity.si_low),
        high=from_si(quantity.si_high),
        uncertainty=uncertainty,
        unit=unit,
        qudt_unit=qudt_iri(factors),
    )


def _named_unit(name: str) -> Unit:
    unit = read_unit(name)
    if not unit:
        raise UnknownUnitError(name)
    return unit


@cache
def _registry() -> Any:
    import pint  # Slow to import, and many commands need no conversion.

    return pint.UnitRegistry(non_int_type=Decimal)


@cache
def _in_base_units(definition: str) -> tuple[Decimal, Decimal, Any]:
    """The size, zero point and base units of "degC" or "1e-4 tesla"."""
    multiple, _, name = definition.partition(" ")
    if not (multiple[0].isdigit() and name[0].isalpha()):
        multiple, name = "1", definition
    zero, one = (
        _registry().Quantity(Decimal(value), name).to_base_units() for value in ("0", multiple)
    )
    return one.magnitude - zero.magnitude, zero.magnitude, one.units
