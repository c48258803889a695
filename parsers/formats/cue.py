"""CUE sheets: one disc each."""

import re
from collections.abc import Iterator
from itertools import pairwise

from parsers.contract import Document, Options, Sheet
from parsers.shared.discs import disc_seconds, disc_sheet
from parsers.tracks import Track, numbered_lines, opens_with

_START = re.compile(r"^\s?FILE .*\s+TRACK \d+ AUDIO", re.M)
_COMMAND = re.compile(r"\s*(?:REM\s+)?([A-Z]+)\s+(.*)", re.I)
_INDEX = re.compile(r"0?1\s+(\d+):(\d+):(\d+)")


def recognises(document: Document) -> bool:
    return document.suffix == ".cue" or opens_with(document, _START)


def _commands(document: Document) -> Iterator[tuple[int, str, str]]:
    for number, line in numbered_lines(document):
        if match := _COMMAND.match(line):
            value = match[2].strip()
            if value.startswith('"') and value.endswith('"'):
                value = value[1:-1].replace('\\"', '"').strip()
            yield number, match[1].upper(), value


def read(document: Document, options: Options) -> Sheet:
    disc: Track = {}
    tracks: list[Track] = []
    file = 0
    for number, command, value in _commands(document):
        if command == "FILE":
            file += 1
        elif command == "TRACK":
            note = "" if value.upper().endswith("AUDIO") else "data track"
            tracks.append(
                {"line": number, "track_number": value.split()[0] if value else "", "note": note}
            )
        elif command == "INDEX" and tracks and (index := _INDEX.match(value)):
            tracks[-1] |= {"file": file, "start": disc_seconds(*index.groups())}
        elif command in ("TITLE", "PERFORMER", "GENRE", "ISRC"):
            (tracks[-1] if tracks else disc)[command.lower()] = value

    for track, following in pairwise(tracks):
        if "start" in track and track["file"] == following.get("file"):
            track["duration"] = str(max(round(following["start"] - track["start"]), 0))
    return disc_sheet(document, disc, tracks)
