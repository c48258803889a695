"""Small files on which cleaning has gone wrong, with the reference of artists and without it."""

from pathlib import Path

import pytest

import miner

CASES = Path(__file__).with_name("cases")


@pytest.fixture(params=[True, False], ids=["reference", "no reference"])
def review(request):
    return lambda name: miner.review(next(CASES.glob(f"{name}.*")), reference=request.param)


def changed(found):
    return set(found.changes[["old", "new", "kind"]].itertuples(index=False, name=None))


@pytest.mark.parametrize(
    ("name", "artists", "songs"),
    [
        ("album-suffix", 1, 2),
        ("camelot", 1, 1),
        ("changes-damage", 6, 6),
        ("duo-credit", 3, 4),
        ("edition-tag-in-title", 1, 1),
        ("editions", 1, 1),
        ("exportify-artists", 1, 4),
        ("false-merges", 6, 8),
        ("joint-credit-vs-guest", 1, 1),
        ("lastfm-mbid", 3, 3),
        ("movements", 1, 5),
        ("one-word", 4, 8),
        ("plays", 8, 9),
        ("real-names", 19, 22),
        ("roman", 1, 5),
        ("shared-suffix", 2, 4),
        ("song-called-break", 5, 5),
        ("spanish-remaster", 1, 2),
        ("two-bands", 2, 8),
        ("two-discs", 1, 2),
        ("unknown-credit", 6, 6),
    ],
)
def test_every_row_counts_and_no_cell_changes(review, name, artists, songs):
    found = review(name)
    rows = found.entries
    assert (rows.artist_id.nunique(), rows.song_id.nunique()) == (artists, songs)
    assert set(rows.note) == {""}
    assert changed(found) == set()


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("accents", [("Bjork", "Björk", "accents"), ("Sigur Ros", "Sigur Rós", "accents")]),
        ("best-spelling", [("R.e.m.", "R.E.M.", "case")]),
        ("dotted-names", [("Mia", "M.I.A.", "spelling"), ("Nerd", "N.E.R.D.", "spelling")]),
        ("percent", [("Neil%20Young", "Neil Young", "encoding"), ("06Mogwai", "Mogwai", "noise")]),
        (
            "worse-spelling",
            [
                ("Lo\u043emer", "Loomer", "encoding"),
                ("Sex Bob\u2010Omb", "Sex Bob-Omb", "punctuation"),
                ("An Ember´s Arc", "An Ember's Arc", "punctuation"),
            ],
        ),
    ],
)
def test_the_better_spelling_is_written(review, name, changes):
    assert changed(review(name)) == set(changes)


@pytest.mark.parametrize(
    ("name", "column", "values"),
    [
        ("album-suffix", "clean_album", {"Haven", "Projector"}),
        ("camelot", "clean_title", {"Space Dock"}),
        ("exportify-artists", "featuring", {"Funbi", "Boj", ""}),
        ("joint-credit-vs-guest", "featuring", {"De La Soul", ""}),
        ("music-behind-dj", "clean_artist", {"Can", "Air", ""}),
        ("spanish-remaster", "clean_title", {"Roble", "Vos Sabes"}),
    ],
)
def test_the_clean_names(review, name, column, values):
    assert set(review(name).entries[column]) == values


def test_a_hit_is_one_song_under_all_its_credits(review):
    rows = review("split-hit").entries
    plays = rows.groupby(["song_id", "clean_title"]).size().droplevel(0)
    assert sorted(plays.items()) == [("Havana", 6), ("Perfect", 4), ("Wolves", 2)]
