"""`miner clean`: the entries with clean names and ids, and the tables that review them."""

from pathlib import Path
from typing import Any

import pandas as pd

from miner.api.correction_files import Source
from miner.api.identification import identify, look_up_options
from miner.api.interface import public
from miner.api.read import Reading, gather
from miner.identify.changes import KINDS, SAFE_KINDS
from miner.identify.cleaned import Cleaned
from miner.options import ReadOptions


class Review:
    """What cleaning found. Each table is made when it is first asked for."""

    SAFE_KINDS = SAFE_KINDS

    def __init__(self, cleaned: Cleaned) -> None:
        self._cleaned = cleaned

    @property
    def entries(self) -> pd.DataFrame:
        """The table that `clean` gives."""
        return self._cleaned.entries

    @property
    def merges(self) -> pd.DataFrame:
        """The spellings that were merged or nearly merged, and why."""
        return self._cleaned.merges

    @property
    def changes(self) -> pd.DataFrame:
        """The cells that are wrong, each with its new text, its kind and its reason."""
        return self._cleaned.changes

    @property
    def duplicates(self) -> pd.DataFrame:
        """The copies of the songs that are held more than once."""
        return self._cleaned.duplicates

    @property
    def summary(self) -> str:
        """The counts that the command prints, and the corrections that matched nothing."""
        return "\n".join([self._cleaned.summary(), *self._cleaned.unmatched])

    @public
    def changes_of(self, kinds: tuple[str, ...] | list[str] = KINDS) -> pd.DataFrame:
        """The changes with only some kinds of fault mended, even in a cell that has others.

        Args:
            kinds: Such as `Review.SAFE_KINDS`.

        Returns:
            A table like `changes`.
        """
        return self._cleaned.changes_of(kinds)


def read_and_clean(
    inputs: Any, options: ReadOptions, corrections: Source | None, musicbrainz: bool, **service: Any
) -> tuple[Reading, Cleaned]:
    look_up = look_up_options(musicbrainz, **service)
    reading = gather(inputs, options, corrections)
    cleaned = identify(reading, corrections)
    return reading, cleaned if look_up is None else cleaned.looked_up(**look_up)


@public
def review(
    inputs: Any,
    corrections: Source | None = None,
    *,
    musicbrainz: bool = False,
    contact: str | None = None,
    lookups: int | None = None,
    cache: str | Path | None = None,
    musicbrainz_url: str | None = None,
    **read_options: Any,
) -> Review:
    """Clean the input, and keep the merges, changes and duplicates as well as the table.

    Args:
        inputs: A path, several paths, a library or a DataFrame.
        corrections: A file or a DataFrame of your own decisions, which win over all others.
        musicbrainz: Look the artists up; this sends their names to the service.
        contact: Your address, which MusicBrainz asks for.
        lookups: Ask about at most this many artists.
        cache: The folder that keeps the replies.
        musicbrainz_url: A mirror of the service.

    Returns:
        A `Review`, with the tables that `miner clean` can write.
    """
    service = {"contact": contact, "lookups": lookups, "cache": cache}
    options = ReadOptions(**read_options)
    _, cleaned = read_and_clean(
        inputs, options, corrections, musicbrainz, musicbrainz_url=musicbrainz_url, **service
    )
    return Review(cleaned)


@public
def clean(
    inputs: Any,
    corrections: Source | None = None,
    *,
    musicbrainz: bool = False,
    contact: str | None = None,
    lookups: int | None = None,
    cache: str | Path | None = None,
    musicbrainz_url: str | None = None,
    **read_options: Any,
) -> pd.DataFrame:
    """Identify each row's artist, song and album, and give their best spellings.

    Args:
        inputs: A path, several paths, a library or a DataFrame.
        corrections: A file or a DataFrame of your own decisions, which win over all others.
        musicbrainz: Look the artists up; this sends their names to the service.
        contact: Your address, which MusicBrainz asks for.
        lookups: Ask about at most this many artists.
        cache: The folder that keeps the replies.
        musicbrainz_url: A mirror of the service.

    Returns:
        The table that `miner clean` writes.
    """
    service: dict[str, Any] = {"contact": contact, "lookups": lookups, "cache": cache}
    service |= {"musicbrainz": musicbrainz, "musicbrainz_url": musicbrainz_url}
    return review(inputs, corrections, **service, **read_options).entries
