import subprocess
import sys

import pytest

from kgbuild.paper import Span
from kgbuild.quantities import UnknownUnitError, convert, parse_quantity
from kgbuild.quantities.lexicon import lexicon, read_table
from kgbuild.quantities.qudt import qudt_iri
from kgbuild.quantities.si import conversion
from kgbuild.quantities.units import Factor


def quantity(sentence):
    return parse_quantity(sentence, Span(0, len(sentence)))[0]


def test_a_temperature_converts_with_its_offset_and_its_uncertainty_without():
    converted = convert(quantity("60 ± 5 °C"), "degF")
    assert (converted.value, converted.uncertainty, converted.unit) == (140, 9, "degF")


def test_a_difference_converts_without_the_offset():
    assert convert(quantity("It warmed by 5 °C"), "°F").value == 9


def test_a_range_converts_at_both_ends():
    converted = convert(quantity("30–90 min"), "hours")
    assert (converted.value, converted.low, converted.high) == (None, 0.5, 1.5)


@pytest.mark.parametrize(("written", "unit"), [("5 kg", "m"), ("5", "m"), ("5 GB", "MB")])
def test_what_does_not_convert(written, unit):
    assert convert(quantity(written), unit) is None


def test_a_unit_without_si_value_converts_to_itself():
    assert convert(quantity("5 GB"), "GB").value == 5


@pytest.mark.parametrize("unit", ["furlongs", "", "mg/wombat", "m 2"])
def test_an_unknown_unit_is_named(unit):
    with pytest.raises(UnknownUnitError, match=repr(unit)):
        convert(quantity("5 m"), unit)


def test_pint_and_qudt_agree_on_the_size_of_every_unit():
    multipliers = {row["name"]: float(row["multiplier"]) for row in read_table("units.qudt.tsv")}
    sizes = {}
    for atom in {*lexicon().symbols.values(), *lexicon().names.values()}:
        factors = (Factor(atom),)
        if (iri := qudt_iri(factors)) and (to_si := conversion(factors)):
            sizes[iri.rpartition("/")[2]] = float(to_si.scale)
    assert len(sizes) > 150
    assert sizes == pytest.approx({name: multipliers[name] for name in sizes}, rel=1e-4, abs=0)


def test_threads_may_make_the_first_conversions_at_once():
    program = """
from concurrent.futures import ThreadPoolExecutor
from kgbuild.quantities import si_interval
units = "km cm mm nm".split()
print(*ThreadPoolExecutor(4).map(lambda unit: si_interval(1, 1, unit)[1], units))
"""
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert printed.split() == ["1000.0", "0.01", "0.001", "1e-09"]
