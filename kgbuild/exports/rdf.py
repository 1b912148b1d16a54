"""Turtle, N-Triples and JSON-LD."""

from collections.abc import Iterator
from itertools import chain
from typing import BinaryIO

from pyoxigraph import RdfFormat, Triple, serialize

from kgbuild.exports.selection import Selection
from kgbuild.mapping.names import prefixes
from kgbuild.mapping.rdf import schema_triples, triples


def write_turtle(selection: Selection, stream: BinaryIO) -> None:
    names = prefixes(selection.base_iri)
    stream.writelines(f"@prefix {name}: <{iri}> .\n".encode() for name, iri in names.items())
    for batch in _batches(selection):
        text = serialize(batch, format=RdfFormat.TURTLE, prefixes=names) or b""
        # No literal spans lines, and only a subject's first line is not indented.
        for line in text.splitlines(keepends=True):
            if line.startswith(b"\t"):
                stream.write(b"    " + line[1:])
            elif not line.startswith(b"@prefix"):
                stream.write(b"\n" + line)


def write_ntriples(selection: Selection, stream: BinaryIO) -> None:
    serialize(chain.from_iterable(_batches(selection)), stream, RdfFormat.N_TRIPLES)


def write_jsonld(selection: Selection, stream: BinaryIO) -> None:
    serialize(chain.from_iterable(_batches(selection)), stream, RdfFormat.JSON_LD)
    stream.write(b"\n")


def _batches(selection: Selection) -> Iterator[list[Triple]]:
    for part in selection.parts():
        yield triples((*part.nodes, *part.shared), part.edges, selection.base_iri)
    yield schema_triples()
