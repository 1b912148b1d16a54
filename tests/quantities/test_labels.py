import pytest

from kgbuild.paper import Span
from kgbuild.quantities import written_modifiers, written_unit


@pytest.mark.parametrize(
    ("text", "unit"),
    [
        ("up to 3 kg m−2.", "kg m−2"),
        ("4%–9%", "%"),
        ("6-week", "week"),
        ("45 older adults", "older adults"),
        ("7Rq", "Rq"),
        ("4.5 million", None),
        ("room temperature", None),
    ],
)
def test_written_unit(text, unit):
    assert written_unit(text) == unit


@pytest.mark.parametrize(
    ("sentence", "text", "modifiers"),
    [
        ("It weighs 4 kg.", "4 kg", ()),
        ("It weighs ∼4–9 kg.", "∼4–9 kg", ("IsApproximate", "IsRange")),
        ("It weighs <4 kg.", "<4 kg", ("IsRange",)),
        ("They weigh 4, 6 and 9 kg.", "4, 6 and 9 kg", ("IsList",)),
        ("The mean weight is 4 ± 1 kg.", "4 ± 1 kg", ("IsMean", "HasTolerance")),
        ("The median weight is 4 kg.", "4 kg", ("IsMedian",)),
        ("We weighed four rats.", "four", ("IsCount",)),
        ("We weighed four rats.", "four rats", ()),
    ],
)
def test_written_modifiers(sentence, text, modifiers):
    start = sentence.index(text)
    assert written_modifiers(sentence, Span(start, start + len(text))) == modifiers
