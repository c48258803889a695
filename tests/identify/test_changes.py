"""A safe change is written unseen, so it must be one that no collector would refuse."""

import pytest

import miner
from tests.identify.rows import cleaned, groups, table


def changes(*rows):
    found = miner.review(table(*rows)).changes
    return set(zip(found.old, found.new, found.kind, strict=True))


def beside(name, other, rows, shared):
    """The changes to one row of `name`, beside some rows of `other`."""
    found = changes((name, "Rain" if shared else "Tide"), *[(other, "Rain")] * rows)
    return {(new, kind) for old, new, kind in found if old == name}


@pytest.mark.parametrize(
    ("name", "other", "rows", "shared", "kind"),
    [
        ("Dream", "D:Ream", 5, False, None),
        ("Dream", "D:Ream", 5, True, "spelling"),
        ("Party", "P.A.R.T.Y", 1, False, None),
        ("The Party", "P.A.R.T.Y", 3, False, None),
        ("Oliver $", "Oliver", 5, False, None),
        ("T-Coyote", "Tcoyote", 1, True, None),
        ("REM", "R.E.M.", 5, False, "spelling"),
        ("Marblearch", "Marble Arch", 5, True, "spelling"),
        ("C'hantale", "Chantale", 5, True, "spelling"),
        ("Ana Lune, Bo Sol", "Ana Lune & Bo Sol", 5, True, "spelling"),
        ("Ame", "Âme", 5, False, "spelling"),
        ("Ame", "Âme", 5, True, "accents"),
        ("Sigur Ros", "Sigur Rós", 1, False, "accents"),
        ("Mary J Blige", "Mary J. Blige", 1, False, "punctuation"),
        ("Sleazy McCoy", "Sleazy Mccoy", 1, True, "spelling"),
        ("Fisher", "FISHER", 5, False, "spelling"),
        ("abba", "ABBA", 5, False, "case"),
    ],
)
def test_an_artist_is_respelt_safely_only_where_it_is_surely_one_name(
    name, other, rows, shared, kind
):
    assert beside(name, other, rows, shared) == ({(other, kind)} if kind else set())


@pytest.mark.parametrize(
    ("title", "other", "rows", "kind"),
    [
        ("Roll the Dice", "Roll The Dice", 5, None),
        ("DVNO", "Dvno", 1, None),
        ("Let It Roll", "Let It Roll'", 1, None),
        ("Hell", "He'll", 5, "spelling"),
        ("Dont Go", "Don't Go", 2, "punctuation"),
        ("Don'T Go", "Don't Go", 2, "case"),
        ("roll the dice", "Roll the Dice", 1, "case"),
    ],
)
def test_a_title_is_not_changed_for_taste(title, other, rows, kind):
    found = changes(("Ana", title), *[("Ana", other)] * rows)
    assert found == ({(title, other, kind)} if kind else set())


def test_the_reference_does_not_safely_put_a_name_in_capitals():
    assert beside("Mondo Grosso", "MONDO GROSSO", 1, True) == {("MONDO GROSSO", "spelling")}


def test_the_reference_does_not_move_an_accent():
    assert set(cleaned(("Chloé", "Rain"), ("Chloe", "Tide")).clean_artist) == {"Chloé"}


def test_text_that_would_stay_garbled_is_left_as_it_is():
    garbled = "Тема на титры".encode("cp1251").decode("latin-1").encode().decode("cp1252")
    assert changes(("Ana", garbled), ("Ana", "FÃ¼r Elise")) == {
        ("FÃ¼r Elise", "Für Elise", "encoding")
    }


@pytest.mark.parametrize(("name", "found"), [("The Original Sins", "ab"), ("Original Sinn", "aa")])
def test_an_article_and_a_plural_together_are_no_slip(name, found):
    rows = [("Original Sin", title) for title in ("Rain", "Tide", "Dusk", "Dawn", "Noon")] * 2
    # A source that often mistypes.
    bands = [f"{a} {b}" for a in ("Marble", "Copper", "Velvet") for b in ("Arch", "Lake", "Town")]
    for band in bands:
        rows += [(band, f"{band} Song")] * 9 + [(band[:-1], f"{band} Song")]
    assert groups(cleaned((name, "Move"), *rows).artist_id[:2]) == found


def test_a_misspelt_leader_is_not_their_own_guest():
    rows = [("Luis Fontana & Demi Sol", "Paper Lantern")] * 9 + [
        ("Luis Fontana feat. Demi Sol", title) for title in ("Paper Lantern", "Tide") * 5
    ]
    found = cleaned(("Louis Fontana & Demi Sol", "Paper Lantern"), *rows)
    assert set(zip(found.clean_artist, found.featuring, strict=True)) == {
        ("Luis Fontana", "Demi Sol")
    }
