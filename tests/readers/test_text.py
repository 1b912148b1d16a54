import pytest

from kgbuild.readers import read_paper
from tests.readers.views import cells, headings, sentences


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["It was 5 µm at 3 °C.", "The film was 5 nm thick", "5 °C"])
def test_one_line_is_a_sentence_and_no_title(name, encoding, text):
    paper = read_paper(name, text.encode(encoding))
    assert (paper.title, sentences(paper)) == (None, [text])


@pytest.mark.parametrize(
    "text", ["Abstract: We weigh it. It is 5 g.", "Abstract\nWe weigh it. It is 5 g."]
)
def test_an_abstract_alone(text):
    paper = read_paper("a.txt", text.encode())
    assert (headings(paper), sentences(paper)) == (
        [(1, "Abstract")],
        ["We weigh it.", "It is 5 g."],
    )


def test_headings_need_no_blank_lines():
    lines = [
        "A Short Title",
        "1 Methods",
        "We dried every film in the oven for a whole day.",
        "2 Results",
        "It cracked.",
    ]
    paper = read_paper("a.txt", "\n".join(lines).encode())
    assert paper.metadata.title == lines[0]
    assert (headings(paper), sentences(paper)) == ([(1, lines[1]), (1, lines[3])], lines[2::2])


def test_a_wrapped_line_that_begins_with_a_number_is_no_heading():
    text = "The films were dried overnight and heated to\n30 K above the melting point of\nthe wax."
    assert sentences(read_paper("a.txt", text.encode())) == [text.replace("\n", " ")]


def test_terminal_colours_are_dropped():
    assert sentences(read_paper("a.txt", b"\x1b[32mIt grew.\x1b[0m")) == ["It grew."]


def test_columns_aligned_with_spaces_are_a_table():
    paper = read_paper("a.txt", b"It grew.  It died.\n\nFilm  Mass\nDry   1.5\nWet   2.5\n")
    assert sentences(paper) == ["It grew.", "It died."]
    assert cells(paper) == {("Dry", "|", "Mass"): "1.5", ("Wet", "|", "Mass"): "2.5"}


def test_markdown_header_gives_metadata():
    header = (
        'title: "Films: A Study"\nauthors:\n  - First Author\n  - Second Writer\ndate: 2020-03-08'
    )
    metadata = read_paper("a.md", f"---\n{header}\n---\nIt grew.".encode()).metadata
    assert (metadata.title, metadata.year) == ("Films: A Study", 2020)
    assert metadata.authors == ("First Author", "Second Writer")


def test_markdown_keeps_links_and_prices_but_no_code_or_display_mathematics():
    text = "It cost $5 and $10.[^1] See [our code](https://example.org/a).\n\n$$x=1$$\n\n    y = 2"
    expected = ["It cost $5 and $10.", "See our code (https://example.org/a)."]
    assert sentences(read_paper("a.md", text.encode())) == expected


def test_markdown_html_table_with_caption_below():
    table = "<table><tr><th></th><th>F1</th></tr><tr><td>A</td><td>9.5</td></tr></table>"
    text = f"{table}\n\nTable 2. Scores."
    paper = read_paper("a.md", text.encode())
    assert cells(paper) == {("A", "|", "F1"): "9.5"}
    assert (paper.tables[0].caption.of(paper.text), sentences(paper)) == ("Table 2. Scores.", [])
