"""Turn a folder of scientific papers into a knowledge graph.

What `__all__` names is the public API. Each name is imported on first use, which keeps the
command line's start quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kgbuild.errors import KgbuildError
    from kgbuild.graph import Graph, Status
    from kgbuild.paper import Metadata, Paper, Span
    from kgbuild.pipeline.extract import Extracted, extract
    from kgbuild.pipeline.ingest import IngestReport
    from kgbuild.record import Measurement, Record, Triple
    from kgbuild.stores.rows import Problem

__all__ = [
    "Extracted",
    "Graph",
    "IngestReport",
    "KgbuildError",
    "Measurement",
    "Metadata",
    "Paper",
    "Problem",
    "Record",
    "Span",
    "Status",
    "Triple",
    "extract",
]

_MODULES = {
    "errors": ("KgbuildError",),
    "graph": ("Graph", "Status"),
    "paper": ("Metadata", "Paper", "Span"),
    "pipeline.extract": ("Extracted", "extract"),
    "pipeline.ingest": ("IngestReport",),
    "record": ("Measurement", "Record", "Triple"),
    "stores.rows": ("Problem",),
}


def __getattr__(name: str) -> object:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
