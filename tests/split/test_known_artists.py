"""What the reference adds to splitting."""

import random

import pandas as pd
import pytest

import miner
from miner.reference.artists import Reference
from miner.split.syntax import split_entries
from parsers.collect import parse_frame
from parsers.contract import UNNAMED, Options

TEMPLATE = parse_frame(pd.DataFrame({"artist": ["a"], "title": ["b"]}), Options()).rows
# Titles that give no help: most look like names, and none has a pronoun.
TITLES = [
    *("Eleanor Rigby", "Blue Monday", "Maggie May", "Teardrop", "Paranoid Android", "Roxanne"),
    *("Billie Jean", "Ghost Town", "Pink Moon", "Jolene", "Purple Rain", "The Passenger"),
    *("Sunday Morning", "Wonderwall", "Ruby Tuesday", "Mr. Brightside", "Karma Police", "Zombie"),
]


def rows(**columns):
    size = max(len(values) for values in columns.values() if not isinstance(values, str))
    table = TEMPLATE.iloc[[0] * size].reset_index(drop=True).assign(artist="", title="")
    return table.assign(**columns).astype(dict.fromkeys(columns, "str"))


def split(lines, **columns):
    entries = split_entries(rows(text=lines, **columns), reference=Reference())
    return list(zip(entries.artist, entries.title, strict=True))


@pytest.mark.parametrize("title_first", [True, False])
@pytest.mark.parametrize("as_table", [True, False])
@pytest.mark.parametrize("seed", range(12))
def test_five_rows_of_known_artists_are_never_swapped(seed, as_table, title_first):
    chance, names = random.Random(seed), Reference().table.artist
    artists = chance.sample(list(names[~names.str.contains(" - ")]), 5)
    titles = chance.sample(TITLES, 5)
    left, right = (titles, artists) if title_first else (artists, titles)
    if as_table:
        table = rows(artist=left, title=right, shape=f"csv{UNNAMED}")
    else:
        table = rows(text=list(map(" - ".join, zip(left, right, strict=True))))
    assert list(split_entries(table, reference=Reference()).artist) == artists


@pytest.mark.parametrize("form", ["{artist} {title}", "{title} {artist}"])
def test_a_list_without_any_separator(form):
    tracks = [
        ("Nina Simone", "Sinnerman"),
        ("Radiohead", "Karma Police"),
        ("Sly & the Family Stone", "Everyday People"),
        ("Miles Davis", "So What"),
    ]
    assert split([form.format(artist=artist, title=title) for artist, title in tracks]) == tracks


def test_titles_that_open_with_a_bands_name_stay_whole():
    titles = ["Can't Buy Me Love", "I've Got You Under My Skin", "Dream a Little Dream"]
    assert split(titles) == [("", title) for title in titles]


def test_a_song_named_after_an_artist_follows_its_list():
    tracks = [
        ("Jude", "Rick James"),
        ("Ramones", "Pet Sematary"),
        ("Edwyn Collins", "Losing Sleep"),
    ]
    assert split([f"{title} - {artist}" for artist, title in tracks]) == tracks


def test_a_roster_is_not_cut_into_artists_and_titles():
    names = ["Miles Davis Quintet", "Bill Evans Trio", "Bob Marley and the Wailers", "AC/DC"]
    assert split(names, format="text") == [(name, "") for name in names]


def test_one_line_lacks_its_separator_and_a_remark_ends_with_a_name():
    found = split(["Can - Spoon", "Blur - Tender", "Pulp - Babies", "Nina Simone Sinnerman"])
    assert found[-1] == ("Nina Simone", "Sinnerman")
    found = split(["Can - Spoon", "Blur - Tender", "Pulp - Babies", "Tribute to Nina Simone"])
    assert found[-1] == ("", "Tribute to Nina Simone")


@pytest.mark.parametrize("title_first", [True, False])
@pytest.mark.parametrize(
    ("mark", "artist"), [("/", "AC/DC"), ("-", "Jay-Z"), (", ", "Earth, Wind & Fire")]
)
def test_the_separator_inside_a_known_name(mark, artist, title_first):
    tracks = [(artist, "Overdrive"), ("Radiohead", "Creep"), ("Nina Simone", "Sinnerman")]
    tracks += [("Portishead", "Roads"), ("Fela Kuti", "Zombie")]
    assert split([mark.join(track[:: -1 if title_first else 1]) for track in tracks]) == tracks


def test_a_name_that_ends_like_noise_stays_whole():
    found = split(["Love Is the Drug - Roxy Music", "You Send Me - Sam Cooke"])
    assert found[0] == ("Roxy Music", "Love Is the Drug")


def test_guests_in_brackets_do_not_replace_a_discs_artist():
    lines = ["Fly (Herb Ellis)", "Blues (Kenny Burrell)", "Tangerine (John Pizzarelli)"]
    assert split(lines, album_artist="Ray Brown Trio") == [("Ray Brown Trio", t) for t in lines]


@pytest.mark.parametrize("artist", ["Varius Manx", "Various Cruelties"])
def test_a_band_whose_name_begins_like_various(artist):
    assert split(["Emu", "Elf"], album_artist=artist) == [(artist, "Emu"), (artist, "Elf")]


@pytest.mark.parametrize("cover", ["Divers", "Artisti Vari", "Various Artists - Summer 97"])
def test_a_cover_that_names_nobody(cover):
    assert split(["Air - Sexy Boy", "Skit"], album_artist=cover) == [
        ("Air", "Sexy Boy"),
        ("", "Skit"),
    ]


@pytest.mark.parametrize(("constant", "mixed"), [("artist", "title"), ("title", "artist")])
def test_a_station_that_gives_its_name_for_a_field(constant, mixed):
    tracks = [("Portishead", "Roads"), ("Fela Kuti", "Zombie"), ("Nick Drake", "Fly")]
    tracks += [("Quiet Harbour", "Tide")]
    table = rows(**{constant: "Harbour Gold", mixed: list(map(" - ".join, tracks))})
    entries = split_entries(table, reference=Reference())
    assert list(zip(entries.artist, entries.title, strict=True)) == tracks


def test_a_performer_is_not_replaced_by_the_composers_in_the_titles():
    titles = ["Erik Satie - Je te veux", "Claude Debussy - Reverie", "Philip Glass - Opening"] * 2
    entries = miner.read(pd.DataFrame({"artist": "Glenn Gould", "title": titles}))
    assert set(entries.artist) == {"Glenn Gould"}
