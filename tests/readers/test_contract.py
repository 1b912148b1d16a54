"""What every reader promises, checked on one paper in each format."""

import textwrap

import pytest

from kgbuild.readers import format_of, read_paper
from tests.readers.samples import CAPTION, DOI, FILES, SENTENCES, TITLE, WRITTEN
from tests.readers.views import cells, headings, sentences


@pytest.fixture(params=FILES, scope="module")
def paper(request):
    return read_paper(request.param, FILES[request.param])


def test_metadata_is_the_papers_own(paper):
    assert paper.metadata.title == paper.title.of(paper.text) == TITLE
    assert paper.metadata.authors == ("First Author", "Second Writer")
    assert paper.metadata.doi == DOI


def test_sentences_are_the_prose_and_nothing_else(paper):
    assert sentences(paper) == SENTENCES


def test_sections_have_headings_and_levels(paper):
    expected = [(1, "Abstract"), (1, "1 Introduction"), (2, "1.1 Plates"), (1, "Appendix")]
    assert headings(paper) == expected
    assert [len(section.sentences) for section in paper.sections] == [1, 1, 2, 1]


def test_cells_know_their_headers(paper):
    (table,) = paper.tables
    assert (table.caption.of(paper.text), table.stub_header) == (CAPTION, "Film")
    assert cells(paper) == {
        ("Dry", "|", "Day one"): "1.5",
        ("Dry", "|", "Day two"): "2.5",
        ("Wet", "|", "Day one"): "3.5",
        ("Wet", "|", "Day two"): "4.5",
    }


@pytest.mark.parametrize("name", sorted(FILES.keys() - {"paper.txt"}))
def test_bold_cells_are_marked(name):
    (table,) = read_paper(name, FILES[name]).tables
    assert [cell.bold for cell in table.cells] == [False, False, False, True]


@pytest.mark.parametrize("name", ["paper.pdf", "paper.nxml", "paper.tei.xml"])
def test_published_formats_give_venue_and_year(name):
    metadata = read_paper(name, FILES[name]).metadata
    assert (metadata.venue, metadata.year) == ("Sample Letters", 2020)


@pytest.mark.parametrize("name", FILES)
def test_only_a_pdf_has_pages(name):
    paper = read_paper(name, FILES[name])
    pages = [paper.page_of(sentence) for sentence in paper.sentences]
    assert pages == ([1, 1, 1, 1, 2] if name == "paper.pdf" else [None] * 5)


def test_format_comes_from_the_extension_in_any_case_and_the_root_element():
    formats = [format_of(name.upper(), content) for name, content in FILES.items()]
    assert formats == ["pdf", "text", "markdown", "jats", "tei"]


def wrapped(text, width):
    return "\n".join(
        line if line.startswith(("#", "<?", "<!")) or "\t" in line else textwrap.fill(line, width)
        for line in text.splitlines()
    )


SAVED = {
    "Windows line ends": lambda text: text.replace("\n", "\r\n").encode(),
    "old Mac line ends": lambda text: text.replace("\n", "\r").encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "big-endian UTF-16": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "non-breaking spaces": lambda text: text.replace("# ", "#\xa0").encode(),
    "leading blank lines": lambda text: ("\n\n" + text).encode(),
}


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("name", WRITTEN)
def test_saving_another_way_changes_nothing(name, way):
    text = WRITTEN[name].replace("⁶", "³").replace("₂", "2")  # Windows-1252 lacks these.
    assert read_paper(name, SAVED[way](text)) == read_paper(name, text.encode())


@pytest.mark.parametrize("width", [48, 60, 72, 80])
@pytest.mark.parametrize("name", ["paper.txt", "paper.md"])
def test_hard_wrapping_changes_nothing(name, width):
    assert read_paper(name, wrapped(WRITTEN[name], width).encode()) == read_paper(name, FILES[name])
