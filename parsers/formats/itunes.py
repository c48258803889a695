"""The XML of iTunes and Apple Music: a catalogue, whose play dates are no log, and playlists."""

from __future__ import annotations

import re
from collections import Counter
from typing import TYPE_CHECKING
from urllib.parse import unquote

from parsers.contract import Document, Options, Sheet
from parsers.shared.xmltree import root_of, seconds
from parsers.tracks import Track, opens_with, to_sheet

if TYPE_CHECKING:
    from parsers.shared.xmltree import Element

_START = re.compile(r"\A\s*<[\s\S]*<key>(Tracks|Major Version|Application Version)</key>")
_KEYS = {
    "Artist": "artist",
    "Name": "title",
    "Album": "album",
    "Album Artist": "album_artist",
    "Track Number": "track_number",
    "Genre": "genre",
    "Year": "year",
}
_FIELDS = (*_KEYS.values(), "duration", "folder", "note", "location", "kind", "list_name")
# Lists that the program keeps, and that nobody put together.
_AUTOMATIC = {"Master", "Distinguished Kind", "Smart Info", "Folder", "Music", "Podcasts", "Movies"}
# By flag, or by a word of the Kind, since older libraries lack some flags.
_NOT_MUSIC = {
    "podcast": ("Podcast", "iTunesU"),
    "video": ("Movie", "TV Show", "Music Video", "Has Video"),
    "audiobook": ("Audiobook",),
}
_KINDS = {
    "video": "video|movie",
    "audiobook": "audible|book",
    "stream": "stream",
    "document": "pdf",
}


def recognises(document: Document) -> bool:
    return opens_with(document, _START)


def _note(tags: dict[str, str]) -> str:
    for note, flags in _NOT_MUSIC.items():
        if any(tags.get(flag) == "true" for flag in flags) or tags.get("Genre", "").lower() == note:
            return note
    kind = tags.get("Kind", "").lower()
    return next((note for note, words in _KINDS.items() if re.search(words, kind)), "")


def _tags(entry: Element) -> dict[str, str]:
    return {
        key.text: value.tag if value.tag == "true" else (value.text or "").strip()
        for key, value in zip(entry[::2], entry[1::2], strict=False)
    }


def _track(tags: dict[str, str]) -> Track:
    track: Track = {field: tags.get(key, "") for key, field in _KEYS.items()}
    track["duration"] = seconds(tags.get("Total Time", ""))
    track["note"] = _note(tags)
    track["location"] = tags.get("Location", "")
    if tags.get("Compilation") == "true":
        # Its tracks may be filed under their own artists, so folders would scatter it.
        track["album_artist"] = track["album_artist"] or "Various Artists"
    elif not track["album_artist"]:
        track["folder"] = unquote(track["location"]).rpartition("/")[0]
    return track


def _under(root: Element, key: str) -> list[Element]:
    return root.xpath("dict/key[.=$key]/following-sibling::*[1]/dict", key=key)


def _playlists(root: Element) -> tuple[list[tuple[str, str]], bool]:
    """The playlists' names and track ids, in order; and whether the file is a whole library."""
    playlists = [(_tags(entry), entry) for entry in _under(root, "Playlists")]
    is_library = any("Master" in tags for tags, _ in playlists)
    items, names = [], Counter[str]()
    for tags, entry in playlists:
        if not (is_library and tags.keys() & _AUTOMATIC):
            names[name := tags.get("Name") or "playlist"] += 1
            name += f" #{names[name]}" if names[name] > 1 else ""
            items += [(name, str(each)) for each in entry.xpath("array/dict/integer/text()")]
    return items, is_library


def read(document: Document, options: Options) -> Sheet:
    root = root_of(document)
    tracks = [(tags.get("Track ID"), _track(tags)) for tags in map(_tags, _under(root, "Tracks"))]
    by_id = dict(tracks)
    items, is_library = _playlists(root)
    # A library's albums stay whole. An exported playlist brings only its own tracks along.
    listed = set() if is_library else {each for _, each in items}
    rows = [track | {"kind": "catalogue"} for each, track in tracks if each not in listed]
    rows += [
        by_id.get(each, {"note": "not in the collection"}) | {"kind": "sequence", "list_name": name}
        for name, each in items
    ]
    rows = [row | {"line": number} for number, row in enumerate(rows, 1)]
    return to_sheet(document, rows, "entries under <key>Tracks</key>", _FIELDS)
