"""Identification from end to end: entries in, the same rows with clean names and ids out."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path

import pandas as pd

from miner.core import strings
from miner.core.parallel import side_by_side
from miner.identify import review
from miner.identify.artists import group_artists
from miner.identify.changes import changes
from miner.identify.corrections import Source, read_corrections
from miner.identify.identities import (
    Column,
    Identities,
    artist_ids,
    if_named,
    resolve,
    songs_can_change_artists,
)
from miner.identify.merging import Groups
from miner.identify.records import Records, collect
from miner.reference.artists import Reference
from parsers.vocabulary.words import Vocabulary

IGNORED = "ignored by corrections"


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


def clean_entries(
    rows: pd.DataFrame,
    coded: dict[str, pd.Series],
    corrections: list[Source],
    vocabulary: Vocabulary,
    reference: Reference,
    artists_only: bool = False,
) -> Cleaned:
    """Identify the entries. `coded` holds those of their columns that are already coded.

    `artists_only` promises only `clean_artist`, `artist_id`, `note` and the artists' merges, and
    skips the songs and albums where they cannot affect those.
    """
    records = collect(rows.assign(**coded), read_corrections(corrections))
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
