"""Comparisons and leaderboards, as JSON or as files."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, HTTPException, Query, Response

from kgbuild.analysis.compare import compare, papers_on
from kgbuild.analysis.comparison import Comparison, to_grid
from kgbuild.analysis.leaderboard import COLUMNS, leaderboard
from kgbuild.server.context import TheCatalog
from kgbuild.server.downloads import TableFormat, table_file
from kgbuild.server.paging import Page, Paging

router = APIRouter(tags=["Tables"])

_TYPESET_COLUMNS = ("dataset", "split", "metric", "rank", "model", "score", "file")


@router.get("/compare", response_model=Comparison)
def compare_papers(
    catalog: TheCatalog,
    paper: Annotated[list[str], Query(default_factory=list, description="Repeatable.")],
    problem: Annotated[str, Query(description="Adds the papers that state this problem.")] = "",
    accepted_only: bool = False,
    every_row: Annotated[bool, Query(description="Also what only one paper gives.")] = False,
    format: Literal["json", TableFormat] = "json",
) -> Comparison | Response:
    """Papers side by side, with like properties aligned and in one unit."""
    if not paper and not problem:
        raise HTTPException(400, "Name the papers to compare, or a problem.")
    paper_ids = [catalog.find_paper(name).id for name in paper]
    paper_ids += papers_on(catalog, problem) if problem else []
    comparison = compare(catalog, paper_ids, accepted_only=accepted_only, every_row=every_row)
    return comparison if format == "json" else table_file("comparison", to_grid(comparison), format)


@router.get("/leaderboard", response_model=Page[dict[str, Any]])
def get_leaderboard(
    catalog: TheCatalog,
    window: Paging,
    dataset: str = "",
    metric: str = "",
    baselines: Annotated[bool, Query(description="Also the scores that papers quote.")] = False,
    accepted_only: bool = False,
    format: Literal["json", TableFormat] = "json",
) -> Page[dict[str, Any]] | Response:
    """The rows of `kgbuild leaderboard`, best first in each split. A file holds every page."""
    rows: list[dict[str, Any]] = leaderboard(
        catalog, dataset=dataset, metric=metric, baselines=baselines, accepted_only=accepted_only
    )
    if format == "json":
        return window.cut(rows)
    columns = COLUMNS if format == "csv" else _TYPESET_COLUMNS
    grid = [columns, *([row[column] for column in columns] for row in rows)]
    return table_file("leaderboard", grid, format)
