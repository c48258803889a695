"""Identification from end to end: entries in, the same rows with clean names and ids out."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from miner.identify.keys import name_keys

if TYPE_CHECKING:
    from miner.reading import Reading


@dataclass(frozen=True)
class Cleaned:
    entries: pd.DataFrame
    merges: pd.DataFrame


def identify(reading: "Reading", corrections: Path | None = None) -> Cleaned:
    rows = reading.entries
    artist, title, album = (name_keys(rows[field]) for field in ("artist", "title", "album"))
    song = ("s:" + artist + "/" + title).where((artist != "") & (title != ""), "")
    entries = rows.assign(
        clean_artist=rows["artist"].groupby(artist).transform("first"),
        clean_title=rows["title"].groupby(artist + "/" + title).transform("first"),
        clean_album=rows["album"],
        featuring="",
        version="",
        artist_id=("a:" + artist).where(artist != "", ""),
        song_id=song,
        album_id=("r:" + artist + "/" + album).where(album != "", ""),
    )
    names = "level decision artist name into plays into_plays reason score"
    return Cleaned(entries, pd.DataFrame(columns=names.split()))


def clean(inputs: Any, corrections: Path | None = None, **read_options: Any) -> pd.DataFrame:
    from miner.reading import gather

    return identify(gather(inputs, **read_options), corrections).entries
