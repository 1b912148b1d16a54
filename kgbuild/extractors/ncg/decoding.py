"""From the parser's scores to a sentence's phrases and the links between them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from kgbuild.extractors.ncg.network import PREDICATE, TERM, choices, of_type
from kgbuild.extractors.ncg.parsed import HAS, THE_UNIT, Link
from kgbuild.neural.crf import Chunk, Lattice
from kgbuild.neural.heads import Floats, softmax

_LEAST_PHRASE = 0.15


def best_phrases(emissions: Floats, transitions: Floats) -> list[Chunk]:
    return Lattice(emissions, transitions).best_chunks(_LEAST_PHRASE)


def typed(phrases: Sequence[Chunk], emissions: Floats) -> list[Chunk]:
    """Given phrases, each as a term or a predicate."""

    def score(phrase: Chunk) -> float:
        return float(emissions[range(phrase.first, phrase.last + 1), phrase.tags()].sum())

    return [max((replace(p, type=kind) for kind in (TERM, PREDICATE)), key=score) for p in phrases]


def scored_links(logits: Floats, phrases: Sequence[Chunk]) -> list[Link]:
    """Each term's likeliest parent. The surest terms choose first, and none may close a cycle."""
    terms, (subjects, predicates) = of_type(phrases, TERM), choices(phrases)
    chances = softmax(logits.reshape(len(terms), -1))
    links: dict[int, Link] = {}
    for row in np.argsort(-chances.max(1), kind="stable"):
        for choice in np.argsort(-chances[row], kind="stable"):
            subject, predicate = divmod(int(choice), len(predicates))
            ancestor = subjects[subject]
            while ancestor in links:
                ancestor = links[ancestor].subject
            if ancestor != terms[row]:
                parts = subjects[subject], predicates[predicate], terms[row]
                links[terms[row]] = Link(*parts, float(chances[row, choice]))
                break
    return [links[term] for term in terms]


def links_in_order(role_logits: Floats, phrases: Sequence[Chunk]) -> list[Link]:
    """YNU-HPCC's way (Ma et al., 2021): an object takes the latest subject and predicate."""
    links, subject, predicate = [], THE_UNIT, HAS
    for index, (is_subject, is_predicate, is_object) in enumerate(role_logits > 0):
        if phrases[index].type == TERM:
            links.append(Link(subject, predicate, index, float(is_object)))
            subject, predicate = index if is_subject else subject, HAS
        elif is_predicate:
            predicate = index
    return links
