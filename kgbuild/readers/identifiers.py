"""DOIs, arXiv identifiers and years as papers print them."""

import re

_DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"]+")
_ARXIV = re.compile(
    r"(?:arXiv[:.] ?|^)(?P<id>\d{4}\.\d{4,5}|[a-z-]+(?:\.[A-Z]{2})?/\d{7})"
    r"(?:v(?P<version>\d{1,3}))?",
    re.I,
)
_YEAR = re.compile(r"(?<![\d./–])(?:19|20)\d\d(?![\d–]|\.\d)")


def find_doi(text: str) -> str | None:
    match = _DOI.search(text)
    if match is None:
        return None
    doi = match[0].rstrip(".,;:]>")
    return doi[:-1].rstrip(".") if doi.count(")") > doi.count("(") and doi[-1] == ")" else doi


def find_arxiv(text: str) -> tuple[str | None, int | None]:
    """An identifier and its version."""
    match = _ARXIV.search(text)
    if match is None:
        return None, None
    return match["id"], int(match["version"]) if match["version"] else None


def arxiv_year(identifier: str) -> int:
    """The year of the first version, which the identifier begins with."""
    year = int(identifier.rpartition("/")[2][:2])
    return year + (1900 if year > 90 else 2000)


def find_year(text: str) -> int | None:
    match = _YEAR.search(text)
    return int(match[0]) if match else None
