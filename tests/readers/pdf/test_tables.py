import pytest

from tests.pdf_writer import Page
from tests.readers.views import cells, read_pages, sentences

PROSE = "The films were dried for a day and then weighed with care on a balance."


def page_with(rows, *, ruled_above=(), caption_below=False):
    page = Page().text(72, 60, PROSE).text(72, 400, PROSE)
    end = 130 + 14 * len(rows)
    page.text(72, end + 12 if caption_below else 110, "Table 1: Scores of the models.")
    for index, row in enumerate(rows):
        page.row(130 + 14 * index, row)
    for index in ruled_above:
        page.rule(70, 420, 120 + 14 * index)
    return page


@pytest.mark.parametrize("caption_below", [False, True])
@pytest.mark.parametrize("ruled_above", [(), (0, 2, 5)], ids=["unruled", "ruled"])
def test_spanning_headers_and_a_group_row(ruled_above, caption_below):
    rows = [
        {205: "Dev", 345: "Test"},
        {72: "Model", 180: "EM", 230: "F1", 320: "EM", 370: "F1"},
        {72: "Single models"},
        {72: "Old", 180: "1.1", 230: "1.2", 320: "1.3", 370: "1.4"},
        {72: "New (ours)", 180: "2.1", 370: "2.4 ± 0.1"},
    ]
    paper = read_pages(page_with(rows, ruled_above=ruled_above, caption_below=caption_below))
    assert cells(paper) == {
        ("Single models", "Old", "|", "Dev", "EM"): "1.1",
        ("Single models", "Old", "|", "Dev", "F1"): "1.2",
        ("Single models", "Old", "|", "Test", "EM"): "1.3",
        ("Single models", "Old", "|", "Test", "F1"): "1.4",
        ("Single models", "New (ours)", "|", "Dev", "EM"): "2.1",
        ("Single models", "New (ours)", "|", "Test", "F1"): "2.4 ± 0.1",
    }
    assert sentences(paper) == [PROSE, PROSE]


def test_a_name_centred_on_its_rows_heads_them_all():
    rows = [{72: "Data", 160: "Model", 300: "Time"}, {303: "(ms)"}]
    rows += [{160: name, 300: f"{index}.5"} for index, name in enumerate("ABCD")]
    page = page_with(rows, ruled_above=(0, 2, 4, 6)).text(72, 165, "News").text(72, 193, "Web")
    assert cells(read_pages(page)) == {
        ("News", "A", "|", "Time (ms)"): "0.5",
        ("News", "B", "|", "Time (ms)"): "1.5",
        ("Web", "C", "|", "Time (ms)"): "2.5",
        ("Web", "D", "|", "Time (ms)"): "3.5",
    }


def test_a_small_caption_with_the_texts_line_spacing_is_whole():
    page = Page().lines(72, 60, [PROSE] * 3).row(130, {72: "Model", 300: "F1"})
    page.row(144, {72: "A", 300: "1.5"}).text(72, 170, "Table 1: Scores of all the", 8)
    paper = read_pages(page.text(72, 182, "models.", 8))
    assert paper.tables[0].caption.of(paper.text) == "Table 1: Scores of all the models."


def test_a_second_header_starts_a_second_table():
    rows = [{72: "Model", 300: "F1"}, {72: "A", 300: "1.5"}, {72: "B", 300: "2.5"}]
    rows += [{72: "Model", 300: "EM"}, {72: "A", 300: "3.5"}]
    paper = read_pages(page_with(rows, ruled_above=(0, 1, 3, 4, 5)))
    assert cells(paper, 1) == {("A", "|", "EM"): "3.5"}


@pytest.mark.parametrize("second_stub", [{250: "Model"}, {}])
def test_a_folded_table_has_row_headers_in_both_halves(second_stub):
    rows = [{72: "Model", 150: "F1", **second_stub, 350: "F1"}]
    rows += [{72: "A", 150: "1.5", 250: "B", 350: "2.5"}]
    expected = {("A", "|", "F1"): "1.5", ("B", "|", "F1"): "2.5"}
    assert cells(read_pages(page_with(rows, ruled_above=(0, 1, 2)))) == expected


def test_a_header_that_opens_two_pages_is_no_running_head():
    pages = [
        Page().text(72, 60, f"{word} of the films was dried and then weighed.")
        for word in ("One", "None")
    ]
    for number in (1, 2):
        page = (
            Page()
            .row(60, {72: "Model", 300: "Score"})
            .row(74, {72: "AB"[number - 1] * 4, 300: f"{number}.5"})
        )
        pages.append(page.text(72, 98, f"Table {number}: Scores."))
    assert cells(read_pages(*pages), 1) == {("BBBB", "|", "Score"): "2.5"}
