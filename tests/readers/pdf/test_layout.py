import textwrap

import pytest

from kgbuild.readers.pdf.page import Font, Run
from kgbuild.readers.pdf.page import Page as RawPage
from kgbuild.readers.pdf.symbols import mend_glyphs, settle_unknown
from tests.pdf_writer import Page
from tests.readers.samples import PAGES, SENTENCES, TITLE
from tests.readers.views import headings, read_pages, sentences

COLOURS = ["red", "green", "blue", "white", "black", "brown", "grey", "pink"]
PROSE = [f"The {colour} film was dried for a day and then weighed with care." for colour in COLOURS]
LINES = textwrap.wrap(" ".join(PROSE), 50)
LEFT, RIGHT = LINES[:5], LINES[5:]


def row_by_row():
    page = Page()
    for index, line in enumerate(RIGHT):
        page.lines(72, 100 + 12 * index, LEFT[index : index + 1]).text(320, 100 + 12 * index, line)
    return page


@pytest.mark.parametrize(
    "page",
    [
        Page().lines(72, 100, LEFT).lines(320, 100, RIGHT),
        Page().lines(320, 100, RIGHT).lines(72, 100, LEFT),
        row_by_row(),
    ],
    ids=["left first", "right first", "row by row"],
)
def test_columns_are_read_in_order_however_they_are_drawn(page):
    assert sentences(read_pages(page)) == PROSE


def test_a_sentence_runs_on_past_notes_floats_and_running_heads():
    first, second = Page().lines(72, 100, LEFT), Page().lines(72, 200, RIGHT)
    first.lines(72, 700, ["^{1}Our code is at https://example.org/thin-", "films for all."], 8)
    second.text(150, 100, "Epochs 10 20 30", 7).text(72, 160, "Figure 1: Mass of each film.", 9)
    for number, page in enumerate((first, second), 1):
        page.text(72, 40, f"Sample Letters, page {number}", 9).text(300, 760, str(number))
    paper = read_pages(first, second)
    asides = [
        "Our code is at https://example.org/thin-films for all.",
        "Figure 1: Mass of each film.",
    ]
    assert sentences(paper) == PROSE + asides
    assert [paper.page_of(span) for span in paper.sentences] == [1, 1, 1, 1, 2, 2, 2, 2, 1, 2]


def test_a_url_runs_on_into_a_line_of_another_font():
    page = Page().lines(72, 100, LINES).text(72, 700, "^{1}Our code is at https://example.", 8)
    page.text(72, 710, "org/thin-films", 8, "italic")
    assert sentences(read_pages(page))[-1] == "Our code is at https://example.org/thin-films"


def test_line_numbers_are_dropped():
    page = Page()
    for index, line in enumerate(LINES):
        page.row(100 + 12 * index, {45: str(index + 1), 72: line})
    assert sentences(read_pages(page)) == PROSE


def test_display_mathematics_is_dropped():
    page = Page().lines(72, 100, [PROSE[0], "Its mass is then given by"])
    page.row(135, {170: "m = a x^{2} + b", 320: "(1)"}).text(72, 158, "where a is the density.")
    assert sentences(read_pages(page)) == [
        PROSE[0],
        "Its mass is then given by where a is the density.",
    ]


def test_greek_letters_accents_and_citation_marks():
    page = Page().lines(
        72,
        100,
        ["It was 5 symbol{m}m thick in 2010^{12} and 4 cm^{3} in size.^{7,8}", "Uber it went."],
    )
    page.text(74, 110, "¨")
    assert sentences(read_pages(page)) == [
        "It was 5 µm thick in 2010 [12] and 4 cm³ in size.",
        "Über it went.",
    ]


def test_text_that_a_figure_clips_away_is_not_read():
    hidden = (
        Page().text(72, 50, "Mass", 7).lines(72, 400, ["An earlier draft said that it was 99 g."])
    )
    assert sentences(read_pages(Page().embed(hidden).lines(72, 200, LINES))) == PROSE


def test_references_without_a_heading_are_dropped():
    entries = [
        f"{n}. Cited A, Other B. A film of {n} mm. Sample Lett. 2001;4:1{n}." for n in range(5)
    ]
    assert sentences(read_pages(Page().lines(72, 100, LINES).lines(72, 400, entries))) == PROSE


def test_a_cited_doi_or_preprint_is_not_the_papers():
    page = (
        Page()
        .text(72, 60, TITLE, 18)
        .lines(72, 100, [*LINES, "See doi:10.5555/cited.2 and arXiv:0001.00002 [4] for more."])
    )
    metadata = read_pages(page).metadata
    assert (metadata.title, metadata.doi, metadata.arxiv_id) == (TITLE, None, None)


def test_a_doi_in_a_footnote_is_not_the_papers():
    page = Page().lines(72, 100, LINES).text(72, 700, "^{1}https://doi.org/10.5555/cited.2", 8)
    assert read_pages(page).metadata.doi is None


def test_authors_are_not_the_subtitle_or_the_editor_beside_them():
    page = Page().text(200, 60, TITLE, 16).text(40, 75, "Some Editor", 8)
    page.text(200, 82, "A Placeholder Trial", 12, "italic")
    page.lines(200, 110, ["First Author, MD, and Second", "Writer, for the Sample Study Group"], 11)
    page.text(200, 170, "Abstract", 12, "bold").lines(200, 190, LINES)
    assert read_pages(page).metadata.authors == ("First Author", "Second Writer")


def test_a_numbered_heading_may_run_into_its_paragraph():
    paper = read_pages(Page().lines(72, 100, [*PROSE[:2], f"bold{{2.1. Drying.}} {PROSE[2]}"]))
    assert (headings(paper), sentences(paper)) == ([(2, "2.1. Drying")], PROSE[:3])


def test_a_title_in_small_capitals_is_whole():
    page = Page().text(72, 60, "M", 20).text(90, 60, "OULDS AND OTHER GROWTHS THAT COVER", 16)
    page.text(72, 84, "THIN FILMS", 16).lines(72, 140, LINES)
    assert read_pages(page).metadata.title == "MOULDS AND OTHER GROWTHS THAT COVER THIN FILMS"


def test_the_arxiv_stamp_gives_identifier_version_and_year():
    page = Page().text(30, 600, "arXiv:2001.00001v3 [cs.CL] 5 May 2021", 20, turned=True)
    metadata = read_pages(page.text(72, 60, TITLE, 16).lines(72, 100, LINES)).metadata
    assert (metadata.title, metadata.year) == (TITLE, 2020)
    assert (metadata.arxiv_id, metadata.arxiv_version) == ("2001.00001", 3)


def test_a_repositorys_cover_sheet_is_skipped():
    cover = (
        Page().text(72, 200, TITLE, 16, "bold").text(72, 400, "This archive keeps papers for all.")
    )
    assert sentences(read_pages(cover, *PAGES)) == SENTENCES


def test_unmapped_ligatures_are_learnt_from_telltale_words():
    runs = [
        Run(text, 0, 1, 0, 10, Font("Serif", False, False), True) for text in ("\x1brst", "\x1blm")
    ]
    mend_glyphs([RawPage(1, runs, [], "")])
    assert [run.text for run in runs] == ["first", "film"]


def test_an_unknown_glyph_stays_only_beside_a_number():
    assert (
        settle_unknown("so \ufffd 5 \ufffdm, 2 \ufffd 10³ a\ufffd")
        == "so \ufffd 5 \ufffdm, 2 × 10³ a"
    )
