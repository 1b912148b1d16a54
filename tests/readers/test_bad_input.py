import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgbuild.readers import MAX_BYTES, UnreadableError, check_size, read_paper
from kgbuild.readers.limits import MAX_PAGES, MAX_TEXT_BYTES
from tests.pdf_writer import Page, write_pdf
from tests.readers.samples import FILES, PAGES, SENTENCES, WRITTEN
from tests.readers.views import sentences

LOGIN = b"<!DOCTYPE html><html><body>Please sign in.</body></html>"
COVER = Page().text(72, 90, "This copy was made by the library for private study.")
LAUGHS = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 10))


def article(body, doctype=""):
    return f"{doctype}<article><body>{body}</body></article>".encode()


BAD = [
    ("empty.pdf", b"", "is empty"),
    ("blank.txt", b" \n\n", "is empty"),
    ("cut.pdf", FILES["paper.pdf"][:-200], "truncated"),
    ("damaged.pdf", b"%PDF-1.4\nnothing\n%%EOF", "damaged"),
    ("locked.pdf", write_pdf(PAGES, password="secret"), "password-protected"),
    ("scan.pdf", write_pdf([Page().rule(70, 300, 100)]), "scan"),
    ("covered-scan.pdf", write_pdf([COVER, Page(), Page(), Page()]), "scan"),
    ("symbols.pdf", write_pdf([Page().text(72, 90, "!#$ %&'( )*+ #$!")]), "which letters"),
    ("long.pdf", write_pdf([Page()] * (MAX_PAGES + 1)), "limit of 3,000"),
    ("login.pdf", LOGIN, "HTML page"),
    ("login.xml", b"\n" + LOGIN, "HTML page"),
    ("letter.pdf", b"Dear reader", "not a PDF"),
    ("renamed.txt", FILES["paper.pdf"], "is a PDF"),
    ("binary.txt", bytes(range(256)), "not text"),
    ("unmarked-utf-16.txt", "It grew 5 mm.".encode("utf-16-le"), "not text"),
    ("pom.xml", b"<!-- <article> --><project/>", "root is <project>"),
    ("docbook.xml", b"<article><para>Words.</para></article>", "neither JATS nor TEI"),
    ("words.xml", b"Only words.", "not XML"),
    ("cut.nxml", FILES["paper.nxml"][:-200], "truncated"),
    ("set.xml", b"<pmc-articleset><article/><article/></pmc-articleset>", "2 articles"),
    ("hollow.xml", article(""), "no prose"),
    ("deep.xml", article("<sec>" * 150 + "</sec>" * 150), "nested"),
    ("deeper.xml", article("<sec>" * 5000 + "</sec>" * 5000), "nested"),
    ("deep.md", b">" * 5000 + b" Words.", "nested"),
    (
        "wide.xml",
        article('<table-wrap><table><tr><td colspan="99999999"/></tr></table></table-wrap>'),
        "500 columns",
    ),
    (
        "laughs.xml",
        article("<p>&e9;</p>", f'<!DOCTYPE article [<!ENTITY e0 "ha">{LAUGHS}]>'),
        "malformed",
    ),
    ("paper.docx", b"PK", "not read"),
]


@pytest.mark.parametrize(("name", "content", "cause"), BAD, ids=[case[0] for case in BAD])
def test_a_bad_file_gets_one_line_with_cause_and_remedy(name, content, cause):
    with pytest.raises(UnreadableError) as caught:
        read_paper(name, content)
    error = caught.value
    assert cause in error.cause
    assert error.remedy
    assert str(error).splitlines() == [f"{name}: {error.cause}; {error.remedy}"]


@pytest.mark.parametrize(("name", "limit"), [("a.pdf", MAX_BYTES), ("a.xml", MAX_TEXT_BYTES)])
def test_size_is_refused_just_past_the_limit(name, limit):
    check_size(name, limit)
    with pytest.raises(UnreadableError, match="over the limit"):
        check_size(name, limit + 1)


def test_a_pdf_that_only_forbids_copying_is_read():
    assert sentences(read_paper("a.pdf", write_pdf(PAGES, password=""))) == SENTENCES


def test_xml_loads_no_external_entity_or_dtd(tmp_path):
    (tmp_path / "secret.txt").write_text("SECRET")
    (tmp_path / "a.dtd").write_text('<!ENTITY other "SECRET">')
    doctype = f"""<!DOCTYPE article SYSTEM "{(tmp_path / "a.dtd").as_uri()}" [
        <!ENTITY leak SYSTEM "{(tmp_path / "secret.txt").as_uri()}"> <!ENTITY own "warm">]>"""
    paper = read_paper("a.xml", article("<p>It is &own; at 5 &deg;C &leak; &other;.</p>", doctype))
    assert sentences(paper) == ["It is warm at 5 °C &leak; &other;."]


@given(st.sampled_from(sorted(WRITTEN)), st.integers(0, 2000), st.integers(0, 80), st.text())
def test_any_edit_gives_sound_spans_or_a_refusal(name, start, length, inserted):
    text = WRITTEN[name][:start] + inserted + WRITTEN[name][start + length :]
    try:
        paper = read_paper(name, text.encode())
    except UnreadableError as error:
        assert len(str(error).splitlines()) == 1
    else:
        assert all(s == s.strip() != "" and "\n" not in s for s in sentences(paper))


WORDS = ["Table 1:", "Abstract", "1 Method", "the word", "4.5", "x^{2}", "bold{A}", "•", "so-", "¨"]
PLACES = st.tuples(st.integers(5, 30), st.integers(5, 14), st.sampled_from([6, 10, 10, 10, 24]))


@given(st.lists(st.tuples(PLACES, st.lists(st.sampled_from(WORDS), min_size=1)), max_size=25))
def test_any_layout_gives_sound_spans_or_a_refusal(texts):
    page = Page().rule(50, 300, 62).rule(50, 300, 110)
    for (column, line, size), words in texts:
        page.text(10 * column, 12 * line, " ".join(words), size)
    try:
        paper = read_paper("a.pdf", write_pdf([page]))
    except UnreadableError as error:
        assert error.file == "a.pdf"
    else:
        assert all(s == s.strip() != "" and "\n" not in s for s in sentences(paper))
        assert {paper.page_of(sentence) for sentence in paper.sentences} <= {1}
