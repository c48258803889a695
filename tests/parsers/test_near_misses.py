"""Files that differ a little from a usual layout, and their look-alikes."""

import json

import pytest

import miner
from tests.parsers.songs import SONGS

ALBUMS = ["Late Lines", "Wells", "Paper Moons", "Low Tide", "North Room", "Salt and Tin"]


@pytest.fixture
def read(tmp_path):
    def run(name, text, columns="artist title"):
        (tmp_path / name).write_text(text, "utf-8")
        entries = miner.read(tmp_path / name)
        counted = entries[entries.note == ""].assign(timed=entries.played_at.notna())
        return list(counted[columns.split()].itertuples(False, None))

    return run


def lines(template, songs=SONGS):
    return "\n".join(
        template.format(n=n, artist=artist, title=title, album=ALBUMS[(n - 1) % len(ALBUMS)])
        for n, (artist, title) in enumerate(songs, 1)
    )


@pytest.mark.parametrize("arrow", ["-->", " --> ", "->", " => ", " → "])
def test_an_arrow_is_one_separator(read, arrow):
    assert read("a.txt", lines("{artist}" + arrow + "{title}")) == SONGS


def test_a_release_in_brackets_is_no_part_of_the_title(read):
    text = lines("{artist} - {title} ({album}, Tin Records, 199{n}, Wales)")
    expected = [(*song, album) for song, album in zip(SONGS, ALBUMS, strict=True)]
    assert read("a.txt", text, "artist title album") == expected


def test_the_place_and_year_of_a_concert_stay_in_the_title(read):
    text = lines("{artist} - {title} (Live, Oslo, 199{n})")
    assert read("a.txt", text, "title album")[0] == ("Sinnerman (Live, Oslo, 1991)", "")


@pytest.mark.parametrize(
    ("first", "track"),
    [("Nina Simone-Four Women", [("Nina Simone", "Four Women")]), ("Trip-Hop", [])],
)
def test_a_first_line_without_spaces_at_its_dash(read, first, track):
    assert read("a.txt", f"Evening\n\n{first}\n" + lines("{artist}- {title}")) == track + SONGS


def test_a_library_with_uneven_rows_and_no_header(read):
    songs = SONGS + [(artist, f"{title} Again") for artist, title in SONGS]
    rows = [
        f"{title},{artist},,{ALBUMS[n % 6]},Rock,{200 + n},"
        f"{13 + n}/0{1 + n * 4 % 9}/2019 10:{10 + n},{',' * (n % 2)}/music/{n}.mp3"
        for n, (artist, title) in enumerate(songs)
    ]
    assert read("a.csv", "\n".join(rows), "artist title timed") == [(*s, False) for s in songs]


def test_one_repeated_title_does_not_make_the_albums_titles(read):
    songs = [(artist, f"{title} {part}") for part in ("Now", "Then") for artist, title in SONGS]
    songs.append(("Mira Venn", songs[0][1]))
    text = lines("{title}\t{artist}\t{album} Book {n}\tRock\t0", songs)
    assert read("a.tsv", text) == songs


def test_values_that_stand_one_key_further_on(read):
    rows = [
        {"artist": None, "song": artist, "album": title, "label": album}
        for (artist, title), album in zip(SONGS, ALBUMS, strict=True)
    ]
    expected = [(row["song"], row["album"], row["label"]) for row in rows]
    assert read("a.json", json.dumps(rows), "artist title album") == expected


@pytest.mark.parametrize(
    "tags", ["", 'Artist="Unknown Artist" Name="Track {n}"', 'Artist="Various" Name="{title}"']
)
def test_a_djs_untagged_tracks_are_named_by_their_files(read, tags):
    track = f'<TRACK TrackID="{{n}}" {tags} Location="file://localhost/D:/Sets/Warm Up/'
    tracks = lines(track + '{artist}%20-%20{title}.mp3"/>')
    assert read("a.xml", f"<DJ_PLAYLISTS><COLLECTION>{tracks}</COLLECTION></DJ_PLAYLISTS>") == SONGS


@pytest.mark.parametrize(("name", "timed"), [("Date added", False), ("Last played", True)])
def test_a_pages_dates_of_upkeep_are_not_plays(read, name, timed):
    rows = lines("<tr><td>{artist}</td><td>{title}</td><td>2020-05-17 1{n}:0{n}:00</td></tr>")
    page = f"<table><tr><th>Artist</th><th>Title</th><th>{name}</th></tr>{rows}</table>"
    assert read("a.html", page, "artist title timed") == [(*song, timed) for song in SONGS]


def test_a_page_typed_in_small_letters(read):
    page = "<p>" + lines("{n}. {artist} - {title}<br>").lower() + "</p>"
    assert read("a.html", page) == [(artist.lower(), title.lower()) for artist, title in SONGS]


def test_a_few_cards_with_marked_artists_do_not_hide_the_numbered_list(read):
    songs = [
        (f"{name} {kind}", f"{name} at {kind}")
        for name in ("ola", "venn", "prill")
        for kind in ("dawn", "noon", "dusk")
    ]
    main = lines('<a><div>0{n}</div><div class="title">"{title}" - {artist}</div></a>', songs)
    cards = lines(
        '<a><div class="artist">{artist}</div><div class="title">"{title}"</div></a>', SONGS[:2]
    )
    assert read("a.html", f"<div>{main}</div><div>{cards}</div>") == songs + SONGS[:2]


def test_a_repeated_album_before_title_and_artist(read):
    songs = [(artist, f"{title} {part}") for part in ("Now", "Then") for artist, title in SONGS]
    rows = [
        f"Book {max(n, 1)} of Tides;{title};{artist}" for n, (artist, title) in enumerate(songs)
    ]
    assert read("a.csv", "\n".join(rows)) == songs
