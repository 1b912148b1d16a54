"""The reader of JATS, the XML of PubMed Central and of most publishers."""

from kgbuild.paper import Metadata, Paper
from kgbuild.readers.builder import PaperBuilder
from kgbuild.readers.errors import ContentError
from kgbuild.readers.identifiers import find_arxiv, find_doi, find_year
from kgbuild.readers.markup import Element, first_text, inserts_of, parse_xml, read_table, text_of

_SECTIONS = frozenset({"sec", "app", "ack", "notes"})
_UNREAD = frozenset({"ref-list", "glossary", "supplementary-material", "sec-meta", "bio"})


def read_jats(text: str) -> Paper:
    article = _only_article(parse_xml(text))
    metadata = _metadata(article)
    builder = PaperBuilder()
    builder.add_title(metadata.title)
    for abstract in article.iterfind("front/article-meta/abstract"):
        if abstract.get("abstract-type") not in ("graphical", "toc", "teaser"):
            builder.start_section(first_text(abstract, "title") or "Abstract")
            for paragraph in abstract.iter("p"):
                builder.add_paragraph(text_of(paragraph))
    for part in article.iterchildren("body", "back", "floats-group", "floats-wrap"):
        builder.start_section(None)
        _read(part, builder, level=0)
    return builder.finish(metadata)


def _only_article(root: Element) -> Element:
    """PubMed Central's download service wraps articles in a set."""
    articles = [root] if root.tag == "article" else root.findall("article")
    if len(articles) != 1:
        raise ContentError(f"the file holds {len(articles)} articles", "save one to a file")
    if articles[0].find("front") is None and articles[0].find("body") is None:
        raise ContentError(
            "the XML is neither JATS nor TEI (its <article> has no <front> or <body>)",
            "use the paper's PDF or its JATS full text",
        )
    return articles[0]


def _read(element: Element, builder: PaperBuilder, level: int) -> None:
    if element.tag in _UNREAD:
        return
    if element.tag == "table-wrap":
        caption = _labelled(element, "caption")
        for grid in [read_table(table) for table in element.iter("table")] or [([], 0)]:
            builder.add_table(caption, *grid)
        return
    if element.tag in _SECTIONS:
        level += 1
        builder.start_section(_labelled(element, "title") or None, level)
    if element.tag == "p":
        builder.add_paragraph(text_of(element))
    elif element.tag == "fig":
        builder.add_paragraph(text_of(element.find("caption/title")))
    for child in inserts_of(element) if element.tag == "p" else element:
        _read(child, builder, level)


def _labelled(element: Element, path: str) -> str:
    return f"{text_of(element.find('label'))} {text_of(element.find(path))}".strip()


def _metadata(article: Element) -> Metadata:
    meta = article.find("front/article-meta")
    if meta is None:
        return Metadata()
    years = (find_year(text_of(year)) for year in meta.iterfind("pub-date/year"))
    arxiv_id, version = find_arxiv(first_text(meta, "article-id[@pub-id-type='arxiv']") or "")
    return Metadata(
        title=first_text(meta, "title-group/article-title"),
        authors=tuple(filter(None, map(_author, meta.iterfind("contrib-group/contrib")))),
        year=min(filter(None, years), default=None),
        doi=find_doi(first_text(meta, "article-id[@pub-id-type='doi']") or ""),
        arxiv_id=arxiv_id,
        arxiv_version=version,
        venue=first_text(article, "front/journal-meta//journal-title"),
    )


def _author(contributor: Element) -> str | None:
    role = contributor.get("contrib-type") or contributor.xpath("string(../@content-type)")
    if role and "author" not in str(role):
        return None
    if (group := contributor.find("collab")) is not None:
        return " ".join((group.text or "").split())
    parts = (first_text(contributor, f".//{part}") for part in ("given-names", "surname"))
    return " ".join(filter(None, parts)) or first_text(contributor, "string-name")
