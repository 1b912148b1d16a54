import shutil

import pytest

from kgbuild import KgbuildError
from kgbuild.record import EntityKind
from kgbuild.stores import refresh
from kgbuild.stores.catalog import AmbiguousError, NotFoundError
from kgbuild.stores.rows import Changes, Revision
from tests.builders import exported, make_graph, make_record


def study(title, problem, *sentences, **fields):
    return make_record(title, f"We study {problem}.", *sentences, problem=problem, **fields)


RECORDS = {
    "clay.pdf": study(
        "Firing clay slowly",
        "clay sintering",
        "The kiln had a temperature of 900 °C.",
        "The slabs had a thickness of 5–8 mm.",
        measurements=[("900 °C", "kiln", "temperature"), ("5–8 mm", "slabs", "thickness")],
        doi="10.0000/Clay",
        authors=("Première Autrice",),
    ),
    "bricks.pdf": study(
        "Firing clay slowly into bricks",
        "Clay Sintering",
        "The kiln had a temperature of more than 1000 °C.",
        measurements=[("more than 1000 °C", "kiln", "temperature")],
        arxiv_id="0000.00001",
    ),
}
GLAZE = {"glaze.md": study("Melting glazes", "glaze melting")}


@pytest.fixture
def graph(tmp_path):
    return make_graph(tmp_path / "graph", RECORDS)


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    with make_graph(tmp_path_factory.mktemp("graph"), RECORDS | GLAZE).catalog() as catalog:
        yield catalog


def revision(graph):
    with graph.catalog() as catalog:
        return catalog.revision


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("clay.pdf", "clay.pdf"),
        ("some/folder/CLAY.pdf", "clay.pdf"),
        ("clay", "clay.pdf"),
        ("10.0000/clay", "clay.pdf"),
        ("https://doi.org/10.0000/clay", "clay.pdf"),
        ("arXiv:0000.00001", "bricks.pdf"),
        ("firing clay slowly", "clay.pdf"),
        ("INTO bricks", "bricks.pdf"),
    ],
)
def test_find_paper(catalog, name, file):
    assert catalog.find_paper(name).file == file


def test_an_ambiguous_name_lists_the_candidates(catalog):
    with pytest.raises(AmbiguousError, match=r"(?s)2 papers.*bricks\.pdf.*clay\.pdf"):
        catalog.find_paper("Firing")


def test_an_unknown_name_suggests_the_nearest(catalog):
    with pytest.raises(NotFoundError, match=r"nearest:\n  \w+  glaze\.md"):
        catalog.find_paper("metling glases")


@pytest.mark.parametrize("name", ["", " ", "%", "_", "'"])
def test_signs_are_no_wildcards(catalog, name):
    with pytest.raises(NotFoundError):
        catalog.find_paper(name)


def test_search_and_paging(catalog):
    assert [paper.file for paper in catalog.papers(limit=2, offset=1)] == ["bricks.pdf", "glaze.md"]
    assert [paper.file for paper in catalog.papers("premiere fir")] == ["clay.pdf"]
    assert (catalog.count_papers("clay"), catalog.count_papers("%")) == (2, 0)
    assert catalog.count_entities("ing", EntityKind.PROBLEM) == 2


def test_every_part_is_found_by_its_id(catalog):
    paper = catalog.paper(catalog.find_paper("clay.pdf").id)
    for part in (paper.terms[0], paper.statements[0], paper.measurements[0]):
        assert catalog.lookup(part.id) == (paper, part)
    assert catalog.lookup("nothing") is None


@pytest.mark.parametrize(
    ("query", "texts"),
    [
        ({"property": "Temperatures"}, ["more than 1000 °C", "900 °C"]),
        ({"property": "temper"}, []),
        ({"entity": "slab"}, ["5–8 mm"]),
        ({"si_unit": "kelvin", "low": 5000}, ["more than 1000 °C"]),
        ({"si_unit": "kelvin", "high": 1200}, ["900 °C"]),
        ({"si_unit": "meter", "low": 0.007, "high": 1}, ["5–8 mm"]),
        ({"limit": 1, "offset": 1}, ["900 °C"]),
    ],
)
def test_measurements(catalog, query, texts):
    assert [row.measurement.text for row in catalog.measurements(**query)] == texts


def test_a_shared_label_is_the_commonest_spelling(graph):
    make_graph(graph.directory, {"tiles.pdf": study("Pressing tiles", "clay sintering")})
    with graph.catalog() as catalog:
        assert catalog.entities(kind=EntityKind.PROBLEM)[0].label == "clay sintering"
    graph.remove("clay.pdf")
    with graph.catalog() as catalog:
        assert catalog.entities(kind=EntityKind.PROBLEM)[0].label == "Clay Sintering"


def test_of_equally_common_spellings_the_first_is_the_label(graph):
    with graph.catalog() as catalog:
        [problem] = catalog.entities(kind=EntityKind.PROBLEM)
        assert (problem.label, problem.papers) == ("Clay Sintering", 2)
        before = catalog.revision
    removed = graph.remove("bricks.pdf")
    with graph.catalog() as catalog:
        [problem] = catalog.entities(kind=EntityKind.PROBLEM)
        assert (problem.label, problem.papers) == ("clay sintering", 1)
        assert catalog.changes_since(before) == Changes({removed.id}, {problem.id})


def test_close_matches_come_and_go_on_both_sides(tmp_path):
    graph = make_graph(tmp_path, {"a.md": study("The first paper", "named entity recognition")})
    before = revision(graph)
    make_graph(tmp_path, {"b.md": study("The second paper", "recognition of named entities")})
    with graph.catalog() as catalog:
        first, second = catalog.entities()
        assert catalog.close_matches(first.id) == [second]
        assert catalog.close_matches(second.id) == [first]
        assert catalog.changes_since(before).entities == {first.id, second.id}
    graph.remove("b.md")
    with graph.catalog() as catalog:
        assert catalog.close_matches(first.id) == []


def test_adding_a_paper_links_that_paper_alone(graph, monkeypatch):
    before, linked, link = revision(graph), [], refresh.link
    monkeypatch.setattr(refresh, "link", lambda r, **k: linked.append(k["file"]) or link(r, **k))
    with make_graph(graph.directory, GLAZE).catalog() as catalog:
        assert linked == ["glaze.md"]
        assert catalog.changes_since(before).papers == {catalog.find_paper("glaze.md").id}
        assert catalog.changes_since(Revision.parse(str(catalog.revision))) == Changes(set(), set())


def test_an_open_catalog_does_not_change(graph):
    with graph.catalog() as catalog:
        graph.remove("clay.pdf")
        assert catalog.count_papers() == 2


@pytest.mark.parametrize(
    "damage",
    [lambda whole: b"", lambda whole: b"rubble" * 999, lambda whole: whole[: len(whole) // 2]],
    ids=["emptied", "overwritten", "truncated"],
)
def test_a_damaged_catalog_is_rebuilt(graph, damage):
    whole, before = exported(graph), revision(graph)
    path = graph.directory / "catalog.sqlite"
    path.write_bytes(damage(path.read_bytes()))
    assert exported(graph) == whole
    with graph.catalog() as catalog:
        assert catalog.changes_since(before) is None


def test_damage_that_shows_in_the_middle_of_an_answer_costs_one_retry(graph):
    whole, path = exported(graph), graph.directory / "catalog.sqlite"
    content, intact = path.read_bytes(), 3 * 4096
    path.write_bytes(content[:intact].ljust(len(content), b"\xff"))
    with pytest.raises(KgbuildError, match="retry to rebuild"):
        exported(graph)
    assert exported(graph) == whole


def test_another_linker_relinks_everything(graph, monkeypatch):
    before = revision(graph)
    assert revision(graph) == before
    monkeypatch.setattr(refresh, "_linker_version", lambda: "next")
    assert revision(graph).epoch != before.epoch


def test_records_restored_from_a_backup_are_followed(graph, tmp_path):
    records = graph.directory / "records.sqlite"
    shutil.copy(records, tmp_path / "backup")
    revision(make_graph(graph.directory, {"lost.md": study("A lost paper", "losing")}))
    shutil.copy(tmp_path / "backup", records)
    with make_graph(graph.directory, GLAZE).catalog() as catalog:
        assert {paper.file for paper in catalog.papers()} == {*RECORDS, *GLAZE}


def test_a_paper_that_trips_the_linker_costs_only_itself(graph, monkeypatch):
    link = refresh.link
    monkeypatch.setattr(
        refresh, "link", lambda r, **k: 1 / 0 if k["file"] == "clay.pdf" else link(r, **k)
    )
    with graph.catalog() as catalog:
        assert [paper.file for paper in catalog.papers()] == ["bricks.pdf"]
        assert "clay.pdf: linking failed" in catalog.problems()[0].message
