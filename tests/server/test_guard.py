import pytest

from kgbuild.analysis.review import Reviewer
from kgbuild.stores.catalog import Catalog
from tests.server.serving import cause, serving

PATHS = ["/", "/static/main.js", "/api/papers", "/sparql?query=ASK{}", "/openapi.json"]


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST:8000", "127.0.0.1:1", "[::1]:8000"])
def test_loopback_names_are_served(service, host):
    assert service.get("/api/papers", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize(
    "host", ["other.example", "localhost.other.example", "127.0.0.1.example", "a@localhost", ""]
)
def test_another_host_is_refused(service, host):
    for path in PATHS:
        assert "Host" in cause(service.get(path, headers={"Host": host}), 403)


@pytest.mark.parametrize("origin", ["http://other.example", "http://127.0.0.1:1", "null"])
def test_another_origin_can_neither_read_nor_write(graph, origin):
    with serving(graph) as client:
        fact = client.get("/api/papers/hot.txt").json()["measurements"][0]["id"]
        requests = [("GET", path) for path in PATHS]
        requests += [("POST", f"/api/facts/{fact}/reject"), ("OPTIONS", "/api/cypher")]
        for method, path in requests:
            response = client.request(method, path, headers={"Origin": origin})
            assert "Origin" in cause(response, 403)
            assert "access-control-allow-origin" not in response.headers
    assert Reviewer(graph.directory).corrections() == []


def test_the_pages_own_origin_is_served(service):
    headers = {"Origin": str(service.base_url), "Sec-Fetch-Site": "same-origin"}
    assert service.get("/api/papers", headers=headers).status_code == 200


@pytest.mark.parametrize("site", ["cross-site", "same-site"])
def test_another_site_may_only_link_to_the_page(service, site):
    def status(path, destination):
        headers = {"Sec-Fetch-Site": site, "Sec-Fetch-Dest": destination}
        return service.get(path, headers=headers).status_code

    assert status("/entities", "document") == 200
    assert status("/entities", "iframe") == 403
    assert status("/api/papers", "script") == 403
    assert status("/api/export", "document") == 403
    assert status("/sparql?query=ASK{}", "document") == 403


def test_a_token_is_needed_everywhere_once_it_is_set(graph):
    with serving(graph, token="sésame") as client:
        for path in PATHS:
            assert "token" in cause(client.get(path), 401)
        for wrong in ("Bearer other", "Bearer", "Basic !", "Basic a"):
            refused = client.get("/api/papers", headers={"Authorization": wrong})
            assert refused.status_code == 401
            assert refused.headers["www-authenticate"].startswith("Basic")
        bearer = {"Authorization": "Bearer sésame".encode(), "Host": "library.example"}
        assert client.get("/api/papers", headers=bearer).status_code == 200
        assert client.get("/", auth=("anyone", "sésame")).status_code == 200
        assert client.get("/", headers={**bearer, "Origin": "http://a.example"}).status_code == 403


def test_a_long_body_is_refused_whether_or_not_its_length_is_declared(service):
    body = b" " * (2**20 + 1)
    for path, kind in (
        ("/sparql", "application/sparql-query"),
        ("/api/cypher", "application/json"),
    ):
        for content in (body, iter([body])):
            response = service.post(path, content=content, headers={"Content-Type": kind})
            assert "at most 1 MB" in cause(response, 413)


@pytest.mark.parametrize("path", ["/", "/api/papers", "/nowhere"])
def test_every_response_forbids_other_sources(service, path):
    headers = service.get(path).headers
    assert "default-src 'none'" in headers["content-security-policy"]
    assert "unsafe" not in headers["content-security-policy"]
    assert headers["x-content-type-options"] == "nosniff"


def test_an_unforeseen_failure_gives_its_cause_without_a_traceback(service, monkeypatch, caplog):
    monkeypatch.setattr(Catalog, "papers", lambda *arguments: 1 / 0)
    assert "division by zero" in cause(service.get("/api/papers"), 500)
    assert "division by zero" in caplog.text
    assert "Traceback" not in caplog.text
