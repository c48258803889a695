"""Stand-ins for the services, which page as the real ones are documented to."""

import re
from datetime import UTC, datetime, timedelta
from urllib.parse import urlencode
from xml.sax.saxutils import escape
from zoneinfo import ZoneInfo

from tests.loopback import Answer

KEY = "s3cret/key"
PAGE = 4
DAYS = {"since": "2024-03-01", "until": "2024-03-02"}
SONGS = [
    (f"Band {a}", f"Song {b}")
    for a, b in zip("ABCDEFGHIJKLMNOPQR", "stuvwxyzabcdefghij", strict=True)
]


def log(zone):
    """Eighteen plays over two days, with one at each midnight, and two more outside those days."""
    start = datetime(2024, 3, 1, tzinfo=ZoneInfo(zone))
    plays = [(start + timedelta(minutes=160 * n), *song) for n, song in enumerate(SONGS)]
    early, late = start - timedelta(seconds=1), start + timedelta(days=2)
    return [(early, "Early", "Too Soon"), *plays, (late, "Late", "Too Late")]


def between(zone, start, end):
    return [
        p for p in log(zone) if datetime.fromisoformat(start) <= p[0] <= datetime.fromisoformat(end)
    ]


def kexp(asked):
    query, offset = asked.query, int(asked.query.get("offset", 0))
    plays = between("America/Los_Angeles", query["airdate_after"], query["airdate_before"])
    results = [
        {"id": int(at.timestamp()), "play_type": "trackplay", "airdate": at.isoformat(), "show": 7}
        | {"artist": artist, "song": title, "album": None, "artist_ids": []}
        for at, artist, title in plays[offset : offset + PAGE]
    ]
    link = f"http://{asked.headers['Host']}{asked.path}?" + urlencode(
        query | {"offset": offset + PAGE}
    )
    return {"next": link, "previous": None, "results": results}


def radio_france(asked):
    if asked.headers["x-token"] != KEY:
        return Answer({"message": "unauthorised"}, 401)
    start, end = (
        int(re.search(rf"{name}: (\d+)", asked.body["query"])[1]) for name in ("start", "end")
    )
    steps = [
        {"id": str(at), "start": int(at.timestamp()), "end": int(at.timestamp()) + 200}
        | {"track": {"title": title, "mainArtists": [artist], "albumTitle": "An Album"}}
        for at, artist, title in log("Europe/Paris")
        if start <= at.timestamp() <= end
    ]
    return {"data": {"grid": [{}, *steps]}}


def spinitron(asked):
    if asked.headers["Authorization"] != f"Bearer {KEY}":
        return Answer({"name": "Unauthorized", "status": 401}, 401)
    page = int(asked.query["page"])
    plays = between("UTC", asked.query["start"], asked.query["end"])[::-1]
    items = [
        {"id": int(at.timestamp()), "playlist_id": 5, "start": f"{at.astimezone(UTC):%FT%T%z}"}
        | {"duration": 200, "artist": artist, "song": title, "release": "An Album"}
        for at, artist, title in plays[(page - 1) * PAGE : page * PAGE]
    ]
    return {"items": items, "_meta": {"pageCount": False, "currentPage": page, "perPage": PAGE}}


def table(rows, header=("Time", "Artist", "Title"), link=None):
    cells = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)
    head = "".join(f"<th>{name}</th>" for name in header)
    pager = f'<a href="{link}">Next »</a>' if link else ""
    return f"<html><body><table><tr>{head}</tr>{cells}</table>{pager}</body></html>"


def archive(asked):
    """A station's site: a day's clock times, three to a page."""
    if asked.path == "/robots.txt":
        return Answer("", 404)
    page = int(asked.query["page"])
    day = [(f"{at:%H:%M}", *song) for at, *song in log("UTC") if f"/{at:%F}" == asked.path]
    return table(day[(page - 1) * 3 : page * 3])


def listing(asked):
    """A track-listing site whose last page links back to the first."""
    if asked.path == "/robots.txt":
        return b"User-agent: *\nDisallow: /private\n"
    page = int(asked.query.get("p", 0))
    link = f"?p={page + 1}" if page < 2 else "/discs"
    return table(SONGS[page * 6 : page * 6 + 6], ("Artist", "Title"), link)


def metadata(inner):
    spaces = (
        'xmlns="http://musicbrainz.org/ns/mmd-2.0#" xmlns:ext="http://musicbrainz.org/ns/ext#-2.0"'
    )
    return f'<?xml version="1.0" encoding="UTF-8"?><metadata {spaces}>{inner}</metadata>'.encode()


def credit(name, mbid="0"):
    artist = f'<artist id="{mbid}"><name>{escape(name)}</name></artist>'
    return f"<artist-credit><name-credit>{artist}</name-credit></artist-credit>"


def release(number, group, songs):
    tracks = "".join(
        f'<track id="t{n}"><position>{n}</position><number>{n}</number><recording id="{title}">'
        f"<title>{title}</title>{credit(artist, artist)}</recording></track>"
        for n, (artist, title) in enumerate(songs, 1)
    )
    return (
        f'<release id="r{number}"><title>Hits {group}, edition {number}</title>'
        f'{credit("Various Artists")}<release-group id="g{group}" type="Compilation"/>'
        f"<medium-list><medium><position>1</position><track-list>{tracks}</track-list></medium>"
        "</medium-list></release>"
    )


def musicbrainz(asked):
    """Six compilations in eight editions, two to a page whatever `limit` says."""
    editions = [
        (0, []),
        (0, []),
        (1, []),
        (2, []),
        (1, [("Guest", "Bonus")]),
        (3, []),
        (4, []),
        (5, []),
    ]
    releases = [
        release(number, group, SONGS[3 * group : 3 * group + 3] + bonus)
        for number, (group, bonus) in enumerate(editions)
    ]
    offset = int(asked.query.get("offset", 0))
    shown = "".join(releases[offset : offset + 2])
    return metadata(
        f'<release-list count="{len(releases)}" offset="{offset}">{shown}</release-list>'
    )
