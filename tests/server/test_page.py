"""The page in a real Chromium. Any script error or request to another site fails a test."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from kgbuild.graph import Graph
from tests.builders import make_graph, make_record
from tests.server.serving import serving

pytestmark = pytest.mark.browser

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
MARKUP = "<img src=x onerror=alert(1)> & <script>alert(2)</script>"


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    assert chromium, "These tests need chromium on the PATH."
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture
def visit(browser):
    faults = []
    context = browser.new_context(viewport={"width": 1280, "height": 720})
    page = context.new_page()
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    page.on("request", lambda request: "//127.0.0.1:" in request.url or faults.append(request.url))

    def open_view(client, path):
        page.goto(f"{client.base_url}{path}")
        expect(page.locator("main:not([aria-busy])")).to_be_visible()
        return page

    yield open_view
    context.close()
    assert faults == []


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value.path().read_text(encoding="utf-8")


def test_a_fact_of_an_uploaded_paper_is_followed_rejected_and_gone(visit, tmp_path):
    # Each 𝛼 is one code point, but two units of a JavaScript string.
    filler = "\n\n".join(f"Paragraph {number} is about 𝛼 and 𝛽." for number in range(60))
    paper = tmp_path / "glaze.md"
    sentences = "We held the kiln at 987 °C. We kept the glaze at 654 °C."
    paper.write_text(f"# Glaze\n\nWe study glazing.\n\n{filler}\n\n{sentences}\n", encoding="utf-8")
    with serving(Graph(tmp_path / "graph")) as client:
        page = visit(client, "/")
        page.locator("input[type=file]").set_input_files(paper)
        page.get_by_role("link", name="Glaze", exact=True).click()
        quantity = page.locator("mark", has_text="987 °C")
        expect(quantity).to_have_text("987 °C")
        expect(quantity).not_to_be_in_viewport()
        assert "987" in client.get("/api/export?evidence=false").text

        page.get_by_role("button", name="kiln 987 °C").click()
        expect(quantity).to_be_in_viewport()
        assert "".join(page.locator(".text .chosen").all_inner_texts()) == sentences[:27]
        page.keyboard.press("r")
        expect(quantity).to_have_count(0)

        page.get_by_role("navigation", name="Views").get_by_text("Export").click()
        turtle = downloaded(page, page.get_by_role("button", name="Download"))
    assert "654 °C" in turtle
    assert "987 °C" not in turtle


def test_a_dropped_file_is_uploaded_or_explained(visit, graph):
    with serving(graph) as client:
        page = visit(client, "/")
        dropped = page.evaluate_handle(
            """() => {
                const data = new DataTransfer();
                data.items.add(new File(["# Dropped\\n\\nWe study glazing."], "dropped.md"));
                data.items.add(new File(["x"], "notes.docx"));
                return data;
            }"""
        )
        page.dispatch_event(".dropzone", "drop", {"dataTransfer": dropped})
        expect(page.get_by_text("notes.docx: only files of these types")).to_be_visible()
        expect(page.get_by_role("link", name="Dropped")).to_be_visible()


def test_markup_in_a_paper_stays_text_in_every_view(visit, tmp_path):
    record = make_record(
        MARKUP,
        f"We study <b>clay</b> sintering. The {MARKUP} porcelain reached 900 °C.",
        problem="<b>clay</b> sintering",
        measurements=[("900 °C", "porcelain")],
        authors=(MARKUP,),
    )
    with serving(make_graph(tmp_path, {"a.txt": record})) as client:
        entities = client.get("/api/entities").json()["items"]
        paths = ["/", "/measurements", "/compare?paper=a.txt", "/export?paper=a.txt"]
        for path in [*paths, *(f"/entities/{each['id']}" for each in entities), "/papers/a.txt"]:
            page = visit(client, path)
            expect(page.locator("main")).to_contain_text(MARKUP)
            expect(page.locator("main").locator("img, script")).to_have_count(0)
        expect(page.locator("h1")).to_have_text(MARKUP)
        expect(page).to_have_title(f"{MARKUP} · kgbuild")


def test_facts_are_accepted_edited_and_undone_by_keyboard(visit, graph):
    with serving(graph) as client:
        page = visit(client, "/papers/hot.txt")
        for key in "jaaa":
            page.keyboard.press(key)
        expect(page.locator(".fact .review")).to_have_text(["accepted"] * 3)

        page.keyboard.press("e")
        page.get_by_label("Quantity").fill("hot")
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text("is not one quantity")
        page.get_by_label("Quantity").fill("1250 °C")
        page.keyboard.press("Enter")
        expect(page.locator(".inspector")).to_contain_text("1523.15 kelvin")

        page.reload()
        expect(page.locator(".inspector")).to_contain_text("edited by you")
        page.keyboard.press("r")
        expect(page.locator(".fact.measurement")).to_have_count(0)
        page.keyboard.press("u")
        expect(page.locator(".fact.measurement")).to_contain_text("1250 °C")


def test_an_added_result_is_on_the_leaderboard_until_it_is_undone(visit, graph):
    with serving(graph) as client:
        page = visit(client, "/papers/hot.txt")
        page.get_by_role("button", name="Add a fact").click()
        page.get_by_role("combobox").select_option("result")
        for label, text in {"Data set": "KilnSet", "Metric": "accuracy", "Score": "91.5"}.items():
            page.get_by_label(label).fill(text)
        page.keyboard.press("Enter")
        expect(page.locator(".inspector")).to_contain_text("added by you")

        visit(client, "/leaderboard")
        assert "91.5" in downloaded(page, page.get_by_role("link", name="CSV"))
        visit(client, "/corrections").get_by_role("button", name="Undo").click()
        expect(page.get_by_text("No corrections yet")).to_be_visible()


def test_an_entity_has_a_picture_and_a_plot_in_the_chosen_unit(visit, service):
    page = visit(service, "/entities?search=porcelain")
    page.get_by_role("link", name="porcelain").click()
    expect(page.locator(".picture canvas").first).to_be_visible()
    page.get_by_label("Show in").fill("°C")
    expect(page.get_by_role("img", name="A plot of temperature in °C (2 values)")).to_be_visible()
    page.get_by_text("The values").click()
    page.get_by_role("link", name="726.85 °C").click()
    expect(page.locator("mark.chosen").last).to_have_text("1000 K")


def test_picked_papers_are_compared_and_the_table_downloads(visit, service):
    page = visit(service, "/")
    page.get_by_label("Compare Hot firing").check()
    page.get_by_role("link", name="Compare 1 paper").click()
    page.get_by_label("Add a paper").fill("cool")
    page.get_by_role("button", name="Cool firing").click()
    expect(page.get_by_role("row", name="Temperature")).to_contain_text("1473.15")
    assert r"1473.15 & 1000 \\" in downloaded(page, page.get_by_role("link", name="LaTeX"))


def test_the_editor_runs_an_example_in_both_languages(visit, service):
    for language in ("sparql", "cypher"):
        page = visit(service, f"/query?language={language}&example=papers-by-problem")
        page.get_by_label("$problem").fill("annealing")
        page.get_by_role("textbox", name="Query").press("Control+Enter")
        expect(page.locator("tbody tr")).to_contain_text(["Blowing glass"])
        expect(page.locator("tbody tr")).to_have_count(1)
    page.get_by_role("textbox", name="Query").fill("CREATE (n)")
    page.get_by_role("button", name="Run").click()
    expect(page.get_by_role("alert")).to_contain_text("read-only")


def test_every_view_has_an_empty_state(visit, tmp_path):
    views = "entities measurements compare leaderboard query corrections export"
    with serving(Graph(tmp_path)) as client:
        for view in ("", *views.split()):
            expect(visit(client, f"/{view}").locator(".empty h2")).to_contain_text("No")
        for view in ("papers", "entities", "facts"):
            expect(visit(client, f"/{view}/x").locator(".empty p")).to_contain_text("No ")
        expect(visit(client, "/docs").get_by_text("/api/cypher")).to_be_visible()


def test_another_site_in_the_same_browser_changes_nothing(browser, graph, tmp_path):
    with serving(graph) as client, serving(Graph(tmp_path / "other")) as other:
        fact = client.get("/api/papers/hot.txt").json()["measurements"][0]["id"]
        with browser.new_context(bypass_csp=True) as context:
            page = context.new_page()
            page.goto(str(other.base_url))
            attempt = "([url, options]) => fetch(url, options).then((r) => r.text(), () => '')"
            reject = [f"{client.base_url}/api/facts/{fact}/reject", {"method": "POST"}]
            with page.expect_request(reject[0]):
                page.evaluate(attempt, reject)
            assert page.evaluate(attempt, [f"{client.base_url}/api/papers", {}]) == ""
        assert client.get("/api/corrections").json()["total"] == 0


def test_the_token_opens_the_page_as_a_password(browser, graph):
    credentials = {"username": "anyone", "password": "secret"}
    with (
        serving(graph, token="secret") as client,
        browser.new_context(http_credentials=credentials) as context,
    ):
        page = context.new_page()
        page.goto(str(client.base_url))
        expect(page.get_by_role("link", name="Hot firing")).to_be_visible()
