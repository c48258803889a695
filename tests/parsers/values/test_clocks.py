import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pytest

from parsers.values import clocks
from parsers.values.clocks import CUES, LENGTHS, TIMES


@pytest.mark.parametrize(
    "text", ["21:05", "21h05", "21:05 Uhr", "9:05 PM", "9:05p.m.", "오후 9:05", "9:05 μ.μ."]
)
def test_python_and_arrow_read_one_grammar(text):
    assert re.fullmatch(clocks.CLOCK, text)
    assert pc.match_substring_regex(pa.array([text]), f"^{clocks.CLOCK}$")[0].as_py()
    assert clocks.clock_seconds(f"25.03.2024 {text}") == 21 * 3600 + 300


def test_a_name_is_no_half_of_the_day():
    assert re.match(clocks.CLOCK, "9:05 Amy Winehouse")[0] == "9:05"
    assert np.isnan(clocks.clock_seconds("Blink 182"))


COLUMNS = [
    ("00:10 00:55 01:40 02:20 03:05", TIMES),
    ("03:45 04:02 02:58 05:10 03:20", LENGTHS),
    ("0:03:45 0:04:02 0:02:58 0:05:10", LENGTHS),
    ("12:30 9:45 25:02 41:10", LENGTHS),
    ("9:30 10:32 3:04", LENGTHS),
    ("0:00 4:10 8:30 12:05", CUES),
    ("21:10 26:00 31:30", CUES),
    ("00:06 00:02 23:58 23:54", TIMES),
    ("12:54 12:58 1:02 1:06", TIMES),
    ("08:12 10:40 14:05", TIMES),
    ("9:22 9:46 5:37 11:33 9:26", LENGTHS),
    ("0:00:00 0:06:10 0:24:30 1:02:00", CUES),
    ("0:02:10 0:06:10 0:24:30 1:02:00", TIMES),
    ("3:45am 2:02am 5:10am", TIMES),
]


@pytest.mark.parametrize(("column", "sort"), COLUMNS)
def test_time_length_or_cue(column, sort):
    assert clocks.sort_of_clocks(column.split()) == sort


def test_many_lists_are_judged_each_by_itself():
    columns = [column.split() for column, _ in COLUMNS[:-1]]
    seconds = np.array([clocks.clock_seconds(text) for column in columns for text in column])
    lists = np.repeat(np.arange(len(columns)), [len(column) for column in columns])
    assert list(clocks.time_or_length(seconds, lists)) == [sort for _, sort in COLUMNS[:-1]]


def test_passing_midnight():
    hours = np.array([23.5, 23.9, 0.1, 9, 7]) * 3600
    assert list(clocks.midnights_passed(hours)) == [0, 0, 1, 1, 1]
    assert list(clocks.midnights_passed(hours[::-1])) == [0, 0, 0, -1, -1]
    assert list(clocks.midnights_passed(hours, onwards=True)) == [0, 0, 1, 1, 2]
    starts = np.array([True, False, True, False, False])
    assert list(clocks.midnights_passed(hours, starts, True)) == [0, 0, 0, 0, 1]
