"""A playlist written as a table, or for a player as M3U8 or XSPF."""

import re
from pathlib import Path, PurePosixPath, PureWindowsPath
from urllib.parse import quote
from xml.etree import ElementTree

import pandas as pd

from miner.core.writing import SUFFIXES, replacing, write_table
from miner.identify.lookup import display
from parsers.errors import InputError

# A line break would start a new entry, and XML allows no control characters.
_CONTROL = "[\x00-\x1f\x85\u2028\u2029\ufffe\uffff]+"
_URL = re.compile(r"[a-z][a-z0-9+.-]+:", re.I)


def _m3u8(tracks: pd.DataFrame) -> bytes:
    lines = ["#EXTM3U"]
    for name, track in zip(display(tracks), tracks.itertuples(), strict=True):
        lines.append(f"#EXTINF:{round(track.duration) if track.duration > 0 else -1},{name}")
        # Every entry needs a place. A name stands in as a file's, never as a comment or an address.
        place = track.location or re.sub(r"[/\\:]", "_", name)
        lines.append(f"./{place}" if place.startswith("#") else place)
    return "".join(f"{line}\n" for line in lines).encode()


def _uri(location: str) -> str:
    if _URL.match(location):
        return location
    for path in (PureWindowsPath(location), PurePosixPath(location)):
        if path.is_absolute():
            return path.as_uri()
    return quote(location.replace("\\", "/"))


def _xspf(tracks: pd.DataFrame) -> bytes:
    root = ElementTree.Element("playlist", version="1", xmlns="http://xspf.org/ns/0/")
    listed = ElementTree.SubElement(root, "trackList")
    for track in tracks.itertuples():
        fields = {
            "location": _uri(track.location),
            "title": track.title,
            "creator": track.artist,
            "annotation": track.reason,
            "album": track.album,
            "duration": str(round(track.duration * 1000)) if track.duration > 0 else "",
        }
        element = ElementTree.SubElement(listed, "track")
        for name, text in fields.items():
            if text:
                ElementTree.SubElement(element, name).text = text
    ElementTree.indent(root)
    return ElementTree.tostring(root, "UTF-8", xml_declaration=True) + b"\n"


_FOR_PLAYERS = {".m3u8": _m3u8, ".m3u": _m3u8, ".xspf": _xspf}


def is_for_a_player(out: Path | None) -> bool:
    """Refuses a name that asks for no known format."""
    if out is not None and out.suffix.lower() not in (known := [*_FOR_PLAYERS, *SUFFIXES]):
        raise InputError(f"{out}: the name must end with one of {', '.join(known)}")
    return out is not None and out.suffix.lower() in _FOR_PLAYERS


def write_playlist(tracks: pd.DataFrame, out: Path | None) -> None:
    if out is None or not is_for_a_player(out):
        write_table(tracks, out)
        return
    texts = tracks[["artist", "title", "album", "reason", "location"]].astype("str")
    tracks = tracks.assign(**texts.replace(_CONTROL, " ", regex=True))
    with replacing(out) as draft:
        draft.write_bytes(_FOR_PLAYERS[out.suffix.lower()](tracks))
