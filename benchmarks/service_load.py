"""Measures the service under load during an ingest, and then a paper's view at rest.

    python benchmarks/service_load.py GRAPH_DIR PAPERS_DIR [--seconds 30] [--clients 16]

It serves a copy of the graph. So that the ingest has real work, the copy loses the papers that
are then uploaded from PAPERS_DIR. The exit status is 1 if a request fails, if the ingest fails,
or if it ends before the clients do.
"""

import argparse
import random
import re
import shutil
import signal
import statistics
import subprocess
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from kgbuild.graph import Graph
from kgbuild.mapping.queries import named_query
from kgbuild.readers import SUFFIXES
from kgbuild.stores.catalog import NotFoundError

PAPER_VIEW = ("", "/text", "/entities")  # What the page needs before it shows a paper.
WORDS = ("neural", "attention", "question", "network", "learning", "")


@contextmanager
def serving(graph: Graph) -> Iterator[str]:
    kgbuild = Path(sys.executable).with_name("kgbuild")
    command = [kgbuild, "serve", "--graph", graph.directory, "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            url = re.search(r"http://\S+", line := process.stderr.readline())
            threading.Thread(target=sys.stderr.writelines, args=(process.stderr,)).start()
            yield url[0] if url else sys.exit(line)
        finally:
            process.send_signal(signal.SIGINT)
            process.wait()


def connect(url: str) -> httpx.Client:
    return httpx.Client(base_url=url, timeout=600, trust_env=False)


def actions(client: httpx.Client, papers: list[str], entities: list[str], rng: random.Random):
    """What a client does, each as often as the others."""
    problems = named_query("shared-problems")

    def view_paper():
        paper = rng.choice(papers)
        return [client.get(f"/api/papers/{paper}{part}") for part in PAPER_VIEW]

    return {
        "search": lambda: [client.get("/api/papers", params={"search": rng.choice(WORDS)})],
        "paper view": view_paper,
        "entity": lambda: [client.get(f"/api/entities/{rng.choice(entities)}/neighbourhood")],
        "measurements": lambda: [client.get("/api/measurements?property=learning+rate")],
        "compare": lambda: [client.get("/api/compare", params={"paper": rng.choices(papers, k=3)})],
        "SPARQL": lambda: [client.get("/sparql", params={"query": problems.sparql})],
        "Cypher": lambda: [client.post("/api/cypher", json={"query": problems.cypher})],
    }


def run_client(url: str, papers: list[str], entities: list[str], seed: int, deadline: float):
    """Each action's name, seconds and failures, with no pause between them."""
    rng, done = random.Random(seed), []
    with connect(url) as client:
        choices = list(actions(client, papers, entities, rng).items())
        while (started := time.monotonic()) < deadline:
            name, action = rng.choice(choices)
            try:
                failures = [f"{r.status_code} {r.text}" for r in action() if not r.is_success]
            except httpx.HTTPError as error:
                failures = [repr(error)]
            done.append((name, time.monotonic() - started, failures))
    return done


def report(name: str, seconds: list[float]) -> None:
    ordered = [1000 * each for each in sorted(seconds)]
    median, high = statistics.median(ordered), ordered[int(0.95 * len(ordered))]
    print(f"{name:<22}{len(ordered):>7}{median:>11.0f}{high:>11.0f}{ordered[-1]:>11.0f}")


def during_ingest(url: str, files: list[Path], clients: int, seconds: float) -> bool:
    with connect(url) as client:
        papers, entities = (
            [item["id"] for item in client.get(f"/api/{name}?limit=200").json()["items"]]
            for name in ("papers", "entities")
        )
        for action in actions(client, papers, entities, random.Random(0)).values():
            action()  # Builds both indexes.
        form = [("files", (file.name, file.read_bytes())) for file in files]
        upload = client.post("/api/uploads", files=form).raise_for_status().headers["location"]
        deadline = time.monotonic() + seconds
        with ThreadPoolExecutor(clients) as threads:
            runs = [
                threads.submit(run_client, url, papers, entities, seed, deadline)
                for seed in range(clients)
            ]
        progress = client.get(upload).json()
    times, failures = defaultdict(list), []
    for name, took, failed in (each for run in runs for each in run.result()):
        times[name].append(took)
        failures += failed
    for name in sorted(times):
        report(name, times[name])
    report("all, during the ingest", [took for each in times.values() for took in each])
    print(f"{len(failures)} errors", *failures[:5], sep="\n")
    print(f"The ingest is {progress['state']}: {progress['extracted']} of {len(files)} extracted")
    return not failures and progress["state"] == "running"


def at_rest(url: str, seconds: float) -> None:
    times, deadline = [], time.monotonic() + seconds
    with connect(url) as client:
        for paper in client.get("/api/papers?limit=1000").json()["items"]:
            if times and time.monotonic() > deadline:
                break
            started = time.monotonic()
            for part in PAPER_VIEW:
                client.get(f"/api/papers/{paper['id']}{part}").raise_for_status()
            times.append(time.monotonic() - started)
    report("paper view, at rest", times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("graph", type=Path)
    parser.add_argument("papers", type=Path)
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--uploads", type=int, default=30, help="how many files are uploaded")
    options = parser.parse_args()
    readable = (file for file in options.papers.rglob("*") if file.suffix.lower() in SUFFIXES)
    files = sorted(readable)[: options.uploads]
    print(f"{'':<22}{'count':>7}{'median ms':>11}{'95th ms':>11}{'most ms':>11}")
    with TemporaryDirectory() as folder:
        loaded, resting = (
            Graph(shutil.copytree(options.graph, Path(folder, name))) for name in ("load", "rest")
        )
        for file in files:
            with suppress(NotFoundError):
                loaded.remove(file.name)
        with serving(loaded) as url:
            has_passed = during_ingest(url, files, options.clients, options.seconds)
        with serving(resting) as url:
            at_rest(url, options.seconds)
    sys.exit(0 if has_passed else 1)


if __name__ == "__main__":
    main()
