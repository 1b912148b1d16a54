"""Linked papers made by hand. `PAPERS` uses every term, and gives every named query rows."""

from dataclasses import replace

from kgbuild.linked import (
    Entity,
    Evidence,
    LinkedMeasurement,
    LinkedPaper,
    Result,
    Review,
    Statement,
    Term,
)
from kgbuild.linking import entity_key
from kgbuild.paper import Metadata, Span
from kgbuild.quantity import Quantity
from kgbuild.record import EntityKind, InformationUnit

HOSTILE = 'a "b" \'c\' `d`, e; \\ <f> & {g}\r\nh\ti\x00\x07\x1b[31m\x85\u2028 𝛼 """ ]]>'
HOSTILE_DOI = "10.1002/(SICI)0000-0000(199901)1:1<1::AID-X1>3.0.CO;2-[#]"


def entity(identifier, kind, label):
    return Entity(id=identifier, key=entity_key(kind, label), kind=kind, label=label)


PROBLEM = entity("eproblem", EntityKind.PROBLEM, "question answering")
PARAPHRASE = entity("eparaphrase", EntityKind.PROBLEM, "answering of questions")
DATASET = entity("edataset", EntityKind.DATASET, "ToyQA")
F1 = entity("ef1", EntityKind.METRIC, "F1")
EXACT = entity("eexact", EntityKind.METRIC, "Exact match")
WATER = entity("ewater", EntityKind.MATERIAL, "water")
BASELINE = entity("ebaseline", EntityKind.METHOD, "OldNet")


def kelvin(**numbers):
    in_si = {f"si_{name}": number for name, number in numbers.items()}
    qudt_unit = "http://qudt.org/vocab/unit/K"
    return Quantity(**numbers, **in_si, unit="K", qudt_unit=qudt_unit, si_unit="kelvin")


def sample(name, problem=PROBLEM, f1=80.0, exact=70.0, temperature=None, **metadata):
    """A paper whose IDs end in `name`. Its model's tree is: uses NAMENet, trained with dropout."""
    model = entity(f"emodel{name}", EntityKind.METHOD, f"{name.upper()}Net")
    sentence = Evidence(span=Span(0, 30), text=f"Paper {name} says all this here.", page=1)
    cell = Evidence(span=Span(40, 44), text=str(f1), page=2, context="Table 1: ToyQA")

    def statement(key, unit, subject, predicate, confidence=0.9):
        return Statement(
            id=f"s{key}{name}",
            evidence=sentence,
            confidence=confidence,
            unit=InformationUnit(unit),
            subject=subject and f"t{subject}{name}",
            predicate=predicate,
            object=f"t{key}{name}",
        )

    def measurement(key, text, quantity, confidence=0.9, **fields):
        fields = {"evidence": sentence, "confidence": confidence, **fields}
        return LinkedMeasurement(id=f"m{key}{name}", text=text, quantity=quantity, **fields)

    def result(key, metric, score, by=model):
        return Result(
            id=f"r{key}{name}",
            evidence=cell,
            confidence=0.8,
            dataset=DATASET.id,
            split="test",
            metric=metric.id,
            model=by.id,
            score=score,
            is_own=by is model,
        )

    of_water = {"term": f"twater{name}", "property": "temperature"}
    return LinkedPaper(
        id=f"p{name}",
        file=f"{name}.pdf",
        metadata=Metadata(**{"title": f"Paper {name}", **metadata}),
        versions={"ncg": "1", "reader": "2"},
        entities=(problem, DATASET, F1, EXACT, WATER, BASELINE, model),
        terms=(
            Term(id=f"tproblem{name}", label=problem.label, entities=(problem.id,)),
            Term(id=f"tcode{name}", label=f"https://example.org/{name}"),
            Term(id=f"tmodel{name}", label=model.label, entities=(model.id,)),
            Term(id=f"tdropout{name}", label="dropout"),
            Term(id=f"trate{name}", label="0.5"),
            Term(id=f"tdata{name}", label="ToyQA", entities=(DATASET.id,)),
            Term(id=f"twater{name}", label="the bath", entities=(WATER.id,)),
        ),
        statements=(
            statement("problem", "research-problem", None, "has research problem"),
            statement("code", "code", None, "Code"),
            statement("model", "model", None, "Uses"),
            statement("dropout", "model", "model", "trained with", confidence=0.4),
            statement("rate", "model", "dropout", "of"),
            statement("data", "results", None, "has"),
        ),
        measurements=(
            measurement("bath", "warm", temperature or kelvin(value=333.15), 0.5, **of_water),
            measurement("light", "299 792 458", Quantity(value=299792458.0)),
            measurement(
                "charge",
                "about (1.6 ± 0.1) × 10⁻¹⁹",
                Quantity(value=1.6e-19, uncertainty=1e-20, is_difference=True),
                modifiers=("IsApproximate",),
                qualifiers=("at rest",),
            ),
        ),
        results=(
            result("f1", F1, f1),
            result("exact", EXACT, exact),
            result("quoted", F1, 99.0, by=BASELINE),
        ),
    )


def reviewed(paper, *fact_ids):
    def accept(facts):
        return tuple(replace(f, review=Review.ACCEPTED) if f.id in fact_ids else f for f in facts)

    return replace(
        paper,
        statements=accept(paper.statements),
        measurements=accept(paper.measurements),
        results=accept(paper.results),
    )


def with_text(text):
    """A paper that has `text` wherever a paper's words can stand."""
    paper = sample("x", title=text, authors=(text,), venue=text, doi=HOSTILE_DOI)
    evidence = Evidence(span=Span(0, 1), text=text, page=None, context=text)
    return replace(
        paper,
        file=f"{text}.pdf",
        entities=tuple(replace(e, label=text) for e in paper.entities),
        terms=tuple(replace(term, label=text) for term in paper.terms),
        statements=tuple(replace(s, predicate=text, evidence=evidence) for s in paper.statements),
        measurements=tuple(
            replace(m, text=text, property=text, qualifiers=(text,), quantity=Quantity(unit=text))
            for m in paper.measurements
        ),
        results=tuple(replace(result, split=text) for result in paper.results),
    )


PAPERS = (
    sample(
        "a",
        authors=("Zed Placeholder", "Amy Placeholder"),
        year=2020,
        doi="10.1000/a",
        arxiv_id="2001.00001",
        arxiv_version=2,
        venue="Journal of Examples",
    ),
    replace(
        reviewed(sample("b", f1=85.5, exact=60.0, temperature=kelvin(value=450.0)), "srateb"),
        edited_metadata=("title",),
    ),
    sample("c", PARAPHRASE, f1=9.5, exact=65.0, temperature=kelvin(low=250.0, high=310.0)),
)
