"""Identification from end to end: entries in, the same rows with clean names and ids out."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import pandas as pd

from miner.columns import strings
from miner.identify import review
from miner.identify.artists import group_artists
from miner.identify.changes import changes
from miner.identify.corrections import Source, read_corrections
from miner.identify.grouping import Groups
from miner.identify.identities import (
    Column,
    Identities,
    artist_ids,
    if_named,
    resolve,
    songs_can_change_artists,
)
from miner.identify.records import Records, collect
from miner.parallel import side_by_side
from miner.reading import Reading, gather

IGNORED = "ignored by corrections"
_LOOK_UP = ("contact", "lookups", "cache", "musicbrainz_url")


@dataclass(frozen=True)
class Cleaned:
    """The `clean` table. The tables for review are made only if they are asked for."""

    entries: pd.DataFrame
    records: Records
    artists: Groups
    resolved: Identities | None  # None where only the artists were asked for

    @cached_property
    def identities(self) -> Identities:
        return self.resolved or resolve(self.records, self.artists)

    @cached_property
    def merges(self) -> pd.DataFrame:
        return review.merges(self.records, self.artists, self.resolved)

    @cached_property
    def changes(self) -> pd.DataFrame:
        return changes(self.entries, self.records)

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
        rules = self.records.rules
        renamed = [r.into for r in rules if (r.decision, r.level) == ("rename", "artist")]
        found["name"] = found["name"].mask(
            found["artist_id"].isin(ids.take(place[renamed]).tolist())
        )
        return replace(self, entries=names.apply(self.entries, found))


def _spread(column: Column, records: Records, index: pd.Index) -> pd.Series:
    texts, place = column
    return strings.series(texts.take(place[records.of_row]), index)


def _with_columns(rows: pd.DataFrame, records: Records, columns: dict[str, Column]) -> pd.DataFrame:
    jobs = (partial(_spread, column, records, rows.index) for column in columns.values())
    return rows.assign(**dict(zip(columns, side_by_side(*jobs), strict=True)))


def identify(
    reading: Reading, corrections: Source | None = None, artists_only: bool = False
) -> Cleaned:
    """Identify the entries. Corrections kept in a library apply too.

    `artists_only` promises only `clean_artist`, `artist_id`, `note` and the artists' merges, and
    skips the songs and albums where they cannot affect those.
    """
    rows = reading.entries
    sources = [*reading.corrections, *([] if corrections is None else [corrections])]
    records = collect(rows.assign(**reading.coded), read_corrections(sources))
    artists = group_artists(records)
    ignoring = any(rule.decision == "ignore" for rule in records.rules)
    if artists_only and not ignoring and not songs_can_change_artists(records):
        texts = {"clean_artist": artists.nodes.name, "artist_id": artist_ids(artists)}
        columns = {name: (if_named(artists, t), artists.of_record) for name, t in texts.items()}
        return Cleaned(_with_columns(rows, records, columns), records, artists, None)

    found = resolve(records, artists)
    names, featuring, artist_id, song_id, album_id = side_by_side(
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
    of_row = records.of_row
    flag = pd.Categorical.from_codes(found.damaged()[of_row].view("i1"), ["", "damaged text"])
    entries = _with_columns(rows, records, columns).assign(flag=flag)
    if ignoring:
        note = rows["note"].astype("str")
        entries["note"] = note.mask(found.ignored()[of_row] & (note == ""), IGNORED)
    return Cleaned(entries, records, artists, found)


def clean(
    inputs: Any, corrections: Source | None = None, *, musicbrainz: bool = False, **options: Any
) -> pd.DataFrame:
    """The table that `miner clean` writes, from paths or a DataFrame, with the same options."""
    look_up = {name: options.pop(name) for name in _LOOK_UP if musicbrainz and name in options}
    reading = gather(inputs, **options)
    cleaned = identify(reading, corrections)
    return (cleaned.looked_up(**look_up) if musicbrainz else cleaned).entries
