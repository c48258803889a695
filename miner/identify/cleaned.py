"""Identification from end to end: entries in, the same rows with clean names and ids out."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from miner.core import strings
from miner.core.parallel import in_threads
from miner.core.spilling import within_memory
from miner.identify import review
from miner.identify.changes import KINDS, SAFE_KINDS, changes_of
from miner.identify.clean_names import CleanNames
from miner.identify.corrections import is_about_genres, with_music_restored
from miner.identify.duplicates import duplicates
from miner.identify.identities import (
    Identities,
    artist_ids,
    if_named,
    resolve_identities,
    songs_can_change_artists,
)
from miner.identify.merging import Groups
from miner.identify.records import Records, Ruling, collect
from miner.identify.same_artist import group_artists
from miner.identify.songs import is_about_titles
from miner.lists.entries import overlaid, with_plain_text
from miner.reference.artists import Reference
from miner.split.notes import NO_ARTIST, NO_TITLE
from parsers.vocabulary.words import Vocabulary

IGNORED = "ignored by corrections"
# Finding the changes takes longer than cleaning, so a larger input's are counted only if asked for.
RECORDS_FOR_CHANGES = 100_000


@dataclass(frozen=True)
class Cleaned:
    """What cleaning found. The tables for users are made only if they are asked for."""

    rows: pd.DataFrame  # the entries as they were given, with further notes
    names: CleanNames
    records: Records
    artists: Groups
    resolved: Identities | None  # None where only the artists were asked for
    corrections: pd.DataFrame  # one for each of the records' rules
    genre_rules: pd.DataFrame  # the corrections that are about genres

    def columns(self, wanted: Collection[str]) -> pd.DataFrame:
        """Some columns of the `clean` table. Spelling one out for every row is costly."""
        names = [name for name in self.names.columns if name in wanted]
        columns = [column.set_axis(self.rows.index) for column in in_threads(self.names.at, names)]
        given = self.rows[[name for name in self.rows if name in wanted]]
        return with_plain_text(given).assign(**dict(zip(names, columns, strict=True)))

    @cached_property
    def entries(self) -> pd.DataFrame:
        """The `clean` table."""
        table = self.columns([*self.rows, *self.names.columns])
        if self.resolved is None:
            return table
        damaged = self.resolved.damaged()[self.records.of_row].view("i1")
        return table.assign(flag=pd.Categorical.from_codes(damaged, ["", "damaged text"]))

    @cached_property
    def identities(self) -> Identities:
        return self.resolved or resolve_identities(self.records, self.artists)

    @cached_property
    def merges(self) -> pd.DataFrame:
        return review.merges(self.records, self.artists, self.resolved)

    @cached_property
    def changes(self) -> pd.DataFrame:
        return self.changes_of(KINDS)

    def changes_of(self, kinds: Collection[str]) -> pd.DataFrame:
        """The changes with only these kinds of fault mended, even in a cell that has others."""
        return changes_of(self.entries, self.identities, kinds)

    @cached_property
    def duplicates(self) -> pd.DataFrame:
        return duplicates(self.entries)

    def _is_matched(self, rule: Ruling) -> bool:
        if rule.level == "artist":
            groups = self.artists
        elif self.resolved is None:
            return True
        elif rule.level == "album":
            groups = self.resolved.albums
        else:
            about_titles = is_about_titles(self.records, rule)
            groups = self.resolved.works if about_titles else self.resolved.songs
        names = [rule.name, rule.into] if rule.decision == "apart" else [rule.name]
        return bool(groups.nodes.plays[groups.nodes.of_record[names]].all())

    @cached_property
    def unmatched(self) -> list[str]:
        """A sentence for each correction that names something which the input lacks."""
        rules = zip(self.records.rules, self.corrections.itertuples(), strict=True)
        return [matched_nothing(text) for rule, text in rules if not self._is_matched(rule)]

    def summary(self) -> str:
        artists, songs, albums = self.identities.counts()
        merged = self.merges["decision"] == "merged"
        judged = merged & (self.merges["reason"] != review.SAME_KEY)
        lines = [
            f"Artists: {artists:,}; songs: {songs:,}; albums: {albums:,}.",
            f"Merges: {merged.sum():,} ({judged.sum():,} of unlike spellings);"
            f" doubtful pairs kept apart: {(~merged).sum():,}.",
        ]
        if "changes" in vars(self) or len(self.records) <= RECORDS_FOR_CHANGES:
            safe = self.changes["kind"].isin(SAFE_KINDS)
            lines.append(f"Changes: {len(safe):,} cells ({safe.sum():,} of safe kinds).")
        if told := len(self.corrections):
            missed = len(self.unmatched)
            lines.append(f"Corrections: {told - missed:,} applied; {missed:,} matched nothing.")
        return "\n".join(lines)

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
        renamed = [
            r.into for r in rules if r.level == "artist" and r.decision in ("rename", "keep")
        ]
        found["name"] = found["name"].mask(
            found["artist_id"].isin(ids.take(place[renamed]).tolist())
        )
        row = strings.find(ids, strings.array(found["artist_id"]))
        spellings = strings.array(found["name"]).take(pa.array(row, mask=row < 0)).fill_null("")
        resolved = replace(self.identities, looked_up=spellings)
        entries = names.apply(self.entries, found)
        rows = self.rows.assign(artist_mbid=entries["artist_mbid"], genre=entries["genre"])
        respelt = self.names.with_column("clean_artist", entries["clean_artist"])
        return replace(self, rows=rows, names=respelt, resolved=resolved)


def matched_nothing(rule: Any) -> str:
    """The summary's sentence about a row of the corrections."""
    names = dict.fromkeys((rule.name,) if rule.decision == "pin" else (rule.name, rule.into))
    owner = f" by {rule.artist}" if rule.artist else ""
    said = f"{rule.decision} {rule.level} {' and '.join(map(repr, names))}{owner}"
    return f"A correction matched nothing: {said}."


def _with_notes(rows: pd.DataFrame, records: Records, ignored: np.ndarray | None) -> pd.DataFrame:
    """Note the ignored rows, and those whose placeholder showed only once its tags were off."""
    reasons = {
        NO_ARTIST: (records.artist > 0) & (records.artists.key[records.artist] == 0),
        NO_TITLE: (records.title > 0) & (records.titles.key[records.title] == 0),
    }
    if ignored is not None:
        reasons[IGNORED] = ignored
    reason = np.zeros(len(records), np.int8)
    for number, marked in reversed(list(enumerate(reasons.values(), 1))):
        reason[marked] = number
    reason = reason[records.of_row] * ~strings.filled(rows["note"])
    if not reason.any():
        return rows
    notes = pd.Series(pd.Categorical.from_codes(reason, ["", *reasons]))
    return rows.assign(note=overlaid(rows["note"], notes, reason > 0))


def clean_entries(
    rows: pd.DataFrame,
    corrections: pd.DataFrame,
    vocabulary: Vocabulary,
    reference: Reference,
    artists_only: bool = False,
) -> Cleaned:
    """Identify the entries.

    `artists_only` promises only `clean_artist`, `artist_id`, `note` and the artists' merges, and
    skips the songs and albums where they cannot affect those.
    """
    of_genres = is_about_genres(corrections)
    told = corrections[~of_genres], corrections[of_genres].reset_index(drop=True)
    rows = with_music_restored(rows, told[0])
    records = collect(rows, told[0], vocabulary, reference)
    artists = group_artists(records)
    ignoring = any(rule.decision == "ignore" for rule in records.rules)
    if artists_only and not ignoring and not songs_can_change_artists(records):
        texts = {"clean_artist": artists.nodes.name, "artist_id": artist_ids(artists)}
        columns = {name: (if_named(artists, t), artists.of_record) for name, t in texts.items()}
        rows = _with_notes(rows, records, None)
        return Cleaned(rows, CleanNames(records.of_row, columns), records, artists, None, *told)

    found = resolve_identities(records, artists)
    song_id, names, featuring, artist_id, album_id = within_memory(
        len(rows),
        found.song_id,
        lambda: found.names,
        found.featuring,
        found.artist_id,
        found.album_id,
    )
    columns = {
        **{name: names[name] for name in ("clean_artist", "clean_title", "clean_album")},
        "featuring": featuring,
        "version": names["version"],
        "artist_id": artist_id,
        "song_id": song_id,
        "album_id": album_id,
    }
    rows = _with_notes(rows, records, found.ignored() if ignoring else None)
    return Cleaned(rows, CleanNames(records.of_row, columns), records, artists, found, *told)
