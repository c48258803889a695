from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import miner
from miner.core import spilling, strings
from tests import planted

SONGS = planted.catalogue()
LOG = planted.plays(SONGS)


@pytest.fixture
def spill_all(monkeypatch):
    return lambda: monkeypatch.setattr(spilling, "FEWEST_ROWS", 1)


def test_a_spilled_table_is_equal_and_holds_none_of_its_text_in_memory(spill_all):
    def table():
        words = pd.Series([f"word {n % 700}" for n in range(10_000)], dtype="str")
        times = pd.date_range("2001-01-01", periods=len(words), unit="us").where(words != "word 1")
        columns = {"plain": words, "coded": strings.coded(words), "blank": "", "time": times}
        return pd.DataFrame(columns | {"share": np.linspace(0, 1, len(words)), "flag": True})

    spill_all()
    before = pa.total_allocated_bytes()
    moved = spilling.spilled(table())
    spilling.give_back(len(moved))
    assert pa.total_allocated_bytes() - before < 1000
    pd.testing.assert_frame_equal(moved, table())


@pytest.mark.parametrize("level", ["title", "artist"])
def test_a_spilled_run_writes_the_same_files(spill_all, tmp_path, level):
    LOG.assign(time=pd.date_range("2001-01-01", periods=len(LOG), freq="4min")).to_csv(
        log := tmp_path / "log.csv", index=False
    )
    miner.mine(log, level=level).save(tmp_path / "held")
    spill_all()
    model = miner.mine(log, level=level)
    model.save(tmp_path / "spilled")
    for file in (tmp_path / "held").glob("*.*[vtl]"):
        assert file.read_bytes() == (tmp_path / "spilled" / file.name).read_bytes()
    table = model.clusters
    table.loc[0, ["artist", "plays", "genre"]] = "Edited", 0, "Own word"
    assert table.artist[0] == "Edited" != model.run.items.artist[0]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_reported_with_the_remedy(spill_all, monkeypatch):
    spill_all()
    monkeypatch.setattr(spilling, "TemporaryFile", lambda: Path("/dev/full").open("w+b"))  # noqa: SIM115
    with pytest.raises(miner.InputError, match="set TMPDIR"):
        miner.mine(LOG)
