"""The page. Its script chooses the view from the path."""

from pathlib import Path

from fastapi import APIRouter
from fastapi.responses import FileResponse, RedirectResponse

from kgbuild.server.context import TheCatalog

STATIC = Path(__file__).parents[1] / "static"
_VIEWS = (
    "/",
    "/papers/{id}",
    "/entities",
    "/entities/{id}",
    "/measurements",
    "/compare",
    "/leaderboard",
    "/query",
    "/corrections",
    "/export",
    "/docs",
)

router = APIRouter(include_in_schema=False)


async def page() -> FileResponse:
    return FileResponse(STATIC / "index.html")


for path in _VIEWS:
    router.add_api_route(path, page, methods=["GET", "HEAD"])


@router.get("/facts/{fact_id}", response_model=None)
def evidence(fact_id: str, catalog: TheCatalog) -> RedirectResponse | FileResponse:
    """Leads from a fact's ID alone to its place in its paper."""
    if paper_id := catalog.paper_of(fact_id):
        return RedirectResponse(f"/papers/{paper_id}?fact={fact_id}")
    return FileResponse(STATIC / "index.html", status_code=404)
