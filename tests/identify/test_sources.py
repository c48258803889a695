"""What the rest of an input shows: its care, its habits, and who is known."""

import pandas as pd
import pytest

import miner
from tests.identify.rows import cleaned, groups, table

NAMES = ["Harbour", "Lantern", "Marigold", "Thistle", "Compass", "Juniper"]


def slips():
    """Rows in which six artists are each misspelt once."""
    right = [(f"Ana {name}son", f"{name} Song", "") for name in NAMES] * 5
    return right + [(f"Ana {name}sonn", f"{name} Song", "") for name in NAMES]


def test_only_a_source_that_mistypes_has_its_near_titles_merged():
    near = [("Bo", "Come Save Me Now", "Dusk"), *[("Bo", "Come and Save Us Now", "Dusk")] * 9]
    assert groups(cleaned(*near, *slips()).song_id[:2]) == "aa"
    assert groups(cleaned(*near).song_id[:2]) == "ab"
    stations = ["Tidy"] * len(near) + ["Typed"] * len(slips())
    assert groups(cleaned(*near, *slips(), station=stations).song_id[:2]) == "ab"


@pytest.mark.parametrize(
    "titles", [("Wait for Me", "Fight for Me"), ("Suite: Gloria", "Suite: Sanctus")]
)
def test_unlike_words_stay_apart_in_a_typed_source_too(titles):
    rows = cleaned(*(("Bo", title, "Dusk") for title in titles), *slips())
    assert groups(rows.song_id[:2]) == "ab"


def test_two_known_artists_never_merge():
    rows = table(("Bryan Adams", "Summer", "Dusk"), *[("Ryan Adams", "Summer", "Dusk")] * 9)
    assert miner.clean(rows).artist_id.nunique() == 2
    assert miner.clean(rows, reference=False).artist_id.nunique() == 1


def test_a_known_spelling_beats_a_more_played_typo():
    rows = cleaned(*[("Lee Hazelwood", "Sand")] * 3, ("Lee Hazlewood", "Sand"), ("Motorhead", "X"))
    assert set(rows.clean_artist) == {"Lee Hazlewood", "Motörhead"}


@pytest.mark.parametrize(
    ("credits", "expected"),
    [
        (["Ana Lune", "Ana Lune x Bo Sol", "Bo Sol & Ana Lune"], "aaa"),
        (["Ana Lune feat. Bo Sol", "Ana Lune & Bo Sol", "Bo Sol feat. Ana Lune"], "aaa"),
        (["Ana Lune", "Ana Lune; Bo Sol", "Ana Lune, Bo Sol & Cy Mar"], "aaa"),
        (["Bo Sol", "Ana Lune & Bo Sol"], "ab"),
        (["Ana Lune & Bo Sol", "Ana Lune & Cy Mar"], "ab"),
    ],
)
def test_which_credits_of_a_title_are_one_song(credits, expected):
    assert groups(cleaned(*((credit, "Rain") for credit in credits)).song_id) == expected


def test_a_duo_keeps_its_own_recording_of_a_members_song():
    duo = [("Ana Lune & Bo Sol", title, "Together") for title in ("Rain", "Tide", "Dusk", "Dawn")]
    assert groups(cleaned(("Ana Lune", "Rain", "Alone"), *duo).song_id[:2]) == "ab"


def test_a_word_is_an_album_unless_the_input_uses_such_words_for_none():
    real = [("Ana", "Rain", "Singles"), ("Bo", "Tide", "7"), ("Cy", "Dusk", "Advance")]
    assert list(cleaned(*real).clean_album) == ["Singles", "7", "Advance"]
    log = [(name, album, album) for name in NAMES for album in ("Promo", "Singles")]
    record = [("Di", title, "Singles") for title in ("Rain", "Tide", "Dusk")]
    assert groups(cleaned(*record, *log).album_id) == "aaa" + "-" * len(log)


def test_a_rippers_numbers_are_no_titles():
    rows = cleaned(*(("Ana", f"Track {number}", "Dusk") for number in (1, 2, 3)))
    assert set(rows.note) == {"no title"}


def test_a_placeholder_behind_a_tag_is_noted():
    assert list(cleaned(("Ana", "Track 4 (Fill)"), ("Ana", "Rain")).note) == ["no title", ""]


def test_a_files_ending_makes_no_other_song():
    rows = cleaned(*(("Air", f"Sexy Boy.{end}") for end in ("mp3", "opus", "aiff", "aac")))
    assert (set(rows.clean_title), groups(rows.song_id)) == ({"Sexy Boy"}, "aaaa")


def test_many_endings_like_keys_number_a_series():
    assert groups(cleaned(*(("Ana", f"Lesson - {n}A") for n in (1, 2, 3))).song_id) == "abc"


def test_a_users_words_are_honoured():
    rows = pd.DataFrame(
        [
            ("Ana", "Rain (Hot Pick)", "Hits", "Allerlei"),
            ("Bo", "Tide", "Hits", "Allerlei"),
            ("tbc", "Dusk", "", ""),
            ("Cy", "Dawn", "tbc", ""),
        ],
        columns=["artist", "title", "album", "album_artist"],
    )
    words = miner.Vocabulary(noise=["hot pick"], placeholders=["tbc"], various=["Allerlei"])
    found = miner.review(rows, vocabulary=words)
    entries = found.entries.sort_values("line")
    assert list(entries.clean_title[:1]) == list(found.changes.new) == ["Rain"]
    assert list(entries.album_id) == ["r:/hits", "r:/hits", "", ""]
    assert list(entries.note) == ["", "", "no artist", ""]
