"""cdrdao's TOC files: one disc each, named by its CD-Text."""

import re

from parsers.contract import Document, Options, Sheet
from parsers.decoding import decode
from parsers.errors import NoTracks
from parsers.shared.discs import disc_seconds, disc_sheet
from parsers.tracks import Track, numbered_lines, opens_with

_START = re.compile(r"^CD_(DA|ROM|ROM_XA)\s*$[\s\S]*^\s*(TRACK (AUDIO|MODE)|CD_TEXT)", re.M)
_TRACK = re.compile(r"\s*TRACK\s+(\w+)")
_TEXT = re.compile(r'\b(TITLE|PERFORMER|ISRC)\s+"((?:[^"\\]|\\.)*)"')
_LENGTH = re.compile(r'\s*(?:AUDIO)?FILE\s+".*"\s+(?:#\d+\s+)?\S+\s+(\d{1,4}):(\d\d):(\d\d)')
_OCTAL = re.compile(rb"\\([0-3][0-7]{2})")
_ESCAPE = re.compile(r'\\(["\\])')


def recognises(document: Document) -> bool:
    return opens_with(document, _START)


def _text(written: str, encoding: str | None) -> str:
    """Bytes outside ASCII are written in octal, and CD-Text is Latin-1."""
    if written.isascii():
        data = _OCTAL.sub(lambda found: bytes([int(found[1], 8)]), written.encode())
        written = decode(data, encoding or "latin-1")[0]
    return _ESCAPE.sub(r"\1", written).strip()


def read(document: Document, options: Options) -> Sheet:
    disc: Track = {}
    tracks: list[Track] = []
    for number, line in numbered_lines(document):
        if mode := _TRACK.match(line):
            note = "" if mode[1] == "AUDIO" else "data track"
            tracks.append({"line": number, "track_number": str(len(tracks) + 1), "note": note})
        elif tracks and (length := _LENGTH.match(line)):
            tracks[-1]["duration"] = str(round(disc_seconds(*length.groups())))
        for key, written in _TEXT.findall(line):  # Of several languages, the first is kept.
            (tracks[-1] if tracks else disc).setdefault(
                key.lower(), _text(written, options.encoding)
            )
    if not any(track.get("title") for track in tracks):
        raise NoTracks("no tracks; looked for titles in CD_TEXT, and this disc has none")
    return disc_sheet(document, disc, tracks)
