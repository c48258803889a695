"""M3U and M3U8 playlists, with #EXTINF lines or with names only in the paths."""

import re
from html import unescape

from parsers.contract import Document, Options, Sheet
from parsers.errors import InputError
from parsers.shared.paths import playlist_sheet
from parsers.tracks import Track, numbered_lines, opens_with

_START = re.compile(r"\A\s*#EXT(M3U|INF|VDJ)")
# Attributes such as tvg-name="a, b" may stand between the length and the comma.
_INFO = re.compile(r'\s*(-?[\d.]*)(?:[^,"]|"[^"]*")*,(.*)')
_TAGS = {"#EXTALB": "album", "#EXTART": "album_artist", "#EXTGENRE": "genre"}
# VirtualDJ's histories and playlists: #EXTVDJ:<time>21:39</time><artist>…
_ELEMENTS = {"time": "time", "artist": "artist", "title": "title", "songlength": "duration"}


def recognises(document: Document) -> bool:
    return document.suffix in (".m3u", ".m3u8") or opens_with(document, _START)


def read(document: Document, options: Options) -> Sheet:
    tracks: list[Track] = []
    tags: Track = {}
    name = ""
    for number, line in numbered_lines(document):
        line = line.strip()
        key, _, value = line.partition(":")
        key = key.upper()
        if key == "#EXTINF":
            if tags.get("title"):  # a track without a file
                tracks.append(tags)
                tags = {}
            if info := _INFO.match(value):
                length = "" if info[1].startswith("-") or info[1] == "0" else info[1]
                tags |= {"line": number, "title": info[2].strip(), "duration": length}
        elif key == "#EXTVDJ":
            found = {tag: unescape(text) for tag, text in re.findall(r"<(\w+)>([^<]*)", value)}
            tags |= {field: found[tag] for tag, field in _ELEMENTS.items() if tag in found}
            tags["line"] = number
            if found.get("remix") and "title" in found:
                tags["title"] += f" ({found['remix']})"
        elif key in _TAGS:
            tags[_TAGS[key]] = value.strip()
        elif key == "#PLAYLIST":
            name = value.strip()
        elif key.startswith("#EXT-X-"):
            raise InputError(f"{document.source}: the segments of a stream (HLS), not tracks")
        elif line and not line.startswith("#"):
            tracks.append({"line": number, "location": line} | tags)
            tags = {}
    if tags.get("title"):
        tracks.append(tags)
    sought = "#EXTINF lines and paths"
    return playlist_sheet(document, tracks, sought, name)
