"""What the readers of playlists share: lines, tracks as a sheet, and names in a file's path."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any
from urllib.parse import unquote, urlsplit

from parsers.contract import Document, Sheet
from parsers.errors import InputError

Track = dict[str, Any]
PLAYLIST_FIELDS = (
    *("artist", "title", "text", "album", "album_artist", "track_number", "genre", "duration"),
    *("folder", "mbid", "note"),
)

AUDIO = re.compile(
    r"\.(mp[234]|m4[abp]|flac|og[ga]|opus|wav|wma|aac|aiff?|ape|wv|mpc|dsf|mka|webm)$", re.I
)
_URL = re.compile(r"[a-z][a-z0-9+.-]+:(//|/|[a-z]+:)", re.I)
_NUMBER = re.compile(r"(?:\d-)?(\d{1,3})(?:\s*[-.]\s+|\s+|[-.](?=\D))(?=\S)")
_DASH = re.compile(r"\s[-–—]\s")
_DISC_FOLDER = re.compile(r"(cd|dis[ck])[ _]*\d+", re.I)
_ALBUM_YEAR = re.compile(r"^[(\[]?(19|20)\d\d([)\]]\s*-?|\s+-)\s+")
# Folders that hold music without naming any.
_SHELF = re.compile(
    r"\.*|[a-z]:|(my |itunes )?(music|media|library)|musi(k|que|ca)|mp3s?|flac|audio|downloads?"
    r"|itunes|albums|compilations|various( artists)?|va|soundtracks?",
    re.I,
)
_HOMES = ("home", "users")


def numbered_lines(document: Document) -> Iterator[tuple[int, str]]:
    """Not splitlines(): mis-decoded names hold characters that it takes for line ends."""
    return enumerate(re.split(r"\r*\n|\r", document.text), 1)


def opens_with(document: Document, pattern: re.Pattern[str]) -> bool:
    """Whether a pattern of ASCII is near the start, in any encoding, without decoding the file."""
    return bool(pattern.search(document.data[:8192].replace(b"\0", b"").decode("ascii", "ignore")))


def to_sheet(
    document: Document, tracks: Sequence[Track], sought: str, fields: Sequence[str], **same: str
) -> Sheet:
    """One column for each of `fields`, whatever these tracks have: files of a format look alike."""
    if not tracks:
        raise InputError(f"{document.source}: no tracks; looked for {sought} and found none")
    columns = {name: [track.get(name, "") for track in tracks] for name in fields}
    return {"line": [track["line"] for track in tracks], **columns, **same}


def _from_path(location: str) -> Track:
    remote = location.lower().startswith(("http", "mms", "rtsp", "rtmp", "icy"))
    streamed = remote and re.match(r"\w+://[^/]*:\d", location)  # a server on a port of its own
    if _URL.match(location):
        location = unquote(urlsplit(location.replace("[", "%5B").replace("]", "%5D")).path)
    *folders, file = re.split(r"[\\/]", location)
    if streamed or not AUDIO.search(file):
        return {"text": "", "note": "stream" if remote else "not an audio file"}
    name = AUDIO.sub("", file)
    name = name if " " in name else name.replace("_", " ")
    track: Track = {"text": name, "folder": "/".join(folders)}

    # A track number in the name is the sign of a ripped album: Artist/Album/01 Title.
    number = _NUMBER.match(name)
    if number is None or remote:
        return track
    title = name[number.end() :]
    folders = [folder for folder in folders if not _DISC_FOLDER.fullmatch(folder)]
    above, artist, album = ["", "", "", *folders][-3:]
    if _SHELF.fullmatch(artist) or above.lower() in _HOMES:
        artist = ""
    if (halves := _DASH.split(album, 1))[1:] and not artist and not _SHELF.fullmatch(halves[0]):
        artist, album = halves
    if not artist or _SHELF.fullmatch(album) or (artist + album).islower() > title.islower():
        return track
    track |= {"track_number": number[1], "album": _ALBUM_YEAR.sub("", album)}
    if _DASH.search(title):
        # Either "Artist - Title" or a title with a dash; the folder's artist is the evidence.
        return track | {"text": title, "album_artist": artist}
    return track | {"text": "", "artist": artist, "title": title}


def named(tags: Mapping[str, Any], location: str) -> Track:
    """A playlist's track, from its tags where they name it, else from the path of its file.

    A title without an artist may hold both, so it is passed on as text.
    """
    track = {name: value for name, value in tags.items() if value}
    if track.get("artist") and track.get("title"):
        return track
    path, text = _from_path(location), track.pop("title", "")
    if not text:
        return (
            track | {"title": path.get("title") or path["text"]}
            if "artist" in track
            else path | track
        )
    if path.get("note") == "stream" and not track.get("duration"):
        track["note"] = "stream"
    if path.get("artist") and not _DASH.search(text):
        return path | track | {"title": text}
    return track | {"text": text}
