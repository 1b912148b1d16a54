"""Papers, with their facts and their text."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Path, Query

from kgbuild.analysis.related import RelatedPaper, related
from kgbuild.linked import LinkedPaper
from kgbuild.paper import Span
from kgbuild.server.context import TheCatalog, TheService
from kgbuild.server.paging import Page, Paging
from kgbuild.stores.rows import PaperSummary, SharedEntity

router = APIRouter(prefix="/papers", tags=["Papers"])

PaperName = Annotated[str, Path(description="An ID, a file name or part of a title.")]


@dataclass(frozen=True, slots=True)
class Heading:
    span: Span
    level: int


@dataclass(frozen=True, slots=True, kw_only=True)
class PaperText:
    """A line is a paragraph, a heading, a caption, or a table's row with tabs between cells."""

    text: str
    title: Span | None
    headings: list[Heading]
    page_starts: tuple[tuple[int, int], ...]  # The offset and number of each page.


@router.get("")
def list_papers(catalog: TheCatalog, window: Paging, search: str = "") -> Page[PaperSummary]:
    """Papers by title. Each word of `search` is part of the title, an author, year, DOI or file."""
    papers = catalog.papers(search, window.limit, window.offset)
    return window.page(papers, catalog.count_papers(search))


@router.get("/{paper}")
def get_paper(paper: PaperName, catalog: TheCatalog) -> LinkedPaper:
    """A paper's facts, each with its evidence."""
    return catalog.paper(catalog.find_paper(paper).id)


@router.get("/{paper}/text")
def get_text(paper: PaperName, catalog: TheCatalog, service: TheService) -> PaperText:
    """The text that evidence points into. Offsets count code points, and an end is exclusive."""
    with service.graph.records() as records:
        read = records.record(catalog.find_paper(paper).id).paper
    headings = [Heading(part.heading, part.level) for part in read.sections if part.heading]
    return PaperText(
        text=read.text, title=read.title, headings=headings, page_starts=read.page_starts
    )


@router.get("/{paper}/entities")
def list_paper_entities(paper: PaperName, catalog: TheCatalog) -> list[SharedEntity]:
    """The entities that a paper names, each with the number of papers that do."""
    return catalog.entities_of(catalog.find_paper(paper).id)


@router.get("/{paper}/related")
def list_related(
    paper: PaperName, catalog: TheCatalog, limit: Annotated[int, Query(ge=1, le=100)] = 10
) -> list[RelatedPaper]:
    """The papers that have the most in common with one, best first."""
    return related(catalog, catalog.find_paper(paper).id, limit)


@router.delete("/{paper}")
def remove_paper(paper: PaperName, service: TheService) -> PaperSummary:
    """Takes a paper out until it is ingested again. Its corrections are kept for then."""
    return service.graph.remove(paper)
