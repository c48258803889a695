"""Releases with their track lists, as MusicBrainz's web service gives them in XML."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from parsers.contract import Document, Options, Sheet
from parsers.shared.xmltree import root_of, seconds, text_at
from parsers.tracks import Track, opens_with, to_sheet

if TYPE_CHECKING:
    from parsers.shared.xmltree import Element

_START = re.compile(r"<metadata\b[^<>]*musicbrainz\.org/ns/mmd")
_FIELDS = (
    *("artist", "title", "album", "album_artist", "track_number", "list_name", "duration"),
    *("mbid", "artist_mbid"),
)


def recognises(document: Document) -> bool:
    return opens_with(document, _START)


def _credit(*elements: Element | None) -> tuple[str, str]:
    """The first credit that these elements have, as written, and its id if it names one artist."""
    for element in elements:
        names = [] if element is None else element.findall("{*}artist-credit/{*}name-credit")
        if names:
            parts = (text_at(n, "name", "artist/name") + n.get("joinphrase", "") for n in names)
            ids = names[0].xpath("*[local-name()='artist']/@id") if len(names) == 1 else []
            return "".join(parts), "".join(ids)
    return "", ""


def read(document: Document, options: Options) -> Sheet:
    root = root_of(document)
    tracks: list[Track] = []
    for release in [*root.iterfind("{*}release"), *root.iterfind("{*}release-list/{*}release")]:
        for track in release.iterfind("{*}medium-list/{*}medium/{*}track-list/{*}track"):
            recording = track.find("{*}recording")
            artist, artist_mbid = _credit(track, recording, release)
            tracks.append(
                {
                    "line": len(tracks) + 1,
                    "artist": artist,
                    "artist_mbid": artist_mbid,
                    "title": text_at(track, "title", "recording/title"),
                    "album": text_at(release, "title"),
                    "album_artist": _credit(release)[0],
                    "track_number": text_at(track, "position"),
                    "list_name": release.get("id", ""),
                    "duration": seconds(text_at(track, "length", "recording/length")),
                    "mbid": "" if recording is None else recording.get("id", ""),
                }
            )
    sought = "releases with track lists (ask for inc=recordings+artist-credits)"
    return to_sheet(document, tracks, sought, _FIELDS, kind="set")
