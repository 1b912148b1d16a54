"""Scores the mention tagger and cross-paper links on the held-out SciREX papers.

    python benchmarks/entity_links.py DATA_DIR [--sample FILE] [--tuning]

Links are scored over SciREX's own mentions that have a canonical name, so the tagger plays no
part. Each paper's distinct spellings count once. A pair is two of them from different papers.
"""

import argparse
import csv
import random
from collections import Counter, defaultdict
from importlib.resources import files
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from kgbuild.corpora.scirex import read_scirex, split_files
from kgbuild.extractors.mentions import KINDS, MentionTagger
from kgbuild.linking.entities import EntityTable
from kgbuild.record import Record

SAMPLE_SIZE = 100


class Name(NamedTuple):
    paper: int
    text: str
    canonical: str | None
    entity: str | None


def score_tagger(papers):
    tagger = MentionTagger(Path(str(files("kgbuild.models") / "mentions")))
    gold, found, right = Counter(), Counter(), Counter()
    for labelled in papers:
        paper = labelled.paper
        theirs = {(mention.span, mention.kind) for mention in labelled.mentions}
        ours = {(mention.span, mention.kind) for mention in tagger.find(paper)}
        for counter, mentions in ((gold, theirs), (found, ours), (right, ours & theirs)):
            counter.update(kind for _, kind in mentions)
            counter["all"] += len(mentions)
    print("Mentions, by exact span and kind")
    for kind in (*KINDS, "all"):
        print(
            f"  {kind:8} precision {right[kind] / found[kind]:.3f}"
            f"  recall {right[kind] / gold[kind]:.3f}"
            f"  F1 {2 * right[kind] / (found[kind] + gold[kind]):.3f}"
        )


def names_in(number, labelled):
    paper = labelled.paper
    record = Record(
        paper=paper, measurements=(), triples=(), mentions=labelled.mentions, versions={}
    )
    table = EntityTable(record, ())
    for mention in labelled.mentions:
        text = mention.span.of(paper.text)
        yield Name(number, text, labelled.canonical_names.get(mention.span), table.known(text))


def pairs(names, key):
    groups = defaultdict(list)
    for name in names:
        if key(name):
            groups[key(name)].append(name)
    return {
        (first, second)
        for group in groups.values()
        for first, second in combinations(group, 2)
        if first.paper != second.paper
    }


def score_links(names):
    linked = [name for name in names if name.canonical]
    gold = pairs(linked, lambda name: name.canonical)
    print(f"Cross-paper links, of {len(gold):,} true pairs")
    for title, key in (("kgbuild", lambda n: n.entity), ("lower-cased", lambda n: n.text.lower())):
        found = pairs(linked, key)
        right = len(found & gold)
        print(f"  {title:12} precision {right / len(found):.3f}  recall {right / len(gold):.3f}")


def write_sample(names, path):
    """Merges that lower-casing would not make, to be judged by reading."""
    merged = pairs(names, lambda name: name.entity)
    spellings = {tuple(sorted((a.text.lower(), b.text.lower()))) for a, b in merged}
    different = sorted(pair for pair in spellings if pair[0] != pair[1])
    with path.open("w", encoding="utf-8", newline="") as output:
        csv.writer(output, delimiter="\t").writerows(
            random.Random(0).sample(different, SAMPLE_SIZE)
        )
    print(f"Wrote {SAMPLE_SIZE} of {len(different):,} merged pairs of spellings to {path}.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sample", type=Path, help="write a sample of merges to this file")
    parser.add_argument("--tuning", action="store_true", help="links in the training papers")
    arguments = parser.parse_args()
    training, held_out = split_files(arguments.data / "scirex")
    papers = [read_scirex(path) for path in (training if arguments.tuning else held_out)]
    print(f"{len(papers)} papers")
    if not arguments.tuning:
        score_tagger(papers)
    names = list(dict.fromkeys(name for entry in enumerate(papers) for name in names_in(*entry)))
    score_links(names)
    if arguments.sample:
        write_sample(names, arguments.sample)


if __name__ == "__main__":
    main()
