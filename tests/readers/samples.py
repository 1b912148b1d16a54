"""One invented paper in every format."""

from tests.pdf_writer import Page, write_pdf

TITLE = "Growth of Placeholder Moulds on Thin Films"
DOI = "10.5555/sample.1"
CAPTION = "Table 1: Growth on each film."
SENTENCES = [
    "We grew moulds on thin films and measured how far they spread in a week.",
    "Moulds spread quickly on wet films, as was shown for other surfaces long ago.",
    "Each plate held 10⁶ spores/mL on 4 m² of film, under CO₂ at 25 °C.",
    "The well-known strain covered 10–20 mm of the plate within two days.",
    "Every plate was weighed again after it had been dried in the oven.",
]
ABSTRACT, INTRODUCTION, _, STRAIN, APPENDIX = SENTENCES
REFERENCE = "Cited, A. Plates of 99 mm that hold the moulds. 2001. doi:10.5555/cited.2"

TEXT = f"""{TITLE}

First Author, Second Writer

DOI: {DOI}

Abstract

{ABSTRACT}

1 Introduction

{INTRODUCTION}

1.1 Plates

{SENTENCES[2]} {STRAIN}

{CAPTION}

Film\tDay one\tDay two
Dry\t1.5\t2.5
Wet\t3.5\t4.5

References

{REFERENCE}

Appendix

{APPENDIX}
"""

MARKDOWN = f"""# {TITLE}

First Author, Second Writer

DOI: {DOI}

## Abstract

{ABSTRACT}

## 1 Introduction

{INTRODUCTION}

### 1.1 Plates

Each plate held $10^{{6}}$ spores/mL on 4 m<sup>2</sup> of *film*, under CO~2~ at 25 °C. {STRAIN}

{CAPTION}

| Film | Day one | Day two |
|---|---|---|
| Dry | 1.5 | 2.5 |
| Wet | 3.5 | **4.5** |

## References

1. {REFERENCE}

## Appendix

{APPENDIX}
"""

JATS = f"""<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE article PUBLIC "-//NLM//DTD JATS v1.1//EN" "missing.dtd">
<article><front><journal-meta><journal-title>Sample Letters</journal-title></journal-meta>
<article-meta><article-id pub-id-type="doi">{DOI}</article-id>
<title-group><article-title>{TITLE}</article-title></title-group>
<contrib-group>
<contrib contrib-type="author"><name><surname>Author</surname><given-names>First</given-names>
</name></contrib>
<contrib contrib-type="author"><string-name>Second Writer</string-name></contrib>
<contrib contrib-type="editor"><string-name>Third Editor</string-name></contrib>
</contrib-group><pub-date><year>2020</year></pub-date>
<abstract><p>{ABSTRACT}</p></abstract></article-meta></front>
<body><sec><label>1</label><title>Introduction</title><p>{INTRODUCTION}</p>
<sec><title>1.1 Plates</title>
<p>Each plate held 10<sup>6</sup> spores/mL on 4&nbsp;m<sup>2</sup> of <italic>film</italic>,
under CO<sub>2</sub> at 25 &deg;C.
<table-wrap><label>Table 1:</label><caption><p>Growth on each film.</p></caption><table>
<thead><tr><th>Film</th><th>Day one</th><th>Day two</th></tr></thead><tbody>
<tr><td>Dry</td><td>1.5</td><td>2.5</td></tr>
<tr><td>Wet</td><td>3.5</td><td><bold>4.5</bold></td></tr></tbody></table></table-wrap>
{STRAIN.replace("–", "&ndash;")}</p></sec></sec></body>
<back><ref-list><title>References</title><ref><mixed-citation>{REFERENCE}
<pub-id pub-id-type="doi">10.5555/cited.2</pub-id></mixed-citation></ref></ref-list>
<app-group><app><title>Appendix</title><p>{APPENDIX}</p></app></app-group></back></article>
"""

TEI = f"""<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc>
<titleStmt><title>{TITLE}</title></titleStmt><sourceDesc><biblStruct><analytic>
<author><persName><forename>First</forename><surname>Author</surname></persName></author>
<author><persName><forename>Second</forename><surname>Writer</surname></persName></author>
</analytic><monogr><title level="j">Sample Letters</title>
<imprint><date when="2020-03-08"/></imprint></monogr><idno type="DOI">{DOI}</idno>
</biblStruct></sourceDesc></fileDesc>
<profileDesc><abstract><p>{ABSTRACT}</p></abstract></profileDesc></teiHeader>
<text><body><div><head n="1">Introduction</head><p>{INTRODUCTION}</p></div>
<div><head n="1.1">Plates</head><p><s>Each plate held 10 6 spores/mL on 4 m 2 of film,
under CO<hi rend="subscript">2</hi> at 25 °C.</s><s>{STRAIN}</s></p></div>
<figure type="table"><head>Table 1:</head><figDesc>Growth on each film.</figDesc><table>
<row><cell>Film</cell><cell>Day one</cell><cell>Day two</cell></row>
<row><cell>Dry</cell><cell>1.5</cell><cell>2.5</cell></row>
<row><cell>Wet</cell><cell>3.5</cell><cell><hi rend="bold">4.5</hi></cell></row>
</table></figure></body>
<back><div type="references"><listBibl><biblStruct><note>{REFERENCE}</note>
<idno type="DOI">10.5555/cited.2</idno></biblStruct></listBibl></div>
<div><head>Appendix</head><p>{APPENDIX}</p></div></back></text></TEI>
"""


def _pages():
    first = Page().text(72, 40, f"Sample Letters 2020, 4, 1; doi:{DOI}", 8)
    first.text(72, 90, TITLE, 18, "bold").text(72, 120, "First Author^{1}, Second Writer^{2}", 11)
    first.text(72, 135, "Department of Samples, Example University", 9, "italic")
    first.text(72, 170, "Abstract", 12, "bold").text(72, 190, ABSTRACT)
    first.text(72, 220, "1 Introduction", 12, "bold").text(72, 240, INTRODUCTION)
    first.text(72, 270, "1.1 Plates", 10, "bold")
    marked = "Each plate held 10^{6} spores/mL on 4 m^{2} of film, under CO_{2} at 25 °C."
    first.lines(72, 290, [marked, STRAIN])
    first.text(72, 340, CAPTION).rule(70, 300, 348).rule(70, 300, 364).rule(70, 300, 394)
    first.row(360, {72: "Film", 160: "Day one", 240: "Day two"})
    first.row(376, {72: "Dry", 170: "1.5", 250: "2.5"})
    first.row(388, {72: "Wet", 170: "3.5", 250: "bold{4.5}"})
    first.text(72, 430, "References", 12, "bold").text(72, 450, REFERENCE)
    return [first, Page().text(72, 90, "Appendix", 12, "bold").text(72, 110, APPENDIX)]


PAGES = _pages()
WRITTEN = {"paper.txt": TEXT, "paper.md": MARKDOWN, "paper.nxml": JATS, "paper.tei.xml": TEI}
FILES = {"paper.pdf": write_pdf(PAGES)} | {name: text.encode() for name, text in WRITTEN.items()}
