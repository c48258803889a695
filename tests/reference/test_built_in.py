import gzip

import pandas as pd
import pytest

from miner.core.keys import name_key
from miner.reference.artists import BUILT_IN_FILE, COLUMNS, Reference
from miner.reference.styles import as_heading, genre_names, genre_of_style, read_styles

HEADER, *ROWS = (line.split("\t") for line in BUILT_IN_FILE.read_text("utf-8").splitlines())


def test_every_row_is_well_formed():
    assert tuple(HEADER) == COLUMNS
    assert len(ROWS) >= 25_000
    for artist, styles, aliases, ambiguous in ROWS:
        listed = styles.split("; ")
        assert 1 <= len(set(listed)) == len(listed) <= 3, artist
        assert set(listed) <= genre_of_style().keys(), artist
        assert ambiguous in ("", "yes"), artist
        for name in [artist, *aliases.split("; ")] if aliases else [artist]:
            assert name and name == " ".join(name.split()), artist


def test_no_name_or_alias_means_two_artists():
    owner = {}
    for artist, _, aliases, _ in ROWS:
        assert owner.setdefault(name_key(artist), artist) == artist
        for alias in filter(None, aliases.split("; ")):
            assert owner.setdefault(name_key(alias), artist) == artist
    assert len({row[0] for row in ROWS}) == len(ROWS)


def test_it_is_under_a_megabyte_when_compressed():
    assert len(gzip.compress(BUILT_IN_FILE.read_bytes())) < 1_000_000


def test_every_style_and_synonym_has_one_meaning():
    synonyms = pd.read_csv(BUILT_IN_FILE.with_name("synonyms.tsv"), sep="\t")
    for style, words in zip(synonyms["style"], synonyms.synonyms, strict=True):
        assert {read_styles(word) for word in [style, *words.split("; ")]} == {(style,)}
    assert all(read_styles(style) == (style,) for style in genre_of_style())
    assert len(genre_names()) == 22
    assert [genre_of_style()[read_styles(genre)[0]] for genre in genre_names()] == genre_names()


def test_names_are_found_by_key_and_alias():
    reference = Reference()
    rows = reference.find(["BJORK", "Beatles, The", "ELO", "Nobody Of That Name"])
    assert reference.table.artist[rows[:3]].tolist() == [
        *("Björk", "The Beatles", "Electric Light Orchestra")
    ]
    assert rows[3] == -1
    assert Reference(built_in=False).find(["Björk"]).tolist() == [-1]


@pytest.mark.parametrize(
    ("text", "styles"),
    [
        ("disco,funk,soul", ["disco", "funk", "soul"]),
        ("Hip-Hop/Rap", ["hip hop"]),
        ("Drum & Bass", ["drum and bass"]),
        ("Singer/Songwriter", ["singer-songwriter"]),
        ("Alternative & Punk", ["alternative rock", "punk"]),
        ("Folk, World, & Country", ["folk", "world", "country"]),
        ("australian indie rock", ["indie rock"]),
        ("Jazz vocal français", ["jazz"]),
        ("Deutschrock", ["rock"]),
        ("Русский рок", ["rock"]),
        ("reggae fusion", ["reggae"]),
        ("classic jangle", []),
        ("misc", []),
        (" / ", []),
    ],
)
def test_genres_are_read_as_people_write_them(text, styles):
    assert list(read_styles(text)) == styles


def test_headings_have_their_capitals():
    styles = ["trip hop", "uk garage", "contemporary r&b", "k-pop", "west coast hip hop"]
    headings = ["Trip hop", "UK garage", "Contemporary R&B", "K-pop", "West Coast hip hop"]
    assert list(map(as_heading, styles)) == headings
