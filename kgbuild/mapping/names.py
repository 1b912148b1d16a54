"""Namespaces, and the identifiers that the mapper mints."""

import hashlib
import re

from kgbuild.errors import KgbuildError

# `.example` is reserved (RFC 2606), so these IRIs can never be someone else's.
ONTOLOGY = "https://kgbuild.example/ontology#"
DEFAULT_BASE_IRI = "https://kgbuild.example/graph/"

NAMESPACES = {
    "kg": ONTOLOGY,
    "orkgc": "http://orkg.org/orkg/class/",
    "orkgp": "http://orkg.org/orkg/predicate/",
    "qudt": "http://qudt.org/schema/qudt/",
    "unit": "http://qudt.org/vocab/unit/",
    "oa": "http://www.w3.org/ns/oa#",
    "prov": "http://www.w3.org/ns/prov#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}

HAS = "has"
HAS_RESEARCH_PROBLEM = "has research problem"
HAS_SOURCE_CODE = "has source code"
# The predicates of statements that ORKG already has, by their words.
ORKG_PREDICATES = {HAS: "P16", HAS_RESEARCH_PROBLEM: "P32", HAS_SOURCE_CODE: "HAS_SOURCE_CODE"}

DEFAULT_RESEARCH_FIELD = "R11"
RESEARCH_FIELDS = {
    "R11": "Science",
    "R12": "Life Sciences",
    "R122": "Chemistry",
    "R133": "Artificial Intelligence",
    "R112125": "Machine Learning",
    "R145261": "Natural Language Processing",
}

_PLAIN_WORDS = re.compile(r"[a-z0-9]+( [a-z0-9]+)*")


class BaseIriError(KgbuildError):
    """A base that no graph's IRIs can be built on."""


def prefixes(base_iri: str) -> dict[str, str]:
    """Every prefix of the graph: `kgr` for its nodes, `kgp` for the papers' own predicates."""
    return {"kgr": base_iri, "kgp": f"{base_iri}predicate/", **NAMESPACES}


def check_base_iri(base_iri: str) -> str:
    from pyoxigraph import NamedNode

    try:
        NamedNode(f"{base_iri}predicate/name")
    except ValueError as error:
        raise BaseIriError(f"{base_iri!r} is not an absolute IRI: {error}.") from error
    if not base_iri.endswith(("/", "#", ":")):
        raise BaseIriError(f"The base IRI must end in / or #, as in {base_iri + '/'!r}.")
    if re.match(r"https?://([^/]*\.)?orkg\.org/", base_iri, re.IGNORECASE):
        raise BaseIriError("Only ORKG assigns IRIs under orkg.org; choose a base of your own.")
    return base_iri


def digest(*content: object) -> str:
    return hashlib.sha256(ascii(content).encode()).hexdigest()[:16]


def predicate_words(predicate: str) -> str:
    """The spelling under which papers share a predicate."""
    return " ".join(predicate.lower().split()) or HAS


def predicate_id(words: str) -> str:
    """Readable where that loses nothing, so that a query can say `kgp:trained_with`."""
    name = words.replace(" ", "_") if _PLAIN_WORDS.fullmatch(words) else f"p-{digest(words)}"
    return f"predicate/{name}"
