"""XSPF playlists."""

import re

from parsers.contract import Document, Options, Sheet
from parsers.shared.paths import playlist_sheet
from parsers.shared.xmltree import root_of, seconds, text_at
from parsers.tracks import opens_with

_START = re.compile(
    r"\A\s*<[\s\S]*<(\w+:)?playlist\b[^<>]*xspf\.org|\A\s*<playlist\b[^<>]*xspf\.org"
)
_RECORDING = re.compile(r"musicbrainz\.org/(?:recording|track)/([0-9a-f-]{36})")


def recognises(document: Document) -> bool:
    return document.suffix == ".xspf" or opens_with(document, _START)


def read(document: Document, options: Options) -> Sheet:
    playlist = root_of(document)
    tracks = []
    for number, track in enumerate(playlist.iterfind("{*}trackList/{*}track"), 1):
        identifiers = " ".join(each.text or "" for each in track.iterfind("{*}identifier"))
        recording = _RECORDING.search(identifiers)
        tags = {
            "line": number,
            "artist": text_at(track, "creator"),
            "title": text_at(track, "title"),
            "album": text_at(track, "album"),
            "track_number": text_at(track, "trackNum"),
            "duration": seconds(text_at(track, "duration")),
            "mbid": recording and recording[1],
        }
        tracks.append(tags | {"location": text_at(track, "location")})
    name = text_at(playlist, "title")
    sought = "<track> in <trackList>"
    return playlist_sheet(document, tracks, sought, name, options.vocabulary)
