"""The application, put together."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, closing
from importlib.metadata import version
from typing import get_args

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from kgbuild.analysis.review import Reviewer
from kgbuild.graph import Graph
from kgbuild.server.answering import Language
from kgbuild.server.context import Service
from kgbuild.server.errors import Failure, explain_errors
from kgbuild.server.guard import Guard
from kgbuild.server.routes import (
    entities,
    export,
    measurements,
    page,
    papers,
    queries,
    review,
    sparql,
    status,
    tables,
    uploads,
)
from kgbuild.server.settings import Settings
from kgbuild.server.uploads import Uploads
from kgbuild.server.workers import QueryWorkers

_API = (status, papers, uploads, entities, measurements, tables, review, queries, export)


def create_app(graph: Graph, settings: Settings) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[dict[str, Service]]:
        with ExitStack() as stack:
            service = Service(
                graph=graph,
                settings=settings,
                reviewer=Reviewer(graph.directory),
                uploads=stack.enter_context(closing(Uploads(graph, settings))),
                workers={
                    name: stack.enter_context(closing(QueryWorkers(graph, name, settings.limits)))
                    for name in get_args(Language)
                },
            )
            yield {"service": service}

    app = FastAPI(
        title="kgbuild",
        version=version("kgbuild"),
        lifespan=lifespan,
        responses={"4XX": {"model": Failure}, "5XX": {"model": Failure}},
        generate_unique_id_function=lambda route: route.name,
        # FastAPI's own viewers load from other sites, so the page has its own.
        docs_url=None,
        redoc_url=None,
    )
    app.add_middleware(Guard, settings=settings)
    explain_errors(app)
    for module in _API:
        app.include_router(module.router, prefix="/api")
    app.include_router(sparql.router)
    app.include_router(page.router)
    # Windows may have registered another type, under which browsers run no module.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/static", StaticFiles(directory=page.STATIC))
    return app
