"""A real scheduler and two worker processes, on loopback."""

import logging
import os
import signal
import socket
from dataclasses import dataclass

import pytest

from kgbuild import Graph, KgbuildError
from tests.builders import RuleModels, exported, write_paper, write_papers

distributed = pytest.importorskip("distributed")


@dataclass(frozen=True)
class UnevenModels(RuleModels):
    home: int = 0

    def versions(self):
        return {"ncg": "ours" if os.getpid() == self.home else "theirs"}


def local_cluster(workers):
    return distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        silence_logs=logging.CRITICAL,
    )


@pytest.fixture(scope="module")
def cluster():
    with local_cluster(2) as cluster:
        yield cluster


def test_the_export_is_a_local_runs_though_a_worker_is_killed(cluster, tmp_path):
    papers = write_papers(tmp_path / "papers", 10)
    write_paper(papers / "5-raise.md", "A faulty paper", "It says RAISE.")
    # Dask pickles an error's causes too, which lxml's do not allow.
    (papers / "cut.xml").write_text("<article><body>", encoding="utf-8")
    local, remote = Graph(tmp_path / "local"), Graph(tmp_path / "remote")
    local.ingest(papers, models=RuleModels())
    victims = [cluster.workers[0].pid]

    def kill_midway(report):
        if report.done == 3:
            os.kill(victims.pop(), signal.SIGKILL)

    report = remote.ingest(
        papers,
        models=RuleModels(delay=0.2),
        scheduler=cluster.scheduler_address,
        progress=kill_midway,
    )
    assert (report.extracted, report.skipped, victims) == (10, 2, [])
    assert any("truncated" in problem.message for problem in report.problems)
    assert exported(remote) == exported(local)


def test_workers_with_other_models_are_refused(cluster, tmp_path):
    with pytest.raises(KgbuildError, match="has ncg theirs, not ours"):
        Graph(tmp_path / "graph").ingest(
            write_papers(tmp_path, 1),
            models=UnevenModels(home=os.getpid()),
            scheduler=cluster.scheduler_address,
        )


def test_a_cluster_without_workers(tmp_path):
    with local_cluster(0) as empty, pytest.raises(KgbuildError, match="has had no worker"):
        Graph(tmp_path / "graph").ingest(
            write_papers(tmp_path, 1),
            models=RuleModels(patience=2),
            scheduler=empty.scheduler_address,
        )


def test_a_scheduler_that_goes_away_loses_nothing_finished(tmp_path, monkeypatch):
    monkeypatch.setattr("kgbuild.pipeline.cluster._CONNECT_SECONDS", 2)
    graph = Graph(tmp_path / "graph")
    with local_cluster(1) as doomed, pytest.raises(KgbuildError, match="Finished papers are kept"):
        graph.ingest(
            write_papers(tmp_path, 6),
            models=RuleModels(),
            scheduler=doomed.scheduler_address,
            progress=lambda report: report.done == 1 and doomed.close(),
        )
    assert graph.status(models=RuleModels()).papers >= 1


def test_an_unreachable_scheduler(tmp_path):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        with pytest.raises(KgbuildError, match="Cannot reach a Dask scheduler"):
            Graph(tmp_path / "graph").ingest(
                write_papers(tmp_path, 1),
                models=RuleModels(patience=0.2),
                scheduler=f"tcp://127.0.0.1:{unheard.getsockname()[1]}",
            )
