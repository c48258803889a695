"""The same input gives the same results wherever its partitions are worked on."""

import multiprocessing
import subprocess
import sys
from concurrent.futures import Executor, ProcessPoolExecutor

import pandas as pd
import psutil
import pytest

import miner
from benchmarks.generate import tracks, write_discs, write_log
from miner.api import spreading
from miner.core import parallel
from miner.similarity import windows
from parsers import batches
from parsers.errors import InputWarning

pytestmark = pytest.mark.filterwarnings("ignore::parsers.errors.InputWarning")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("input")
    write_log(folder / "log", 6000)
    write_discs(folder / "discs.tar.bz2", 60)
    (folder / "damaged.csv.gz").write_bytes(b"\x1f\x8b nothing")
    (folder / "empty.csv").write_text("")
    tracks(30, 10).to_json(folder / "list.json", orient="records")
    return folder


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(batches, "_BATCH_FILES", 5)


def read_with_warnings(folder, **options):
    with pytest.warns(InputWarning) as warned:
        return miner.read(folder, **options), [str(each.message) for each in warned]


def test_the_standard_librarys_processes_give_the_same_entries_and_warnings(folder):
    expected, warned = read_with_warnings(folder)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        entries, warned_there = read_with_warnings(folder, executor=pool)
    pd.testing.assert_frame_equal(entries, expected)
    assert len(entries) == 6000 + 60 * 12 + 30
    assert warned_there == warned and len(warned) == 2


class Noting(ProcessPoolExecutor):
    def __init__(self):
        super().__init__(1, multiprocessing.get_context("spawn"))
        self.modules = set()

    def submit(self, work, *partition):
        self.modules.add(getattr(work, "func", work).__module__.rpartition(".")[2])
        return super().submit(work, *partition)


def test_small_partitions_in_another_process_give_the_same_run(folder, monkeypatch):
    expected = miner.mine(folder)
    monkeypatch.setattr(parallel, "PARTITION_ROWS", 500)
    monkeypatch.setattr(windows, "BLOCK_PAIRS", 3000)
    with Noting() as pool:
        model = miner.mine(folder, executor=pool)
    assert pool.modules >= {"batches", "spellings", "by_artist", "windows", "association"}
    pd.testing.assert_frame_equal(model.clusters, expected.clusters)
    pd.testing.assert_frame_equal(model.run.merges, expected.run.merges)


def test_too_many_rows_are_refused_before_all_are_read(folder, monkeypatch):
    whole = len(miner.read(folder / "discs.tar.bz2"))
    monkeypatch.setattr(spreading, "ROWS_BETWEEN_CHECKS", 1)
    monkeypatch.setattr(spreading.memory, "PER_ROW", 2**40)
    with pytest.raises(miner.InputError, match=f"identifying {whole * 5 // 60} rows"):
        miner.read(folder / "discs.tar.bz2")


def test_what_is_no_executor_is_refused(folder):
    with pytest.raises(miner.InputError, match="executor= takes"):
        miner.read(folder, executor=4)


SCRIPT = """
import os, threading, time
import miner
from miner.api import spreading
from miner.core import parallel
from parsers import batches

print("started")
spreading.WORTH_PROCESSES, batches._BATCH_FILES, parallel.may_branch = 0, 1, lambda: True
submit, sent = spreading._Machine.submit, []

def after_the_start(machine, batch):
    if machine._processes:
        sent.append(machine._started.result())
    return submit(machine, batch)

spreading._Machine.submit = after_the_start

class Mine:
    cannot_be_pickled = None
    def recognises(self, document):
        return document.suffix == ".mine"
    def read(self, document, options):
        return {"line": [1], "artist": [document.text], "title": ["Mine"]}

reader = Mine()
reader.cannot_be_pickled = threading.Lock()
miner.register_reader(reader)
entries = miner.read(["discs.tar.bz2", "a.mine"])
print(len(entries), list(entries.artist[entries.title == "Mine"]), len(sent))
"""


def test_a_script_without_a_guard_and_with_its_own_reader_uses_processes(tmp_path):
    write_discs(tmp_path / "discs.tar.bz2", 5)
    (tmp_path / "a.mine").write_text("Can")
    (tmp_path / "script.py").write_text(SCRIPT)
    done = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True)
    assert (done.stdout.split(b"\n"), done.stderr) == ([b"started", b"61 ['Can'] 4", b""], b"")


@pytest.fixture(scope="module")
def client():
    distributed = pytest.importorskip("distributed")
    with (
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        ) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


def test_a_dask_cluster_writes_the_same_results(cli, client, folder, tmp_path):
    def tasks_done():
        return sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values())

    inputs, before = (folder / "log", folder / "discs.tar.bz2"), tasks_done()
    assert cli("run", *inputs, "--out", tmp_path / "here").returncode == 0
    there = cli("run", *inputs, "--out", tmp_path / "there", "--dask", client.scheduler.address)
    assert there.returncode == 0, there.stderr
    assert tasks_done() > before
    tables = sorted((tmp_path / "here").glob("*.csv"))
    assert tables
    for table in tables:
        assert table.read_bytes() == (tmp_path / "there" / table.name).read_bytes()


class LosingAWorker(Executor):
    """Kills one of the cluster's workers once it has been given work."""

    def __init__(self, client):
        self.executor, self.submitted = client.get_executor(pure=False), 0
        worker = next(iter(client.cluster.workers.values()))
        self.victim = psutil.Process(worker.pid)

    def submit(self, *work):
        self.submitted += 1
        if self.submitted == 2:  # The first task is waited for.
            self.victim.suspend()  # So that it cannot finish what it is given.
        if self.submitted == 10:
            self.victim.kill()
        return self.executor.submit(*work)


def test_the_work_of_a_killed_dask_worker_is_done_again(client, folder):
    executor = LosingAWorker(client)
    entries = miner.read(folder, executor=executor)
    assert executor.submitted > 10 and not executor.victim.is_running()
    pd.testing.assert_frame_equal(entries, miner.read(folder))


def test_an_empty_address_is_refused_in_one_line(cli, folder):
    done = cli("parse", folder, "--dask", "")
    assert done.returncode == 2 and done.stderr.count("\n") == 1 and "--dask" in done.stderr
