"""Markdown, SQLite, and the files of players and disc writers."""

import plistlib
import sqlite3
from contextlib import closing

import pytest

from parsers.collect import parse_paths

NORMALISED = """
    CREATE TABLE artists (id INTEGER PRIMARY KEY, name TEXT);
    CREATE TABLE songs (id INTEGER PRIMARY KEY, title TEXT, artist_id INTEGER, cover BLOB);
    CREATE TABLE "the log" (played_at TEXT, what INTEGER REFERENCES songs (id));
    CREATE TABLE settings (key TEXT, value TEXT);
    INSERT INTO artists VALUES (1, 'Air'), (2, 'Prince');
    INSERT INTO songs VALUES (5, 'Run', 1, x'ff'), (6, 1999, 2, NULL), (7, 'Kiss', 2, NULL);
    INSERT INTO "the log" VALUES ('2024-03-25 14:00', 6), ('2024-03-25 14:04', 5);
    INSERT INTO settings VALUES ('theme', 'dark');
"""


def test_markdown_cells_lose_their_markup(cells):
    text = (
        "# Rain\n\nSome words.\n\n| Title | Artist |\n|:--|--:|\n"
        "| [Run \\[live\\]](https://example.org/a_(b)) | **Air** |\n"
        "| This \\| That ![cover](c.png) | *NSYNC |\n| F**k **It** | Hall &amp; Oates |\n"
    )
    assert cells(text, "line artist title", "mix.md") == [
        (7, "Air", "Run [live]"),
        (8, "*NSYNC", "This | That"),
        (9, "Hall & Oates", "F**k It"),
    ]


def test_each_markdown_table_of_tracks_is_a_list(cells):
    table = "## {}\nArtist | Title\n--- | ---\n{} | Song\n\n"
    text = (
        "| Host | Fee |\n|-|-|\n| Ann | 5 |\n\n"
        + table.format("A", "Air")
        + table.format("B", "Can")
    )
    assert cells(text, "list_name artist", "-") == [("A", "Air"), ("B", "Can")]


def test_a_table_printed_by_a_database(cells):
    rule = "+--------+-------+\n"
    assert cells(f"{rule}| artist | title |\n{rule}| Air    | Run   |\n{rule}", name="-") == [
        ("Air", "Run")
    ]


def test_a_databases_log_is_joined_to_its_songs_and_artists(tmp_path):
    with closing(sqlite3.connect(tmp_path / "radio.db")) as database:
        database.executescript(NORMALISED)
    before = (tmp_path / "radio.db").read_bytes()
    parsed = parse_paths(tmp_path)
    assert parsed.rows[["artist", "title"]].values.tolist() == [["Prince", "1999"], ["Air", "Run"]]
    assert list(parsed.rows.played_at.dt.minute) == [0, 4]
    assert "read the table 'the log', and not 'songs'" in parsed.assumptions[0]
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]


def test_a_database_in_use_has_its_latest_rows_read(tmp_path):
    with closing(sqlite3.connect(tmp_path / "plays.db", isolation_level=None)) as database:
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("CREATE TABLE plays AS SELECT 'Air' AS artist, 'Run' AS title")
        assert list(parse_paths(tmp_path).rows.title) == ["Run"]
    assert list(parse_paths(tmp_path).rows.title) == ["Run"]


def test_toc(cells):
    text = (
        'CD_DA\nCD_TEXT { LANGUAGE 0 { TITLE "Post" PERFORMER "Bj\\366rk" }\n'
        'LANGUAGE 1 { TITLE "Poste" } }\nTRACK AUDIO\n'
        'CD_TEXT { LANGUAGE 0 { TITLE "\\"Isobel\\"" PERFORMER "" } }\nFILE "a.wav" 0 05:47:30\n'
    )
    found = cells(text, "album_artist album text duration", "a.toc")
    assert found == [("Björk", "Post", '"Isobel"', 347)]


@pytest.mark.parametrize(("zone", "is_local"), [("UTC", False), ("UNKNOWN", True)])
def test_a_portable_players_log(parse, zone, is_local):
    plays = "Air\tTalkie\tRun\t4\t252\tL\t1624190460\t\nAir\tTalkie\tVenus\t1\t244\tS\t1624190760\n"
    rows = parse(f"#AUDIOSCROBBLER/1.1\n#TZ/{zone}\n{plays}", ".scrobbler.log").rows
    assert (list(rows.title), list(rows.note)) == (["Run", "Venus"], ["", "skipped"])
    assert str(rows.played_at[0]) == "2021-06-20 12:01:00"
    assert rows.utc_offset.isna().all() == is_local


def test_wpl_is_named_by_its_paths(cells):
    text = '<?wpl version="1.0"?><smil><head><title>Car</title></head><seq>{}</seq></smil>'
    media = '<media src="..\\Can\\Tago Mago\\02 Mushroom.mp3"/>'
    found = cells(text.format(media), "list_name artist album title", "a.wpl")
    assert found == [("Car", "Can", "Tago Mago", "Mushroom")]


def test_a_remix_is_named_once(cells):
    entry = "#EXTVDJ:<artist>Moloko</artist><title>{}</title><remix>Dub</remix>\n1.mp3\n"
    found = cells(entry.format("Indigo") + entry.format("Indigo (Dub)"), "title", "a.m3u")
    assert found == [("Indigo (Dub)",)] * 2


def itunes(*playlists):
    tracks = {
        str(n): {"Track ID": n, "Artist": "Can", "Name": name} for n, name in enumerate("ABC")
    }
    items = {"Playlist Items": [{"Track ID": 2}, {"Track ID": 0}]}
    return plistlib.dumps({"Tracks": tracks, "Playlists": [items | each for each in playlists]})


def test_an_itunes_playlist_is_a_sequence(cells):
    assert cells(itunes({"Name": "Road"}), "title kind list_name", "Road.xml") == [
        ("B", "catalogue", ""),
        ("C", "sequence", "Road"),
        ("A", "sequence", "Road"),
    ]


def test_an_itunes_library_stays_whole_beside_the_lists_that_somebody_made(cells):
    data = itunes({"Master": True}, {"Name": "Top 25", "Smart Info": b"1"}, {"Name": "Road"})
    found = cells(data, "title list_name", "Library.xml")
    assert found == [("A", ""), ("B", ""), ("C", ""), ("C", "Road"), ("A", "Road")]
