import io
import zipfile

import pytest
import rdflib

from kgbuild.graph import Graph
from tests.builders import exported
from tests.server.serving import cause, serving


def entity_id(client, name):
    return client.get("/api/entities", params={"search": name}).json()["items"][0]["id"]


def test_papers_are_searched_and_paged(service):
    first = service.get("/api/papers", params={"search": "firing", "limit": 1}).json()
    assert (first["items"][0]["file"], first["total"], first["next_offset"]) == ("cool.txt", 2, 1)
    last = service.get("/api/papers", params={"search": "firing", "limit": 1, "offset": 1}).json()
    assert (last["items"][0]["file"], last["next_offset"]) == ("hot.txt", None)


def test_evidence_points_into_the_text(service):
    text = service.get("/api/papers/hot.txt/text").json()["text"]
    paper = service.get("/api/papers/hot.txt").json()
    assert len(paper["statements"]) == 3
    for fact in (*paper["statements"], *paper["measurements"]):
        span = fact["evidence"]["span"]
        assert text[span["start"] : span["end"]] == fact["evidence"]["text"]
        place = service.get(f"/facts/{fact['id']}").headers["location"]
        assert place == f"/papers/{paper['id']}?fact={fact['id']}"


def test_related_papers_and_shared_entities(service):
    (related,) = service.get("/api/papers/hot.txt/related").json()
    assert related["paper"]["file"] == "cool.txt"
    path = f"/api/entities/{entity_id(service, 'sintering')}"
    assert service.get(path).json()["papers"] == 2
    papers = service.get(f"{path}/papers").json()["items"]
    assert {row["paper"]["file"] for row in papers} == {"hot.txt", "cool.txt"}
    neighbours = service.get(f"{path}/neighbourhood").json()["entities"]
    assert {each["entity"]["label"]: len(each["papers"]) for each in neighbours}["porcelain"] == 2


def test_an_entitys_measurements_come_in_one_unit(service):
    path = f"/api/entities/{entity_id(service, 'porcelain')}/series"
    (series,) = service.get(path, params={"unit": "°C"}).json()
    assert [point["quantity"]["value"] for point in series["points"]] == [726.85, 1200]
    assert service.get(path, params={"unit": "kg"}).json() == []


def test_measurements_are_found_by_value_and_paged(service):
    def values(**parameters):
        page = service.get("/api/measurements", params=parameters).json()
        return [row["value"] for row in page["items"]], page["next_offset"]

    assert values(low=1100, unit="K") == ([1473.15], None)
    assert values(limit=1) == ([1000], 1)
    assert values(limit=1, offset=1) == ([1200], None)
    assert values(limit=1, offset=1, unit="K") == ([1473.15], None)


def test_a_comparison_downloads_in_each_format(service):
    def table(format):
        return service.get("/api/compare", params={"problem": "clay sintering", "format": format})

    assert [paper["file"] for paper in table("json").json()["papers"]] == ["hot.txt", "cool.txt"]
    assert "Temperature (K),1473.15,1000" in table("csv").text
    assert "| 1473.15 | 1000 |" in table("markdown").text
    assert r"1473.15 & 1000 \\" in table("latex").text
    assert table("latex").headers["content-disposition"] == 'attachment; filename="comparison.tex"'
    formula = service.get("/api/compare", params={"paper": "glass.txt", "format": "csv"})
    assert "Title,'=Blowing glass" in formula.text


def test_added_results_reach_the_leaderboard(graph):
    with serving(graph) as client:
        for paper, score in (("hot.txt", "80.5"), ("cool.txt", "91")):
            values = {"dataset": "KilnSet", "metric": "accuracy", "score": score}
            added = client.post(
                f"/api/papers/{paper}/facts", json={"kind": "result", "values": values}
            ).json()
        rows = client.get("/api/leaderboard", params={"dataset": "KilnSet"}).json()["items"]
        assert [(row["rank"], row["score"]) for row in rows] == [(1, 91), (2, 80.5)]
        assert rows[0]["id"] == added["id"]
        for format in ("csv", "markdown", "latex"):
            assert "80.5" in client.get("/api/leaderboard", params={"format": format}).text


def test_corrections_are_made_listed_and_undone(graph):
    before = exported(graph)
    with serving(graph) as client:
        paper = client.get("/api/papers/hot.txt").json()
        measurement, statement = paper["measurements"][0]["id"], paper["statements"][-1]["id"]
        problem = entity_id(client, "sintering")
        client.patch(f"/api/facts/{measurement}", json={"quantity": "1250 °C"})
        client.post(f"/api/facts/{measurement}/accept")
        client.post(f"/api/facts/{statement}/reject")
        client.patch("/api/papers/hot.txt", json={"year": "1999"})
        client.post(f"/api/entities/{problem}/split", json={"paper": "cool.txt", "name": "baking"})
        client.post(f"/api/entities/{problem}/merge", json={"into": "annealing"})

        paper = client.get("/api/papers/hot.txt").json()
        assert paper["measurements"][0]["quantity"]["value"] == 1250
        assert (len(paper["statements"]), paper["metadata"]["year"]) == (2, 1999)
        made = client.get("/api/corrections").json()["items"]
        actions = [correction["action"] for correction in made]
        assert actions == ["merge", "split", "metadata", "reject", "accept", "edit"]
        for correction in made:
            client.delete(f"/api/corrections/{correction['number']}")
        assert client.get("/api/export").content == before

        assert client.delete("/api/papers/hot.txt").json()["title"] == "Hot firing"
        assert client.get("/api/status").json()["papers"] == 2


def test_exports(service):
    turtle = service.get("/api/export", params={"paper": "hot.txt"})
    labels = set(map(str, rdflib.Graph().parse(data=turtle.text).objects(None, rdflib.RDFS.label)))
    assert {"Hot firing", "Cool firing"} & labels == {"Hot firing"}
    archive = service.get("/api/export", params={"format": "orkg-json"})
    assert len(zipfile.ZipFile(io.BytesIO(archive.content)).namelist()) == 3


def test_an_export_leaves_out_no_paper_unasked(graph):
    with serving(graph) as client:
        client.patch("/api/papers/glass.txt", json={"title": ""})
        assert "glass.txt" in cause(client.get("/api/export?format=orkg-csv"), 409)
        assert "Hot firing" in client.get("/api/export?format=orkg-csv&partial=true").text


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "words"),
    [
        ("GET", "/api/papers/nothing", None, 404, "No paper fits"),
        ("GET", "/api/papers/firing", None, 400, "2 papers fit"),
        ("GET", "/api/papers?limit=1001", None, 422, "limit"),
        ("GET", f"/api/papers?offset={10**30}", None, 422, "offset"),
        ("GET", "/api/entities/nothing/series", None, 404, "No entity"),
        ("GET", "/api/measurements?unit=zorks", None, 400, "unknown unit"),
        ("GET", "/api/measurements?low=nan", None, 400, "no value lies"),
        ("GET", "/api/compare", None, 400, "Name the papers"),
        ("GET", "/api/export?format=pdf", None, 400, "turtle"),
        ("POST", "/api/facts/nothing/accept", None, 404, "has the ID"),
        ("PATCH", "/api/papers/hot.txt", '{"year": "soon"}', 400, "four digits"),
        ("POST", "/api/cypher", "{", 422, "JSON"),
        ("POST", "/api/entities/x/merge", '{"into": "\\ud800"}', 404, "No entity"),
        ("DELETE", "/api/corrections/7", None, 400, "no correction"),
        ("GET", "/static/%2e%2e/app.py", None, 404, "Not Found"),
    ],
)
def test_a_failure_gives_its_cause(service, method, path, body, status, words):
    headers = {"Content-Type": "application/json"}
    assert words in cause(service.request(method, path, content=body, headers=headers), status)


def test_a_new_graph_is_served_empty(tmp_path):
    with serving(Graph(tmp_path / "new")) as client:
        for name in ("papers", "entities", "measurements", "leaderboard", "corrections"):
            assert client.get(f"/api/{name}").json()["items"] == []


def test_openapi_describes_every_route(service):
    paths = service.get("/openapi.json").json()["paths"]
    assert {"/sparql", "/api/papers/{paper}", "/api/cypher", "/api/export"} <= paths.keys()
    assert all(route["description"] for methods in paths.values() for route in methods.values())
    examples = service.get("/api/named-queries").json()
    assert all(example["sparql"] and example["cypher"] for example in examples)
