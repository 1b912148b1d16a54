"""Each kind of quantity. Guillemets mark the span that is parsed."""

import pytest

from kgbuild.paper import Span
from kgbuild.quantities import parse_quantity
from kgbuild.quantity import Quantity


def parse(marked):
    span = Span(marked.index("«"), marked.index("»") - 1)
    return parse_quantity(marked.replace("«", "").replace("»", ""), span)


def one(marked):
    (quantity,) = parse(marked if "«" in marked else f"It was «{marked}».")
    return quantity


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("−7.5", -7.5),
        ("–7.5", -7.5),
        ("‐7.5", -7.5),
        ("− 7.5", -7.5),
        ("minus 7.5", -7.5),
        ("+7.5", 7.5),
        (".25", 0.25),
        ("0·25", 0.25),
        ("0,25", 0.25),
        ("7,5 mm", 7.5),
        ("1.204,5 kg", 1204.5),
        ("7,500", 7500),
        ("7,500,000.5", 7500000.5),
        ("7 500 m", 7500),
        ("7\u202f500\u202f000", 7500000),
        ("7'500", 7500),
        ("70, 000", 70000),
        ("7, 050, 000 images", 7050000),
        ("On day 7, «300» mice were left.", 300),
        ("It was trained over «600 epochs».", 600),
        ("It was fitted «over nine epochs».", 9),
        ("We add the above «two» losses.", 2),
        ("They are averaged within «one» batch.", 1),
        ("6e-5", 6e-5),
        ("6E+05", 6e5),
        ("6e − 5", 6e-5),
        ("6 × 10^-5", 6e-5),
        ("6×10^{−5}", 6e-5),
        ("6 × 10⁻⁵", 6e-5),
        ("6 x 10-5", 6e-5),
        ("6 × 10 −5", 6e-5),
        ("6·10−5", 6e-5),
        ("6 × 105 Pa", 6e5),
        ("6.02 × 1023", 6.02e23),
        ("10⁵", 1e5),
        ("10-7 M", 1e-7),
        ("10-12 M", 1e-12),
        ("2^10", 1024),
        ("3/4 inch", 0.75),
        ("2 1/2 h", 2.5),
        ("1½ h", 1.5),
        ("forty-eight hours", 48),
        ("three hundred and six", 306),
        ("one thousand two hundred", 1200),
        ("four hundred thousand", 4e5),
        ("a million years", 1e6),
        ("half a million", 5e5),
        ("half an hour", 0.5),
        ("two and a half days", 2.5),
        ("three quarters", 0.75),
        ("two point five", 2.5),
        ("two dozen", 24),
        ("tenfold", 10),
        ("about 4.5 billion", 4.5e9),
        ("$3m", 3e6),
    ],
)
def test_numbers(written, value):
    assert one(written).value == value


@pytest.mark.parametrize(
    ("written", "low", "high"),
    [
        ("4–9 mm", 4, 9),
        ("4 - 9 mm", 4, 9),
        ("4~9 mm", 4, 9),
        ("10-20 nm", 10, 20),
        ("10−20 min", 10, 20),
        ("4%–9%", 4, 9),
        ("4- to 9-fold", 4, 9),
        ("from 4 mm to about 9 mm", 4, 9),
        ("between two hundred and three hundred metres", 200, 300),
        ("−30–15 °C", -30, 15),
        ("−9 to −4‰", -9, -4),
        ("-4 to +4 V", -4, 4),
        ("3600–400 cm−1", 400, 3600),
        ("250 ms to 2 s", 0.25, 2),
        ("30 s-2 min", 0.5, 2),
        ("[−0.05, 0.05]", -0.05, 0.05),
        ("20 < T < 90 K", 20, 90),
        ("2 to 6 billion", 2e9, 6e9),
        ("20–30k", 2e4, 3e4),
        ("600 to 2 million", 600, 2e6),
        ("2–6 × 10^4", 2e4, 6e4),
        ("(2–6) × 10^-4 m", 2e-4, 6e-4),
        ("10⁴–10⁶", 1e4, 1e6),
        ("Its range is «from 90% to 60%».", 60, 90),
        ("The yeast grows at temperatures «from 5 °C to 35 °C».", 5, 35),
        ("≤ 8 kg", None, 8),
        ("no more than 8 kg", None, 8),
        ("up to 8 kg", None, 8),
        ("8 kg or less", None, 8),
        ("faster than 8 ms", None, 8),
        ("It did not «exceed 8 kg».", None, 8),
        (">8 kg", 8, None),
        ("not less than 8 kg", 8, None),
        ("over 8 km", 8, None),
        ("deeper than 8 m", 8, None),
        ("80 years or older", 80, None),
    ],
)
def test_ranges_and_bounds_have_no_value(written, low, high):
    quantity = one(written)
    assert (quantity.value, quantity.low, quantity.high) == (None, low, high)


@pytest.mark.parametrize(
    ("marked", "values"),
    [
        ("Doses were «2, 4 and 8 mg».", [(2, "mg"), (4, "mg"), (8, "mg")]),
        ("We ran «2- and 4-week» trials.", [(2, "week"), (4, "week")]),
        ("It saw «1, 2 or 5 million words».", [(1e6, "words"), (2e6, "words"), (5e6, "words")]),
        ("Recall fell «from 90% to 60%».", [(90, "%"), (60, "%")]),
        ("Recall improves by «2% to 91%».", [(2, "%"), (91, "%")]),
        ("We added «5 mL to 20 mL» of water.", [(5, "mL"), (20, "mL")]),
        ("It was kept at pH «7 and 20 °C».", [(7, None), (20, "°C")]),
        ("We use a beam size of «4 and 10%» dropout.", [(4, None), (10, "%")]),
        ("It was dried «over 4 days».", [(4, "days")]),
        ("It was pressed «under 4 MPa».", [(4, "MPa")]),
        ("It was cooled «down to 4 K».", [(4, "K")]),
        ("It was held «at 4 °C and higher» pressure.", [(4, "°C")]),
    ],
)
def test_several_values_are_no_range(marked, values):
    assert [(quantity.value, quantity.unit) for quantity in parse(marked)] == values


@pytest.mark.parametrize(
    ("written", "value", "uncertainty"),
    [
        ("8.1±0.2 g", 8.1, 0.2),
        ("8.1 +/− 0.2 g", 8.1, 0.2),
        ("8.1% ± 0.2%", 8.1, 0.2),
        ("8.1 (±0.2) g", 8.1, 0.2),
        ("8.1 (SD 0.2) g", 8.1, 0.2),
        ("8.1 (1.2) years", 8.1, 1.2),
        ("8.125(13) Å", 8.125, 0.013),
        ("150(2) K", 150, 2),
        ("8.1(2) × 10^3 s", 8100, 200),
        ("8.1 ± 0.2 × 10^3 s", 8100, 200),
        ("(8.1 ± 0.2) × 10⁻³ s", 0.0081, 0.0002),
        ("0.002 ± 3 × 10^-4", 0.002, 0.0003),
        ("8 m ± 5 cm", 8, 0.05),
        ("80 mg ± 5%", 80, 4),
        ("±5%", None, 5),
    ],
)
def test_uncertainty_is_in_the_written_unit(written, value, uncertainty):
    quantity = one(written)
    assert (quantity.value, quantity.uncertainty) == (value, uncertainty)


@pytest.mark.parametrize(
    ("written", "si_value", "si_unit"),
    [
        ("12 cm", 0.12, "meter"),
        ("12µm", 1.2e-5, "meter"),
        ("12 um", 1.2e-5, "meter"),
        ("12 μ m", 1.2e-5, "meter"),
        ("12 in", 0.3048, "meter"),
        ("12-hour", 43200, "second"),
        ("12 ka", 3.786912e11, "second"),
        ("12 km h-1", 3.33333333333333, "meter / second"),
        ("12 m s^{-1}", 12, "meter / second"),
        ("12 metres per second squared", 12, "meter / second ** 2"),
        ("The wind blew at «12 ms−1».", 12, "meter / second"),
        ("A band lies at «1200 cm-1» in the spectrum.", 120000, "1 / meter"),
        ("12 square kilometres", 1.2e7, "meter ** 2"),
        ("12 g/cm³", 12000, "kilogram / meter ** 3"),
        ("12 mg.L-1", 0.012, "kilogram / meter ** 3"),
        ("12 mWm−2", 0.012, "kilogram / second ** 3"),
        ("12 J/mol K", 12, "kilogram * meter ** 2 / kelvin / mole / second ** 2"),
        ("12 J/(mol·K)", 12, "kilogram * meter ** 2 / kelvin / mole / second ** 2"),
        ("12 W/mK", 12, "kilogram * meter / kelvin / second ** 3"),
        ("12 cm2/Vs", 0.0012, "ampere * second ** 2 / kilogram"),
        ("12 mPa s", 0.012, "kilogram / meter / second"),
        ("12 mg/100 g", 0.00012, "dimensionless"),
        ("17.3 mL/s/1.73 m2", 1e-5, "meter / second"),
        ("8.64 g/kg bw/day", 1e-7, "1 / second"),
        ("12 °C/min", 0.2, "kelvin / second"),
        ("12 per minute", 0.2, "1 / second"),
        ("12 mm Hg", 1599.86864898, "kilogram / meter / second ** 2"),
        ("12 wt.%", 0.12, "dimensionless"),
        ("12 ppb", 1.2e-8, "dimensionless"),
        ("It ran for «12 min»²³.", 720, "second"),
        ("We used «2M» KOH.", 2000, "mole / meter ** 3"),
        ("A load of «2 N» was applied.", 2, "kilogram * meter / second ** 2"),
        ("It was measured at «77K».", 77, "kelvin"),
        ("The temperature was raised in «5 K» steps.", 5, "kelvin"),
        ("Then «2 g» of the pellet was centrifuged.", 0.002, "kilogram"),
    ],
)
def test_units(written, si_value, si_unit):
    quantity = one(written)
    assert (quantity.si_value, quantity.si_unit) == (si_value, si_unit)


@pytest.mark.parametrize(
    ("marked", "value", "unit"),
    [
        ("It has «3.5M weights».", 3.5e6, "weights"),
        ("It is a «7B-parameter» decoder.", 7e9, "parameter"),
        ("It read «1.4T tokens».", 1.4e12, "tokens"),
        ("The site has «2m users».", 2e6, "users"),
        ("We trained with cosine annealing for «80K steps».", 8e4, "steps"),
        ("We compare with the «12M» BERT model.", 1.2e7, None),
        ("The largest has «340M».", 3.4e8, None),
        ("We enrolled «45 older adults».", 45, "older adults"),
        ("It is a «6-layer» network.", 6, "layer"),
        ("It gains «3 pp».", 3, "pp"),
        ("It gains «3 BLEU points».", 3, "BLEU points"),
        ("Only «5» in ten agreed.", 5, None),
        ("We took «10» as the limit.", 10, None),
        ("We counted «5» T cells.", 5, None),
        ("We used «4» Tesla K80 cards.", 4, None),
        ("We grew «two» Gram-positive strains.", 2, None),
        ("The model uses «5-grams».", 5, "grams"),
        ("Lysates were spun at «12,000 g».", 12000, "g"),
        ("Lysates were cleared at «12,000 × g».", 12000, "× g"),
        ("It was acidified with «2 N» HCl.", 2, "N"),
        ("The total was «8M».", 8, "M"),
        ("It was kept at «37 C».", 37, "C"),
        ("It was «30 degrees» outside.", 30, "degrees"),
        ("Salinity was «35 ppt».", 35, "ppt"),
        ("The insert is «2.5 kb».", 2.5, "kb"),
        ("It needs «16 GB».", 16, "GB"),
        ("We applied «80 kg N ha−1».", 80, "kg N ha−1"),
        ("It holds «8 mg·GAE/g».", 8, "mg·GAE/g"),
        ("It yields «8 g plant−1».", 8, "g plant−1"),
        ("We gave «8 mg/mouse».", 8, "mg/mouse"),
        ("We seeded «800 cells/mL».", 800, "cells/mL"),
        ("Its toughness is «3 MPa m1/2».", 3, "MPa m1/2"),
        ("The area is «8 cm» 2.", 8, "cm"),
        ("Incidence is «8 per 100,000».", 8, "per 100,000"),
    ],
)
def test_counts_and_doubtful_units_get_no_si_value(marked, value, unit):
    quantity = one(marked)
    assert (quantity.value, quantity.unit, quantity.si_unit) == (value, unit, None)
    assert quantity.si_value is None


@pytest.mark.parametrize(
    ("marked", "kelvin"),
    [
        ("It was kept at «25 ºC».", 298.15),
        ("It was kept at «25 degrees Celsius».", 298.15),
        ("It was kept at «−40 °F».", 233.15),
        ("The temperature rose to «25 °C».", 298.15),
        ("Growth increased at «25 °C».", 298.15),
        ("It was held at 90 °C, followed by «25 °C».", 298.15),
        ("It was dried at «25 °C» over silica.", 298.15),
        ("A temperature of «25 °C» increases yield.", 298.15),
        ("The phase change temperature is «25 °C».", 298.15),
        ("The change in colour occurred when the bath was «25 °C».", 298.15),
        ("Shade cut the leaf temperature by «5 °C».", 5),
        ("The lake warmed by about «5 ± 1 °C».", 5),
        ("The core temperature fell «5 °C».", 5),
        ("Cities are «9 °F» hotter.", 5),
        ("A «5 °C» rise in temperature is lethal.", 5),
        ("We saw an increase in temperature of «5 °C».", 5),
        ("The difference between the two inlets was only «5 °C».", 5),
        ("The temperature rise was limited to «5 °C».", 5),
        ("The melt was «5 °C» above its liquidus.", 5),
        ("We set ΔT = «5 °C».", 5),
        ("It was read every «5 °C».", 5),
        ("By «25 °C», all the wax had melted.", None),
        ("It works over a range of «25 °C».", None),
        ("The onset of reduction was «25 °C».", None),
        ("It shows a rise in temperature to a peak of «25 °C».", 298.15),
        ("The daily range is «25 °C».", None),
        ("It was held at «5 °C» below the melting point.", None),
    ],
)
def test_temperatures_and_their_differences(marked, kelvin):
    quantity = one(marked)
    assert (quantity.si_value, quantity.is_difference) == (kelvin, kelvin == 5)


@pytest.mark.parametrize(
    "written",
    [
        "5 × 5",
        "512 × 1024 pixels",
        "3 × 10 mL",
        "1:10",
        "120/80 mmHg",
        "80-10-10",
        "1 h 30 min",
        "2 hours and 30 minutes",
        "20 °C below zero",
        "10−12 s",
        "106 cells/mL",
        "108–1010 kg",
        "The error is better than «5%».",
        "1,2",
        "128,256,512",
        "800 to 100K words",
        "several hundred metres",
        "room temperature",
        "1e999",
        "9" * 400,
    ],
)
def test_what_is_not_certain_stays_text(written):
    assert one(written) == Quantity()


def test_a_span_that_is_cut_short_still_gives_the_whole_item():
    assert one("It spans −«8»–12 mm.") == one("It spans «−8–12 mm».")


def test_the_caller_may_name_a_count_that_looks_like_a_year():
    assert one("«1999»").value == 1999


@pytest.mark.parametrize(
    ("written", "name"),
    [("3 km", "KiloM"), ("3 mM", "MilliMOL-PER-L"), ("3 J K-1 mol-1", "J-PER-MOL-K")],
)
def test_qudt_iri(written, name):
    assert one(written).qudt_unit == f"http://qudt.org/vocab/unit/{name}"


@pytest.mark.parametrize(
    "marked",
    ["We use «3, 400» sentences.", "They have «12, 345 and 67, 890 words».", "It is «2ⁿ⁺¹» wide."],
)
def test_a_number_that_typesetting_leaves_in_doubt_stays_text(marked):
    assert parse(marked) == (Quantity(),)


@pytest.mark.parametrize(
    ("marked", "values"),
    [
        ("We try «64, 128 and 256» units.", [64, 128, 256]),
        ("We try {«64, 128, 256»}.", [64, 128, 256]),
        ("We try «32, 64, 128» units.", [32, 64, 128]),
        ("Doses were «5, 100, 200 mg».", [5, 100, 200]),
    ],
)
def test_a_list_of_three_digit_numbers_is_no_number_with_thousands(marked, values):
    assert [quantity.value for quantity in parse(marked)] == values


def test_a_d_that_touches_its_number_is_a_day_only_where_time_is_spoken_of():
    assert one("The «300d» GRU does best.").si_value is None
    assert one("The mortar was cured for «28d».").si_value == 28 * 86400


def test_a_function_word_is_no_counted_noun():
    quantities = parse("It decays by «0.5 every 2,000 steps».")
    assert [(each.value, each.unit) for each in quantities] == [(0.5, None), (2000, "steps")]
