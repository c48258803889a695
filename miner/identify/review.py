"""The table of merges to review: what was joined and why, and what was nearly joined."""

import numpy as np
import pandas as pd
import pyarrow as pa

from miner.core import strings
from miner.core.codes import number_distinct, total
from miner.identify.identities import Identities
from miner.identify.joint_credits import REASON
from miner.identify.merging import Groups
from miner.identify.records import Records
from miner.identify.scores import CERTAIN, MERGE_SCORE

COLUMNS = (
    *("decision", "level", "artist", "name", "into", "plays", "into_plays"),
    *("reason", "score", "doubt"),
)
# A verdict is beyond doubt once its score is this far from the line, on either side.
SURE_MARGIN = 40
_JOINT_SCORE = 115.0
SAME_KEY = "same key"


def _pairs(judged: pd.DataFrame, head: np.ndarray) -> pd.DataFrame:
    """For each node its merge or, if it has none, its nearest miss."""
    name, into = judged["name"].to_numpy(), judged["into"].to_numpy()
    merged = head[name] == head[into]
    table = judged.assign(decision=np.where(merged, "merged", "apart"))
    # A miss matters only between two heads; the others' heads have been compared.
    table = table[np.where(merged, head[name] != name, (head[name] == name) & (head[into] == into))]
    direct = head[table["name"]] == table["into"]
    order = np.lexsort((table["reason"], table["into"], -table["score"], ~direct))
    return table.iloc[order].drop_duplicates("name")


def _named(
    table: pd.DataFrame, artist: pa.Array, text: pa.Array, plays: np.ndarray
) -> pd.DataFrame:
    name, into = table["name"].to_numpy(), table["into"].to_numpy()
    return table.reset_index(drop=True).assign(
        artist=strings.series(artist.take(name)),
        name=strings.series(text.take(name)),
        into=strings.series(text.take(into)),
        plays=plays[name],
        into_plays=plays[into],
    )


def _level(groups: Groups, artist: pa.Array, text: pa.Array, counts: np.ndarray) -> pd.DataFrame:
    return _named(_pairs(groups.verdicts, groups.head), artist, text, counts)


def _same_key(groups: Groups, artist: pa.Array, plays: np.ndarray) -> pd.DataFrame:
    """Spellings that never needed a verdict."""
    nodes = groups.nodes
    variant, record = number_distinct(nodes.of_record, nodes.names.name_number[nodes.spelling])
    counts = total(variant, plays, len(record)).astype(np.int64)
    best = variant[nodes.best[nodes.of_record[record]]]
    other = np.flatnonzero((best != np.arange(len(best))) & (counts > 0))
    other = other[nodes.named[nodes.of_record[record[other]]]]
    table = pd.DataFrame({"name": other, "into": best[other], "score": float(CERTAIN)})
    table = table.assign(decision="merged", reason=SAME_KEY)
    text = nodes.names.name.take(nodes.spelling[record])
    return _named(table, artist.take(nodes.of_record[record]), text, counts)


def _joint_credits(records: Records, artists: Groups) -> pd.DataFrame:
    """The credits that gave a song to another, with the rows that moved."""
    moved = artists.of_record != artists.as_spelt
    name, into = artists.as_spelt[moved], artists.of_record[moved]
    pair, first = number_distinct(name, into)
    table = pd.DataFrame({"name": name[first], "into": into[first], "score": _JOINT_SCORE})
    nodes = artists.nodes
    table = _named(table, strings.blanks(len(nodes)), nodes.name, nodes.plays)
    plays = total(pair, records.plays[moved], len(first)).astype(np.int64)
    return table.assign(decision="merged", level="artist", reason=REASON, plays=plays)


def _with_doubt(table: pd.DataFrame) -> pd.DataFrame:
    """The scores of merges are pressed in between the line and 100, which only the sure reach."""
    margin = (table["score"] - MERGE_SCORE) / SURE_MARGIN
    pressed = MERGE_SCORE + (100 - MERGE_SCORE) * margin.clip(upper=1)
    score = table["score"].clip(lower=0).mask(margin > 0, pressed)
    return table.assign(score=score.round(1), doubt=(1 - margin.abs()).clip(lower=0).round(2))


def with_version(title: pa.Array, version: pa.Array) -> pa.Array:
    has = strings.filled(version)
    return strings.patch(
        title, has, lambda few: strings.join("", few, " (", version.filter(has), ")")
    )


def _links(found: Identities, artist: pa.Array, title: pa.Array) -> pd.DataFrame:
    song = found.songs.of_record
    nodes = found.songs.nodes
    whole = (nodes.named & ~nodes.demoted)[song]
    plays = np.where(whole, total(song, found.records.plays, len(nodes))[song], found.records.plays)
    table = _pairs(found.links, found.source)
    return _named(table, artist.take(song), title.take(song), plays.astype(np.int64))


def _spellings(level: str, groups: Groups, by: pa.Array, records: Records) -> list[pd.DataFrame]:
    judged = _level(groups, by, groups.nodes.name, groups.nodes.plays)
    return [table.assign(level=level) for table in (judged, _same_key(groups, by, records.plays))]


def _songs_and_albums(found: Identities) -> list[pd.DataFrame]:
    artists, albums, works, songs = found.artists, found.albums, found.works, found.songs
    artist = strings.choose(artists.nodes.named, artists.nodes.name, "")
    of_key = np.zeros(len(found.records.artists.keys), np.int64)
    of_key[artists.nodes.key[::-1]] = np.arange(len(artists.nodes))[::-1]
    owner = artist.take(of_key[albums.nodes.scope])
    work = songs.nodes.scope
    work_artist = artist.take(works.nodes.scope)
    song_title = with_version(works.nodes.name.take(work), songs.nodes.name)
    tables = [
        _level(songs, work_artist.take(work), song_title, songs.nodes.plays).assign(level="song")
    ]
    if len(found.links):
        tables.append(_links(found, work_artist.take(work), song_title).assign(level="song"))
    owner = strings.choose(albums.nodes.scope > 0, owner, "Various Artists")
    tables += _spellings("song", works, work_artist, found.records)
    return tables + _spellings("album", albums, owner, found.records)


def merges(records: Records, artists: Groups, rest: Identities | None) -> pd.DataFrame:
    """One row for each merged spelling and each doubtful one; the most played come first."""
    tables = _spellings("artist", artists, strings.blanks(len(artists.nodes)), records)
    tables.append(_joint_credits(records, artists))
    tables += _songs_and_albums(rest) if rest else []
    table = _with_doubt(pd.concat(tables, ignore_index=True))[list(COLUMNS)]
    table = table.astype(dict.fromkeys(("level", "decision", "reason"), "str"))
    order = pa.compute.sort_indices(
        pa.table(table.assign(level=table["level"].replace("artist", ""))),
        [
            *((name, "ascending") for name in ("level", "decision")),
            ("plays", "descending"),
            *((name, "ascending") for name in ("artist", "name", "into", "reason")),
        ],
    )
    return table.take(order.to_numpy()).reset_index(drop=True)
