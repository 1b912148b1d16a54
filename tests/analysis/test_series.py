from kgbuild.analysis.series import measurement_series
from tests.builders import make_graph, make_record


def test_only_like_measurements_share_a_series(tmp_path):
    measurements = [
        ("2 mm", "porcelain", "thickness"),
        ("3-4 mm", "porcelain", "depth"),
        ("1 cm", "porcelain", "width"),
        ("900 °C", "porcelain", "temperature"),
        ("12%", "porcelain", "porosity"),
        ("7%", "porcelain", "shrinkage"),
    ]
    sentences = [f"The {thing} has a {name} of {value}." for value, thing, name in measurements]
    record = make_record("Firing", *sentences, measurements=measurements)
    with make_graph(tmp_path, {"a.txt": record}).catalog() as catalog:
        (porcelain,) = catalog.entities("porcelain")
        lengths, *others = measurement_series(catalog, porcelain.id)
    assert (lengths.name, lengths.unit) == ("", "mm")
    assert [(p.quantity.value, p.quantity.high) for p in lengths.points] == [
        (2, None),
        (None, 4),
        (10, None),
    ]
    assert [(each.name, each.unit) for each in others] == [
        ("temperature", "°C"),
        ("porosity", "%"),
        ("shrinkage", "%"),
    ]
