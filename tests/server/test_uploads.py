import pytest

from kgbuild.server.uploads import safe_name
from tests.builders import RuleModels
from tests.server.serving import cause, eventually, serving


def paper(title, temperature=900):
    return f"# {title}\n\nWe study glazing. We held the kiln at {temperature} °C.\n".encode()


def start(client, *files):
    return client.post("/api/uploads", files=[("files", file) for file in files])


def finish(client, response):
    assert response.status_code == 202, response.text

    def finished():
        upload = client.get(response.headers["location"]).json()
        return upload["state"] in ("done", "failed") and upload

    return eventually(finished)


def stored(graph):
    return [path for path in (graph.directory / "uploads").rglob("*") if path.is_file()]


def test_an_upload_is_ingested_in_the_background(graph):
    with serving(graph, models=RuleModels(delay=0.5)) as client:
        files = (
            ("a.md", paper("Celadon glaze")),
            ("b.md", paper("Tenmoku glaze")),
            ("bad.pdf", b"%PDF-"),
        )
        response = start(client, *files)
        assert client.get("/api/papers").json()["total"] == 3
        assert client.get("/api/uploads").json()["items"][0]["state"] in ("waiting", "running")

        upload = finish(client, response)
        assert (upload["state"], upload["extracted"], upload["skipped"]) == ("done", 2, 1)
        assert upload["problems"][0].startswith("bad.pdf: ")
        added = [client.get(f"/api/papers/{each}").json()["file"] for each in upload["papers"]]
        assert added == ["a.md", "b.md"]
        assert client.get("/api/status").json()["problems"] == []
    assert sorted(path.name for path in stored(graph)) == ["a.md", "b.md"]


def test_a_file_replaces_its_earlier_version_but_no_other_paper_of_its_name(graph):
    with serving(graph) as client:
        first = start(
            client, ("paper.md", paper("Celadon glaze")), ("paper.md", paper("Tenmoku glaze"))
        )
        finish(client, first)
        finish(client, start(client, ("paper.md", paper("Celadon glaze", 950))))
        rows = client.get("/api/measurements", params={"entity": "kiln"}).json()["items"]
        assert {(row["title"], row["value"]) for row in rows} == {
            ("Celadon glaze", 950),
            ("Tenmoku glaze", 900),
        }
        assert client.get("/api/status").json()["sources"] == 5
    assert len(stored(graph)) == 2


def test_a_name_cannot_choose_where_a_file_is_stored(graph, tmp_path):
    names = ["../../up.md", str(tmp_path / "absolute.md"), "..\\..\\back.md"]
    with serving(graph) as client:
        assert finish(client, start(client, *((name, paper("Glaze")) for name in names)))["papers"]
    places = {path.parent.parent for path in tmp_path.rglob("*.md")}
    assert places == {graph.directory / "uploads"}


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ("Müller 2020 (final).PDF", "Müller 2020 (final).PDF"),
        ("C:\\Users\\x\\a.md", "a.md"),
        ("a\x00b\n<c>.txt", "a_b__c_.txt"),
        ("..hidden.md", "hidden.md"),
        ("é" * 300 + ".md", "é" * 100 + ".md"),
    ],
)
def test_safe_name(given, kept):
    assert safe_name(given) == kept


def test_a_refused_upload_stores_nothing(graph):
    with serving(graph, upload_bytes=2**21) as client:
        assert "at most 2 MB" in cause(start(client, ("big.md", b"x" * 2**21)), 413)
        mixed = start(client, ("a.md", paper("Glaze")), ("b.docx", b"x" * 1_500_000))
        assert "'b.docx' is not of a type" in cause(mixed, 400)
        assert "files" in cause(client.post("/api/uploads"), 422)
        assert "No recent upload" in cause(client.get("/api/uploads/none"), 404)
    assert stored(graph) == []


def test_an_ingest_that_fails_gives_its_cause(graph):
    with serving(graph) as client:
        graph.directory.joinpath("ingest.lock").mkdir()
        upload = finish(client, start(client, ("a.md", paper("Glaze"))))
    assert upload["state"] == "failed"
    assert "directory" in upload["problems"][-1]
