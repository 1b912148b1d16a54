"""The user's corrections. Fields and their values are text, as for `kgbuild review`."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Body

from kgbuild.linking.corrections import FactKind
from kgbuild.server.context import TheService
from kgbuild.server.paging import Page, Paging
from kgbuild.server.routes.papers import PaperName
from kgbuild.stores.corrections import StoredCorrection

router = APIRouter(tags=["Review"])


@dataclass(frozen=True, slots=True)
class Correction:
    number: int
    action: str
    paper: str | None  # Its ID then. A merge holds for every paper.
    summary: str


@dataclass(frozen=True, slots=True)
class AddedFact:
    id: str
    correction: Correction


@router.post("/facts/{fact_id}/accept")
def accept_fact(fact_id: str, service: TheService) -> Correction:
    """Marks a statement, measurement or result as checked."""
    return _shown(*service.reviewer.accept([fact_id]))


@router.post("/facts/{fact_id}/reject")
def reject_fact(fact_id: str, service: TheService) -> Correction:
    """Takes a fact out of every query and export."""
    return _shown(*service.reviewer.reject([fact_id]))


@router.patch("/facts/{fact_id}")
def edit_fact(fact_id: str, values: dict[str, str], service: TheService) -> Correction:
    """Changes some fields of a fact, such as `{"quantity": "5 mg"}`."""
    return _shown(service.reviewer.edit(fact_id, values))


@router.patch("/papers/{paper}")
def edit_metadata(paper: PaperName, values: dict[str, str], service: TheService) -> Correction:
    """Changes a paper's `title`, `authors` (with semicolons between), `year`, `doi` or `venue`."""
    return _shown(service.reviewer.edit_metadata(paper, values))


@router.post("/papers/{paper}/facts")
def add_fact(
    paper: PaperName,
    kind: Annotated[FactKind, Body()],
    values: dict[str, str],
    service: TheService,
    quote: Annotated[str | None, Body()] = None,
) -> AddedFact:
    """Adds a fact. The sentence that holds `quote` becomes its evidence."""
    stored, fact_id = service.reviewer.add(paper, kind, values, quote)
    return AddedFact(fact_id, _shown(stored))


@router.post("/entities/{entity_id}/merge")
def merge_entity(
    entity_id: str, into: Annotated[str, Body(embed=True)], service: TheService
) -> Correction:
    """Makes an entity another name of `into`, an ID or a name, in every paper."""
    return _shown(service.reviewer.merge(entity_id, into))


@router.post("/entities/{entity_id}/split")
def split_entity(
    entity_id: str,
    paper: Annotated[str, Body()],
    service: TheService,
    name: Annotated[str | None, Body()] = None,
) -> Correction:
    """Says that one paper means another thing by an entity: the one called `name`, if any."""
    return _shown(service.reviewer.split(entity_id, paper, name))


@router.get("/corrections")
def list_corrections(service: TheService, window: Paging) -> Page[Correction]:
    """The corrections, newest first."""
    return window.cut([_shown(stored) for stored in reversed(service.reviewer.corrections())])


@router.delete("/corrections/{number}")
def undo_correction(number: int, service: TheService) -> Correction:
    """Takes a correction back."""
    return _shown(service.reviewer.undo(number))


def _shown(stored: StoredCorrection) -> Correction:
    number, made = stored
    return Correction(number, made.action, made.paper, made.summary)
