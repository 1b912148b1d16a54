"""The formats, and the one function that writes any of them."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from kgbuild.exports.destinations import output_file
from kgbuild.exports.errors import ExportError
from kgbuild.exports.graphml import write_graphml
from kgbuild.exports.orkg.ids import OrkgIds, Unmapped
from kgbuild.exports.orkg.upload import Upload
from kgbuild.exports.rdf import write_jsonld, write_ntriples, write_turtle
from kgbuild.exports.selection import ExportOptions, Selection
from kgbuild.stores.catalog import Catalog


@dataclass(frozen=True, slots=True)
class Format:
    media_type: str
    suffix: str


FORMATS = {
    "turtle": Format("text/turtle", ".ttl"),
    "ntriples": Format("application/n-triples", ".nt"),
    "jsonld": Format("application/ld+json", ".jsonld"),
    "graphml": Format("application/graphml+xml", ".graphml"),
    "orkg-json": Format("application/vnd.orkg.paper.v2+json", ".json"),  # Of each file.
    "orkg-csv": Format("text/csv", ".csv"),
}

_GRAPH_WRITERS: dict[str, Callable[[Selection, BinaryIO], None]] = {
    "turtle": write_turtle,
    "ntriples": write_ntriples,
    "jsonld": write_jsonld,
    "graphml": write_graphml,
}


@dataclass(frozen=True, slots=True)
class ExportReport:
    papers: int  # How many were written.
    refused: dict[str, str]  # The papers that ORKG would refuse, by file, each with the reason.
    unmapped: tuple[Unmapped, ...] = ()  # The most widely shared first.


def export(
    catalog: Catalog, path: Path | str | None, format: str, options: ExportOptions
) -> ExportReport:
    """Writes a file, or for `orkg-json` a folder. Without a path it writes to stdout."""
    if format not in FORMATS:
        raise ExportError(f"No format is named {format!r}. There are: {', '.join(FORMATS)}.")
    path = None if path is None else Path(path)
    selection = Selection(catalog, options)
    if format in _GRAPH_WRITERS:
        if options.orkg_ids:
            raise ExportError(f"ORKG IDs apply to orkg-json and orkg-csv, not to {format}.")
        with output_file(path) as stream:
            _GRAPH_WRITERS[format](selection, stream)
        return ExportReport(len(selection.paper_ids), {})

    ids = OrkgIds.read(Path(options.orkg_ids)) if options.orkg_ids else OrkgIds({})
    upload = Upload(selection, ids)
    if format == "orkg-csv":
        with output_file(path) as stream:
            upload.write_csv(stream)
    elif path is None:
        raise ExportError("orkg-json writes one file a paper, so it needs a folder to write to.")
    else:
        upload.write_requests(path)
    return ExportReport(upload.written, upload.refused, upload.unmapped())
