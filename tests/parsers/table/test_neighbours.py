"""What stands beside the plays in an export: other names, other times and other rows."""

import sqlite3
from contextlib import closing

import pytest

from miner.api.parsing import parser_options
from miner.options import ReadOptions
from parsers.collect import parse_documents
from parsers.contract import Document
from tests.parsers.songs import SONGS as KNOWN

SONGS = [
    *KNOWN,
    ("Okra Tide", "Teeth of June"),
    ("The Cure", "Just Like Heaven"),
    ("Mira Venn", "Salt in the Well"),
    ("Daft Punk", "One More Time"),
    ("Fleetwood Mac", "Go Your Own Way"),
    ("Blur", "End of a Century"),
]
CLOCKS = [f"14:{2 + 4 * n:02}:10" for n in range(len(SONGS))]
HALVES = [0] * 6 + [1] * 6
WRITERS = ["Ann Quell", "Bob Rayne", "Cy Yount", "Di Mosse"]


def rows(template, joint="\n"):
    filled = []
    for n, (artist, title) in enumerate(SONGS):
        values = {"A": artist, "T": title, "C": CLOCKS[n], "Z": f"2024-03-14T{CLOCKS[n]}"}
        values |= {"N": n + 1, "H": HALVES[n], "W": WRITERS[n % 4], "Y": 2000 + n * 7 % 20}
        row = template
        for mark, value in values.items():
            row = row.replace(f"${mark}", str(value))
        filled.append(row)
    return joint.join(filled)


def objects(template, around="[%s]"):
    return around % rows(template, ",")


def database(tables, row):
    with closing(sqlite3.connect(":memory:")) as made:
        made.executescript(";".join(f"CREATE TABLE {table}" for table in tables) + ";" + rows(row))
        return made.serialize()


def read(data):
    """The rows that count."""
    data = data.encode() if isinstance(data, str) else data
    name = {b"[": "a.json", b"{": "a.json", b"<": "a.xml"}.get(data[:1], "a.csv")
    parsed = parse_documents([Document(name, data)], parser_options(ReadOptions()))
    assert parsed.problems == []
    played = parsed.rows[parsed.rows.note == ""]
    assert list(zip(played.artist, played.title, strict=True)) == SONGS
    return played


SONG = '"artist": "$A", "title": "$T"'
CELL = '<Cell ss:Index="%d"><Data>%s</Data></Cell>'
LOGS = {
    "up next": objects(
        f'{{"played_at": "$Z", {SONG}}}',
        '{"playing_next": {"played_at": "2024-03-14T15:00:00", "artist": "Air", "title": "Run"}, '
        '"history": [%s]}',
    ),
    "pairs of key and value": objects(
        '{"start": "$Z", '
        '"tags": [{"key": "ARTIST", "value": "$A"}, {"key": "TITLE", "value": "$T"}]}'
    ),
    "typed values": objects('{"artist": {"S": "$A"}, "title": {"S": "$T"}, "time": {"S": "$Z"}}'),
    "a document's name": objects(
        '{"name": "docs/radio/plays/$N", "createTime": "$Z", '
        '"fields": {"artist": {"stringValue": "$A"}, "title": {"stringValue": "$T"}}}'
    ),
    "one match for each time": objects(f'{{"timestamp": "$Z", "music": [{{{SONG}}}]}}'),
    "artists in a part": objects(
        '{"time": "$Z", "title": "$T", "who": "$A", "x": [{"name": "$A"}]}'
    ),
    "writers and a vague name": objects(
        '{"start": "$Z", "title": "$T", "description": "$A", "creators": "$W"}'
    ),
    "titles under a vague name": "Time,Artist,Description\n" + rows("$Z,$A,$T"),
    "a card's heading": "start,title,subtitle,interpreters\n" + rows("$Z,$A,$T,$A"),
    "the song's artist": "date,title_song,artist_song\n" + rows("$Z,$T,$A"),
    "a performing artist": "Time,Title,Composer,Performing Artist\n" + rows("$Z,$T,$W,$A"),
    "a German compound": "Zeit;Musikwerktitel;Interpret\n" + rows("$Z;$T;$A"),
    "an unknown name for the day": "Uitzenddag,Tijd,Titel,Artiest\n" + rows("14-03-2024,$C,$T,$A"),
    "scheduled and actual": "Scheduled Time,Actual Time,Title,Artist\n"
    + rows("2024-03-14T14:$H0:00,$Z,$T,$A"),
    "the show's start": "start,timestamp,artist,title\n" + rows("2024-03-14T14:00:00,$Z,$A,$T"),
    "clocks within a show": objects(
        f'{{"time": "$C", {SONG}}}', '[{"start": "2024-03-14T14:00:00", "songs": [%s]}]'
    ),
    "rows made as played": "created_at,artist,title\n" + rows("$Z,$A,$T"),
    "contributors with roles": objects(
        '{"time": "$Z", "title": "$T", '
        '"contributors": [{"name": "$W", "role": "Composer"}, {"name": "$A", "role": "Main"}]}'
    ),
    "capital keys": objects('{"Time": "$Z", "Title": "$T", "Artists": [{"Name": "$A"}]}'),
    "played from an album": "Time,Artist,Title,Type\n"
    + rows("$Z,$A,$T,$H").replace(",0", ",Playlist").replace(",1", ",Album"),
    "the day of the last play": "Title,Artist,Last Play,Time\n" + rows("$T,$A,2024/03/14,$C"),
    "a skipped row": "Time,Artist,Title,Status\n"
    + rows("$Z,$A,$T,Played")
    + "\n2024-03-14T15:00:00,Air,Run,Skipped",
    "an advert's code": "Time,Artist,Title,Cat\n"
    + rows("$Z,$A,$T,MUS")
    + "\n2024-03-14T15:00:00,A Garage,Spring Sale,COM",
    "a workbook in XML": '<Workbook xmlns="{0}" xmlns:ss="{0}"><Worksheet><Table>'.format(
        "urn:schemas-microsoft-com:office:spreadsheet"
    )
    + f"<Row>{''.join(CELL % c for c in enumerate(['Time', 'Cut', 'Title', 'Artist'], 1))}</Row>"
    + rows(f"<Row>{CELL % (1, '$Z')}{CELL % (3, '$T')}{CELL % (4, '$A')}</Row>")
    + "</Table></Worksheet></Workbook>",
    "a table that pairs songs and artists": database(
        [
            "songs(id PRIMARY KEY, title)",
            "artists(id PRIMARY KEY, name)",
            "credits(song_id, artist_id)",
            "history(IDSong, timestamp)",
        ],
        "INSERT INTO songs VALUES($N, '$T'); INSERT INTO artists VALUES(-$N, '$A');"
        "INSERT INTO credits VALUES($N, -$N); INSERT INTO history VALUES($N, '$Z');",
    ),
}
UNTIMED = {
    "credits with roles": objects(
        '{"title": "$T", "performers": "$A, Vocals - $W, Composer", "performer": {"name": "$A"}}'
    ),
    "primary and all artists": objects(
        '{"title": "$T", "more": {"artists": ["$W", "$A"], "primary_artists": ["$A"]}}'
    ),
    "a page of artists": objects('{"name": "$T", "artists": {"items": [{"it": {"name": "$A"}}]}}'),
    "artists without names": objects('{"title": "$T", "subtitle": "$A", "artists": [{"id": "4"}]}'),
    "a player's label": objects('{"label": "$T", "artist": ["$A"], "track": $N}'),
    "wrapped tracks": objects('{"id": "$N", "attributes": {"name": "$T", "artistName": "$A"}}'),
    "a premiere": "Name,Artist,PremiereDate\n" + rows("$T,$A,$Y-01-01T00:00:00Z"),
    "a tag's date": "title,artist,album,date\n" + rows("$T,$A,Record $N,$Y-05-01"),
    "last played": "title,artist,playCount,played\n" + rows("$T,$A,3,$Y-05-01T$C"),
    "groups of columns": ",album,artist,artist,track,track\n,title,id,name,id,title\n"
    + rows("$N,Record $N,$N,$A,$N,$T"),
    "a closing fence": "```\nArtist,Title\n" + rows("$A,$T") + "\n```\n",
    "a saved album": "Title,Artist,Type\n" + rows("$T,$A,Track") + "\nMoon Safari,Air,Album",
    "capital attributes": "<MPL>"
    + rows('<Item><Field Name="Name">$T</Field><Field Name="Artist">$A</Field></Item>')
    + "</MPL>",
    "tables with a prefix": database(
        [
            "MyArtists(ArtistID PRIMARY KEY, Name)",
            "MyAlbums(AlbumID PRIMARY KEY, ArtistID, Title)",
            "MyTracks(ArtistID, Title)",
        ],
        "INSERT INTO MyArtists VALUES($N, '$A'); INSERT INTO MyTracks VALUES($N, '$T');"
        "INSERT INTO MyAlbums VALUES($N, $N, 'Record $N');",
    ),
}
TABBED = rows("$T\t$A\t$Y").splitlines()
LISTS = {
    "sessions": "session_id,artist,title\n" + rows("s$H,$A,$T"),
    "episodes": "Episode,Artist,Song\n" + rows("$H,$A,$T"),
    "users without a header": rows("user_00$H\t$Z\t$A\t$T"),
    "headings without a header": "\n".join(["Early", *TABBED[:6], "", "Late", *TABBED[6:]]),
}


@pytest.mark.parametrize("name", LOGS)
def test_a_log_has_its_names_and_times(name):
    assert list(read(LOGS[name]).played_at.map(str)) == [f"2024-03-14 {at}" for at in CLOCKS]


@pytest.mark.parametrize("name", UNTIMED)
def test_other_names_and_times_are_passed_over(name):
    played = read(UNTIMED[name])
    assert played.played_at.isna().all()
    assert set(played.list_name) == {""}


@pytest.mark.parametrize("name", LISTS)
def test_lists_are_told_apart(name):
    assert list(read(LISTS[name]).list_name.factorize()[0]) == HALVES


def test_uploaders_are_no_stations():
    assert set(read("artist,title,channel\n" + rows("$A,$T,Uploads $N")).station) == {""}
