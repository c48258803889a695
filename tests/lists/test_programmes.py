import pandas as pd
import pytest

import miner
from miner.lists.programmes import programmes

SPELLINGS = ["SWINGSHIFT", "SWINGSHIFT", "Swing Shift", "swing-shift ", "", "Blueprint"]
LOG = pd.DataFrame({"programme": SPELLINGS, "artist": "Can", "title": list("ABCDEF")})


@pytest.mark.parametrize("dtype", ["str", "category"])
def test_spellings_are_one_programme_under_the_best(dtype):
    assert list(programmes(LOG.astype(dtype))) == [*["Swing Shift"] * 4, "", "Blueprint"]


def test_a_programme_narrows_the_input_in_any_spelling():
    assert list(miner.read(LOG, programme="swing shift").title) == list("ABCD")
    with pytest.raises(miner.InputError, match="include Blueprint"):
        miner.read(LOG, programme=["Swing Shift", "Bluprint"])


def show(name, day, hour=14):
    times = pd.date_range(f"{day} {hour}:00", periods=3, freq="5min").astype(str)
    titles = [f"{name} {day} {word}" for word in ("Rain", "Tide", "Dusk")]
    return pd.DataFrame({"time": times, "programme": name, "artist": "Can", "title": titles})


USUAL = "Weekend Becomes Eclectic"
SATURDAYS = [str(day.date()) for day in pd.date_range("2020-01-04", periods=13, freq="7D")]


def season(*others):
    """Twelve Saturdays of the usual show, and others."""
    return pd.concat([*(show(USUAL, day) for day in SATURDAYS[:-1]), *others], ignore_index=True)


@pytest.mark.parametrize(
    "name", ["W. B. E.", "wknd-eclectic", "WEEKEND BE", "Weekends Become Eclectic"]
)
def test_a_stray_spelling_in_a_shows_own_hours_is_that_show(name):
    log = season(show(name, SATURDAYS[-1]))
    assert set(miner.chart(log, per="programme").programme) == {USUAL}
    assert len(miner.read(log, programme=USUAL)) == len(log)


@pytest.mark.parametrize(
    "other",
    [
        show("W. B. E.", SATURDAYS[-1], hour=20),
        show("W. B. E.", "2020-01-06"),
        show("W. B. E.", SATURDAYS[0]),
        show("Weekend", SATURDAYS[-1]),
        show("Weekend Becomes Glorious", SATURDAYS[-1]),
        show("Weekend Becomes Eclectic 2", SATURDAYS[-1]),
    ],
)
def test_another_name_or_other_hours_make_another_show(other):
    assert programmes(miner.read(season(other))).nunique() == 2


def test_a_run_knows_a_programme_by_one_name():
    log = season(show("wknd eclectic", SATURDAYS[-1]), show(USUAL.upper(), "2020-06-06"))
    log["artist"] = ["Can", "Neu", "Faust"] * (len(log) // 3)
    assert set(miner.mine(log, level="artist").run.plays.programme) == {USUAL}
