import pandas as pd

import miner
from tests import planted


def test_saved_plays_keep_their_times_and_lines(tmp_path):
    plays = planted.plays(planted.catalogue(), 40)
    times = pd.date_range("1960-01-01", periods=len(plays), freq="4min")
    plays.drop(columns="playlist").assign(time=times)[::-1].to_csv(tmp_path / "a.csv", index=False)
    planted.plays(planted.catalogue(), 40, seed=1).to_csv(tmp_path / "b.csv", index=False)
    model = miner.mine(tmp_path)
    model.save(tmp_path / "out")
    columns = ["played_at", "line"]
    assert 0 < model.run.plays.played_at.count() < len(model.run.plays)
    saved = miner.load(tmp_path / "out").run.plays
    pd.testing.assert_frame_equal(saved[columns], model.run.plays[columns])


def test_a_missing_line_does_not_shift_those_after_it(tmp_path):
    entries = miner.read(planted.plays(planted.catalogue(), 40))
    entries["line"] = entries.line.where(entries.index != 3)
    miner.mine(entries).save(tmp_path, report=False)
    pd.testing.assert_series_equal(miner.load(tmp_path).run.plays.line, entries.line)
