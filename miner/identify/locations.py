"""Where each row's audio file is."""

import os
import re
from pathlib import Path
from urllib.parse import unquote

import pandas as pd
import pyarrow as pa

from miner.core import strings
from miner.identify.records import text_column

_FILE_URL = re.compile(r"(?i)file:(//(?:localhost)?(?:/(?=[a-z]:)|(?=/)))?")
_PLAYLIST = re.compile(r"(?i)\.(m3u8?|pls|xspf)$")
_ABSOLUTE = re.compile(r"[/\\]|\w+:")


def _path(location: str, source: str) -> str:
    """The file that a player's URL, or a path counted from the playlist's folder, means."""
    if url := _FILE_URL.match(location):
        return unquote(location[url.end() :] if url[1] else location.removeprefix("file:"))
    if _PLAYLIST.search(source) and not _ABSOLUTE.match(location):
        location = unquote(location) if source.lower().endswith(".xspf") else location
        return os.path.normpath(Path(source).absolute().parent / location.replace("\\", "/"))
    return location.replace("/:", "/")  # Traktor's separator


def full_paths(entries: pd.DataFrame) -> pa.Array:
    """The file, or else its folder, or else nothing."""
    location = strings.fill(text_column(entries, "location"), text_column(entries, "folder"))
    known = strings.filled(location)
    pairs = zip(location.filter(known).to_pylist(), entries["source"][known], strict=True)
    return strings.put(location, known, strings.array([_path(*pair) for pair in pairs]))
