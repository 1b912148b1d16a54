import pytest

from kgbuild.quantities import header_unit, parse_cell
from kgbuild.quantity import Quantity


@pytest.mark.parametrize(
    ("header", "unit"),
    [
        ("Temperature (°C)", "°C"),
        ("Time [ms]", "ms"),
        ("Yield, %", "%"),
        ("Yield %", "%"),
        ("F1 %", "%"),
        ("Pruned by 80%", None),
        ("10 %", None),
        ("T/K", "K"),
        ("Entropy (J/(mol·K))", "J/(mol·K)"),
        ("Dose in mg/kg", "mg/kg"),
        ("Concentration (M)", "M"),
        ("Params (M)", None),
        ("Steps (K)", None),
        ("Model (A)", None),
        ("Cases, n (%)", None),
        ("Accuracy (dev)", None),
        ("mg/kg", "mg/kg"),
        ("Words/s", None),
    ],
)
def test_header_unit(header, unit):
    assert header_unit(header) == unit


@pytest.mark.parametrize(
    ("cell", "header", "unit", "si_value"),
    [
        ("25 ± 1*", "Temperature (°C)", "°C", 298.15),
        ("25", "ΔT (°C)", "°C", 25),
        ("3 s", "Time [ms]", "s", 3),
        ("7,5", "Length (mm)", "mm", 0.0075),
        ("25", "Score", None, None),
    ],
)
def test_a_cell_takes_its_unit_from_the_header(cell, header, unit, si_value):
    (quantity,) = parse_cell(cell, header)
    assert (quantity.unit, quantity.si_value) == (unit, si_value)


@pytest.mark.parametrize(
    ("cell", "header"),
    [
        ("n/a", "Time (s)"),
        ("", "Time (s)"),
        ("12 (40%)", "Time (s)"),
        ("3", "Params (M)"),
        ("3", "Rate × 10³ (s−1)"),
    ],
)
def test_a_doubtful_cell_stays_text(cell, header):
    assert parse_cell(cell, header) == (Quantity(),)
