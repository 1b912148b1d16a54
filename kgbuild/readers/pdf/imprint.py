"""A PDF's own DOI, arXiv identifier, venue and year, from outside its prose."""

import re
from itertools import takewhile

from kgbuild.paper import Metadata
from kgbuild.readers.headings import is_references
from kgbuild.readers.identifiers import arxiv_year, find_arxiv, find_doi, find_year
from kgbuild.readers.pdf.blocks import Block
from kgbuild.readers.pdf.body import Body, count_plain_words
from kgbuild.readers.pdf.front import Front
from kgbuild.readers.pdf.roles import Role, is_reference_list, role_of, starts_note

_STAMP = re.compile(r"arXiv:\S+ ?\[")
_SELF_CITATION = re.compile(r"(?:Please |To |How to )?cit(?:e|ation)\b", re.I)
_LONE_DOI = re.compile(r"(?:doi\W*|https?://\S*doi\.org/)+10\.\S+$", re.I)
_OTHERS_DOI = re.compile(r"zenodo|dryad|figshare|osf\.io|(?:correction to|comment on)\b", re.I)
_BROKEN_DOI = re.compile(r"(\b10\.(?:\d{4}\S*[-/])?|\b10\.\d{4}\S*\.(?=\n[a-z\d]))\n")
_DATES = (
    re.compile(r"(?:Published|Available online)(?: online)?:? [\w ,]{0,20}?\b\d{4}\b", re.I),
    re.compile(r"(?:©|\bc ?[○⃝]?(?= ?20)|Copyright)\D{0,25}\d{4}"),
    re.compile(r"\b[A-Z][a-z]+ \d+ ?[-–] ?\d+,? (?:19|20)\d\d\b"),  # A conference's days.
    re.compile(r"\bVolume (?:19|20)\d\d\b"),
)
_JOURNAL = r"^(?:.{1,40} et al\.? |.{1,40} / )?([A-Z][A-Za-z.&: ]{3,80}?),? "
_VENUES = (
    re.compile(r"(Proceedings of .{5,150}?), pages.*"),
    re.compile(r"(?:Published|Accepted) as a \w+ \w+ at ([A-Z]+ \d{4})"),
    re.compile(r"^(\w+ Conference on .{5,80}\(\w+ \d{4}\))"),
    re.compile(_JOURNAL + r"\(?(?:19|20)\d\d\)?[,; ] ?\d"),
    re.compile(_JOURNAL + r"\d+ \((?:19|20)\d\d\) \d"),
)
_NO_JOURNAL = re.compile(r"\b(?:Received|Accepted|Published|Submitted|Revised|Volume|Vol)\b")


def imprint_of(page: list[Block], body: Body, title: str | None) -> list[str]:
    """What a first page says of the paper itself: not its prose, notes or references."""
    texts = []
    for block in takewhile(lambda block: not is_references(block.text), page):
        text = _BROKEN_DOI.sub(r"\1", "\n".join(line.text for line in block.lines))
        role = role_of(block, body)
        if starts_note(block.first) and block.first.runs[0].text.isdigit():
            continue
        cites_itself = _SELF_CITATION.match(text) or (title and title[:40] in block.text)
        if (
            cites_itself
            or _LONE_DOI.match(text)
            or (role in (Role.DEBRIS, Role.HEADING) and not is_reference_list(block.text))
        ):
            texts.append(text.replace("\n", " "))
        elif not body.has_size(block.first) and count_plain_words(text) < 25:
            texts.extend(filter(_LONE_DOI.match, text.splitlines()))
    return texts


def read_metadata(front: Front, imprint: list[str], sideways: str) -> Metadata:
    """`imprint` is in the order of trust."""
    stamp = next(filter(None, map(_STAMP.search, [sideways, *imprint])), None)
    arxiv_id, version = find_arxiv(stamp[0] if stamp else "")
    venues = (pattern.search(text) for pattern in _VENUES for text in imprint)
    venue = next((found for found in venues if found and not _NO_JOURNAL.search(found[1])), None)
    dates = [venue, *(pattern.search(text) for pattern in _DATES for text in imprint)]
    year = find_year(" ".join(date[0] for date in dates if date))
    dois = (find_doi(text) for text in [*imprint, sideways] if not _OTHERS_DOI.search(text))
    return Metadata(
        title=front.title,
        authors=front.authors,
        year=year or (arxiv_year(arxiv_id) if arxiv_id else None),
        doi=next(filter(None, dois), None),
        arxiv_id=arxiv_id,
        arxiv_version=version,
        venue=venue[1] if venue else None,
    )
