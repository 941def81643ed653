"""A real Dask scheduler and worker processes, on loopback."""

import shutil
import socket
import sys

import distributed
import pytest

from benchmarks.loopback import LoopbackCluster
from ludosim.runs import cluster as cluster_module
from ludosim.runs.cluster import Cluster
from tests.tables import ROOT

RUN = "compare", "ludo-28", "ludo-28:dice=2", "--games", "300k", "--set", "keep_games=true", "--no-report", "--json"
RUN += "--set", "cross_check=none", "--set", "skill=none"


@pytest.fixture
def cluster(compiled, tmp_path):
    with LoopbackCluster(tmp_path / "cluster") as started:
        yield started


def lose_patience(monkeypatch):
    """Only for a wait that is bound to fail: a healthy cluster on a busy machine needs its time."""
    monkeypatch.setattr(cluster_module, "ANSWER_SECONDS", 2)
    monkeypatch.setattr(cluster_module, "IDLE_SECONDS", 1)


def after_chunks(monkeypatch, count, action):
    """Does something once so many chunks have come back."""
    collect, seen = Cluster.collect, []

    def watched(self):
        if collected := collect(self):
            seen.append(collected)
            if len(seen) == count:
                action()
        return collected

    monkeypatch.setattr(Cluster, "collect", watched)
    return seen


def test_the_bytes_equal_a_local_runs_even_with_a_worker_killed(cli, cluster, monkeypatch):
    doomed, _ = cluster.add_workers(2)
    seen = after_chunks(monkeypatch, 3, doomed.kill)
    assert cli(*RUN, "--scheduler", cluster.address, "--out", "remote").json == cli(*RUN, "--out", "local").json
    assert len(seen) > 4 and doomed.wait(10) != 0

    monkeypatch.setattr("ludosim.studies.tune._FEWEST_STEPS", 3)  # each is 12 trips to the cluster
    for other in (
        ("tune", "ludo-28", "--games", "1000"),
        ("tournament", "ludo-28", "--games", 200, "--strategies", "fast,mixed", "--no-report"),
        ("compare", "ludo-28:pieces=2", "--strategy", "tuned", "--games", 9, "--set", "measures=basic", "--no-report"),
        ("moves", "--position", "0,0,9,28/0,0,0,4", "--dice", 2, "--playouts", 500),
    ):
        seen.clear()
        monkeypatch.setenv("LUDOSIM_CACHE", "remote-cache")  # so that each finds its own `tuned`
        remote = cli(*other, "--json", "--scheduler", cluster.address, *["--out", "there"] * (other[0] == "compare"))
        monkeypatch.setenv("LUDOSIM_CACHE", "local-cache")
        assert seen and remote.json == cli(*other, "--json").json


def test_another_dask_no_workers_and_a_different_engine_are_refused(cli, cluster, tmp_path, monkeypatch):
    theirs = distributed.__version__
    with monkeypatch.context() as patch:
        patch.setattr(distributed, "__version__", "2024.1.0")
        refused = cli(*RUN, "--scheduler", cluster.address)
    assert refused.status == 1 and f"scheduler has Dask version {theirs}, and this machine has 2024.1.0" in refused.err

    with monkeypatch.context() as patch:
        patch.setattr(cluster_module, "FIRST_WORKER_SECONDS", 0)
        refused = cli(*RUN, "--scheduler", cluster.address)
    assert refused.status == 1 and "has no workers" in refused.err

    other = shutil.copytree(ROOT / "ludosim", tmp_path / "other" / "ludosim")
    with (other / "engine" / "kernel" / "loop.py").open("a") as source:
        source.write("# changed\n")
    cluster.add_workers(1, cwd=other.parent)
    refused = cli(*RUN, "--scheduler", cluster.address)
    assert refused.status == 1 and "has a different engine" in refused.err
    assert not (tmp_path / "reports").exists()


@pytest.mark.parametrize("lost", ["workers", "scheduler"])
def test_losing_the_cluster_is_an_error_and_the_run_goes_on_locally(cli, cluster, monkeypatch, lost):
    (worker,) = cluster.add_workers(1)

    def kill():
        (worker if lost == "workers" else cluster.scheduler).kill()
        lose_patience(monkeypatch)

    seen = after_chunks(monkeypatch, 1, kill)
    failed = cli(*RUN, "--scheduler", cluster.address)
    assert seen and failed.status == 1 and "run again to go on" in failed.err
    resumed = cli(*RUN)
    assert "already played" in resumed.err and resumed.json == cli(*RUN, "--out", "local").json


def test_an_unreachable_scheduler_is_an_error(cli, monkeypatch):
    monkeypatch.setattr(cluster_module, "ANSWER_SECONDS", 0.3)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        refused = cli(*RUN, "--scheduler", f"tcp://127.0.0.1:{silent.getsockname()[1]}")
    assert refused.status == 1 and "No Dask scheduler answers" in refused.err


@pytest.mark.parametrize("address", ["", "udp://127.0.0.1:1", "127.0.0.1:port"])
def test_a_malformed_address_gets_the_right_form(cli, address):
    refused = cli(*RUN, "--scheduler", address)
    assert refused.status == 2 and "Write it as tcp://HOST:8786" in refused.err


def test_a_missing_extra_is_named(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    refused = cli(*RUN, "--scheduler", "tcp://127.0.0.1:1")
    assert refused.status == 2 and "pip install 'dask[distributed]'" in refused.err
