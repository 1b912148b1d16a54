"""The graph as a file."""

import shutil
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query
from fastapi.responses import FileResponse
from starlette.background import BackgroundTask

from kgbuild.exports import FORMATS
from kgbuild.server.context import TheService

router = APIRouter(tags=["Export"])


@router.get("/export", response_class=FileResponse)
def export_graph(
    service: TheService,
    paper: Annotated[list[str], Query(default_factory=list, description="By default, all.")],
    format: Annotated[str, Query(description=", ".join(FORMATS))] = "turtle",
    min_confidence: float = 0,
    accepted_only: bool = False,
    evidence: bool = True,
    research_field: str | None = None,
    partial: Annotated[bool, Query(description="Leave out what ORKG would refuse.")] = False,
) -> FileResponse:
    """What `kgbuild export` writes. The folder of `orkg-json` comes as a ZIP archive."""
    with ExitStack() as stack:
        path = Path(stack.enter_context(TemporaryDirectory()), "graph")
        report = service.graph.export(
            path,
            format,
            papers=paper,
            min_confidence=min_confidence,
            accepted_only=accepted_only,
            evidence=evidence,
            research_field=research_field,
        )
        if report.refused and not partial:
            reasons = "".join(f"\n{file}: {reason}." for file, reason in report.refused.items())
            advice = "Correct these papers, or ask for a partial export, as ORKG would refuse them:"
            raise HTTPException(409, advice + reasons)
        media_type, suffix = FORMATS[format].media_type, FORMATS[format].suffix
        if path.is_dir():
            path = Path(shutil.make_archive(str(path), "zip", path))
            media_type, suffix = "application/zip", ".zip"
        return FileResponse(
            path,
            media_type=media_type,
            filename=f"graph{suffix}",
            background=BackgroundTask(stack.pop_all().close),
        )
