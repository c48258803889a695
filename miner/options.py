"""The options that every reading function and command takes, and the choices of the others.

This module imports nothing heavy, so that `--help` starts at once.
"""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from datetime import date
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from parsers.vocabulary.words import Vocabulary

Location = str | os.PathLike[str]

LEVELS = ("title", "artist")
KINDS = ("sequence", "set")
MEASURE_NAMES = ("embedding", "cooccurrence", "correlation", "overlap")
LINKAGES = ("average", "single", "complete", "ward")
CHART_LEVELS = (*LEVELS, "album", "genre")
CHART_PERIODS = ("week", "month", "quarter", "year")
CHART_SIDES = ("station", "programme")
PREFERENCES = ("familiar", "deep")
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


def _option(about: str, flag: str = "", stored: bool = False) -> Any:
    """`flag` is given where it differs from the keyword. A library keeps the `stored` options."""
    return field(default=None, metadata={"about": about, "flag": flag, "stored": stored})


@dataclass(frozen=True)
class ReadOptions:
    """How the input is read, and which part of it is used. None leaves an option unsaid."""

    columns: Mapping[str, str] | None = _option(
        'Which column holds a field, as {"artist": "Performer"}; also {"dates": "day-first"}.',
        flag="--column",
        stored=True,
    )
    select: Mapping[str, str] | None = _option(
        "CSS selectors for a page's row, artist, title or time.", stored=True
    )
    encoding: str | None = _option("The encoding of text files, such as cp1251.", stored=True)
    kind: str | None = _option(
        '"sequence" relates neighbours; "set", all members of a list.', flag="--as", stored=True
    )
    station: str | None = _option("The station of rows that name none.", stored=True)
    timezone: str | None = _option("The station's zone, such as Europe/Paris.", stored=True)
    syntax: str | None = _option('How lines are split: "{title} / {artist}".', stored=True)
    since: str | date | None = _option("Use plays from this date on.")
    until: str | date | None = _option("Use plays up to and including this date.")
    corpus: str | Sequence[str] | None = _option("Use only these corpora.")
    programme: str | Sequence[str] | None = _option("Use only these programmes.")
    vocabulary: Vocabulary | Location | None = _option(
        "A Vocabulary, or a file of words to add to the built-in one."
    )
    reference: bool | Location | Sequence[bool | Location] | None = _option(
        "False leaves the built-in artists out; a file adds its own; a list does both."
    )
    executor: Executor | None = _option(
        "A `concurrent.futures` executor to work on, in place of this machine's cores.",
        flag="--dask",
    )

    def given(self) -> dict[str, Any]:
        """The options that were said."""
        said = {option.name: getattr(self, option.name) for option in fields(self)}
        return {name: value for name, value in said.items() if value or value is False}

    def stored(self) -> dict[str, Any]:
        """The options that were said and that a library keeps with an import."""
        return {name: value for name, value in self.given().items() if name in STORED_OPTIONS}


READ_OPTIONS = {option.name: option for option in fields(ReadOptions)}
STORED_OPTIONS = [name for name, option in READ_OPTIONS.items() if option.metadata["stored"]]


def flag_of(keyword: str) -> str:
    """The command line's name for a reading option."""
    return READ_OPTIONS[keyword].metadata["flag"] or f"--{keyword}"
