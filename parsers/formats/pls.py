"""PLS playlists: File1=, Title1=, Length1= and so on."""

import re
from collections import defaultdict

from parsers.contract import Document, Options, Sheet
from parsers.shared.paths import playlist_sheet
from parsers.tracks import Track, numbered_lines, opens_with

_START = re.compile(r"\A\s*\[playlist\][\s\S]*^(file|title)\d+\s*=", re.I | re.M)
_ENTRY = re.compile(r"\s*(file|title|artist|album|genre|length)(\d{1,9})\s*=(.*)", re.I)


def recognises(document: Document) -> bool:
    return document.suffix == ".pls" or opens_with(document, _START)


def read(document: Document, options: Options) -> Sheet:
    entries: defaultdict[int, Track] = defaultdict(dict)
    for number, line in numbered_lines(document):
        if match := _ENTRY.match(line):
            entry = entries[int(match[2])]
            entry.setdefault("line", number)
            entry[match[1].lower()] = match[3].strip()
    tracks = []
    for _, entry in sorted(entries.items()):
        length, location = entry.pop("length", ""), entry.pop("file", "")
        if length.isdecimal() and length != "0":
            entry["duration"] = length
        if location or entry.get("title"):
            tracks.append(entry | {"location": location})
    return playlist_sheet(document, tracks, "File1= and Title1= lines", "", options.vocabulary)
