import dataclasses
import math
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgbuild.paper import Span
from kgbuild.quantities import (
    candidates,
    complete,
    convert,
    parse_cell,
    parse_quantity,
    written_modifiers,
    written_unit,
)

UNITS = {"km": 1e3, "μg": 1e-9, "min": 60, "mL": 1e-6, "kPa": 1e3, "cm s−1": 0.01, "%": 0.01}
PIECES = (
    "0 1 2 10 24 106 000 2010 . , - − – + ± × x / ^ ( ) [ ] { } e ⁻ ³ ½ % ° $ < ~ : · ' "
    "m s K M g °C in per to and or from between by over one half a hundred million few cells"
)

units = st.sampled_from(sorted(UNITS))
numbers = st.decimals(min_value="0.01", max_value=10**7, places=2)
minus_signs = st.sampled_from("-−–‐‑")
spaces = st.sampled_from(["", " ", "\u00a0", "\u2009"])
noise = st.lists(st.sampled_from([*PIECES.split(), *" " * 20]), min_size=1, max_size=14).map(
    "".join
)


def parse(written):
    sentence = f"The reading was {written} in all."
    (span,) = candidates(sentence)
    assert span.of(sentence) == written
    (quantity,) = parse_quantity(sentence, span)
    return quantity


@given(numbers, st.just("") | minus_signs, st.sampled_from(["", ",", "\u202f"]), spaces, units)
def test_typography_does_not_change_a_value(number, sign, separator, space, unit):
    quantity = parse(sign + f"{number:,}".replace(",", separator) + space + unit)
    assert quantity.value == float(-number if sign else number)
    assert quantity.si_value == pytest.approx(quantity.value * UNITS[unit], rel=1e-12)


@given(numbers, numbers, st.sampled_from(["–", "-", " to ", " – "]), st.booleans(), units)
def test_a_range_keeps_both_ends(first, width, dash, repeats_unit, unit):
    last = first + width
    quantity = parse(f"{first}{f' {unit}' * (repeats_unit and dash == ' to ')}{dash}{last} {unit}")
    assert (quantity.value, quantity.low, quantity.high) == (None, float(first), float(last))


@given(
    st.decimals(min_value=1, max_value="9.99", places=2),
    st.integers(-30, -1),
    st.sampled_from(["{}e{}", "{} × 10^{}", "{}x10{}", "{} × 10^{{{}}}", "{} * 10**{}"]),
)
def test_every_notation_for_a_power_of_ten_agrees(mantissa, exponent, notation):
    assert parse(notation.format(mantissa, exponent)).value == float(f"{mantissa}e{exponent}")


@given(
    st.decimals(min_value=-200, max_value=3000, places=1), st.sampled_from(["°C", "°F", "mg/dL"])
)
def test_converting_to_the_written_unit_gives_the_written_value(number, unit):
    assert convert(parse(f"{number} {unit}"), unit).value == float(number)


@settings(max_examples=500)
@given(noise | st.text(min_size=1, max_size=20))
def test_any_text_gives_ordered_spans_and_finite_numbers(text):
    whole, spans = Span(0, len(text)), candidates(text)
    assert all(left.end <= right.start for left, right in pairwise(spans))
    for span in spans:
        assert whole.contains(complete(text, span))
        assert complete(text, span).contains(span)
    assert (written_unit(text) or "") in text
    assert len(set(modifiers := written_modifiers(text, whole))) == len(modifiers)
    for quantity in (*parse_quantity(text, whole), *parse_cell(text, text)):
        fields = dataclasses.astuple(quantity)
        assert all(math.isfinite(field) for field in fields if isinstance(field, float))
        assert quantity.value is None or quantity.low is quantity.high is None
        assert None in (quantity.low, quantity.high) or quantity.low <= quantity.high
