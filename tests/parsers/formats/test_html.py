import json

import pytest

from parsers.collect import parse_documents
from parsers.contract import UNNAMED, Document
from parsers.errors import InputError
from tests.parsers.formats.helpers import read

PLAYS = [
    ("21:02", "Nina Simone", "Sinnerman", "Pastel Blues"),
    ("21:13", "Air", "La femme d'argent", "Moon Safari"),
    ("21:20", "Prince", "1999", "Ultimate"),
    ("21:26", "Simon & Garfunkel", "America", "Bookends"),
    ("21:31", "Can", "Vitamin C", "Ege Bamyasi"),
]
SONGS = [play[1:3] for play in PLAYS]
LINES = [" - ".join(song) for song in SONGS]
MENU = "".join(
    f'<li class="item"><a href="/{n}"><b>{name}</b> <i>{about}</i></a></li>'
    for n, (name, about) in enumerate(
        [("Home", "Start here"), ("News", "Latest"), ("Shows", "All week"), ("Shop", "Shirts")] * 3
    )
)
NEWS = "".join(
    f'<article><h3 class="title">Festival number {n} is back</h3><p class="date">1{n} May 2024</p>'
    f"<p>The line-up for stage {n} was announced on a wet afternoon in town.</p></article>"
    for n in range(8)
)
SCHEDULE = "<table>{}</table>".format(
    "".join(
        f"<tr><td>{hour}:00</td><td>Show Number {hour}</td><td>Host {hour}</td></tr>"
        for hour in range(10, 22)
    )
)


def page(body, head=""):
    return f"<html><head>{head}</head><body><ul>{MENU}</ul>{body}{NEWS}{SCHEDULE}</body></html>"


def rows(template, plays=PLAYS):
    return "".join(
        template.format(
            n=n, time=time, artist=artist.replace("&", "&amp;"), title=title, album=album
        )
        for n, (time, artist, title, album) in enumerate(plays, 1)
    )


TIMED_LAYOUTS = {
    "table with a header": "<table><tr><th>Titel</th><th>Jahr</th><th>Interpret</th><th>Zeit</th>"
    + rows("<tr><td>{title}</td><td>197{n}</td><td>{artist}</td><td>{time} Uhr</td></tr>")
    + "</table>",
    "sortable header in thead": "<table><thead><tr><th>Time<th>Song <i>▲</i><th>Artist</thead>"
    + "<tbody>{}</tbody></table>".format(
        rows("<tr><td>{time}<td>{title}<sup>[{n}]</sup><td>{artist}</tr>")
    ),
    "both names under one header": "<table><tr><th>Time<th>Title, Artist</tr>{}</table>".format(
        rows("<tr><td>{time}<td><p class=title>{title}<p class=artist>{artist}</tr>")
    ),
    "composer beside artist": rows(
        "<div>{time}<p>Title: {title}<p>Composer: Writer {n}<p>Artist: {artist}</div>"
    ),
    "bare table": "<table>{}</table>".format(
        rows("<tr><td>{time}<td><img><td>{artist}<td>{title}<td><a href=/buy>Buy</a></tr>")
    ),
    "table inside a layout table": "<table><tr><td>Welcome<td><table>{}</table></table>".format(
        rows("<tr><td><font>{time}</font><td><b>{artist}</b><td>{title}</tr>")
    ),
    "grid with a header": "<div><div><p>Time<p>Song<p>Artist</div>{}</div>".format(
        rows("<div><p>{time}<p>{title}<p>{artist}</div>")
    ),
    "named classes": rows(
        '<div class="track track--{n}"><h4 class="track__title">{title}<span>New</span></h4>'
        '<p class="track__artist">by <a href="/a/{n}">{artist}</a></p><time>{time}</time></div>'
    ),
    "generated classes": rows(
        '<div class="css-1x flex"><span class="text-muted">{time}</span><div class="col">'
        '<p class="font-bold">{artist}</p><p class="text-sm">{title}</p></div>'
        "<button>Play</button></div>"
    ),
    "title by artist": rows("<p>{time} <b>“{title}”</b> by <i>{artist}</i></p>"),
    "only the artist named": rows(
        '<div class="list-group-item"><em>{time}</em><p>{title}</p>'
        '<h3><span class="artist">{artist}</span></h3></div>'
    ),
    "links to artists": rows(
        '<div><u></u><s>{time}</s><b>{title}</b><a href="/artists/{n}">{artist}</a></div>'
    ),
    "labels": rows(
        "<section><p>Played at {time}</p><p><b>Title:</b> {title}</p>"
        "<p>Artist: {artist}</p></section>"
    ),
    "flat list": "<dl>{}</dl>".format(rows("<dt>{time}</dt><dd>{artist}</dd><dd>{title}</dd>")),
    "line breaks": "<p>{}</p>".format(rows("<i>{time}</i> <b>{artist}</b> <i>{title}</i><br>")),
    "style modules": rows(
        '<div><p class="Row_title__x9Yz1">{title}'
        '<p class="Row_artist__Qw3e">{artist}<p>{time}</div>'
    ),
    "terms": rows("<div>{time}<dl><dt>Titel<dd>{title}</dd><dt>Interpret<dd>{artist}</dl></div>"),
    "two rows a play": "<table class=log>{}</table>".format(
        rows("<tr><td rowspan=2>{time}<td class=artist>{artist}<tr><td class=title>{title}")
    ),
    "microdata": rows(
        '<div itemprop="track"><span itemprop="name">{title}</span><span itemprop="byArtist">'
        '<span itemprop="name">{artist}</span></span><span>{time}</span></div>'
    ),
    "a table an hour": "".join(
        "<h2>Hour</h2><table>{}</table>".format(
            rows('<tr><td>{time}<td class="song col_artist">{artist}<td class="song">{title}', part)
        )
        for part in (PLAYS[:2], PLAYS[2:])
    ),
}


@pytest.mark.parametrize("layout", TIMED_LAYOUTS)
def test_finds_plays_among_menus_news_and_a_schedule(layout):
    found = read("a.html", page(TIMED_LAYOUTS[layout]), "time", "artist", "title")
    assert [(time.removesuffix(" Uhr"), *names) for time, *names in found] == [
        play[:3] for play in PLAYS
    ]


@pytest.mark.parametrize(
    "body",
    [
        "<ol>{}</ol>".format(rows("<li>{artist} - {title}</li>")),
        "<p>{}</p>".format(rows("{artist} - {title}<br>")),
        "<ol>{}</ol>".format(rows("<li><a href='/{n}'>{artist}</a> - {title}</li>")),
        "<pre>{}</pre>".format(rows("{artist} - {title}\n")),
        rows('<div>{time}<p class="song"><a>{artist}</a> - <a>{title}</a></p></div>'),
        rows("<div><span>{time}</span><a href='/track/{n}'>{artist} - {title}</a></div>"),
        rows('<div><i class="time">{time}</i><p class="trackname">{artist} - {title}</p></div>'),
    ],
)
def test_lines_stay_unsplit(body):
    assert read("a.html", page(body), "text") == LINES


@pytest.mark.parametrize("cell", ["th", "td"])
def test_a_table_with_one_play(cell):
    body = (
        f"<table><tr><{cell}>Time<{cell}>Artist<{cell}>Title<tr><td>21:02<td>Can<td>Spoon</table>"
    )
    assert read("a.html", body, "time", "artist", "title") == [("21:02", "Can", "Spoon")]


def test_the_one_song_that_is_playing_now():
    body = '<div><span id="artist">Can</span> <span class="title">Spoon</span></div>'
    assert read("a.html", page(body), "artist", "title") == [("Can", "Spoon")]


def test_untimed_listing_with_lengths():
    body = "<table><tr><th>#<th>Artist<th>Title<th>Time{}</table>".format(
        "".join(
            f"<tr><td>{n}.<td>{artist}<td>{title}<td>{length}"
            for n, (artist, title), length in zip(
                range(1, 6), SONGS, ["10:19", "7:10", "3:37", "3:35", "5:02"], strict=True
            )
        )
    )
    found = read("a.html", page(body), "artist", "title", "time", "duration")
    assert [row[:2] for row in found] == SONGS
    assert found[1][2:] == ("", "7:10")


def test_an_album_page_names_its_artist_once():
    body = '<h2 itemprop="byArtist">Can</h2><table>{}</table>'.format(
        "".join(
            f"<tr><td>{n}<td>{title}<td>{length}"
            for n, title, length in [
                (1, "Pinch", "9:30"),
                (2, "Sing Swan Song", "4:49"),
                (3, "Spoon", "3:04"),
            ]
        )
    )
    assert read("a.html", page(body), "album_artist", "text", "kind")[2] == ("Can", "Spoon", "set")


def test_album_loses_its_label_and_year_and_credits_are_joined():
    body = rows(
        '<div><p class="artist"><a>{artist}</a><a>Guest {n}</a></p><p class="song">{title} '
        "<small>(Take {n})</small></p><p>Album&nbsp;: {album} (1999)</p></div>"
    )
    found = read("a.html", page(body), "artist", "title", "album")
    assert found[1] == ("Air, Guest 2", "La femme d'argent (Take 2)", "Moon Safari")


@pytest.mark.parametrize(
    "body",
    [
        "",
        "<ul>{}</ul>".format("".join(f"<li>Page {n} - all about it</li>" for n in range(9))),
        "<nav>{}</nav>".format(rows("<a>{artist} - {title}</a>")),
        rows(
            "<div><b>{time}</b><p>The council has voted on bridge {n} after a long debate</p></div>"
        ),
        rows(
            "<div><b>{time}</b><h3>Bridge {n} to reopen in spring</h3><p>Local news {n}</p></div>"
        ),
        "<ol>{}</ol>".format(rows("<li><b>Step {n}</b> <span>Open the box {n}</span></li>")),
        '<div class="artist"></div><div class="title"></div>' * 20,
    ],
)
def test_a_page_without_songs_is_refused(body):
    with pytest.raises(InputError, match=r"a\.html: no tracks; looked for .* and found .*--select"):
        read("a.html", page(body), "title")


@pytest.mark.parametrize(
    ("head", "above"),
    [
        ("<title>Playlist, 5 March 2024</title>", "<p>Today is 20 April 2024</p>"),
        ('<link rel="canonical" href="https://radio.example/log?d=20240305">', ""),
        ("", "<h2>Dienstag, 05.03.2024</h2>"),
        (
            "",
            "<select name=day><option value=4><option value=5 selected></select>"
            "<select name=month><option value=3 selected></select>"
            "<select name=year><option value=2024></select>",
        ),
    ],
)
def test_takes_the_stated_date(head, above):
    html = page(above + TIMED_LAYOUTS["bare table"], head)
    assert set(read("a.html", html, "date")) == {"2024-03-05"}


def test_a_doubtful_date_is_left_out_unless_the_language_settles_it():
    html = page("<h1>05/03/2024</h1>" + TIMED_LAYOUTS["bare table"])
    assert set(read("a.html", html, "date")) == {""}
    assert set(read("a.html", html.replace("<html", "<html lang=fr"), "date")) == {"2024-03-05"}


def test_each_day_heading_dates_its_rows():
    row = "<div><i>{time}</i><b class=artist>{artist}</b><b class=title>{title}</b></div>"
    body = f"<h2>4 May 2024</h2>{rows(row, PLAYS[:2])}<h2>5 May 2024</h2>{rows(row, PLAYS[2:])}"
    assert read("a.html", page(body), "date") == ["2024-05-04"] * 2 + ["2024-05-05"] * 3


def test_ages_tell_that_the_newest_is_first():
    body = rows("<div><i>{n}0 mins ago</i><p>{artist} - {title}</p></div>")
    assert read("a.html", page(body), "text") == LINES[::-1]


def test_select_settles_what_cannot_be_inferred():
    html = page(rows('<div class="x" data-at="{time}"><b>{title}</b><i>{artist}</i></div>'))
    found = read(
        "a.html", html, "time", "artist", "title", row=".x", artist="i", title="b", time="@data-at"
    )
    assert found == [play[:3] for play in PLAYS]
    assert read("a.html", html, "artist", "title", artist=".x i", title=".x b") == SONGS


@pytest.mark.parametrize(
    ("select", "message"),
    [
        ({"row": ".absent"}, "matches nothing"),
        ({"row": "li["}, "not a CSS selector"),
        ({"singer": "b"}, "no such field"),
        ({"row": "li", "title": "h6"}, "matches no text"),
    ],
)
def test_a_wrong_selector_is_named(select, message):
    with pytest.raises(InputError, match=message):
        read("a.html", page(""), "title", **select)


def test_a_declared_encoding_is_honoured():
    body = rows("<p><b class=artist>Кино</b><i class=song>{title}</i></p>")
    html = page(body, '<meta charset="windows-1251">').encode("cp1251")
    assert set(read("a.html", html, "artist")) == {"Кино"}


def test_two_sites_have_two_shapes():
    shapes = [read("a.html", page(body), "shape")[0] for body in TIMED_LAYOUTS.values()]
    assert shapes[1] != shapes[4] != shapes[5]


def embedded(data):
    return f'<script type="application/ld+json">{json.dumps(data)}</script>'


RECORDINGS = [{"@type": "MusicRecording", "name": t, "byArtist": {"name": a}} for a, t in SONGS]


def names(body, head):
    rows = parse_documents([Document("a.html", page(body, head).encode())]).rows
    return list(zip(rows.artist, rows.title, strict=True))


@pytest.mark.parametrize("body", ["", "<ol>{}</ol>".format(rows("<li>{title} <i>3:1{n}</i></li>"))])
def test_json_ld_has_what_the_page_does_not_show(body):
    playlist = {"@type": "MusicPlaylist", "name": "Friday", "track": RECORDINGS}
    assert names(body, embedded({"@graph": [playlist]})) == SONGS


def test_other_songs_in_the_data_do_not_replace_those_shown():
    body = rows('<p><b class="artist">{artist}</b><i class="title">{title}</i></p>', PLAYS[:2])
    assert names(body, embedded({"suggested": RECORDINGS[2:]})) == SONGS[:2]


def test_articles_in_json_ld_are_no_songs():
    articles = [{"name": f"Story {n}", "author": {"name": "The Editor"}} for n in range(5)]
    assert names("", embedded(articles)) == []


def test_pages_that_name_no_field_say_so_in_their_shape():
    for layout, unnamed in (("bare table", True), ("named classes", False)):
        shape = read("a.html", page(TIMED_LAYOUTS[layout]), "shape")[0]
        assert shape.endswith(UNNAMED) == unnamed
