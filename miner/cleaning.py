"""Identification from end to end: entries in, the same rows with clean names and ids out."""

import warnings
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import pandas as pd

from miner.identify import review, strings
from miner.identify.changes import changes
from miner.identify.corrections import Source, read_corrections
from miner.identify.identities import Column, Identities, resolve
from miner.identify.records import collect
from miner.reading import Reading, gather

IGNORED = "ignored by corrections"
_LOOK_UP = ("contact", "lookups", "cache", "musicbrainz_url")


@dataclass(frozen=True)
class Cleaned:
    """The `clean` table. The tables for review are made only if they are asked for."""

    entries: pd.DataFrame
    identities: Identities

    @cached_property
    def merges(self) -> pd.DataFrame:
        return review.merges(self.identities)

    @cached_property
    def changes(self) -> pd.DataFrame:
        return changes(self.entries, self.identities.records)

    def summary(self) -> str:
        artists, songs, albums = self.identities.counts()
        return f"Artists: {artists:,}; songs: {songs:,}; albums: {albums:,}."

    def looked_up(
        self,
        contact: str | None = None,
        lookups: int | None = None,
        cache: str | Path | None = None,
        musicbrainz_url: str | None = None,
    ) -> "Cleaned":
        """With MusicBrainz's spellings, ids and genres. Names that the user gave stay."""
        from miner.sources import musicbrainz_names as names

        limit = names.LIMIT if lookups is None else lookups
        found = names.look_up(self.entries, cache, contact, limit, musicbrainz_url)
        ids, place = self.identities.artist_id()
        rules = self.identities.records.rules
        renamed = [r.into for r in rules if (r.decision, r.level) == ("rename", "artist")]
        found["name"] = found["name"].mask(
            found["artist_id"].isin(ids.take(place[renamed]).tolist())
        )
        return replace(self, entries=names.apply(self.entries, found))


def _spread(column: Column, found: Identities, index: pd.Index) -> pd.Series:
    texts, place = column
    return strings.series(texts.take(place[found.records.of_row]), index)


def identify(reading: Reading, corrections: Source | None = None) -> Cleaned:
    """Identify the entries. Corrections kept in a library apply too."""
    rows = reading.entries
    sources = [*reading.corrections, *([] if corrections is None else [corrections])]
    found = resolve(collect(rows, read_corrections(sources)))
    names, featuring, artist_id, song_id, album_id = strings.side_by_side(
        lambda: found.names, found.featuring, found.artist_id, found.song_id, found.album_id
    )
    columns = {
        **{name: names[name] for name in ("clean_artist", "clean_title", "clean_album")},
        "featuring": featuring,
        "version": names["version"],
        "artist_id": artist_id,
        "song_id": song_id,
        "album_id": album_id,
    }
    spread = strings.side_by_side(
        *(partial(_spread, column, found, rows.index) for column in columns.values())
    )
    of_row = found.records.of_row
    flag = pd.Categorical.from_codes(found.damaged()[of_row].view("i1"), ["", "damaged text"])
    entries = rows.assign(**dict(zip(columns, spread, strict=True)), flag=flag)
    if sources:
        note = rows["note"].astype("str")
        entries["note"] = note.mask(found.ignored()[of_row] & (note == ""), IGNORED)
    return Cleaned(entries, found)


def clean(
    inputs: Any, corrections: Source | None = None, *, musicbrainz: bool = False, **options: Any
) -> pd.DataFrame:
    """The table that `miner clean` writes, from paths or a DataFrame, with the same options."""
    look_up = {name: options.pop(name) for name in _LOOK_UP if musicbrainz and name in options}
    reading = gather(inputs, **options)
    for problem in reading.problems:
        warnings.warn(problem, stacklevel=2)
    cleaned = identify(reading, corrections)
    return (cleaned.looked_up(**look_up) if musicbrainz else cleaned).entries
