"""CDDB's xmcd files: one disc each, as in the freedb dump."""

import re
from itertools import pairwise

from parsers.contract import Document, Options, Sheet
from parsers.errors import InputError
from parsers.shared.discs import FRAMES_A_SECOND
from parsers.tracks import numbered_lines, opens_with

_START = re.compile(r"\A\s*(?:#\s*xmcd|(?:21\d .*\n)?(?:#.*\n)*DISCID=)")
_FIELD = re.compile(r"^(?:TTITLE(\d{1,3})|(DTITLE|DGENRE|DYEAR))=(.*)")
_OFFSETS = re.compile(r"frame offsets:((?:\s*#[ \t]*\d+)+)[\s#]*Disc length:\s*(\d+)")
_ESCAPE = re.compile(r"\\([nt\\])")


def recognises(document: Document) -> bool:
    return opens_with(document, _START)


def _unescape(value: str) -> str:
    if "\\" in value:
        value = _ESCAPE.sub(lambda match: "\\" if match[1] == "\\" else " ", value)
    return value.strip()


def _durations(text: str) -> list[str]:
    header = _OFFSETS.search(text)
    if header is None:
        return []
    starts = [int(frame) / FRAMES_A_SECOND for frame in header[1].replace("#", " ").split()]
    return [str(max(round(end - start), 0)) for start, end in pairwise([*starts, int(header[2])])]


def read(document: Document, options: Options) -> Sheet:
    disc = {"DTITLE": "", "DGENRE": "", "DYEAR": ""}
    titles: dict[int, str] = {}
    lines: dict[int, int] = {}
    for number, line in numbered_lines(document):
        if match := _FIELD.match(line):
            # A repeated key continues its value, even in the middle of a word.
            if match[2]:
                disc[match[2]] += match[3]
            else:
                track = int(match[1])
                titles[track] = titles.get(track, "") + match[3]
                lines.setdefault(track, number)
    if not titles:
        raise InputError(f"{document.source}: an xmcd file without any TTITLE line")

    artist, slash, album = disc["DTITLE"].partition(" / ")
    tracks = sorted(titles)
    sheet: Sheet = {
        "line": [lines[track] for track in tracks],
        "text": [_unescape(titles[track]) for track in tracks],
        "track_number": [str(track + 1) for track in tracks],
        "album_artist": _unescape(artist),
        "album": _unescape(album if slash else artist),
        "genre": _unescape(disc["DGENRE"]),
        "year": disc["DYEAR"].strip(),
        "kind": "set",
    }
    durations = _durations(document.text)
    sheet["duration"] = durations if len(durations) == len(tracks) else ""
    return sheet
