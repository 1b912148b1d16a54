"""The whole `ingest` command, beside the least that the two published systems cost.

    python benchmarks/ingest_speed.py DATA_DIR [--graph NEW_DIR]

The baseline runs two base encoders in torch fp32, once each over every line of the papers' task
text, on all cores. It is timed on every tenth line. The stages are timed on every tenth paper.
"""

import argparse
import csv
import statistics
import subprocess
import sys
import time
from collections import Counter
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from kgbuild.extractors.folders import model_folder
from kgbuild.extractors.measeval.model import MeasurementModel
from kgbuild.extractors.mentions import MentionTagger
from kgbuild.extractors.ncg.model import ContributionModel
from kgbuild.graph import Graph
from kgbuild.neural.encoders import Runtime
from kgbuild.readers import read_paper

BASELINE = ("google-bert/bert-base-uncased", "FacebookAI/roberta-base")
STRIDE, BATCH = 10, 8


@contextmanager
def timed(seconds, name):
    started = time.perf_counter()
    yield
    seconds[name] += time.perf_counter() - started


def baseline_seconds(lines):
    import torch
    from transformers import AutoModel, AutoTokenizer, logging

    logging.set_verbosity_error()
    torch.set_num_threads(psutil.cpu_count())
    sample, seconds = lines[::STRIDE], Counter()
    for name in BASELINE:
        tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name)
        rows = sorted(tokenizer(sample, truncation=True)["input_ids"], key=len)
        with torch.inference_mode(), timed(seconds, name):
            for start in range(0, len(rows), BATCH):
                batch = {"input_ids": rows[start : start + BATCH]}
                model(**tokenizer.pad(batch, return_tensors="pt"))
    return seconds.total() * len(lines) / len(sample)


def command(graph, *arguments):
    """Its seconds, and the most megabytes that it and its workers held at once."""
    started, peak = time.perf_counter(), 0
    kgbuild = Path(sys.executable).with_name("kgbuild")
    process = psutil.Popen([kgbuild, *arguments, "--graph", graph], stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(each.memory_info().rss for each in family))
            process.wait(0.5)
    if process.returncode:
        sys.exit(f"kgbuild {arguments[0]} failed")
    return time.perf_counter() - started, peak / 1e6


def stage_seconds(files):
    """On one core. It also compiles the encoders, which only a machine's first ingest does."""
    stages = {
        "measurements": MeasurementModel(model_folder(None, "measeval"), Runtime()).measurements,
        "contributions": ContributionModel(model_folder(None, "ncg"), Runtime()).triples,
        "mentions": MentionTagger(model_folder(None, "mentions")).find,
    }
    seconds = Counter()
    for file in files:
        with timed(seconds, "reading"):
            paper = read_paper(file.name, file.read_bytes())
        for name, stage in stages.items():
            with timed(seconds, name):
                stage(paper)
    return {name: total / len(files) for name, total in seconds.items()}


def report(data, graph):
    with (data / "papers.tsv").open(encoding="utf-8", newline="") as file:
        papers = list(csv.DictReader(file, delimiter="\t"))
    for name, seconds in stage_seconds(
        [data / "papers" / p["file"] for p in papers[::STRIDE]]
    ).items():
        print(f"{name}: {seconds:.2f} s a paper on one core")
    first, peak = command(graph, "ingest", data / "papers")
    print(f"ingest: {first:.1f} s, {first / len(papers):.2f} s a paper, at most {peak:.0f} MB")
    again, _ = command(graph, "ingest", data / "papers")
    print(f"unchanged folder: {again:.2f} s, {again / first:.1%} of the first run")
    indexing = 0
    for language in ("sparql", "cypher"):
        seconds, peak = command(graph, language, "--named", "counts")
        print(f"first {language} query, with its index: {seconds:.1f} s, at most {peak:.0f} MB")
        indexing += seconds
    with Graph(graph).catalog() as catalog:
        linked = list(catalog.linked_papers())
    for facts in ("statements", "measurements"):
        print(f"median {facts}: {statistics.median(len(getattr(p, facts)) for p in linked)}")
    texts = (min((data / "ncg" / p["ncg"]).glob("*-Stanza-out.txt")) for p in papers)
    lines = [line for text in texts for line in text.read_text("utf-8").split("\n") if line.strip()]
    baseline = baseline_seconds(lines)
    print(f"baseline: {baseline:.0f} s, {baseline / len(papers):.2f} s a paper")
    print(f"{baseline / first:.1f} times as fast; {baseline / (first + indexing):.1f} with indexes")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--graph", type=Path, help="keep the graph in this new folder")
    options = parser.parse_args()
    if options.graph and options.graph.exists():
        parser.error(f"{options.graph} exists, and its papers would not be extracted again")
    with TemporaryDirectory() as folder:
        report(options.data, options.graph or Path(folder))


if __name__ == "__main__":
    main()
