"""Cue sheets, playlists and rippers' logs that lie beside the audio files which they list.

Both describe the same tracks, so only the one that names more of them is read.
"""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import unquote

from parsers.contract import Document
from parsers.limits import MIB
from parsers.shared.discs import is_ripper_log
from parsers.vocabulary.words import BUILT_IN

LISTS_AUDIO = "lists the audio files beside it"
WHOLE_DISC = "a whole disc, read from its cue sheet"

_PLAYLISTS = (".m3u", ".m3u8", ".pls")
_ENDING = BUILT_IN.pattern("audio_endings")
# The last step of a path, at the end of a line or of a cue sheet's FILE command.
_FILE = re.compile(
    rf'(?m)^(?!#)(?:.*[/\\]|\s*FILE "?|File\d+=)?([^/\\\r\n]+)\.{_ENDING}"?(?: [A-Z3]+)?\s*?$'
)
_CUE_TRACK = re.compile(r"(?im)^\s*TRACK \d+ AUDIO")


def _key(stem: str) -> str:
    """Without the ending, since a sheet still names the WAV files that were made into FLAC."""
    return unicodedata.normalize("NFC", unquote(stem)).casefold()


def _document(path: Path) -> Document | None:
    try:
        return Document(path.name, path.read_bytes()) if path.stat().st_size < MIB else None
    except OSError:
        return None  # Its reader will say why.


def _doubled(path: Path, audio: dict[str, Path]) -> dict[Path, str]:
    if (document := _document(path)) is None:
        return {}
    listed = [_key(stem) for stem in _FILE.findall(document.text)]
    if not listed or not audio.keys() >= set(listed):
        return {}
    if document.suffix == ".cue" and len(_CUE_TRACK.findall(document.text)) > len(listed):
        return {audio[key]: WHOLE_DISC for key in listed}
    # A playlist that picks among the files, or repeats them, says something of its own.
    is_index = document.suffix in _PLAYLISTS and sorted(listed) == sorted(audio)
    is_disc = document.suffix == ".cue" or is_ripper_log(document)
    return {path: LISTS_AUDIO} if is_index or is_disc else {}


def doubled_files(audio: Sequence[Path], files: Sequence[Path]) -> dict[Path, str]:
    """The files of one folder that would count its tracks again, each with the reason."""
    by_name = {_key(path.stem): path for path in audio}
    lists = (path for path in files if path.suffix.lower() in (".cue", ".log", *_PLAYLISTS))
    return {
        file: reason for path in lists if audio for file, reason in _doubled(path, by_name).items()
    }
