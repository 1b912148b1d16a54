"""SI values through Pint, in decimal arithmetic so that 12 cm is exactly 0.12 m."""

from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache, lru_cache
from threading import Lock
from typing import Any

from kgbuild.errors import KgbuildError
from kgbuild.quantities.qudt import qudt_iri
from kgbuild.quantities.text import plain
from kgbuild.quantities.units import Factor, Unit, read_unit
from kgbuild.quantity import Quantity

_DIGITS = 15  # What a float always holds.
_PINT = Lock()  # It is not thread-safe, and units of two registries do not mix.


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

    def to(self, other: "Conversion", value: Decimal, *, is_difference: bool = False) -> Decimal:
        si_value = self.to_si(value, is_difference=is_difference)
        if other.offset and not is_difference:
            # Fahrenheit's ninths leave a remainder in the last decimal digit.
            is_zero = abs(si_value - other.offset) < Decimal("1e-20")
            si_value = Decimal(0) if is_zero else si_value - other.offset
        return si_value / other.scale


def rounded(value: Decimal) -> float:
    return float(f"{value:.{_DIGITS}g}") + 0.0  # Adding zero turns -0.0 into 0.0.


@lru_cache(maxsize=4096)
def conversion(factors: tuple[Factor, ...]) -> Conversion | None:
    """None if any factor has no certain SI value."""
    if not factors or not all(factor.atom.pint for factor in factors):
        return None
    with _PINT:
        scale, base = Decimal(1), _registry().dimensionless
        for factor in factors:
            size, offset, units = _in_base_units(factor.atom.pint)
            scale *= size.scaleb(factor.atom.power_of_ten) ** factor.exponent / factor.per
            base *= units**factor.exponent
        si_unit = str(base)
    # Within a compound unit, such as °C/min, degrees are always a difference.
    is_simple = len(factors) == 1 and factors[0].exponent == 1
    return Conversion(scale, offset if is_simple else Decimal(0), si_unit)


def si_interval(low: float, high: float, unit: str) -> tuple[str, float, float] | None:
    """The SI unit, and an SI interval around all that lies from `low` to `high` in a named unit.

    For degrees it spans both temperatures and differences. None if the unit has no SI value.
    """
    target = conversion(_named_unit(unit).factors)
    if not target:
        return None
    si_low = target.to_si(Decimal(repr(low)), is_difference=True)
    return target.si_unit, rounded(si_low), rounded(target.to_si(Decimal(repr(high))))


def measured_kind(quantity: Quantity) -> str | None:
    """What a simple unit with an SI value measures, such as "temperature"."""
    unit = read_unit(quantity.unit) if quantity.unit and quantity.si_unit else None
    return unit.kind if unit and unit.kind != "other" else None


def convert(quantity: Quantity, unit: str) -> Quantity | None:
    """The quantity written in another unit, or None if it does not convert to that unit."""
    factors = _named_unit(unit).factors
    target = conversion(factors)
    if not target:
        return quantity if plain(quantity.unit or "") == plain(unit).strip() else None
    if quantity.si_unit != target.si_unit:
        return None

    written = read_unit(quantity.unit or "")
    source = conversion(written.factors) if written else None
    if not source or source.si_unit != target.si_unit:
        return None

    def converted(value: float | None, is_difference: bool) -> float | None:
        if value is None:
            return None
        return rounded(source.to(target, Decimal(repr(value)), is_difference=is_difference))

    return replace(
        quantity,
        value=converted(quantity.value, quantity.is_difference),
        low=converted(quantity.low, quantity.is_difference),
        high=converted(quantity.high, quantity.is_difference),
        uncertainty=converted(quantity.uncertainty, is_difference=True),
        unit=unit,
        qudt_unit=qudt_iri(factors),
    )


def _named_unit(name: str) -> Unit:
    unit = read_unit(name)
    if not unit or not unit.factors:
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
