"""Kills, a full disk, and company."""

import errno
import itertools
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import pytest

import miner
from miner.library import store
from miner.library.contents import load_rows
from tests.library.logs import plays

CHANGES = {
    "first": (0, lambda library: miner.add(plays(0, 2), library)),
    "packing": (store.MOST_SMALL_PARTS, lambda library: miner.add(plays(50, 52), library)),
    "removal": (store.MOST_SMALL_PARTS + 1, lambda library: miner.Library(library).remove(2)),
}


def held(library):
    return list(load_rows(library).rows.title)


def filled(library, imports):
    library.mkdir()
    for number in range(imports):
        miner.add(plays(number, number + 1), library)
    return library


@pytest.mark.parametrize("name", CHANGES)
def test_a_kill_at_any_step_leaves_before_or_after_and_a_repeat_completes(
    name, tmp_path, monkeypatch
):
    imports, change = CHANGES[name]
    library, corpses = filled(tmp_path / "library", imports), []
    before = held(library)

    def copying_first(step):
        """What is on disk before a step is what a kill at that moment leaves."""

        def watched(*arguments, **options):
            corpses.append(shutil.copytree(library, tmp_path / str(len(corpses))))
            return step(*arguments, **options)

        return watched

    with monkeypatch.context() as patch:
        for owner, step in ((os, "fsync"), (Path, "replace"), (Path, "unlink")):
            patch.setattr(owner, step, copying_first(getattr(owner, step)))
        change(library)
    after, states = held(library), [held(corpse) for corpse in corpses]
    assert [state for state, _ in itertools.groupby(states)] == [before, after]
    for corpse, state in zip(corpses, states, strict=True):
        if state == before or name != "removal":
            change(corpse)
            assert list(pd.read_parquet(corpse / "rows").title) == held(corpse) == after


@pytest.mark.parametrize("failing_write", [0, 2])
def test_a_full_disk_changes_nothing(failing_write, tmp_path, monkeypatch):
    library = filled(tmp_path / "library", 1)
    files, calls = sorted(library.rglob("*")), itertools.count()

    def fsync(_):
        if next(calls) == failing_write:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(miner.InputError, match="No space left on device; nothing was changed"):
        miner.add(plays(5, 9), library)
    assert sorted(library.rglob("*")) == files
    assert held(library) == ["Song 0"]


def test_writers_at_once_lose_nothing(tmp_path):
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda n: miner.add(plays(n, n + 1), tmp_path / "new"), range(12)))
    assert sorted(held(tmp_path / "new")) == sorted(plays(0, 12).title)


def test_a_reader_does_not_wait_for_a_writer(tmp_path):
    library = filled(tmp_path / "library", 2)
    with store.changing(library) as change:
        change.drop(1)
        assert held(library) == ["Song 0", "Song 1"]


def test_a_reader_whose_parts_are_packed_away_starts_again(tmp_path, monkeypatch):
    library, read_part = filled(tmp_path / "library", store.MOST_SMALL_PARTS), store._read_part

    def overtaken(*arguments, **options):
        monkeypatch.undo()
        miner.add(plays(8, 9), library)
        return read_part(*arguments, **options)

    monkeypatch.setattr(store, "_read_part", overtaken)
    assert held(library) == list(plays(0, 9).title)


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("rows/part-00000001.parquet", b"PAR1", "damaged"),
        ("rows/part-00000001.parquet", None, "a part is missing"),
        (store.MANIFEST, b"{", "damaged"),
        (store.MANIFEST, b'{"version": 1}', "damaged"),
        (store.MANIFEST, None, "not a library"),
    ],
)
def test_damage_is_named(file, content, message, tmp_path):
    library = filled(tmp_path / "library", 1)
    (library / file).write_bytes(content) if content else (library / file).unlink()
    with pytest.raises(miner.InputError, match=message):
        held(library)


def test_parts_that_an_older_manifest_lacks_are_kept_and_can_be_recovered(tmp_path):
    library = filled(tmp_path / "library", 1)
    old = (library / store.MANIFEST).read_bytes()
    miner.add(plays(1, 2), library)
    miner.add(plays(2, 3), library)
    (library / store.MANIFEST).write_bytes(old)
    assert "kept but not read: 2" in miner.add(plays(3, 4), library).assumptions[-1]
    assert held(library) == ["Song 0", "Song 3"]
    assert miner.Library(library).recover() == 2
    assert held(library) == list(plays(0, 4).title)
    miner.Library(library).remove(2)
    assert held(library) == ["Song 0", "Song 2", "Song 3"]


def test_an_older_manifest_whose_parts_were_packed_away_is_recovered(tmp_path):
    library = filled(tmp_path / "library", store.MOST_SMALL_PARTS)
    old = (library / store.MANIFEST).read_bytes()
    miner.add(plays(8, 9), library)
    (library / store.MANIFEST).write_bytes(old)
    miner.Library(library).recover()
    assert held(library) == list(plays(0, 9).title)


@pytest.mark.parametrize("imports", [2, store.MOST_SMALL_PARTS + 1], ids=["own part", "packed"])
def test_a_damaged_part_can_be_listed_removed_and_added_again(imports, tmp_path, cli):
    library = filled(tmp_path / "library", imports)
    min((library / "rows").iterdir()).write_bytes(b"PAR1")
    damaged = miner.Library(library).damaged()
    assert damaged == ([1] if imports == 2 else list(range(1, imports + 1)))
    listing = cli("library", library)
    assert (listing.returncode, listing.stdout.count("yes")) == (2, len(damaged))
    assert miner.add(plays(0, 1), library).rows == 1
    for number in damaged[1:]:
        miner.Library(library).remove(number)
    assert sorted(held(library)) == ["Song 0", "Song 1"][: imports - len(damaged) + 1]
    assert not store.strays(library)
