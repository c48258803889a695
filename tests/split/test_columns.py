"""Tables whose columns hold more than one field."""

import pandas as pd
import pytest

import miner
from miner.split.repair import repair_text

TRACKS = pd.DataFrame(
    [
        ("Can", "Spoon", "Ege Bamyasi"),
        ("Can", "Vitamin C (Edit)", "Ege Bamyasi"),
        ("Low", "Sunflower", "Things We Lost in the Fire"),
        ("Blur", "Song 2", "Blur"),
        ("Pulp", "Babies", "Intro (The Gift Recordings)"),
    ],
    columns=["artist", "title", "album"],
)


@pytest.mark.parametrize(
    "mixed",
    [
        {"title": pd.Series(["007-", "003-", "011-", "002-", "005-"]) + TRACKS.title},
        {"title": TRACKS.title + " (" + TRACKS.album + ")"},
        {"title": TRACKS.title + " - " + TRACKS.album},
        {"title": TRACKS.title + " - " + TRACKS.album, "album": ""},
        {"album": TRACKS.album + " (1999)"},
        {"title": TRACKS.artist + " - " + TRACKS.title, "artist": ""},
        {"title": TRACKS.artist + " - " + TRACKS.title},
        {"artist": TRACKS.artist + " - " + TRACKS.title, "title": ""},
    ],
    ids=lambda mixed: "|".join(str(pd.Series(cells)[0]) for cells in mixed.values()),
)
def test_mixed_columns_are_undone(mixed):
    entries = miner.read(TRACKS.assign(**mixed))
    assert entries[TRACKS.columns].to_numpy().tolist() == TRACKS.to_numpy().tolist()
    assert entries.raw[0] == next(iter(mixed.values()))[0]


@pytest.mark.parametrize(
    "titles",
    [
        ["Spoon - Remix", "Soup - 2004 Remaster", "Pinch - Live at Leeds", "Halleluhwah - Edit"],
        ["Suite No. 1 - Prelude", "Suite No. 1 - Gigue", "Suite No. 2 - Prelude", "Air"],
        ["Seasons - Spring", "Seasons - Summer", "Seasons - Autumn", "Seasons - Winter"],
        ["99 Problems", "7 Nation Army", "1999", "21 Guns"],
        ["Spoon (Again)", "Soup (Cold)", "Pinch (Twice)", "Sing (Swan Song)"],
        ["Can", "Can - Radio Edit", "Can - Fill", "Spoon"],
    ],
)
def test_real_titles_are_left_alone(titles):
    entries = miner.read(pd.DataFrame({"artist": "Can", "title": titles}))
    assert list(entries.title) == titles
    assert set(entries.raw) == set(entries.syntax) == {""}


def test_a_repeated_artist_goes_even_from_one_row():
    table = pd.DataFrame(
        {"artist": ["Bicep", "Low", "Can"], "title": ["Bicep - Glue", "Lies", "Soup"]}
    )
    assert list(miner.read(table).title) == ["Glue", "Lies", "Soup"]


def test_each_file_has_its_own_habit(tmp_path):
    TRACKS.assign(album=TRACKS.album + " (1999)").to_csv(tmp_path / "a.csv", index=False)
    TRACKS.assign(album=["Live (1975)", *TRACKS.album[1:]]).to_csv(tmp_path / "b.csv", index=False)
    albums = miner.read(tmp_path).album
    assert (albums[0], albums[5]) == ("Ege Bamyasi", "Live (1975)")


def test_a_given_syntax_applies_to_the_title_column():
    entries = miner.read(TRACKS.assign(title="x ~ " + TRACKS.title), syntax="{ignore} ~ {title}")
    assert list(entries.title) == list(TRACKS.title)


def test_damaged_text_is_repaired_and_kept():
    entries = miner.read(pd.DataFrame({"artist": ["BjÃ¶rk"], "title": ["Hunter"]}))
    assert (entries.artist[0], entries.raw[0]) == ("Björk", "BjÃ¶rk")


def test_a_countdowns_places_are_not_part_of_a_name():
    artists = ["Can", "Low", "Blur", "#3 Can", "#2 Low", "#4 Blur", "#1 Dads"]
    entries = miner.read(pd.DataFrame({"artist": artists, "title": list("abcdefg")}))
    assert list(entries.artist) == ["Can", "Low", "Blur", "Can", "Low", "Blur", "#1 Dads"]


def test_a_repeated_artist_brings_its_guests():
    entries = miner.read(pd.DataFrame({"artist": ["Bicep"], "title": ["Bicep ft. Clara - Saku"]}))
    assert (entries.artist[0], entries.title[0]) == ("Bicep ft. Clara", "Saku")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("\u041c\u0443 \u0412l\u043e\u043ed\u0443 V\u0430l", "My Bloody Val"),
        ("Аква\u0070иум Live", "Аквариум Live"),
    ],
)
def test_letters_from_the_other_keyboard(typed, meant):
    assert repair_text(typed) == meant
