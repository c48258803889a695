import pytest
from hypothesis import given
from hypothesis import strategies as st

from parsers.errors import InputError
from tests.parsers.formats.helpers import read

SONGS = ["Blur - Song 2", "10cc - Donna", "#1 Dads - So Soldier", "Can - Spoon", "Yello - The Race"]


@given(
    st.sampled_from(["\n", "\r\n", "\r", "\n\n", "\r\r\n"]),
    st.sampled_from(["", "My mixtape\n", "# made in May\n", "Tape\n====\n\n", "Tracks:\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from(["", "  ", "- ", "* "]),
    st.permutations(SONGS),
)
def test_the_same_lines_however_they_are_saved(ending, top, encoding, bullet, songs):
    content = top + ending.join(bullet + song for song in songs)
    assert read("a.txt", content.encode(encoding), "text") == songs


def test_a_listing_wrapped_at_a_margin():
    content = """Tracks on this CD
Talk Talk - Living In Another World (Long
Version)
Blur - Song 2
Suzanne Vega - Left Of Center
Untitled Interlude
The Sisters Of Mercy - Lucretia My
Reflection
Orchestral Manoeuvres In The Dark -
Enola Gay
Yello - The Race
Can - Spoon
Air - Remember
Wire - Outdoor Miner
"""
    assert read("a.txt", content, "line", "text")[:6] == [
        (2, "Talk Talk - Living In Another World (Long Version)"),
        (4, "Blur - Song 2"),
        (5, "Suzanne Vega - Left Of Center"),
        (6, "Untitled Interlude"),
        (7, "The Sisters Of Mercy - Lucretia My Reflection"),
        (9, "Orchestral Manoeuvres In The Dark - Enola Gay"),
    ]


def test_a_programme_in_wrapped_columns():
    content = """2:50 NINA SIMONE  FEELING
GOOD  I PUT A SPELL ON
YOU (1965 PHILIPS)
2:54 STEELY DAN  PEG  AJA
(1977 ABC)
2:59 CAN  SPOON  EGE BAMYASI (1972 UA)
"""
    assert read("a.txt", content, "text") == [
        "2:50 NINA SIMONE  FEELING GOOD  I PUT A SPELL ON YOU (1965 PHILIPS)",
        "2:54 STEELY DAN  PEG  AJA (1977 ABC)",
        "2:59 CAN  SPOON  EGE BAMYASI (1972 UA)",
    ]


def test_a_wrapped_line_may_start_with_a_number_or_a_column_gap():
    content = "3:27 AIR  ALONE  SINGLE\n2 TITRES\n3:30 CAN  SPOON\n   EGE BAMYASI\n"
    assert read("a.txt", content, "text") == [
        "3:27 AIR  ALONE  SINGLE 2 TITRES",
        "3:30 CAN  SPOON  EGE BAMYASI",
    ]


@pytest.mark.parametrize(
    ("content", "second"),
    [
        ("21:02\nCan\nSpoon\n21:06\nAir\nRemember\n", "21:06\tAir\tRemember"),
        ("Can\nSpoon\n\nAir\nRemember\n\nBlur\nTender\n", "Air\tRemember"),
    ],
)
def test_fields_one_below_another(content, second):
    assert read("a.txt", content, "text")[1] == second


def test_a_track_without_its_time_is_not_a_wrapped_line():
    lines = ["10:00 Blur - Song 2", "Can - Spoon", "10:08 Air - Remember", "10:12 Wire - Ahead"]
    assert read("a.txt", "\n".join(lines), "text") == lines


def test_date_headings_date_the_times_below():
    content = "Monday 4 March 2024\n23:58 Blur - Song 2\n\n2024-03-05\n00:02 Can - Spoon\n"
    assert read("a.txt", content, "date", "time", "text") == [
        ("4 March 2024", "23:58", "Blur - Song 2"),
        ("2024-03-05", "00:02", "Can - Spoon"),
    ]


def test_headings_tell_lists_apart_and_a_footer_is_noted():
    content = "Disc 1\n1. Blur - Song 2\n2. Can - Spoon\n\nDisc 2\n1. Air - Remember\n\nThanks all"
    assert read("a.txt", content, "list_name", "note") == [
        ("Disc 1", ""),
        ("Disc 1", ""),
        ("Disc 2", ""),
        ("Disc 2", "not a track"),
    ]


def test_a_track_list_inside_show_notes():
    prose = "This week we dug through the crates and found a few things to play for you.\n"
    content = prose * 3 + "\n" + "\n".join(SONGS) + "\n\n" + prose
    rows = read("a.txt", content, "text", "note")
    assert [text for text, note in rows if not note] == SONGS


@pytest.mark.parametrize("names", [["Blur", "Can", "50 Cent", "The Who"], ["blur - song 2"]])
def test_bare_names_and_lower_case(names):
    assert read("a.txt", "\n".join(names), "text") == names


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "a.txt",
            "The band was formed in town by two friends who\nmet at school - or so they say.\n",
        ),
        ("a.md", "# Tool\n\nInstall\n\n- Fast\n- Small\n"),
        ("a.txt", "import os\nx = os.getcwd()\nprint(x);\n"),
        ("a.txt", "1 2 3\n4 5 6\n"),
        ("rip.log", "Read mode : Secure\nTrack  1\n     Peak level 98.0 %\n     Copy OK\n"),
        ("a.txt", "# only a comment\n"),
    ],
)
def test_other_text_is_not_a_track_list(name, content):
    with pytest.raises(InputError, match=r"no tracks; looked for .* and found"):
        read(name, content, "text")
