"""From a record's triples to statements between terms."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from kgbuild.linked import Statement
from kgbuild.linking.identifiers import Identifiers, fingerprint_of, without_layout
from kgbuild.linking.names import single_spaced
from kgbuild.linking.workspace import Workspace
from kgbuild.record import CONTRIBUTION, EntityKind, InformationUnit, Phrase, Triple

HAS = "has"
HAS_PROBLEM = "has research problem"
HAS_CODE = "Code"
FIXED_PREDICATES = {InformationUnit.RESEARCH_PROBLEM: HAS_PROBLEM, InformationUnit.CODE: HAS_CODE}


def link_statements(workspace: Workspace, triples: Iterable[Triple]) -> list[Statement]:
    """A statement for each distinct triple, but for those that only announce a unit."""
    statements: dict[str, Statement] = {}
    for triple in triples:
        if statement := _statement(workspace, triple):
            statements.setdefault(statement.id, statement)
    return list(statements.values())


def _statement(workspace: Workspace, triple: Triple) -> Statement | None:
    """A problem's or code link's ID leaves the sentence out: named twice, it is one statement."""
    label, predicate = single_spaced(triple.object.label), single_spaced(triple.predicate.label)
    subject = None
    if triple.unit is InformationUnit.RESEARCH_PROBLEM:
        if not workspace.entities.is_name(label):
            return None
        identifier = workspace.ids.of("s", HAS_PROBLEM, workspace.entities.spelled_out(label))
        object_ = workspace.term(
            label, HAS_PROBLEM, [workspace.entities.named(EntityKind.PROBLEM, label)]
        )
    elif triple.unit is InformationUnit.CODE:
        identifier = workspace.ids.of("s", HAS_CODE, label)
        object_ = workspace.term(label, HAS_CODE)
    elif triple.subject == Phrase(CONTRIBUTION):
        return None
    else:
        if triple.subject.span:
            subject = workspace.term_at(triple.subject.span, triple.subject.label)
        if triple.object.span:
            object_ = workspace.term_at(triple.object.span, label)
        else:
            object_ = workspace.term(label, workspace.place_of(triple.sentence))
        identifier = statement_id(workspace.ids, subject, predicate, object_)
    parts = (triple.subject, triple.predicate, triple.object)
    return Statement(
        id=identifier,
        evidence=workspace.evidence(triple.sentence, [part.span for part in parts]),
        confidence=triple.confidence,
        unit=triple.unit,
        subject=subject,
        predicate=predicate,
        object=object_,
    )


def statement_id(ids: Identifiers, subject: str | None, predicate: str, object_: str) -> str:
    """The unit is left out, so a correction outlives a model that says Approach for Model."""
    subject_print = fingerprint_of(subject) if subject else ""
    return ids.of("s", subject_print, without_layout(predicate), fingerprint_of(object_))


def parent_for(ids: Identifiers, orphan: Statement) -> Statement:
    """The statement that hangs an orphan's subject on its unit."""
    assert orphan.subject is not None
    identifier = statement_id(ids, None, HAS, orphan.subject)
    return replace(orphan, id=identifier, subject=None, predicate=HAS, object=orphan.subject)


def connected(
    statements: Sequence[Statement], hang: Callable[[Statement], Statement | None]
) -> tuple[Statement, ...]:
    """The statements with every parent before its children, and none that closes a cycle.

    `hang` is given a statement whose subject nothing leads to. It returns a new parent, or None
    to put the statement itself on its unit.
    """
    ordered: list[Statement] = []
    children: defaultdict[tuple[InformationUnit, str | None], list[Statement]] = defaultdict(list)
    for statement in statements:
        children[statement.unit, statement.subject].append(statement)

    def descend(first: Statement) -> None:
        stack = [(first, frozenset([first.subject]))]
        while stack:
            statement, above = stack.pop()
            if statement.object not in above:
                ordered.append(statement)
                below = children.pop((statement.unit, statement.object), [])
                stack += [(child, above | {statement.object}) for child in reversed(below)]

    for statement in statements:
        if statement.subject is None:
            descend(statement)
    objects = {(statement.unit, statement.object) for statement in statements}
    # An orphan at the top of its branch goes first, and brings the rest with it.
    for orphan in sorted(statements, key=lambda child: (child.unit, child.subject) in objects):
        if orphan.subject and (orphan.unit, orphan.subject) in children:
            if parent := hang(orphan):
                descend(parent)
            else:
                for child in children.pop((orphan.unit, orphan.subject)):
                    descend(replace(child, subject=None))
    return tuple(ordered)
