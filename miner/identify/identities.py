"""The steps of identification in order, and the names and ids that they give each record."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa

from miner.core import strings
from miner.core.codes import distinct, total
from miner.core.parallel import blocks, side_by_side
from miner.core.spilling import give_back
from miner.identify.albums import group_albums
from miner.identify.best_spelling import title_case
from miner.identify.clean_names import Column
from miner.identify.joint_credits import guests_of_moved
from miner.identify.merging import Groups
from miner.identify.records import Records
from miner.identify.same_track import link_tracks
from miner.identify.songs import (
    group_songs,
    group_works,
    is_about_titles,
    read_versions,
    title_nodes,
)


def if_named(groups: Groups, texts: pa.Array) -> pa.Array:
    return strings.choose(groups.nodes.named, texts, "")


def artist_ids(artists: Groups) -> pa.Array:
    return strings.join("", "a:", artists.nodes.labels())


@dataclass(frozen=True)
class Identities:
    records: Records
    artists: Groups
    albums: Groups
    works: Groups
    songs: Groups
    source: np.ndarray  # the record whose artist, title and version each record takes
    is_song: np.ndarray
    links: pd.DataFrame
    looked_up: pa.Array | None = None  # MusicBrainz's name for each artist's node

    def level_of(self, field: str) -> tuple[str, Groups, np.ndarray]:
        """A field's level in corrections, its groups, and the head that spells each record.

        A name that is there is spelt by its own group, and a missing one by the linked track.
        """
        if field == "album":
            return "album", self.albums, self.albums.of_record
        level, groups = ("artist", self.artists) if field == "artist" else ("song", self.works)
        own = groups.as_spelt
        return level, groups, np.where(groups.nodes.named[own], own, own[self.source])

    def _column(self, groups: Groups, texts: pa.Array) -> Column:
        place = groups.of_record if groups is self.albums else groups.of_record[self.source]
        return if_named(groups, texts), place

    def _display(self, groups: Groups) -> pa.Array:
        """A name known only in capitals, and only beside an artist in capitals, was shouted."""
        nodes, records = groups.nodes, self.records
        artist = self.artists.nodes.best[self.artists.of_record]
        capitals = records.artists.capitals[records.artist]
        shouted = total(nodes.of_record, capitals | capitals[artist], len(nodes)) > 0
        shouted &= nodes.names.capitals[nodes.spelling[nodes.best]]
        shouted[nodes.of_record[[rule.into for rule in records.rules]]] = False
        shouted[shouted] = strings.matches(nodes.name.filter(shouted), r"^[^\p{Han}]*\pL\pL.* ")
        return strings.patch(nodes.name, shouted, lambda few: strings.each(few, title_case))

    @cached_property
    def names(self) -> dict[str, Column]:
        return {
            "clean_artist": self._column(self.artists, self.artists.nodes.name),
            "clean_title": self._column(self.works, self._display(self.works)),
            "clean_album": self._column(self.albums, self._display(self.albums)),
            "version": self._column(self.songs, self.songs.nodes.name),
        }

    def featuring(self) -> Column:
        credited, guests = self.records.guests
        if (moved := self.artists.of_record != self.artists.as_spelt).any():
            guests = strings.put(strings.blanks(len(moved)), credited, guests)
            named = guests_of_moved(self.artists, moved, guests.filter(moved))
            credited = credited | moved
            guests = strings.put(guests, moved, named).filter(credited)
        return pa.concat_arrays([strings.blanks(1), guests]), np.cumsum(credited) * credited

    def artist_id(self) -> Column:
        return self._column(self.artists, artist_ids(self.artists))

    def album_id(self) -> Column:
        nodes = self.albums.nodes
        owner = self.records.artists.keys.text.take(nodes.scope)
        return self._column(self.albums, strings.join("", "r:", owner, "/", nodes.labels()))

    def _song_labels(self, song: np.ndarray) -> pa.Array:
        work = self.songs.nodes.scope[song]
        artist = self.artists.nodes.labels(self.works.nodes.scope[work])
        ids = strings.join("", "s:", artist, "/", self.works.nodes.labels(work))
        return strings.both_texts(ids, self.songs.nodes.labels(song), "/")

    def song_id(self) -> Column:
        song, count = self.songs.of_record[self.source], len(self.songs.nodes)
        # Rows that all lack the artist or the title can still be one track of one album.
        partial = self.is_song & (self.songs.nodes.demoted | ~self.songs.nodes.named)[song]
        records, source = self.records, self.source[partial]
        source, track = np.unique(source, return_inverse=True)
        places = strings.join(
            "~",
            self._song_labels(self.songs.of_record[source]),
            records.albums.keys.text.take(records.albums.key[records.album[source]]),
            records.tracks.take(records.track[source]),
            pa.array(records.seconds[source]).cast(strings.TEXT),
        )
        song[partial] = count + track
        ids = map(self._song_labels, blocks(np.arange(count, dtype=np.int32), 1))
        texts = pa.concat_arrays([*ids, places, strings.blanks(1)])
        return texts, np.where(self.is_song, song, len(texts) - 1)

    def counts(self) -> list[int]:
        """How many artists, songs and albums the rows hold."""
        played = self.records.plays > 0
        found = (self.artist_id(), self.song_id(), self.album_id())
        return [int(strings.filled(ids)[distinct(place[played])].sum()) for ids, place in found]

    def damaged(self) -> np.ndarray:
        """The records whose best artist or title has still lost characters."""
        found = []
        for groups in (self.artists, self.works):
            nodes = groups.nodes
            best = nodes.spelling[nodes.best[groups.of_record[self.source]]]
            found.append(nodes.names.damaged[best] & (nodes.names.key[best] > 0))
        return found[0] | found[1]

    def ignored(self) -> np.ndarray:
        records = self.records
        found = np.zeros(len(records), bool)
        levels = {"artist": self.artists, "album": self.albums, "song": self.songs}
        for level, groups in (*levels.items(), ("work", self.works)):
            named = [
                rule.name
                for rule in records.rules
                if rule.decision == "ignore"
                and level == ("work" if is_about_titles(records, rule) else rule.level)
            ]
            if named:
                heads = groups.of_record[named]
                for head in (groups.of_record, groups.as_spelt):
                    found |= np.isin(head, heads[groups.nodes.named[heads]])
        return found


def songs_can_change_artists(records: Records) -> bool:
    """A row takes its song's artist, and only these can put two artists' rows in one song."""
    linkable = records.track.any() or records.seconds.any()
    return bool(linkable or records.identifiers.keys() - {"artist_mbid"})


def resolve_identities(records: Records, artists: Groups) -> Identities:
    albums, titles, (version, versions) = side_by_side(
        lambda: group_albums(records, artists),
        lambda: title_nodes(records, artists),
        lambda: read_versions(records),
    )
    works = group_works(records, titles, artists, albums)
    songs = group_songs(records, artists, works, albums, version, versions)
    give_back(len(records))
    links = link_tracks(records, artists, works, songs)
    return Identities(records, artists, albums, works, songs, *links)
