"""An audio file's tags under our fields' names, whichever of three schemes the format uses.

Tags are read and written as they are stored. Nothing is converted to a newer version of ID3, and
a tag that is not set by name stays as it was.
"""

from pathlib import Path
from typing import Any, NamedTuple

import mutagen
from mutagen import id3
from mutagen.mp3 import MP3
from mutagen.mp4 import MP4

from parsers.errors import InputError

ENDINGS = frozenset({".mp3", ".flac", ".m4a", ".ogg", ".oga", ".opus"})
_ID3V1_SIZE = 128
_ITUNES = "----:com.apple.iTunes:"


class _Keys(NamedTuple):
    id3: str
    mp4: str
    vorbis: str


KEYS = {
    "artist": _Keys("TPE1", "©ART", "ARTIST"),
    "title": _Keys("TIT2", "©nam", "TITLE"),
    "album": _Keys("TALB", "©alb", "ALBUM"),
    "album_artist": _Keys("TPE2", "aART", "ALBUMARTIST"),
    "genre": _Keys("TCON", "©gen", "GENRE"),
    "track_number": _Keys("TRCK", "trkn", "TRACKNUMBER"),
    "label": _Keys("TPUB", f"{_ITUNES}LABEL", "LABEL"),
    "isrc": _Keys("TSRC", f"{_ITUNES}ISRC", "ISRC"),
    "mbid": _Keys(
        "UFID:http://musicbrainz.org", f"{_ITUNES}MusicBrainz Track Id", "MUSICBRAINZ_TRACKID"
    ),
    "artist_mbid": _Keys(
        "TXXX:MusicBrainz Artist Id", f"{_ITUNES}MusicBrainz Artist Id", "MUSICBRAINZ_ARTISTID"
    ),
}


def _text(value: object) -> str:
    if isinstance(value, tuple):  # MP4's track number, and of how many
        return str(value[0])
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


class AudioTags:
    """A field's value is a list, since a tag may be absent or hold several texts."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self._file: Any = mutagen.File(path)
            if isinstance(self._file, MP3) and self._file.tags is not None:
                self._file.tags = _untranslated_id3(path)
        except (mutagen.MutagenError, OSError) as error:
            raise InputError(f"{path}: cannot be read as audio ({error})") from error
        if self._file is None:
            raise InputError(f"{path}: is no audio file of a known format")
        if self._file.tags is None:
            self._file.add_tags()
        self._is_id3 = isinstance(self._file.tags, id3.ID3)

    @property
    def seconds(self) -> float:
        return self._file.info.length

    def _key(self, field: str) -> str:
        keys = KEYS[field]
        return (
            keys.id3 if self._is_id3 else keys.mp4 if isinstance(self._file, MP4) else keys.vorbis
        )

    def __getitem__(self, field: str) -> list[str]:
        held = self._file.tags.get(self._key(field), [])
        if not isinstance(held, list):  # an ID3 frame, of texts or of one id
            held = held.text if hasattr(held, "text") else [held.data]
        return [_text(value) for value in held]

    def __setitem__(self, field: str, values: list[str]) -> None:
        key, tags = self._key(field), self._file.tags
        if not values:
            del tags[key]
        elif self._is_id3:
            # UTF-16 is the one encoding for all scripts that every version of ID3 has.
            tags[key] = id3.Frames[key](encoding=id3.Encoding.UTF16, text=values)
        else:
            tags[key] = values

    def genres(self) -> list[str]:
        """ID3 may hold a genre as its number in an old list, such as "(17)"."""
        return id3.TCON(text=self["genre"]).genres if self._is_id3 else self["genre"]

    def save(self) -> None:
        """Write in place."""
        try:
            if isinstance(self._file, MP3):
                self._save_mp3()
            else:
                self._file.save()
        except mutagen.MutagenError as error:
            raise InputError(f"its tags cannot be written ({error})") from error

    def _save_mp3(self) -> None:
        """mutagen would remake an ID3v1 tag from the other one, and lose what only it has."""
        tags = self._file.tags
        with self.path.open("r+b") as stream:
            stream.seek(max(self.path.stat().st_size - _ID3V1_SIZE, 0))
            end = stream.read()
            stream.seek(0)
            if tags.version < (2, 3):
                tags.update_to_v23()  # mutagen writes no older version
            version = 4 if tags.version >= (2, 4) else 3
            tags.save(stream, v1=id3.ID3v1SaveOptions.REMOVE, v2_version=version, v23_sep=None)
            if end.startswith(b"TAG"):
                stream.seek(0, 2)
                stream.write(end)


def _untranslated_id3(path: Path) -> id3.ID3:
    """The ID3v2 tag alone, or the ID3v1 tag of a file that has no other."""
    try:
        return id3.ID3(path, translate=False, load_v1=False)
    except id3.ID3NoHeaderError:
        return id3.ID3(path)
