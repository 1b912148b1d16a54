"""What the graph holds, and what the service allows."""

from dataclasses import asdict, dataclass

from fastapi import APIRouter

from kgbuild.graph import Status
from kgbuild.readers import SUFFIXES
from kgbuild.server.context import TheService
from kgbuild.server.settings import Limits

router = APIRouter(tags=["Graph"])


@dataclass(frozen=True, slots=True, kw_only=True)
class Allowances(Limits):
    upload_suffixes: list[str]


@router.get("/status")
def status(service: TheService) -> Status:
    """Counts, and the files and corrections that need attention."""
    return service.graph.status(models=service.settings.models)


@router.get("/limits")
async def limits(service: TheService) -> Allowances:
    """The limits on queries and uploads."""
    return Allowances(**asdict(service.settings.limits), upload_suffixes=sorted(SUFFIXES))
