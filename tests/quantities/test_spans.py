import subprocess
import sys

import pytest

from kgbuild.paper import Span
from kgbuild.quantities import candidates, complete


def completed(sentence, tagged):
    start = sentence.index(tagged)
    span = complete(sentence, Span(start, start + len(tagged)))
    return span and span.of(sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "Others saw it too [3, 7–9], and again (4).",
        "It was shown before.12,13",
        "Doe et al. (2014) and Roe (2009a) disagree, as they did in the 1990s.",
        "It ran from 2004 to 2011, and ended on 3–5 March 2012.",
        "See Figs. 2 and 3, Table S1, Eq. (12), Section 3.1.2 and Lemma 4.",
        "We tried VGG-16, GPT-2, top-5 lists, WMT’14 and Python 3.8.",
        "CO2, H2SO4, 2-propanol, 5-HT and IL-6 were bought, with strain ATCC 12345.",
        "The 13C spectra of compounds 2h and 3m show a 3D shape on day 7.",
        "Both 16S genes and 5G masts were studied at Station 12 and Hole 34A.",
        "One can pick the one that suits, or one of several.",
        "It has 1) speed, 2) range and 3) grace.",
        "Placeholder Letters 12, 345–350 (2001), https://example.org/10/20.",
        "The state at t − 1 is summed from x_i=1 onwards.",
    ],
)
def test_numbers_that_measure_nothing(sentence):
    assert candidates(sentence) == []


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("In 2010, 45 patients took ≥2 mg (Fig. 3).", ["45", "≥2 mg"]),
        ("In Table 2, 45% had one layer.", ["45%", "one"]),
        ("We cut sections 5 μm thick at 2000 rpm for 2000 steps.", ["5 μm", "2000 rpm", "2000"]),
        ("Cells grew at 37 °C and 5% CO2 overnight.", ["37 °C", "5%", "overnight"]),
        ("Rates were about 1, 2 and 4 m s−1.", ["about 1, 2 and 4 m s−1"]),
    ],
)
def test_candidates_are_maximal(sentence, expected):
    assert [span.of(sentence) for span in candidates(sentence)] == expected


@pytest.mark.parametrize(
    ("sentence", "tagged", "expected"),
    [
        ("It froze at −18 °C.", "18 °C.", "−18 °C"),
        ("It is small (at most 4 nm).", "4 nm)", "at most 4 nm"),
        ("It lies between 4 and 9 kg m−3.", "9 kg", "between 4 and 9 kg m−3"),
        ("It is (2.1 ± 0.4) × 10^5 Pa.", "2.1", "(2.1 ± 0.4) × 10^5 Pa"),
        ("We gave 2, 4 and 8 mg.", "2", "2, 4 and 8 mg"),
        ("They score 81% and 82%.", "81%", "81%"),
        ("It has 3.5M trainable weights in all.", "3.5", "3.5M trainable weights"),
        ("We enrolled 45 patients in all.", "45 pat", "45 patients"),
        ("We enrolled 45 patients in all.", "45 patients in", "45 patients"),
        ("We enrolled 45 patients in all.", "45", "45"),
        ("It is a 6-layer network.", "6", "6-layer"),
        ("It stood at room temperature.", "room", "room temperature"),
        ("See Figure 4.", "4", None),
        ("It is large.", "large", None),
    ],
)
def test_complete(sentence, tagged, expected):
    assert completed(sentence, tagged) == expected


def test_finding_spans_does_not_load_pint():
    script = (
        "import sys; from kgbuild.quantities import candidates;"
        "assert candidates('5 mg/L'); assert 'pint' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
