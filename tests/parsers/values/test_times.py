from datetime import datetime, timedelta, timezone

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from parsers.errors import InputError
from parsers.values.durations import parse_durations
from parsers.values.times import parse_times, sort_of_time


def read(times, dates=None, order=None):
    dates = [""] * len(times) if dates is None else dates
    return parse_times(pd.Series(dates, dtype="str"), pd.Series(times, dtype="str"), order)


def stamps(*arguments, **options):
    return [str(stamp) for stamp in read(*arguments, **options).played_at]


@pytest.mark.parametrize(
    ("text", "offset"),
    [
        ("2024-03-31T14:05:00", None),
        ("2024-03-31 14:05", None),
        ("2024-03-31T14:05:00-08:00", -480),
        ("2024-03-31T14:05:00.000Z", 0),
        ("2024-03-31T14:05+0530", 330),
        ("2024-03-31 14:05:00 UTC", 0),
        ("2024/3/31 2:05 PM", None),
        ("31/03/2024 14:05", None),
        ("3/31/24 2:05:00\u202fp.m.", None),
        ("31.03.2024 14.05", None),
        ("31.03.2024, 14:05 Uhr", None),
        ("31 Mar 2024, 14:05", None),
        ("March 31st, 2024 at 2:05pm PDT", -420),
        ("Sun, 31 Mar 2024 14:05:00 +0200", 120),
        ("Sun Mar 31 14:05:00 +0000 2024", 0),
        ("Sun Mar 31 2024 14:05:00 GMT+0200 (Central European Summer Time)", 120),
        ("31/Mar/2024:14:05:00 -0300", -180),
        ("dimanche 31 mars 2024 14h05", None),
        ("31. März 2024 14:05", None),
        ("20240331140500", None),
        ("20240331T140500Z", 0),
        ("1711893900", 0),
        ("1711893900.0", 0),
        ("/Date(1711893900000)/", 0),
        ("1711893900000", 0),
        ("1711893900000000", 0),
        ("45382.586805556", None),
    ],
)
def test_ways_to_write_one_moment(text, offset):
    row = read([text]).iloc[0]
    assert (str(row.played_at), row.time_precision) == ("2024-03-31 14:05:00", "full")
    assert np.isnan(row.utc_offset) if offset is None else row.utc_offset == offset
    assert sort_of_time(text) in ("zoned", "stamp", "epoch")


@pytest.mark.parametrize(
    ("text", "clock"),
    [
        ("01h57", "01:57:00"),
        ("12:05 AM", "00:05:00"),
        ("12:05 pm", "12:05:00"),
        ("3 PM", "15:00:00"),
        ("14h", "14:00:00"),
        ("9.30", "09:30:00"),
        ("8:41:57", "08:41:57"),
        ("0.586805556", "14:05:00"),
        ("1899-12-30 14:05:00", "14:05:00"),
    ],
)
def test_clock_times(text, clock):
    assert stamps([text]) == [f"1970-01-01 {clock}"]
    assert list(read([text]).time_precision) == ["clock"]
    assert sort_of_time(text) == "clock"
    assert stamps([text], ["2024-03-31 00:00:00"]) == [f"2024-03-31 {clock}"]


def test_clock_times_that_need_a_date_beside_them():
    found = stamps(["1405", "140530", "14.05.30", "25:10"], ["2024-03-30"] * 4)
    assert [stamp[8:] for stamp in found] == [
        *("30 14:05:00", "30 14:05:30", "30 14:05:30", "31 01:10:00")
    ]


def test_a_date_written_once_holds_for_the_rows_below():
    found = stamps(["23:50", "23:55", "", "00:05"], ["2024-03-30", "", "", "2024-03-31"])
    assert found == ["2024-03-30 23:50:00", "2024-03-30 23:55:00", "NaT", "2024-03-31 00:05:00"]


def test_midnight_throughout_is_a_date():
    assert set(read(["2024-03-30 00:00:00", "2024-03-31 00:00:00"]).time_precision) == {"date"}
    assert set(read(["2024-03-30 00:00:00", "2024-03-30 00:04:00"]).time_precision) == {"full"}


@pytest.mark.parametrize(
    "odd", ["", "n/a", "0", "2024-13-45T10:00:00", "0001-01-01T00:00:00", "1:99"]
)
def test_an_odd_value_has_no_time_and_spoils_no_other(odd):
    assert stamps(["2024-03-31T14:05:00", odd]) == ["2024-03-31 14:05:00", "NaT"]


@pytest.mark.parametrize(
    ("dates", "first"),
    [
        (["01/02/2024", "25/07/2024"], "2024-02-01"),
        (["01/02/2024", "07/25/2024"], "2024-01-02"),
        (["01/02/2024", "02/02/2024", "03/02/2024"], "2024-02-01"),
        (["02/01/2024", "02/02/2024", "02/03/2024"], "2024-02-01"),
        (["01.02.2024"], "2024-02-01"),
        (["05/05/99"], "1999-05-05"),
    ],
)
def test_the_column_decides_whether_the_day_is_first(dates, first):
    assert stamps(dates)[0][:10] == first


@pytest.mark.parametrize("dates", [["01/02/2024"], ["01/02/2024", "08/03/2024"]])
def test_doubtful_dates_ask_for_the_order(dates):
    with pytest.raises(InputError, match="--column dates=day-first"):
        read(dates)
    assert stamps(dates, order="day-first")[0][:10] == "2024-02-01"
    assert stamps(dates, order="month-first")[0][:10] == "2024-01-02"


def test_mixed_orders_are_refused():
    with pytest.raises(InputError, match=r"both day-first \('25/01/2024'\) and month-first"):
        read(["25/01/2024", "01/26/2024", "01/02/2024"])


@given(
    st.lists(st.datetimes(datetime(1975, 1, 1), datetime(2025, 1, 1)), max_size=5),
    st.sampled_from(["%Y-%m-%dT%H:%M:%S%z", "%d/%m/%Y %H:%M:%S %z", "%m/%d/%y %I:%M:%S %p %z"]),
    st.integers(-44, 52),
)
def test_reads_what_strftime_writes(moments, layout, quarters):
    moments = [m.replace(microsecond=0) for m in (datetime(2024, 3, 31, 1), *moments)]
    zone = timezone(timedelta(minutes=15 * quarters))
    found = read([moment.replace(tzinfo=zone).strftime(layout) for moment in moments])
    assert list(found.played_at) == moments
    assert set(found.utc_offset) == {15 * quarters}


@given(st.text("0123456789:./- TZ+hapm", max_size=25))
def test_any_text_gives_a_time_exactly_when_it_has_a_precision(text):
    row = read([text], order="day-first").iloc[0]
    assert pd.isna(row.played_at) == (row.time_precision == "")


@pytest.mark.parametrize(
    "texts",
    [
        ["3:45", "04:30"],
        ["0:03:45", "00:04:30"],
        ["3m 45sec", "PT4M30S"],
        ["3'45", "4 min 30 s"],
        ["225", "2.7E+02"],
        ["225000", "270000"],
        ["3.75", "4,5"],
        ["0.00260416667", "0.003125"],
    ],
)
def test_the_column_decides_the_unit_of_lengths(texts):
    seconds = parse_durations(pa.chunked_array([[*texts, "", "unk.", "-1", "0"]]), "length")
    np.testing.assert_equal(seconds, [225, 270, *[np.nan] * 4])


def test_a_unit_in_the_name_or_a_spreadsheets_mistake():
    assert list(parse_durations(pa.chunked_array([["5000"]]), "duration_ms")) == [5]
    assert list(parse_durations(pa.chunked_array([["03:46:00", "04:30:00"]]), "x")) == [226, 270]


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("5. marraskuuta 2024", "2024-11-05"),
        ("5. lipnja 2024", "2024-06-05"),
        ("5 lipca 2024", "2024-07-05"),
        ("5 enero 2024, martes", "2024-01-05"),
        ("mar 5 ene 2024", "2024-01-05"),
        ("mardi 5 mars 2024", "2024-03-05"),
        ("5 сентября 2024 г.", "2024-09-05"),
        ("5 Sept 2024", "2024-09-05"),
        ("5. Mrz 2024", "2024-03-05"),
        ("25/12/67", "1967-12-25"),
        ("5 Marbles 2024", "NaT"),
    ],
)
def test_months_are_whole_names_and_years_are_past(text, day):
    assert stamps([text])[0][:10] == day


def test_a_column_is_in_one_language():
    assert stamps(["5. listopada 2024", "5. rujna 2024"])[0][:10] == "2024-10-05"  # Croatian
    assert stamps(["5 listopada 2024", "5 grudnia 2024"])[0][:10] == "2024-11-05"  # Polish


def test_the_year_comes_first_if_only_that_makes_a_log():
    assert stamps([f"24-03-{day:02}" for day in range(1, 20)])[0][:10] == "2024-03-01"
    assert stamps([f"{day}-03-12" for day in range(13, 20)])[0][:10] == "2012-03-13"


def test_dates_without_a_year_run_on_through_new_year_and_lie_in_the_past():
    first, second = read(["Dec 31 23:58", "Jan 1 00:02"]).played_at
    assert second - first == timedelta(minutes=4)
    assert datetime.now() - timedelta(days=367) < second < datetime.now() + timedelta(days=2)


def test_weekdays_keep_days_apart():
    found = read(["14:00", "14:04", "14:00"], ["Sun", "", "Mon"])
    assert list(found.played_at.dt.day) == [1, 1, 2]
    assert set(found.time_precision) == {"clock"}
