import pytest

from kgbuild import KgbuildError
from kgbuild.linking.corrections import Merge, MetadataEdit
from tests.builders import RuleModels, exported, make_graph, make_record


def paper(problem="clay sintering", title="Firing clay slowly", **metadata):
    return make_record(title, f"We study {problem}.", problem=problem, **metadata)


def set_year(graph, name, year):
    with graph.catalog() as catalog, graph.records() as records:
        paper_id = catalog.find_paper(name).id
        edit = MetadataEdit(paper=paper_id, values={"year": str(year)}, summary=f"year {year}")
        return records.corrections.add(edit)


def years(graph):
    with graph.catalog() as catalog:
        return {summary.file: summary.year for summary in catalog.papers()}


def test_a_correction_outlives_removal_and_a_change_of_id(tmp_path):
    graph = make_graph(tmp_path, {"a.pdf": paper()})
    set_year(graph, "a.pdf", 2001)
    graph.remove("a.pdf")
    [problem] = graph.status(models=RuleModels()).problems
    assert "not in the graph: year 2001" in problem.message

    make_graph(tmp_path, {"a.nxml": paper(doi="10.0000/a")})
    assert years(graph) == {"a.nxml": 2001}
    assert not graph.status(models=RuleModels()).problems


def test_a_namesake_with_another_doi_is_not_corrected(tmp_path):
    graph = make_graph(tmp_path, {name: paper(doi=f"10.0000/{name}") for name in ("a.md", "b.md")})
    set_year(graph, "a.md", 2001)
    (tmp_path / "catalog.sqlite").unlink()
    assert years(graph) == {"a.md": 2001, "b.md": None}


def test_undo_takes_the_latest_or_the_one_named(tmp_path):
    graph = make_graph(tmp_path, {"a.pdf": paper()})
    first, _, third = (set_year(graph, "a.pdf", year) for year in (2001, 2002, 2003))
    with graph.records() as records:
        assert records.corrections.undo().number == third
        assert years(graph) == {"a.pdf": 2002}
        records.corrections.undo(first)
        assert years(graph) == {"a.pdf": 2002}
        with pytest.raises(KgbuildError, match=f"No correction has the number {first}"):
            records.corrections.undo(first)
        records.corrections.undo()
        assert years(graph) == {"a.pdf": None}
        with pytest.raises(KgbuildError, match="no correction to undo"):
            records.corrections.undo()


def test_chained_merges_and_their_undoing_match_a_rebuild(tmp_path):
    problems = ("clay sintering", "glaze melting", "brick baking")
    graph = make_graph(tmp_path, {f"{p}.md": paper(p, title=f"On {p}") for p in problems})
    with graph.catalog() as catalog:
        a, b, c = catalog.entities()

    def entities_now_and_rebuilt():
        incremental = exported(graph)
        (tmp_path / "catalog.sqlite").unlink()
        assert exported(graph) == incremental
        return graph.status(models=RuleModels()).entities

    with graph.records() as records:
        numbers = [
            records.corrections.add(Merge(source=x.key, target=y.key, label=y.label, summary=""))
            for x, y in ((a, b), (b, c))
        ]
        assert entities_now_and_rebuilt() == 1
        records.corrections.undo(numbers[0])
        assert entities_now_and_rebuilt() == 2
