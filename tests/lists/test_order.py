from itertools import pairwise

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from miner.api.read import gather
from tests.lists.helpers import lists, log


@given(
    st.lists(st.tuples(st.integers(1, 45), st.sampled_from("xy")), min_size=1, max_size=25),
    st.randoms(use_true_random=False),
)
def test_any_file_order_gives_the_true_lists(waits, random):
    plays, now = [], pd.Timestamp("2024-03-05 22:00")
    for number, (wait, station) in enumerate(waits):
        now += pd.Timedelta(minutes=wait)
        plays.append((f"{now.isoformat()}+01:00", station, "Band", f"Song {chr(65 + number)}"))
    expected = []
    for station in "xy":
        own = [play for play in plays if play[1] == station]
        for before, play in pairwise([None, *own]):
            if not before or pd.Timestamp(play[0]) - pd.Timestamp(before[0]) > pd.Timedelta(
                "30min"
            ):
                expected.append("")
            expected[-1] += play[3][-1]
    random.shuffle(plays)
    table = pd.DataFrame(plays, columns=["time", "station", "artist", "title"])
    assert sorted(lists(gather(table))) == sorted(expected)


@pytest.mark.parametrize("step", [1, -1], ids=["oldest first", "newest first"])
@pytest.mark.parametrize(
    ("plays", "day", "expected"),
    [
        (["10:00 A", "10:04 B", "10:04 C", "10:09 D"], "2024-03-05", ["ABCD"]),
        (["10:00 A", "10:30 B", "11:01 C", "11:05 D"], "2024-03-05", ["AB", "CD"]),
        (["- A", "10:00 B", "- C", "- D", "10:09 E", "10:12 F", "- G"], "2024-03-05", ["ABCDEFG"]),
        (["10:00 A", "- B", "10:50 C", "10:53 D"], "2024-03-05", ["ABCD"]),
        (["23:50 A", "23:57 B", "00:03 C", "00:08 D"], "", ["ABCD"]),
        (["23:50 A", "23:57 B", "00:03 C", "00:08 D"], "2024-03-05", ["ABCD"]),
        (["12:45 A", "12:50 B", "12:57 C", "1:03 D", "1:08 E"], "", ["ABCDE"]),
        (
            [
                "23:40 A",
                "23:50 B",
                "23:57 C",
                "12:10 D",
                "12:38 E",
                "01:02 F",
                "01:05 G",
                "01:09 H",
                "01:12 I",
            ],
            "",
            ["ABCDEFGHI"],
        ),
        (
            ["02:30 A", "02:45 B", "02:57 C", "02:03 D", "02:32 E", "03:01 F"],
            "2024-10-27",
            ["ABCDEF"],
        ),
    ],
    ids=[
        "ties",
        "gap",
        "untimed",
        "bridge",
        "midnight",
        "broadcast day",
        "dial",
        "12:xx",
        "autumn",
    ],
)
def test_order_of_play(load, plays, day, expected, step):
    found = lists(load(a_csv=log(*plays[::step], day=day)))
    assert found == expected


def test_the_cues_of_a_mix_are_no_times_of_day(load):
    assert lists(load(a_csv=log("00:00 A", "04:10 B", "09:45 C", "13:02 D", day=""))) == ["ABCD"]


def test_an_unsorted_night_without_dates(load):
    plays = ("00h03 C", "23h50 A", "00h08 D", "23h57 B", "00h12 E")
    assert lists(load(a_csv=log(*plays, day=""))) == ["ABCDE"]


def test_a_late_entry_is_not_a_change_of_the_clocks(load):
    plays = ("02:00 A", "02:10 B", "02:40 D", "02:20 C", "02:50 E", "02:55 F")
    assert lists(load(a_csv=log(*plays))) == ["ABCDEF"]


def test_offsets_order_the_doubled_hour_and_keep_the_clock(load):
    plays = ("02:05:00+01:00 C", "02:50:00+02:00 A", "02:58:00+02:00 B")
    reading = load(a_csv=log(*plays, day="2024-10-27"))
    assert lists(reading) == ["ABC"]
    assert reading.entries.played_at.dt.strftime("%H:%M").tolist() == ["02:50", "02:58", "02:05"]


def test_timezone_names_the_zone_of_plain_times_and_converts_others(load):
    paris = {"timezone": "europe/paris"}
    spring = load(paris, a_csv=log("01:55 A", "03:02 B", day="2024-03-31"))
    assert lists(spring) == ["AB"]
    assert spring.entries.utc_offset.tolist() == [60, 120]
    assert spring.entries.played_at.dt.hour.tolist() == [1, 3]
    autumn = load(
        paris, a_csv=log("02:40 A", "02:50 B", "02:58 C", "02:03 D", "02:09 E", day="2024-10-27")
    )
    assert autumn.entries.utc_offset.tolist() == [120, 120, 120, 60, 60]
    utc = load(paris, a_csv=log("23:30:00Z A")).entries
    assert (utc.played_at[0], utc.utc_offset[0]) == (pd.Timestamp("2024-03-06 00:30"), 60)


def test_overlapping_programmes_are_not_interleaved(load):
    plays = ("10:00 A x", "10:02 C y", "10:04 B x", "10:06 D y")
    assert lists(load(a_csv=log(*plays, header="time programme"))) == ["AB", "CD"]


def test_a_night_shows_noon_is_midnight_only_while_another_show_is_on_the_air(load):
    night = ("00:02 A night", "00:40 C night", "01:00 D night", "12:20 B night")
    header = "time programme"
    day = ("12:15 E day", "12:21 F day")
    assert lists(load(a_csv=log(*night, *day, header=header))) == ["ABCD", "EF"]
    assert lists(load(a_csv=log(*night, day[1], header=header))) == ["A", "CD", "B", "F"]
    assert lists(load(a_csv=log(*night, header=header))) == ["A", "CD", "B"]


def test_breaks_keep_their_place_but_no_list_open(load):
    content = log("10:00 A", "10:20 X", "10:40 B", "10:44 C").replace("Band X,Song X", "[BREAK],")
    reading = load(a_csv=content)
    assert lists(reading) == ["A", "BC"]
    assert reading.entries.position.tolist() == [1, 2, 1, 2]


def test_dates_alone_give_a_list_a_day_in_file_order(load):
    plays = ("2024-03-06 C", "2024-03-06 D", "2024-03-05 A", "- X", "2024-03-05 B")
    assert lists(load(a_csv=log(*plays, header="date", day=""))) == ["AXB", "CD"]


def test_daily_files_join_up(load):
    reading = load(b_csv=log("00:02 C", day="2024-03-06"), a_csv=log("23:50 A", "23:57 B"))
    assert lists(reading) == ["ABC"]


def test_clock_times_take_the_date_of_the_files_name(load):
    late, early = log("23:50 A", "23:57 B", day=""), log("00:02 C", day="")
    assert lists(load(**{"log-2024-03-05_csv": late, "log-2024-03-06_csv": early})) == ["ABC"]
    assert set(load(**{"log-2024-03-05_csv": late}).entries.time_precision) == {"full"}
    assert lists(load(monday_csv=late, friday_csv=early)) == ["AB", "C"]


def test_two_stations_that_name_none_are_not_chained(load):
    one = log("10:00 A", "10:04 B", "10:08 C", "10:12 D")
    two = log("10:02 E", "10:06 F", "10:10 G", "10:14 H")
    assert lists(load(a_csv=one, b_csv=two)) == ["ABCD", "EFGH"]
    assert lists(load({"station": "One"}, a_csv=one, b_csv=two)) == ["AEBFCGDH"]


def test_a_slip_into_the_future_loses_its_time_but_not_its_place(load):
    reading = load(a_csv=log("10:00 A", "2124-03-05T10:04 B", "10:08 C"))
    assert lists(reading) == ["ABC"]
    assert list(reading.entries.played_at.isna()) == [False, True, False]


def test_a_twelve_hour_clock_passes_midnight_where_the_date_changes(load):
    plays = ("05T11:50 A", "05T11:56 B", "06T12:20 C", "06T12:45 D", "06T01:02 E", "06T01:06 F")
    reading = load(a_csv=log(*(f"2024-03-{play}" for play in plays), day=""))
    assert list(reading.entries.played_at.dt.hour) == [23, 23, 0, 0, 1, 1]


@pytest.mark.parametrize(
    ("winter", "summer", "in_utc"),
    [
        ("+00:00", "+01:00", 0),
        ("-01:00", "+00:00", 0),
        ("+00:00", "+00:00", 2),
        ("+00:00", "+02:00", 1),
        ("+01:00", "+00:00", 1),
    ],
)
def test_an_offset_of_zero_is_not_utc_in_londons_winter(load, winter, summer, in_utc):
    reading = load(a_csv=log(f"2024-01-05T10:00{winter} A", f"2024-07-05T10:00{summer} B"))
    said = [line.split(" (")[0] for line in reading.assumptions if "UTC" in line]
    assert said == ([f"Rows whose times are in UTC: {in_utc}"] if in_utc else [])


def test_a_winter_play_in_london_keeps_its_time_beside_an_export_in_utc(load):
    minutes = dict(zip("ABCDEF", ("00", "04", "09", "12", "17", "20"), strict=True))

    def plays(day, hour, zone=""):
        return [f"{day}T{hour}:{minute}:00{zone} {song}" for song, minute in minutes.items()]

    local = log(*plays("2024-07-05", 11))
    both = load(
        a_csv=local, b_csv=log(*plays("2024-01-05", 10, "Z"), *plays("2024-07-05", 10, "Z"))
    )
    counted = both.entries[both.entries.note == ""]
    assert counted.played_at.dt.hour.tolist() == [10] * 6 + [11] * 6


def test_dated_shows_are_one_corpus_though_only_some_have_times(load):
    text = "playlist,time,artist,title\n" + "".join(
        f"{show},{time},Band {song},Song {song}\n"
        for show, time, song in [
            *(("Monday", "2024-03-04", song) for song in "AB"),
            ("Tuesday", "2024-03-05 20:00", "C"),
            ("Tuesday", "2024-03-05 20:04", "D"),
        ]
    )
    reading = load(shows_csv=text)
    assert (set(reading.entries.corpus), lists(reading)) == ({"shows"}, ["AB", "CD"])
