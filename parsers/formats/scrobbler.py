"""The .scrobbler.log of Rockbox and other portable players."""

import re
from datetime import UTC, datetime

from parsers.contract import Document, Options, Sheet
from parsers.tracks import Track, numbered_lines, opens_with, to_sheet

_COLUMNS = ("artist", "album", "title", "track_number", "duration", "rating", "time", "mbid")
_PLAY = r"(?:[^\t\n]*\t){3}-?\d*\t\d*\t[LS]\t\d{1,10}(?!\d)"
_is_play = re.compile(_PLAY).match
_START = re.compile(rf"\A(#AUDIOSCROBBLER/|{_PLAY})")
_FIELDS = ("artist", "album", "title", "track_number", "duration", "time", "mbid", "note")


def recognises(document: Document) -> bool:
    return opens_with(document, _START)


def _time(stamp: str, is_local: bool) -> str:
    """A player without a clock writes 0, and one without a zone counts its local time as UTC."""
    if not int(stamp):
        return ""
    moment = datetime.fromtimestamp(int(stamp), UTC)
    return (moment.replace(tzinfo=None) if is_local else moment).isoformat()


def read(document: Document, options: Options) -> Sheet:
    tracks: list[Track] = []
    is_local = False
    for number, line in numbered_lines(document):
        if _is_play(line):
            play = dict(zip(_COLUMNS, map(str.strip, line.split("\t")), strict=False))
            play["time"] = _time(play["time"], is_local) if play["time"].isdecimal() else ""
            play["note"] = "skipped" if play["rating"] == "S" else ""
            tracks.append({"line": number, **play})
        elif line.startswith("#"):
            is_local = "UNKNOWN" in line if line.startswith("#TZ/") else is_local
        elif line.strip():
            tracks.append({"line": number, "title": line, "note": "not a log line"})
    return to_sheet(document, tracks, "lines of seven or eight cells", _FIELDS, kind="sequence")
