"""Small inputs of the kinds on which plays have been doubled, dropped or put at the wrong time."""

import shutil
from pathlib import Path

import pytest

import miner
from miner.api.read import gather
from miner.lists.entries import tally

CASES = Path(__file__).with_name("cases")


def counted(inputs, **options):
    entries = miner.read(inputs, **options)
    return entries[entries.note == ""]


PLAYS = {
    "corrected-export": 4,
    "dates-and-times-double": 4,
    "history-loop": 6,
    "library-drops-dated-row": 8,
    "library-drops-day": 6,
    "library-drops-playlist": 12,
    "on-repeat": 4,
    "play-counts": 123,
    "setlists": 36,
    "spellings-double": 4,
    "spotify-skips": 3,
    "station-files": 16,
    "two-stations-one-hit": 12,
    "two-users-same-set": 10,
    "utc-and-local-double": 4,
}


@pytest.mark.parametrize("case", PLAYS)
def test_plays_as_files_and_added_one_by_one(case, tmp_path):
    for file in sorted((CASES / case).rglob("*.*")):
        miner.add(file, tmp_path)
    files, library = tally(miner.read(CASES / case)), tally(miner.read(tmp_path))
    assert files == library
    assert files.plays == PLAYS[case]
    assert files.rows == files.counted + files.noted.total()


TIMES = {
    "ampm-column": ("%H:%M", "08:00 08:04 08:08 20:01 20:05 20:09"),
    "episode-time-column-ignored": ("%dT%H", "03T15 03T15 03T15 10T15 10T15 10T15"),
    "korean-pm": ("%H:%M", "08:00 08:04 20:01 20:05"),
    "monthly-dates-full-year": ("%m", "01 02 03 04 05 06 07 08 09 10 11 12"),
    "noon-moved": ("%H", "00 00 11 11 12 12 12 13"),
    "noon-moved-to-midnight": ("%H", "00 00 00 12 12 12 13 13 13"),
    "page-date-from-shop-address": ("%Y-%m-%d", "2022-03-19 " * 6),
    "serato": ("%dT%H", "14T23 14T23 14T23 15T00 15T00 15T00"),
    "traktor-history-times-dropped": ("%y%m%dT%H", "230318T22 " * 6),
    "twelve-hour-dated": ("%H:%M", "11:50 11:55 12:00 12:30 12:55 13:00 13:05"),
    "utc-and-local-double": ("%H:%M", "14:00 14:04 14:08 14:12"),
    "year-67": ("%Y", "1967 1968 1969"),
    "yearless-dates": ("%m-%d", "03-25 03-25 03-25 03-26 03-26 03-26"),
    "yy-mm-dd": ("%Y-%m", "2024-03 " * 19),
}


@pytest.mark.parametrize("case", TIMES)
def test_times(case):
    layout, expected = TIMES[case]
    assert list(counted(CASES / case).played_at.dt.strftime(layout)) == expected.split()


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        ("episode-time-column-ignored", ["Jon The Nic", "Por Mas Fel"]),
        ("position-ignored", ["Air Bec Can Dov Eel"]),
        ("serato", ["Can Air Nin Mil Bjö Low"]),
        ("weekday-column", ["Mil Joh Nin", "Rad Por Bob"]),
    ],
)
def test_lists(case, expected):
    lists = counted(CASES / case).groupby("list").artist
    assert [" ".join(artists.str[:3]) for _, artists in lists] == expected


@pytest.mark.parametrize(
    ("case", "said"),
    [
        ("monthly-dates", "read day-first, since that puts them on neighbouring days"),
        ("uk-beside-us", "read month-first, since other files"),
        ("yearless-dates", "without a year"),
        ("on-repeat", "in UTC: 4"),
    ],
)
def test_what_was_assumed_is_said(case, said):
    assert said in " ".join(gather(CASES / case).assumptions)


def test_files_named_for_stations_are_stations():
    assert len(counted(CASES / "station-files", corpus="qmusic")) == 8
    assert set(counted(CASES / "station-files").corpus) == {"qmusic", "radio1"}
    assert set(counted(CASES / "two-stations-one-hit").corpus) == {"KAAA", "KBBB"}


def test_our_own_output_is_not_counted_again(tmp_path, cli):
    folder = shutil.copytree(CASES / "own-output-doubles", tmp_path / "in")
    assert cli("clean", folder, "--out", folder / "clean.csv").returncode == 0
    assert len(counted(folder)) == 7
