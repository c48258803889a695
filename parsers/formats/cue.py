"""CUE sheets: one disc each."""

import re
from itertools import pairwise

from parsers.contract import Document, Options, Sheet
from parsers.tracks import Track, numbered_lines, opens_with, to_sheet

FRAMES_A_SECOND = 75
_START = re.compile(r"^\s?FILE .*\s+TRACK \d+ AUDIO", re.M)
_COMMAND = re.compile(r"\s*(?:REM\s+)?([A-Z]+)\s+(.*)", re.I)
_INDEX = re.compile(r"0?1\s+(\d+):(\d+):(\d+)")
_FIELDS = ("artist", "title", "text", "track_number", "duration", "isrc", "note")


def recognises(document: Document) -> bool:
    return document.suffix == ".cue" or opens_with(document, _START)


def read(document: Document, options: Options) -> Sheet:
    disc: Track = {}
    tracks: list[Track] = []
    file = 0
    for number, line in numbered_lines(document):
        if not (match := _COMMAND.match(line)):
            continue
        command, value = match[1].upper(), match[2].strip()
        if value.startswith('"') and value.endswith('"'):
            value = value[1:-1].replace('\\"', '"').strip()
        if command == "FILE":
            file += 1
        elif command == "TRACK":
            note = "" if value.upper().endswith("AUDIO") else "data track"
            tracks.append(
                {"line": number, "track_number": value.split()[0] if value else "", "note": note}
            )
        elif command == "INDEX" and tracks and (index := _INDEX.match(value)):
            minutes, seconds, frames = map(int, index.groups())
            tracks[-1] |= {"file": file, "start": 60 * minutes + seconds + frames / FRAMES_A_SECOND}
        elif command in ("TITLE", "PERFORMER", "GENRE", "ISRC"):
            (tracks[-1] if tracks else disc)[command.lower()] = value

    for track, following in pairwise(tracks):
        if "start" in track and track["file"] == following.get("file"):
            track["duration"] = str(max(round(following["start"] - track["start"]), 0))
    performers = {track.get("performer", "") for track in tracks}
    # Where no track has a performer of its own, the titles may hold them, as on a CDDB disc.
    own_artists = performers - {"", disc.get("performer", "")}
    for track in tracks:
        if own_artists and track.get("performer"):
            track["artist"] = track["performer"]
        else:
            track["text"] = track.pop("title", "")
    return to_sheet(
        document,
        tracks,
        "TRACK lines",
        _FIELDS,
        kind="set",
        album=disc.get("title", ""),
        album_artist=disc.get("performer", ""),
        genre=disc.get("genre", ""),
    )
