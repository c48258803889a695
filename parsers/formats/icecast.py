"""Icecast's playlist.log: time|mount|listeners|text."""

import re

from parsers.contract import Document, Options, Sheet
from parsers.shared.stream_titles import stream_track
from parsers.tracks import Track, numbered_lines, opens_with, to_sheet

_STAMP = r"(\d\d/[A-Z][a-z]{2}/\d{4}):(\d\d:\d\d:\d\d [+-]\d{4})"
_LINE = re.compile(_STAMP + r"\|([^|]*)\|([^|]*)\|(.*)")
_START = re.compile(rf"^{_STAMP}\|/", re.M)


def recognises(document: Document) -> bool:
    return opens_with(document, _START)


def read(document: Document, options: Options) -> Sheet:
    tracks: list[Track] = []
    for number, line in numbered_lines(document):
        if match := _LINE.match(line):
            date, clock, mount, listeners, text = match.groups()
            if mount != "/admin/":
                time = f"{date} {clock}"
                station = mount.lstrip("/")
                track = {"line": number, "time": time, "station": station, "listeners": listeners}
                tracks.append(track | stream_track(text))
        elif line.strip():
            tracks.append({"line": number, "text": line, "note": "not a log line"})
    fields = ("time", "station", "artist", "title", "text", "note", "listeners")
    return to_sheet(document, tracks, "time|mount|listeners|text", fields, kind="sequence")
