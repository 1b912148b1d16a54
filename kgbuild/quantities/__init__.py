"""Quantities in prose and tables: where they stand, and their values as written and in SI.

Every function is pure, and every span is relative to the sentence. What cannot be read with
certainty stays text: see docs/measurements.md.
"""

from kgbuild.quantities.labels import written_modifiers, written_unit
from kgbuild.quantities.parser import parse_quantity
from kgbuild.quantities.si import UnknownUnitError, convert, measured_kind, si_interval
from kgbuild.quantities.spans import candidates, complete
from kgbuild.quantities.tables import header_unit, parse_cell

__all__ = [
    "UnknownUnitError",
    "candidates",
    "complete",
    "convert",
    "header_unit",
    "measured_kind",
    "parse_cell",
    "parse_quantity",
    "si_interval",
    "written_modifiers",
    "written_unit",
]
