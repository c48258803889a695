"""Overlapping imports count once, and real repeats still count."""

from tempfile import TemporaryDirectory

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import miner
from tests.library.logs import plays, saved, titles


@pytest.fixture
def stored(tmp_path):
    """Add each table in turn under one file name; gives the library."""

    def add(*tables, **options):
        for table in tables:
            miner.add(saved(table, tmp_path / "today.csv"), tmp_path / "library", **options)
        return tmp_path / "library"

    return add


def untimed(first, last):
    return plays(first, last).drop(columns="time")


@settings(max_examples=12)
@given(
    st.lists(st.tuples(st.integers(0, 20), st.integers(1, 12)), min_size=2, max_size=4, unique=True)
)
def test_a_library_holds_the_union_of_its_imports_before_and_after_a_removal(spans):
    with TemporaryDirectory() as library:
        for first, length in spans:
            miner.add(plays(first, first + length), library)
        for remaining in (spans, spans[1:]):
            union = {
                f"Song {n}" for first, length in remaining for n in range(first, first + length)
            }
            assert sorted(titles(library)) == sorted(union)
            if remaining is spans:
                miner.Library(library).remove(1)


def test_a_days_replay_counts_twice_when_there_are_only_dates(stored):
    day = pd.DataFrame({"date": "2024-03-01", "artist": "Can", "title": list("ABCAD")})
    library = stored(day[:2], day, day[2:])
    assert titles(library) == list("ABCAD")


def test_a_row_without_a_time_counts_once(stored):
    log = plays(0, 9)
    log.loc[4, "time"] = ""
    assert titles(stored(log[:7], log[2:])) == list(log.title)


@pytest.mark.parametrize(
    "spans", [[(0, 5), (0, 9)], [(0, 9), (2, 6)], [(0, 8), (1, 9)], [(0, 100), (60, 160)]]
)
def test_a_list_without_times_that_grew_shrank_or_slid_counts_once(stored, spans):
    library = stored(*(untimed(*span) for span in spans))
    assert titles(library) == list(untimed(0, max(last for _, last in spans)).title)


def test_a_file_overwritten_with_the_same_songs_in_another_order_is_another_list(stored):
    songs = untimed(0, 6)
    entries = miner.read(stored(songs, songs.iloc[[0, 2, 4, 1, 5, 3]]))
    assert list(entries["list"].value_counts()) == [6, 6]


def test_playlists_are_told_apart_by_name(stored):
    one, two = (untimed(0, 3).assign(playlist=name) for name in ("Ann's", "Bo's"))
    assert len(titles(stored(one, pd.concat([one, two])))) == 6


def test_an_export_may_cut_a_playlist_anywhere(stored):
    songs = untimed(0, 6).assign(playlist=list("aaabbb"))
    assert titles(stored(songs[:4], songs[2:])) == list(songs.title)


def test_a_set_counts_once_in_any_order(stored):
    songs = untimed(0, 6).assign(compilation="Hits")
    assert len(titles(stored(songs[:5], songs[::-1]))) == 6


def test_two_stations_may_play_one_song_at_one_time(stored):
    stored(plays(0, 3), station="WXYZ")
    assert len(titles(stored(plays(0, 4), station="KABC"))) == 7


def test_two_programmes_of_a_day_may_share_a_song(stored):
    morning, evening = (
        pd.DataFrame({"date": "2024-03-01", "programme": show, "artist": "Moby", "title": songs})
        for show, songs in (("Morning", list("APB")), ("Evening", list("CPD")))
    )
    assert titles(stored(morning, evening)) == list("APBCPD")


def test_the_latest_play_counts_of_a_file_stand(stored):
    top = pd.DataFrame({"artist": ["Pulp", "Can"], "title": ["Babies", "Spoon"], "plays": [9, 2]})
    assert list(miner.chart(stored(top, top.assign(plays=[12, 2]))).plays) == [12, 2]


def test_positions_counts_and_locations_are_stored(stored):
    songs = untimed(0, 2).assign(position=[2, 1], plays=[5, 6])
    entries = miner.read(stored(songs.assign(location=["/music/a.mp3", "/music/b.mp3"])))
    assert (list(entries.plays), list(entries.location)) == (
        [6, 5],
        ["/music/b.mp3", "/music/a.mp3"],
    )
