import csv
import io
from collections import Counter, defaultdict
from datetime import datetime, timedelta
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import miner
from miner.charts.chart import make_chart
from miner.charts.request import ChartRequest
from miner.options import WEEKDAYS

CORPORA = Path(__file__).parents[2] / "corpora"
IDS = {"artist": "artist_id", "title": "song_id", "album": "album_id"}
LOG = """played_at,artist,title,album
2023-12-31T23:50:00-08:00,The Beatles,Something,Abbey Road
2023-12-31T23:54:00-08:00,Björk,Isobel,Post
2023-12-31T23:58:00-08:00,[BREAK],,
2024-01-01T00:02:00-08:00,Air,Sexy Boy,Single
2024-01-01T09:00:00-08:00,"Beatles, The",Something (2009 Remaster),Abbey Road
2024-01-02T09:00:00-08:00,Bjork,isobel,Post
2024-01-03T09:00:00-08:00,The Beatles,Something,Abbey Road
2024-01-03T09:00:05-08:00,The Beatles,Something,Abbey Road
2024-01-04T09:00:00-08:00,Björk,Isobel,Promo
2024-01-15T09:00:00-08:00,Moby,Porcelain,Play
"""


@pytest.fixture
def log(tmp_path):
    path = tmp_path / "log.csv"
    path.write_text(LOG, encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def sample():
    return miner.clean(CORPORA)


def tally(entries, level=None, by=None, top=None, week_starts="monday", **more):
    request = ChartRequest(level=level, by=by, top=top, week_starts=week_starts, **more)
    return make_chart(entries, request)


def rows(table, *columns):
    return [tuple(None if pd.isna(v) else v for v in row) for row in table[list(columns)].values]


def cleaned(plays):
    """A clean table of (time, artist, album) plays."""
    table = pd.DataFrame(plays, columns=["played_at", "artist_id", "album_id"])
    table = table.astype({"played_at": "datetime64[s]", "artist_id": "str", "album_id": "str"})
    return table.assign(
        clean_artist=table.artist_id,
        clean_album=table.album_id,
        song_id="",
        note="",
        corpus="radio",
        label="",
        time_precision="full",
    )


@pytest.mark.parametrize("level", IDS)
@pytest.mark.parametrize("by", [None, "week", "month", "quarter", "year"])
def test_counts_equal_a_group_by_over_the_clean_table(sample, level, by):
    plays = sample[sample.note == ""]
    monday = plays.played_at - pd.to_timedelta(plays.played_at.dt.day_of_week, "D")
    periods = {
        "week": monday.dt.strftime("%Y-%m-%d"),
        "month": plays.played_at.dt.strftime("%Y-%m"),
        "quarter": plays.played_at.dt.to_period("Q").astype("str").str.replace("Q", "-Q"),
        "year": plays.played_at.dt.strftime("%Y"),
    }
    keys = [by, IDS[level]] if by else [IDS[level]]
    groups = plays.assign(**periods)[plays[IDS[level]] != ""].groupby(keys).played_at
    expected = groups.agg(plays="size", first_play="min", last_play="max")

    made = tally(sample, level, by)

    assert len(expected) > 100
    pd.testing.assert_frame_equal(made.table.set_index(keys).sort_index()[list(expected)], expected)
    assert made.counted == expected.plays.sum() == len(plays) - sum(made.left_out.values())


@given(
    st.lists(
        st.tuples(
            st.datetimes(datetime(1969, 12, 15), datetime(1970, 1, 20)), st.sampled_from("ABCD")
        ),
        max_size=30,
    ),
    st.integers(0, 6),
    st.integers(1, 4),
)
def test_weekly_ranks_equal_brute_force(plays, first_day, top):
    weeks = defaultdict(Counter)
    for time, artist in plays:
        day = time.date()
        while day.weekday() != first_day:
            day -= timedelta(1)
        weeks[day][artist] += 1
    ranks = {
        (week, artist): 1 + sum(other > count for other in counts.values())
        for week, counts in weeks.items()
        for artist, count in counts.items()
    }
    on_chart = {line for line, rank in ranks.items() if rank <= top}
    expected = []
    for week, artist in on_chart:
        before = (week - timedelta(7), artist)
        stay = sum(other <= week and name == artist for other, name in on_chart)
        entry = "new" if stay == 1 else "" if before in on_chart else "re-entry"
        expected.append((str(week), ranks[week, artist], artist, ranks.get(before), stay, entry))
    entries = cleaned([(time.replace(microsecond=0), artist, "") for time, artist in plays])

    table = tally(entries, "artist", "week", top, WEEKDAYS[first_day]).table

    columns = ("week", "rank", "artist", "previous_rank", "periods_on_chart", "entry")
    assert rows(table, *columns) == sorted(expected)


def test_spellings_count_together_and_ties_share_a_rank(log):
    assert rows(miner.chart(log), "rank", "artist", "title", "plays") == [
        (1, "Björk", "Isobel", 3),
        (1, "The Beatles", "Something", 3),
        (3, "Air", "Sexy Boy", 1),
        (3, "Moby", "Porcelain", 1),
    ]


def test_periods_follow_station_time(log):
    def plays_by_year(**options):
        return miner.chart(log, by="year", **options).groupby("year").plays.sum().to_dict()

    assert plays_by_year() == {"2023": 2, "2024": 6}
    assert plays_by_year(timezone="Europe/Paris") == {"2024": 8}


def test_a_period_includes_its_last_day(log):
    table = miner.chart(log, level="artist", since="2024-01-02", until="2024-01-04")
    assert table.plays.tolist() == [2, 1]
    assert table.last_play[0] == pd.Timestamp("2024-01-04 09:00")


def test_undated_plays_count_only_where_no_period_is_asked_for(log, tmp_path):
    undated = tmp_path / "undated.txt"
    undated.write_text("Moby - Porcelain\nAir - Sexy Boy\n")

    assert miner.chart([log, undated]).plays.sum() == 10
    table = miner.chart([log, undated], since="2024-01-10")
    assert rows(table, "artist", "plays") == [("Moby", 1)]
    assert table.attrs["left_out"] == {"no date": 2}


def test_plays_without_a_real_album_are_counted_beside_the_chart(log):
    table = miner.chart(log, level="album", by="year")
    assert rows(table, "year", "album", "plays", "period_plays_without_album") == [
        ("2023", "Post", 1, 0),
        ("2023", "Abbey Road", 1, 0),
        ("2024", "Abbey Road", 2, 2),
        ("2024", "Post", 1, 2),
        ("2024", "Play", 1, 2),
    ]
    assert table.attrs["left_out"] == {"no album": 2}


def test_an_album_goes_under_its_main_artist_or_various_artists():
    albums = {"Duets": "BAA", "Nuggets": "ACCC"}
    entries = cleaned([(None, artist, album) for album in albums for artist in albums[album]])
    entries["song_id"] = ["b1", "a1", "a2", "a3", "hit", "hit", "hit"]
    assert rows(tally(entries, "album").table, "artist", "album", "plays") == [
        ("Various Artists", "Nuggets", 4),
        ("A", "Duets", 3),
    ]


def test_clock_times_have_no_date(tmp_path):
    path = tmp_path / "log.csv"
    path.write_text("time,artist,title\n10:00,Air,Sexy Boy\n10:04,Moby,Porcelain\n")
    assert rows(miner.chart(path), "plays", "first_play", "last_play") == [(1, None, None)] * 2
    with pytest.raises(miner.InputError, match="no dated play"):
        miner.chart(path, by="week")


def test_input_without_titles_ranks_artists():
    table = miner.chart(pd.DataFrame({"artist": ["Moby", "Air", "Queen", "Moby"]}))
    assert rows(table, "rank", "artist") == [(1, "Moby"), (2, "Air"), (2, "Queen")]
    assert "title" not in table


@pytest.mark.parametrize(
    "mistake",
    [{"level": "song"}, {"by": "day"}, {"per": "host"}, {"top": 0}, {"week_starts": "may"}],
)
def test_mistakes_are_named(sample, mistake):
    with pytest.raises(miner.InputError, match=f"^{next(iter(mistake))} must be"):
        tally(sample, **mistake)


def test_command_writes_times_as_exact_as_the_input(cli, log, tmp_path):
    days = tmp_path / "days.csv"
    days.write_text("date,artist,title,album\n2024-02-01,The Beatles,Something,Abbey Road\n")

    done = cli("chart", log, days, "--level", "album", "--top", "1")

    assert done.returncode == 0, done.stderr
    [row] = csv.DictReader(io.StringIO(done.stdout))
    assert (row["album"], row["plays"]) == ("Abbey Road", "4")
    assert (row["first_play"], row["last_play"]) == ("2023-12-31T23:50:00", "2024-02-01")
    assert "no album: 2." in done.stderr
    assert "top 1 " in done.stderr


@pytest.mark.parametrize("level", IDS)
def test_a_week_alone_equals_that_week_of_the_whole_log(level):
    whole = miner.chart(CORPORA / "radio", level=level, by="week", top=20)
    week = whole.week[whole.previous_rank.notna()].iloc[0]
    last_day = (pd.Timestamp(week) + timedelta(6)).date()

    alone = miner.chart(
        CORPORA / "radio", level=level, by="week", top=20, since=week, until=last_day
    )

    assert alone.previous_rank.notna().any()
    pd.testing.assert_frame_equal(alone, whole[whole.week == week].reset_index(drop=True))


def test_stations_side_by_side_equal_a_group_by(sample):
    plays = sample[(sample.note == "") & (sample.song_id != "")]
    expected = plays.groupby([plays.corpus.astype("str"), "song_id"]).size()

    table = tally(sample, per="station").table

    assert table.set_index(["station", "song_id"]).plays.to_dict() == expected.to_dict()
    assert (table.groupby("station")["rank"].first() == 1).all()


RELEASES = """time,station,artist,title,album,label,isrc
2024-03-04 09:00,A,Air,Sexy Boy,Moon Safari,Virgin,
2024-03-04 09:30,B,Air,Sexy Boy,Moon Safari,Virgin,
2024-03-04 11:15,A,Air,Sexy Boy,Twentyears,Parlophone,
2024-03-05 11:00,A,Can,Spoon,Ege Bamyasi,,
2024-03-06 11:00,A,Air,Sexy Boy,Moon Safari,,
2024-03-11 09:00,A,Air,Sexy Boy,,,
2024-03-11 09:05,A,Moby,Porcelain,,,GBAJH9900006
2024-03-18 09:00,A,Air,Sexy Boy,Twentyears,Parlophone,
"""


@pytest.fixture
def releases(tmp_path):
    (path := tmp_path / "releases.csv").write_text(RELEASES)
    return path


def test_a_line_names_the_release_that_its_period_played(releases):
    assert rows(miner.chart(releases, by="week"), "title", "album", "label", "isrc") == [
        ("Sexy Boy", "Moon Safari", "Virgin", ""),
        ("Spoon", "Ege Bamyasi", "", ""),
        ("Sexy Boy", "Moon Safari", "Virgin", ""),
        ("Porcelain", "", "", "GBAJH9900006"),
        ("Sexy Boy", "Twentyears", "Parlophone", ""),
    ]


def test_a_gap_lies_between_two_plays_on_one_station(releases):
    assert rows(miner.chart(releases), "title", "days_played", "shortest_gap_minutes") == [
        ("Sexy Boy", 4, 135),
        ("Spoon", 1, None),
        ("Porcelain", 1, None),
    ]


def test_new_music_is_ranked_among_itself_and_every_play_is_accounted_for(cli, releases):
    done = cli("chart", releases, "--new-since", "2024-03-05", "--until", "2024-03-11")

    table = pd.read_csv(io.StringIO(done.stdout))
    assert rows(table, "rank", "title") == [(1, "Spoon"), (1, "Porcelain")]
    for line in ("title: 2.", "--new-since: 5.", "--until: 1.", "its label: 1 of 2."):
        assert line in done.stderr


def test_dates_that_leave_nothing_are_refused(log):
    with pytest.raises(miner.InputError, match="runs from 2023-12-31 to 2024-01-15"):
        miner.chart(log, since="2025")


def test_a_programme_s_spellings_are_one_side():
    shows = ["Swing Shift", "Swing Shift", "SWINGSHIFT", "Rise"]
    times = pd.date_range("2024-03-04 09:00", periods=4, freq="D")
    log = pd.DataFrame({"time": times, "programme": shows, "artist": "Air", "title": "Sexy Boy"})
    assert rows(miner.chart(log, per="programme"), "programme", "plays") == [
        ("Rise", 1),
        ("Swing Shift", 3),
    ]


def test_the_mix_of_genres_is_a_share_of_all_a_station_s_plays():
    plays = [
        ("A", "Miles Davis", "So What", "Jazz"),
        ("A", "John Coltrane", "Naima", "Jazz"),
        ("A", "Burning Spear", "Slavery Days", "Reggae"),
        ("B", "Burning Spear", "Marcus Garvey", "Reggae"),
    ]
    log = pd.DataFrame(plays, columns=["station", "artist", "title", "genre"])
    table = miner.chart(log, level="genre", per="station")
    assert rows(table, "station", "genre", "plays", "share") == [
        ("A", "Jazz", 2, 0.6667),
        ("A", "Reggae", 1, 0.3333),
        ("B", "Reggae", 1, 1.0),
    ]


def test_a_column_of_play_counts_counts():
    top = pd.DataFrame(
        {"artist": ["Air", "Pulp"], "title": ["Sexy Boy", "Babies"], "plays": [3, 120]}
    )
    assert rows(miner.chart(top), "artist", "plays") == [("Pulp", 120), ("Air", 3)]
