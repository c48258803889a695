"""The XML library of iTunes and Apple Music: a catalogue, whose play dates are not a log."""

import re
from urllib.parse import unquote

from parsers.contract import Document, Options, Sheet
from parsers.shared.xmltree import root_of, seconds
from parsers.tracks import Track, opens_with, to_sheet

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
_FIELDS = (*_KEYS.values(), "duration", "folder", "note", "location")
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


def read(document: Document, options: Options) -> Sheet:
    tracks: list[Track] = []
    for entry in root_of(document).xpath("dict/key[.='Tracks']/following-sibling::*[1]/dict"):
        tags = {
            key.text: value.tag if value.tag == "true" else (value.text or "").strip()
            for key, value in zip(entry[::2], entry[1::2], strict=False)
        }
        track: Track = {field: tags.get(key, "") for key, field in _KEYS.items()}
        track["line"] = len(tracks) + 1
        track["duration"] = seconds(tags.get("Total Time", ""))
        track["note"] = _note(tags)
        track["location"] = tags.get("Location", "")
        if tags.get("Compilation") == "true":
            # Its tracks may be filed under their own artists, so folders would scatter it.
            track["album_artist"] = track["album_artist"] or "Various Artists"
        elif not track["album_artist"]:
            track["folder"] = unquote(track["location"]).rpartition("/")[0]
        tracks.append(track)
    return to_sheet(document, tracks, "entries under <key>Tracks</key>", _FIELDS, kind="catalogue")
