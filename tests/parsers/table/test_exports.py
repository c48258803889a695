"""Layouts that playout systems, DJ software, taggers and scrobblers write."""

import io
import json
import zipfile

import pytest

PLAYS = [
    ("14:02", "Nina Simone", "Sinnerman", "Pastel Blues"),
    ("14:12", "Air", "Sexy Boy", "Moon Safari"),
    ("14:17", "Prince", "1999", "Ultimate"),
    ("14:23", "Simon and Garfunkel", "The Boxer", "Collected"),
    ("14:28", "Can", "Vitamin C", "Ege Bamyasi"),
]
SONGS = [play[1:3] for play in PLAYS]


def rows(template, joint="\n"):
    return joint.join(
        template.format(n=n, time=time, minute=int(time[3:]), artist=a, title=t, album=album)
        for n, (time, a, t, album) in enumerate(PLAYS, 1)
    )


LOGS = {
    "date in parts.csv": "Year,Month,Day,Time,Artist,Title\n"
    + rows("2024,3,15,{time},{artist},{title}"),
    "time in parts.csv": "Jahr;Monat;Tag;Stunde;Minute;Interpret;Titel\n"
    + rows("2024;März;15;14;{minute};{artist};{title}"),
    "qualified names.csv": "TX Date,TX Time,cue_title,Featured Artist\n"
    + rows("15/03/2024,{time},{title},{artist}"),
    "numbered artists.csv": "Air Date,Air Time,Title,Artist 1,Artist 2\n"
    + rows("3/15/2024,{time},{title},{artist},"),
    "japanese.csv": "日付,時間,曲名,アーティスト名\n" + rows("2024/03/15,{time},{title},{artist}"),
    "unknown name for time.csv": "Artist,Title,Spilað\n"
    + rows("{artist},{title},2024-03-15 {time}"),
    "carets.txt": "DATE|TIME|FEATURED_ARTIST|SOUND_RECORDING_TITLE\n"
    + rows("20240315|{time}|^{artist}^|^{title}^"),
    "scrobbles.csv": rows("{artist},{album},{title},15 Mar 2024 {time}"),
    "events and paths.log": "#LOG 1.1\n#ZONE local\n"
    + rows("2024-03-15\t{time}\tSTART\t{artist}\t{title}\tC:\\Music\\{artist} - {title}.mp3"),
    "title without header.csv": "Friday,,\n,,\n" + rows("2024-03-15 {time},{artist},{title}"),
    "printed.txt": "   Playout report for 03/15/2024\n"
    + "-Time-  Cart  --Title--------  --Artist------------\n"
    + rows("{time}  {n:5}  {title:15}  {artist}"),
    "blocks.txt": rows("Played: 2024-03-15 {time}\nTitle: {title}\nArtist: {artist}\n"),
    "feed.xml": "<feed>{}</feed>".format(
        rows(
            '<item time="2024-03-15T{time}"><property name="title">{title}</property>'
            '<Artist name="{artist}"/></item>'
        )
    ),
    "boxes.json": json.dumps(
        [
            {
                "airtime": f"2024-03-15T{time}",
                "song": {
                    "found": 1,
                    "entry": [{"title": title, "artists": {"edges": [{"node": {"name": artist}}]}}],
                },
            }
            for time, artist, title, _ in PLAYS
        ]
    ),
}


@pytest.mark.parametrize("name", LOGS)
def test_logs_give_their_plays(cells, name):
    expected = [(f"2024-03-15 {time}:00", artist, title) for time, artist, title, _ in PLAYS]
    assert cells(LOGS[name], "played_at artist title", name) == expected


def test_a_sessions_first_row_dates_the_others(cells):
    text = "name,artist,start time\nFriday,,15/03/2024 14:00\n" + rows("{title},{artist},{time}")
    assert cells(text, "played_at")[1] == ("2024-03-15 14:02:00",)


def test_when_files_were_added_is_not_when_they_played(cells):
    text = "Artist,Title,Added\n" + rows("{artist},{title},2024-03-15 {time}")
    assert set(cells(text, "played_at")) == {("NaT",)}


def test_a_footer_is_no_track(cells):
    text = "Title;Artist;Album\n" + rows("{title};{artist};{album}") + "\n\nMade by Tagger - v3"
    assert cells(text, "note") == [("",)] * 5 + [("not a track",)]


@pytest.mark.parametrize(
    ("first", "value", "kind"),
    [("#", "{n}", "sequence"), ("Added By", "me", "sequence"), ("#", "1{n}", "")],
)
def test_a_players_playlist_is_no_catalogue(cells, first, value, kind):
    text = f"{first},Title,Artist,Album\n" + rows(value + ",{title},{artist},{album}")
    text += "\n" + rows(value.replace("{n}", "6") + ",Reprise,{artist},{album}").splitlines()[0]
    assert set(cells(text, "kind")) == {(kind,)}


@pytest.mark.parametrize(
    "text",
    [
        "FLYTJANDINN,HEITI\n" + rows("{artist},{title}"),
        "Flytjandinn,Heiti\n" + (rows("{artist},{title}") + "\n") * 5,
    ],
)
def test_a_capitalised_header_in_unknown_words_is_no_song(parse, text):
    assert "--column artist=NAME" in parse(text).problems[0]


def test_a_wide_export_in_unknown_words_is_not_split_as_lines(parse):
    text = "Nr\tFlytjandinn\tHeiti\tPlata\tÁr\n" + rows("{n}\t{artist}\t{title}\t{album}\t199{n}")
    assert "--column artist=NAME" in parse(text, "export.txt").problems[0]


def test_one_word_names_in_the_first_row_are_a_song(cells):
    assert cells("Portishead,Roads\n" + rows("{artist},{title}"))[0] == ("Portishead", "Roads")


def test_titles_under_an_unknown_name_are_not_dropped(parse, cells):
    text = "Artist,Heiti\n" + rows("{artist},{title}")
    assert "--column title='Heiti'" in parse(text).problems[0]
    assert cells(text, title="Heiti") == SONGS
    assert cells(text, title="") == [(artist, "") for artist, _ in SONGS]


def test_a_feed_of_articles_holds_no_songs(parse):
    items = rows("<item><title>Episode {n} - Talk</title><author>{artist}</author></item>")
    assert "no tracks" in parse(f"<rss>{items}</rss>", "feed.xml").problems[0]


def test_opendocument(cells):
    def texts(*values):
        cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
        return "".join(map(cell.format, values))

    when = (
        '<table:table-cell office:value-type="date" office:date-value="2024-03-15"/>'
        '<table:table-cell office:value-type="time" office:time-value="PT14H02M00S"/>'
    )
    number = '<table:table-cell office:value-type="float" office:value="1999"/>'
    table = "".join(
        f"<table:table-row>{row}</table:table-row>"
        for row in (texts("Date", "Time", "Artist", "Title"), when + texts("Prince") + number)
    )
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr("content.xml", f'<table:table table:name="Log">{table}</table:table>')
    found = cells(stream.getvalue(), "played_at artist title", "log.ods")
    assert found == [("2024-03-15 14:02:00", "Prince", "1999")]


def test_cells_without_a_header_in_a_text_file(cells):
    text = "Can,Spoon,8\nAir,Sexy Boy,9\nPulp,Babies,6\n"
    assert cells(text, name="a.txt") == [("Can", "Spoon"), ("Air", "Sexy Boy"), ("Pulp", "Babies")]


def test_a_chart_that_names_albums_is_no_catalogue(cells):
    text = "rank,artist,title,album\n1,Can,Spoon,Ege\n2,Air,Run,Talkie\n3,Low,Lies,Ones\n"
    assert cells(text, "kind") == [("sequence",)] * 3


def test_a_ripper_names_its_release(cells):
    text = "Log created by: whipper\n  Release: Can - Flow Motion\n  1:\n    Filename: ./Smoke.wav"
    assert cells(text, "album_artist album text", "a.log") == [("Can", "Flow Motion", "Smoke")]
