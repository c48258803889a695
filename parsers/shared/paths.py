"""A playlist's tracks, named by their tags or else by the paths of their files."""

import re
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import unquote

from parsers.contract import Document, Sheet
from parsers.tracks import Track, to_sheet
from parsers.vocabulary.words import BUILT_IN, MEDIA_ENDING, Vocabulary

_FIELDS = (
    *("artist", "title", "text", "album", "album_artist", "track_number", "genre", "duration"),
    *("folder", "mbid", "note", "location", "time"),
)
_AUDIO = re.compile(rf"\.{MEDIA_ENDING}$")
_URL = re.compile(r"([a-z][a-z0-9+.-]+):(?://([^/]*))?([^?]*)", re.I)
_PAGE_OF_A_TRACK = re.compile(r"youtu\.be/|youtube\.com/watch|(?:spotify|bandcamp)\.com/track/")
_NUMBER = re.compile(r"(?:\d-)?(\d{1,3})(?:\s*[-.]\s+|\s+|[-.](?=\D))(?=\S)")
_DASH = re.compile(r"\s[-–—]\s")
_DISC_FOLDER = re.compile(r"(cd|dis[ck])[ _]*\d+", re.I)
_ALBUM_YEAR = re.compile(r"^[(\[]?(19|20)\d\d([)\]]\s*-?|\s+-)\s+")
# Folders that hold music without naming any.
_SHELF = re.compile(
    r"\.*|[a-z]:|(my |itunes )?(music|media|library)|musi(k|que|ca)|mp3s?|flac|audio|downloads?"
    r"|itunes|albums|singles|unknown( artist)?",
    re.I,
)
_NOBODY = re.compile(r"\s*|" + BUILT_IN.whole("no_artist", "various"))
_UNTITLED = re.compile(BUILT_IN.whole("no_title"))
_MOST = 0.6
_HOMES = ("home", "users")


class Place(NamedTuple):
    folders: list[str]
    name: str  # without its ending; empty if this is no audio file
    remote: bool


def _place(location: str) -> Place:
    remote = on_own_port = False
    if url := _URL.match(location):
        remote = url[1].lower().startswith(("http", "mms", "rtsp", "rtmp", "icy"))
        remote &= not _PAGE_OF_A_TRACK.search(location)
        on_own_port = remote and ":" in (url[2] or "")  # as streaming servers are
        location = url[3]
    if url or ("%20" in location and " " not in location):
        location = unquote(location)
    *folders, file = re.split(r"[\\/]", location)
    name = _AUDIO.sub("", file) if _AUDIO.search(file) and not on_own_port else ""
    folders = [folder for folder in folders if folder and not _DISC_FOLDER.fullmatch(folder)]
    return Place([] if remote else folders, name if " " in name else name.replace("_", " "), remote)


def _folder_names(folders: list[str], title: str, various: re.Pattern[str]) -> tuple[str, str]:
    """The artist and album of Artist/Album/, 'Artist - Album/' or Music/Artist/."""
    above, outer, inner = ["", "", "", *folders][-3:]
    if _SHELF.fullmatch(inner) or (inner.islower() and not title.islower()):
        return "", ""
    if various.fullmatch(outer):
        return "", inner
    if not _SHELF.fullmatch(outer) and above.lower() not in _HOMES:
        return outer, _ALBUM_YEAR.sub("", inner)
    artist, album = [*_DASH.split(inner, 1), ""][:2]
    return "" if various.fullmatch(artist) else artist, album


def _from_path(place: Place, numbered: bool, one_folder: bool, various: re.Pattern[str]) -> Track:
    """`numbered`: most of the playlist's files start with a track number, unlike '50 Cent'."""
    if not place.name:
        return {"note": "stream" if place.remote else "not an audio file"}
    number = _NUMBER.match(place.name)
    number = number if numbered or re.match(r"(\d-)?0", place.name) else None
    title = place.name[number.end() :] if number else place.name
    track = {
        "text": title,
        "folder": "/".join(place.folders),
        "track_number": number[1] if number else "",
    }
    artist, album = _folder_names(place.folders, title, various)
    # One folder of unnumbered files may be called anything: "Party", "Road trip".
    if one_folder and not (number and album):
        return track
    if _DASH.search(title):
        # On one artist's album the dash may be part of the title, which splitting will judge.
        return track | {
            "album": album if number else "",
            "album_artist": artist if one_folder else "",
        }
    return (
        track
        | {"album": album}
        | ({"text": "", "artist": artist, "title": title} if artist else {})
    )


def _named(tags: Track, path: Track) -> Track:
    """A title without an artist may hold both, so it is passed on as text."""
    track = {name: value for name, value in tags.items() if value}
    title = track.pop("title", "")
    if "artist" in track:
        return track | {"title": title or path.get("title") or path.get("text", "")}
    if not title:
        return path | track
    if path.get("artist") and not _DASH.search(title):
        return path | track | {"title": title}
    is_stream = path.get("note") == "stream" and "duration" not in track
    return track | {"text": title, "note": "stream" if is_stream else ""}


def named_by_file(track: Track) -> Track:
    """A track without an artist, completed from its file's name. Its folders may be any crates."""
    name, title = _place(track["location"]).name, track.get("title", "")
    if not name or not _NOBODY.fullmatch(track["artist"]):
        return track
    if _DASH.search(title):
        return track
    # Rippers call a track that they could not look up "Track 4".
    names_more = _DASH.search(name) and (title in name or _UNTITLED.fullmatch(title))
    return track | {"artist": "", "title": "", "text": name} if names_more or not title else track


def named_tracks(entries: Sequence[Track], vocabulary: Vocabulary) -> list[Track]:
    """Each entry has perhaps a `location`, and the tags that its playlist or table gives."""
    places = [_place(entry.get("location", "")) for entry in entries]
    files = [place for place in places if place.name]
    numbered = sum(bool(_NUMBER.match(place.name)) for place in files) > max(1, _MOST * len(files))
    one_folder = len({tuple(place.folders) for place in files}) == 1
    various = re.compile(vocabulary.whole("various"))
    return [
        _named(entry, _from_path(place, numbered, one_folder, various))
        for entry, place in zip(entries, places, strict=True)
    ]


def playlist_sheet(
    document: Document,
    entries: Sequence[Track],
    sought: str,
    name: str = "",
    vocabulary: Vocabulary = BUILT_IN,
) -> Sheet:
    """Each entry has a `line`, and what `named_tracks` takes."""
    tracks = named_tracks(entries, vocabulary)
    return to_sheet(document, tracks, sought, _FIELDS, kind="sequence", list_name=name)
