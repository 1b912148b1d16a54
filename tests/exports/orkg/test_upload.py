import csv
import json
import re
from dataclasses import replace

import pytest

from kgbuild.exports.errors import ExportError
from kgbuild.exports.orkg.ids import OrkgIds, Unmapped, unmapped_csv
from kgbuild.exports.orkg.rules import as_label, violations
from tests.mapping.samples import HOSTILE, HOSTILE_DOI, PAPERS, sample, with_text

IDS = "kind,label,orkg_id\ndataset,Toy-QA,R1\nmethod,ANet,R2\npredicate,Trained with,P3\nunit,K,\n"


def requests_in(folder):
    return [json.loads(file.read_bytes()) for file in sorted(folder.iterdir())]


def ways(request):
    """Each way from the contribution to a leaf, with labels in place of temporary IDs."""
    contents = request["contents"]
    things = contents["resources"] | contents["literals"] | contents["predicates"]

    def walk(subject, *way):
        if "statements" not in subject:
            yield " > ".join(things[step]["label"] if step[0] == "#" else step for step in way)
        for predicate, objects in subject.get("statements", {}).items():
            for target in objects:
                yield from walk(target, *way, predicate, target["id"])

    return set(walk(contents["contributions"][0]))


def rows_in(path):
    with path.open(newline="", encoding="utf-8") as file:
        header, *rows = csv.reader(file)
    return [[pair for pair in zip(header, row, strict=True) if pair[1]] for row in rows]


def test_a_request_nests_statements_results_and_measurements(exported):
    folder, report = exported("orkg-json", evidence=False, research_field="R133")
    assert [file.name for file in sorted(folder.iterdir())] == [
        "a.pa.json",
        "b.pb.json",
        "c.pc.json",
    ]
    assert (report.papers, report.refused) == (3, {})
    request = requests_in(folder)[0]
    assert (request["extraction_method"], request["research_fields"]) == ("AUTOMATIC", ["R133"])
    benchmark = "PWC_HAS_BENCHMARK > Benchmark ToyQA (test)"
    bath = "mentions > the bath > measurement > temperature: warm > P45073 > warm"
    assert ways(request) >= {
        "P32 > question answering",
        "P4077 > https://example.org/a",
        "P16 > Model > uses > ANet > trained with > dropout > of > 0.5",
        "P6001 > Results > P16 > ToyQA",
        f"{benchmark} > P2005 > ToyQA",
        f"{benchmark} > P34 > F1: 80.0 > P45073 > 80.0 > P45075 > 80.0",
        f"{bath} > P45075 > 333.15",
        f"{bath} > P45076 > K",
    }
    assert any(way.endswith("P45075 > 0.00000000000000000016") for way in ways(request))
    assert not re.search(r"OldNet|99\.0|says all", "".join(ways(request)))


def test_evidence_describes_the_object(exported):
    [request] = requests_in(exported("orkg-json", PAPERS[:1])[0])
    assert "P16 > Model > uses > ANet > description > Paper a says all this here." in ways(request)


def test_a_hostile_paper_and_an_empty_one_meet_the_rules(exported):
    empty = replace(sample("e"), statements=(), measurements=(), results=())
    folder, report = exported("orkg-json", [with_text(HOSTILE), empty])
    hostile, bare = requests_in(folder)
    assert (violations(hostile), violations(bare), report.refused) == ([], [], {})
    assert hostile["title"] == HOSTILE.replace("\r\n", " ").replace("\x00", " ")
    assert hostile["identifiers"] == {"doi": [HOSTILE_DOI]}


def test_mapped_ids_replace_temporary_ones_and_gain_no_statements(exported, tmp_path):
    (tmp_path / "ids.csv").write_text(IDS)
    folder, report = exported("orkg-json", evidence=False, orkg_ids=tmp_path / "ids.csv")
    found = ways(requests_in(folder)[0])
    assert found >= {
        "P1004 > R2",
        "P6001 > Results > P16 > R1",
        "P16 > Model > uses > ANet > mentions > R2",
        "P16 > Model > uses > ANet > P3 > dropout > of > 0.5",
    }
    assert not any(re.search("R[12] >", way) for way in found)
    unmapped = {item.label: item.papers for item in report.unmapped}
    assert (unmapped["question answering"], unmapped["K"]) == (2, 3)
    assert not unmapped.keys() & {"ToyQA", "trained with", "BNet"}


@pytest.mark.parametrize("format", ["orkg-json", "orkg-csv"])
def test_refused_papers_are_named_and_the_rest_written(exported, format):
    papers = [
        PAPERS[0],
        sample("b", title=None),
        sample("c", doi="10.0000/c"),
        sample("d", title="PAPER A"),
        replace(sample("x"), terms=tuple(replace(t, label="a" * 9000) for t in sample("x").terms)),
    ]
    _, report = exported(format, papers)
    assert report.papers == 1
    assert report.refused.pop("x.pdf").endswith("is longer than 8,164 characters")
    assert report.refused == {
        "b.pdf": "title: '' is blank",
        "c.pdf": "identifiers.doi.0: '10.0000/c' is not a DOI",
        "d.pdf": "a.pdf has the same title",
    }


def test_a_second_export_replaces_the_first_but_no_other_json(exported):
    folder, _ = exported("orkg-json")
    exported("orkg-json", PAPERS[:1], folder)
    assert [file.name for file in folder.iterdir()] == ["a.pa.json"]
    (folder / "mine.json").write_text("{}")
    with pytest.raises(ExportError, match=r"mine\.json"):
        exported("orkg-json", PAPERS, folder)


def test_csv_has_a_summary_row_and_a_row_for_each_own_result(exported, tmp_path):
    (tmp_path / "ids.csv").write_text(IDS)
    summary, f1, _ = rows_in(exported("orkg-csv", PAPERS[:1], orkg_ids=tmp_path / "ids.csv")[0])
    assert set(summary) >= {
        ("paper:authors", "Zed Placeholder; Amy Placeholder"),
        ("paper:research_field", "R11"),
        ("contribution:research_problem", "question answering"),
        ("contribution:extraction_method", "AUTOMATIC"),
        ("model<text>", "Uses ANet trained with dropout of 0.5"),
        ("measurement<text>", "temperature of the bath: warm"),
    }
    assert set(f1) >= {
        ("paper:doi", "10.1000/a"),
        ("orkg:P1004", "orkg:R2"),
        ("orkg:P45074", "resource:F1"),
        ("orkg:P45075<decimal>", "80.0"),
    }


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        (HOSTILE, f"{as_label(HOSTILE)} "),
        ("orkg:R1", " orkg:R1"),
        ("The token <unk>", "The token <unk> "),
        ("=1+1", "'=1+1"),
    ],
)
def test_csv_text_is_neither_a_prefix_nor_a_type_nor_a_formula(exported, text, cell):
    summary = dict(rows_in(exported("orkg-csv", [with_text(text)])[0])[0])
    assert summary["paper:title"] == summary["contribution:research_problem"] == cell
    assert summary["paper:doi"] == HOSTILE_DOI


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_the_unmapped_table_is_read_back_as_a_spreadsheet_saves_it(tmp_path, encoding, delimiter):
    names = [("unit", "°C"), ("unit", "µM"), ("predicate", "+ élan")]
    table = unmapped_csv(Unmapped(*name, 2) for name in names).replace(",,", ",R7,")
    (tmp_path / "ids.csv").write_bytes(table.replace(",", delimiter).encode(encoding))
    ids = OrkgIds.read(tmp_path / "ids.csv")
    assert [ids.get(*name) for name in (*names, ("unit", "µm"))] == ["R7", "R7", "R7", None]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"ToyQA": "R1"}', "first line"),
        ("", "first line"),
        (IDS + "data set,ToyQA,R1", "line 6: the kind"),
        (IDS + "metric,F1,https://orkg.org/resource/R1", "line 6: .*bare ORKG ID"),
        (IDS + "dataset,ToyQA,R9", "line 6: .*already mapped to R1"),
        (IDS + 'dataset,"ToyQA,R9', "line 6"),
    ],
)
def test_a_bad_table_of_ids_names_its_line(tmp_path, text, cause):
    (tmp_path / "ids.csv").write_text(text)
    with pytest.raises(ExportError, match=cause):
        OrkgIds.read(tmp_path / "ids.csv")
