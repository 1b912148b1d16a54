from dataclasses import replace

import pytest

from kgbuild.linked import Review
from kgbuild.linking import accepted_only, link
from kgbuild.linking.corrections import Verdict
from kgbuild.linking.identifiers import fingerprint_of
from kgbuild.paper import Cell, Span, Table
from kgbuild.record import InformationUnit, Phrase
from tests.builders import make_record

SETUP = "experimental-setup"


def linked(record, *corrections, paper_id="p1"):
    return link(record, paper_id=paper_id, file="a.txt", corrections=corrections)


def labels(paper):
    return {None: None} | {part.id: part.label for part in (*paper.terms, *paper.entities)}


def triples(paper):
    label = labels(paper)
    return [(label[s.subject], s.predicate, label[s.object]) for s in paper.statements]


def verdict(action, fact, **values):
    return Verdict(
        action=action, paper="p1", fact=fingerprint_of(fact.id), values=values, summary=action
    )


def training(*before, unit=SETUP):
    return make_record(
        "Training",
        *before,
        "We use Adam with a batch size of 32.",
        triples=[
            (unit, None, "use", "Adam"),
            (unit, "Adam", "with", "batch size"),
            (unit, "batch size", "of", "32"),
        ],
    )


def test_problems_meet_across_papers():
    spellings = ["neural machine translation (NMT)", "Neural Machine Translation", "NMT"]
    papers = [linked(make_record("T", f"We study {name}.", problem=name)) for name in spellings]
    assert len({paper.terms[0].entities for paper in papers}) == 1
    assert papers[0].entities[0].label == "neural machine translation"


def test_a_problem_named_twice_is_one_statement_and_is_rejected_once():
    problems = [
        ("research-problem", "Contribution", "has research problem", name)
        for name in ("clay firing", "CF helps")
    ]
    record = make_record("T", "We study clay firing (CF).", "CF helps.", triples=problems)
    second = replace(record.triples[1], object=Phrase("CF", record.triples[1].object.span))
    record = replace(record, triples=(record.triples[0], second))
    [statement] = linked(record).statements
    assert not linked(record, verdict("reject", statement)).statements


def test_two_results_never_exchange_their_values():
    record = make_record(
        "T",
        "Tagging has an accuracy of 91%.",
        "Parsing has an accuracy of 80%.",
        measurements=[("91%", "accuracy"), ("80%", "accuracy")],
    )
    first, second = linked(record).measurements
    assert first.term != second.term


def test_our_model_is_never_shared():
    record = make_record(
        "T",
        "Then our model ran for 5 h.",
        measurements=[("5 h", "our model")],
        triples=[("model", None, "has", "our model")],
        mentions=[("our model", "method")],
    )
    paper = linked(record)
    assert paper.entities == ()
    assert paper.measurements[0].term == paper.statements[0].object


def test_a_model_of_a_task_is_not_the_task():
    sentence = "A dependency parsing model solves the dependency parsing task."
    names = ["dependency parsing model", "dependency parsing task"]
    record = make_record(
        "T",
        sentence,
        mentions=[(name, "problem") for name in names],
        triples=[("model", None, "has", name) for name in names],
    )
    assert [entity.kind for entity in linked(record).entities] == ["method", "problem"]


def test_a_number_in_the_setup_is_a_measurement_of_its_subject():
    paper = linked(training())
    [measurement] = paper.measurements
    assert (labels(paper)[measurement.term], measurement.quantity.value) == ("batch size", 32)
    assert measurement.term == paper.statements[1].object


def test_a_measurement_meets_a_distant_term_at_their_entity():
    record = make_record(
        "T",
        "We propose a zeolite.",
        "Both zeolites were dried at 80 and 120 °C.",
        triples=[("approach", None, "propose", "zeolite")],
        measurements=[("80 and 120 °C", "zeolites")],
    )
    paper = linked(record)
    assert [m.quantity.si_value for m in paper.measurements] == [353.15, 393.15]
    assert len({m.id for m in paper.measurements}) == 2
    assert [term.entities for term in paper.terms] == [(paper.entities[0].id,)] * 2


@pytest.mark.parametrize("transposed", [False, True])
@pytest.mark.parametrize("header", ["Melting point (°C)", "Melting point in °C"])
def test_a_cell_under_a_unit_is_a_measurement(transposed, header):
    record = make_record("T", "450 7")
    start = record.paper.text.index("450")
    headers = [(("Kaolin",), (header,)), (("Kaolin",), ("Batch",))]
    spans = [Span(start, start + 3), Span(start + 4, start + 5)]
    cells = tuple(
        Cell(
            span=span,
            row=1,
            column=1,
            row_headers=sides[transposed],
            column_headers=sides[not transposed],
        )
        for span, sides in zip(spans, headers, strict=True)
    )
    table = Table(caption=None, cells=cells)
    paper = linked(replace(record, paper=replace(record.paper, tables=(table,))))
    [cell] = paper.measurements
    assert (labels(paper)[cell.term], cell.property) == ("Kaolin", "Melting point")
    assert (cell.quantity.si_value, cell.evidence.text) == (723.15, "450")


def test_ids_hold_no_offset_confidence_or_unit():
    moved = training("A new first sentence.", unit="hyperparameters")
    moved = replace(moved, triples=tuple(replace(t, confidence=0.5) for t in moved.triples))
    ours, theirs = linked(training()), linked(moved)
    assert [s.id for s in ours.statements] == [s.id for s in theirs.statements]
    assert ours.measurements[0].id == theirs.measurements[0].id


def test_fingerprints_never_change_since_corrections_are_stored_under_them():
    paper = linked(training())
    facts = (*paper.statements, *paper.measurements)
    assert [fingerprint_of(fact.id) for fact in facts] == [
        "szklwqqhy",
        "s2w3lokxw",
        "sptznnzwm",
        "mvcqroruw",
    ]


def test_a_correction_outlives_the_papers_id():
    first = linked(training())
    again = linked(training(), verdict("accept", first.statements[0]), paper_id="p2")
    assert again.statements[0].id != first.statements[0].id
    assert again.statements[0].review is Review.ACCEPTED


def test_children_of_a_rejected_statement_hang_on_the_unit():
    rejection = verdict("reject", linked(training()).statements[0])
    paper = linked(training(), rejection)
    assert triples(paper)[:2] == [(None, "has", "Adam"), ("Adam", "with", "batch size")]
    paper = linked(training(), rejection, verdict("reject", paper.statements[0]))
    assert triples(paper) == [(None, "with", "batch size"), ("batch size", "of", "32")]
    assert paper.unmatched == ()


def test_a_cycle_is_cut():
    record = training()
    back = replace(
        record.triples[2], subject=record.triples[2].object, object=record.triples[2].subject
    )
    assert triples(linked(replace(record, triples=(*record.triples, back)))) == triples(
        linked(record)
    )


def test_a_number_and_its_statement_never_disagree():
    paper = linked(training())
    statement, measurement = paper.statements[2], paper.measurements[0]
    for edit in (
        verdict("edit", statement, object="64"),
        verdict("edit", measurement, quantity="64"),
    ):
        edited = linked(training(), edit)
        assert triples(edited)[2] == ("batch size", "of", "64")
        assert edited.measurements[0].quantity.value == 64
        assert edited.measurements[0].review is edited.statements[2].review is Review.EDITED
    assert not linked(training(), verdict("reject", statement)).measurements


def test_a_correction_that_matches_nothing_is_reported():
    rejection = verdict("reject", linked(training()).statements[0])
    assert linked(make_record("T", "Nothing here."), rejection).unmatched == ("reject",)


def test_accepted_only_keeps_statements_reachable():
    leaf = linked(training()).statements[2]
    paper = accepted_only(linked(training(), verdict("accept", leaf)))
    assert triples(paper) == [(None, "has", "batch size"), ("batch size", "of", "32")]
    assert {s.unit for s in paper.statements} == {InformationUnit.EXPERIMENTAL_SETUP}
    assert len(paper.terms) == 2
