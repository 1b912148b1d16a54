import pytest

from kgbuild.readers import read_paper
from tests.readers.views import cells, sentences


def read_body(body):
    return read_paper("a.xml", f"<article><body>{body}</body></article>".encode())


def cite(number):
    return f'<xref ref-type="bibr">{number}</xref>'


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        (f"Over 5 m<sup>{cite(2)}</sup> long.", "Over 5 m [2] long."),
        (f"Of 10{cite('<sup>3</sup>')} mice.", "Of 10 [3] mice."),
        (f"Of 10{cite(3)} mice.", "Of 10 [3] mice."),
        (f"As shown [{cite(1)},{cite(2)}].", "As shown [1,2]."),
        (f"So [{','.join([cite(12)] * 20)}].", f"So [{','.join(['12'] * 20)}]."),
        ("Of 5 &mgr;g.", "Of 5 &mgr;g."),
        ("So <disp-formula>x = 1</disp-formula> holds.", "So holds."),
        (
            "Of <alternatives><tex-math>$10^3$</tex-math><math><msup><mn>10</mn><mn>3</mn></msup>"
            "</math></alternatives> mice.",
            "Of 10³ mice.",
        ),
        ("Of <tex-math>\\begin{document}$$5^{3}$$</tex-math> mice.", "Of 5³ mice."),
    ],
)
def test_inline_markup(markup, expected):
    assert sentences(read_body(f"<p>{markup}</p>")) == [expected]


def test_spanning_headers_and_group_rows():
    paper = read_body("""<table-wrap><table><thead>
        <tr><td rowspan="2" colspan="2">Film</td><td colspan="2">Mass</td></tr>
        <tr><td>Before</td><td>After</td></tr></thead><tbody>
        <tr><td colspan="4">Heated</td></tr>
        <tr><td rowspan="2">Wax</td><td>Thin</td><td>1</td><td>2</td></tr>
        <tr><td>Thick</td><td/><td>4</td></tr></tbody></table></table-wrap>""")
    assert cells(paper) == {
        ("Heated", "Wax", "Thin", "|", "Mass", "Before"): "1",
        ("Heated", "Wax", "Thin", "|", "Mass", "After"): "2",
        ("Heated", "Wax", "Thick", "|", "Mass", "After"): "4",
    }


def test_an_article_in_a_set_is_read():
    content = b"<pmc-articleset><article><body><p>It grew.</p></body></article></pmc-articleset>"
    assert sentences(read_paper("a.xml", content)) == ["It grew."]


def test_grobid_marks_stay_apart_from_numbers():
    body = '<p>It took 5 <ref type="bibr">12</ref> or 10 5-ml tubes at 2 g L −1 .</p>'
    paper = read_paper("a.xml", f"<TEI><text><body>{body}</body></text></TEI>".encode())
    assert sentences(paper) == ["It took 5 [12] or 10 5-ml tubes at 2 g L⁻¹."]
