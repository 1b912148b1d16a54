"""What routes ask for: the running service, and a snapshot of its catalog."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request

from kgbuild.analysis.review import Reviewer
from kgbuild.graph import Graph
from kgbuild.server.answering import Language
from kgbuild.server.settings import Settings
from kgbuild.server.uploads import Uploads
from kgbuild.server.workers import QueryWorkers
from kgbuild.stores.catalog import Catalog


@dataclass(frozen=True, slots=True, kw_only=True)
class Service:
    graph: Graph
    settings: Settings
    reviewer: Reviewer
    uploads: Uploads
    workers: dict[Language, QueryWorkers]


async def _service(request: Request) -> Service:
    service: Service = request.state.service
    return service


TheService = Annotated[Service, Depends(_service)]


def _catalog(service: TheService) -> Iterator[Catalog]:
    with service.graph.catalog() as catalog:
        yield catalog


TheCatalog = Annotated[Catalog, Depends(_catalog)]
