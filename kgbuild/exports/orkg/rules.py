"""The rules that ORKG's backend (0.102) applies to a create-paper request.

What only the server knows is not checked: whether an ID exists, and whether a title, DOI or URI
is already taken.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Annotated, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

MOST_CHARACTERS = 8164

_ID = r"[a-zA-Z0-9:_-]+"
_ABSOLUTE_URI = r"[a-zA-Z][a-zA-Z0-9+.-]*:[^\x00-\x20<>\"{}|\\^`]+"
_DECIMAL = r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)"
_LEXICAL_FORMS = {
    "xsd:decimal": _DECIMAL,
    "xsd:double": rf"{_DECIMAL}([eE][+-]?[0-9]+)?|[+-]?INF|NaN",
    "xsd:integer": r"[+-]?[0-9]+",
    "xsd:boolean": r"true|false|0|1",
    "xsd:date": r"-?[0-9]{4,}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])(Z|[+-][0-9:]{5})?",
    "xsd:anyURI": _ABSOLUTE_URI,
}
_RESERVED_CLASSES = {
    *("Resource", "Literal", "Class", "Predicate", "List", "Thing", "RosettaStoneStatement")
}


def is_orkg_id(text: str) -> bool:
    return re.fullmatch(_ID, text) is not None


def is_absolute_uri(text: str) -> bool:
    return re.fullmatch(_ABSOLUTE_URI, text) is not None


def as_label(text: str) -> str:
    """The text with a space for each character that a label may not hold."""
    return re.sub(r"\r\n|[\r\n\x00]", " ", text).strip()


def violations(request: object) -> list[str]:
    """Why ORKG would refuse a request; nothing if it meets every rule."""
    try:
        contents = _Request.model_validate(request).contents
    except ValidationError as error:
        return [
            f"{'.'.join(map(str, fault['loc']))}: {fault['msg'].removeprefix('Value error, ')}"
            for fault in error.errors()
        ]
    return list(_broken_references(contents)) if contents else []


def _must(holds: Callable[[str], object], complaint: str) -> AfterValidator:
    def check(text: str) -> str:
        if not holds(text):
            raise ValueError(f"{text[:60]!r} {complaint}")
        return text

    return AfterValidator(check)


def _matching(pattern: str, what: str) -> AfterValidator:
    return _must(re.compile(pattern).fullmatch, f"is not {what}")


def fits(text: str) -> bool:
    return len(text.encode("utf-16-le")) // 2 <= MOST_CHARACTERS  # As Java counts.


Item = TypeVar("Item")
_Text = Annotated[str, _must(fits, f"is longer than {MOST_CHARACTERS:,} characters")]
_Label = Annotated[
    _Text, _must(str.strip, "is blank"), _matching(r"[^\n\x00]*", "one line without NUL")
]
_Id = Annotated[str, _matching(_ID, "an ORKG ID")]
_TemporaryId = Annotated[str, _matching("#.+", "a temporary ID")]
_AnyId = Annotated[str, _matching(f"#.+|{_ID}", "an ID")]
_Class = Annotated[_Id, _must(lambda name: name not in _RESERVED_CLASSES, "is a reserved class")]
_Uri = Annotated[str, _matching(_ABSOLUTE_URI, "an absolute URI")]
_Uuid = Annotated[str, _matching(r"(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", "a UUID")]
_Doi = Annotated[_Text, _matching(r"10(\.[1-9][0-9]*)+/\S+", "a DOI")]
_Orcid = Annotated[str, _matching(r"([0-9]{4}-){3}[0-9]{3}[0-9X]", "an ORCID")]
_NonEmpty = Annotated[list[Item], Field(min_length=1)]
_AtMostOne = Annotated[list[Item], Field(max_length=1)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, defer_build=True)


class _Author(_Strict):
    name: _Label
    id: _Id | None = None
    identifiers: dict[Literal["orcid"], list[_Orcid]] | None = None
    homepage: _Uri | None = None


class _PublicationInfo(_Strict):
    published_month: Annotated[int, Field(ge=1, le=12)] | None = None
    published_year: int | None = None
    published_in: _Label | None = None
    url: _Uri | None = None


class _Resource(_Strict):
    label: _Label
    classes: list[_Class] = []
    uri: _Uri | None = None


class _Literal(_Strict):
    label: _Text
    data_type: _Uri = "xsd:string"


class _Predicate(_Strict):
    label: _Label
    description: _Text | None = None
    uri: _Uri | None = None


class _List(_Strict):
    label: _Label
    elements: list[_AnyId]


class _Object(_Strict):
    id: _AnyId
    statements: "dict[_AnyId, _NonEmpty[_Object]] | None" = None


class _Contribution(_Strict):
    label: _Label
    classes: list[_Class] = []
    statements: Annotated[dict[_AnyId, _NonEmpty[_Object]], Field(min_length=1)]


class _Contents(_Strict):
    resources: dict[_TemporaryId, _Resource] = {}
    literals: dict[_TemporaryId, _Literal] = {}
    predicates: dict[_TemporaryId, _Predicate] = {}
    lists: dict[_TemporaryId, _List] = {}
    contributions: list[_Contribution]


class _Request(_Strict):
    title: _Label
    research_fields: Annotated[list[_Id], Field(min_length=1, max_length=1)]
    authors: list[_Author]
    observatories: _AtMostOne[_Uuid]
    organizations: _AtMostOne[_Uuid]
    identifiers: dict[Literal["doi"], list[_Doi]] | None = None
    sdgs: list[_Id] | None = None
    mentionings: list[_Id] | None = None
    publication_info: _PublicationInfo | None = None
    extraction_method: Literal[
        "UNKNOWN", "MANUAL", "AUTOMATIC", "AI_GENERATED", "AI_GENERATED_WITH_MANUAL_REVIEW"
    ] = "UNKNOWN"
    contents: _Contents | None = None


def _broken_references(contents: _Contents) -> Iterator[str]:
    defined = Counter(
        [*contents.resources, *contents.literals, *contents.predicates, *contents.lists]
    )
    things: list[_Resource | _Predicate] = [
        *contents.resources.values(),
        *contents.predicates.values(),
    ]
    uris = Counter(thing.uri for thing in things if thing.uri)
    yield from (f"{name} is defined twice" for name, count in (defined + uris).items() if count > 1)
    for literal in contents.literals.values():
        if not re.fullmatch(_LEXICAL_FORMS.get(literal.data_type, "(?s).*"), literal.label):
            yield f"{literal.label[:60]!r} is not an {literal.data_type}"
    used = [element for members in contents.lists.values() for element in members.elements]
    for predicate, target in _statements(contents):
        used.append(target.id)
        if predicate.startswith("#") and predicate not in contents.predicates:
            yield f"{predicate} is not defined as a predicate"
        if target.statements and target.id in contents.literals:
            yield f"the literal {target.id} is a subject"
    yield from (f"{name} is not defined" for name in used if name[0] == "#" and not defined[name])


def _statements(contents: _Contents) -> Iterator[tuple[str, _Object]]:
    pending = [contribution.statements for contribution in contents.contributions]
    while pending:
        for predicate, targets in pending.pop().items():
            for target in targets:
                yield predicate, target
                pending.append(target.statements or {})
