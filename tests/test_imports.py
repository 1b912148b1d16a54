"""Imports point one way, and the public API is what it was."""

import ast
from pathlib import Path

import kgbuild

ROOT = Path(__file__).parents[1]
# A package may import those on its own line and on the lines below.
LAYERS = [
    {"cli"},
    {"server", "training", "evaluation"},
    {"graph"},
    {"pipeline", "analysis", "exports", "indexes"},
    {"stores"},
    {"mapping", "linking"},
    {"extractors", "results"},
    {"neural", "quantities", "readers", "corpora"},
    {"errors", "linked", "paper", "quantity", "record", "tabular", "models", "ontology"},
]
DEPTH = {package: depth for depth, layer in enumerate(LAYERS) for package in layer}


def imported_packages(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                top, _, rest = f"{prefix}{alias.name}".partition(".")
                if top == "kgbuild":
                    package = rest.partition(".")[0]
                    yield "graph" if package in {"", *kgbuild.__all__} else package


def test_imports_point_one_way():
    source = ROOT / "kgbuild"
    edges = {
        (path.relative_to(source).parts[0].removesuffix(".py"), imported)
        for path in set(source.rglob("*.py")) - {source / "__init__.py"}
        for imported in imported_packages(path)
    }
    assert ("graph", "pipeline") in edges
    assert {(a, b) for a, b in edges if DEPTH[b] < DEPTH[a]} == set()
    assert {(a, b) for a, b in edges if a != b and (b, a) in edges} == set()
    assert {a for a, b in edges if b == "training"} <= {"training"}


def test_the_public_names_stay():
    promised = {
        *("Extracted", "Graph", "IngestReport", "KgbuildError", "Measurement", "Metadata"),
        *("Paper", "Problem", "Record", "Span", "Status", "Triple", "extract"),
    }
    assert {getattr(kgbuild, name).__name__ for name in kgbuild.__all__} == promised
