"""The table of merges to review: what was joined and why, and what was nearly joined."""

from collections.abc import Callable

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

# Gives the texts of some nodes. Those of all would be far more than the table needs.
Texts = Callable[[np.ndarray], pa.Array]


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


def _named(table: pd.DataFrame, artist: Texts, text: Texts, plays: np.ndarray) -> pd.DataFrame:
    name, into = table["name"].to_numpy(), table["into"].to_numpy()
    return table.reset_index(drop=True).assign(
        artist=strings.series(artist(name)),
        name=strings.series(text(name)),
        into=strings.series(text(into)),
        plays=plays[name].astype(np.int64),
        into_plays=plays[into].astype(np.int64),
    )


def _nobody(places: np.ndarray) -> pa.Array:
    return strings.blanks(len(places))


def _level(groups: Groups, artist: Texts, text: Texts) -> pd.DataFrame:
    return _named(_pairs(groups.verdicts, groups.head), artist, text, groups.nodes.plays)


def _same_key(groups: Groups, artist: Texts, plays: np.ndarray) -> pd.DataFrame:
    """Spellings that never needed a verdict."""
    nodes = groups.nodes
    name = nodes.names.name_number[nodes.spelling]
    varied = np.zeros(len(nodes), bool)
    varied[nodes.of_record[name != name[nodes.best][nodes.of_record]]] = True
    records = np.flatnonzero((varied & nodes.named)[nodes.of_record])
    variant, first = number_distinct(nodes.of_record[records], name[records])
    counts, record = total(variant, plays[records], len(first)), records[first]
    node = nodes.of_record[record]
    best = variant[np.searchsorted(records, nodes.best[node])]
    other = np.flatnonzero((best != np.arange(len(best))) & (counts > 0))
    table = pd.DataFrame({"name": other, "into": best[other], "score": float(CERTAIN)})
    table = table.assign(decision="merged", reason=SAME_KEY)
    text = nodes.names.name.take(nodes.spelling[record])
    return _named(table, artist(node).take, text.take, counts)


def _joint_credits(records: Records, artists: Groups) -> pd.DataFrame:
    """The credits that gave a song to another, with the rows that moved."""
    moved = artists.of_record != artists.as_spelt
    name, into = artists.as_spelt[moved], artists.of_record[moved]
    pair, first = number_distinct(name, into)
    table = pd.DataFrame({"name": name[first], "into": into[first], "score": _JOINT_SCORE})
    nodes = artists.nodes
    table = _named(table, _nobody, nodes.name.take, nodes.plays)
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


def _links(found: Identities, artist: Texts, title: Texts) -> pd.DataFrame:
    song, nodes = found.songs.of_record, found.songs.nodes
    whole = (nodes.named & ~nodes.demoted)[song]
    song_plays = total(found.songs.head, nodes.plays, len(nodes)).astype(np.int32)
    plays = np.where(whole, song_plays[song], found.records.plays)
    table = _pairs(found.links, found.source)
    return _named(table, lambda rows: artist(song[rows]), lambda rows: title(song[rows]), plays)


def _spellings(level: str, groups: Groups, by: Texts, records: Records) -> list[pd.DataFrame]:
    judged = _level(groups, by, groups.nodes.name.take)
    return [table.assign(level=level) for table in (judged, _same_key(groups, by, records.plays))]


def _songs_and_albums(found: Identities) -> list[pd.DataFrame]:
    artists, albums, works, songs = found.artists, found.albums, found.works, found.songs
    artist = strings.choose(artists.nodes.named, artists.nodes.name, "")
    of_key = np.zeros(len(found.records.artists.keys), np.int64)
    of_key[artists.nodes.key[::-1]] = np.arange(len(artists.nodes))[::-1]

    def owner(album: np.ndarray) -> pa.Array:
        key = albums.nodes.scope[album]
        return strings.choose(key > 0, artist.take(of_key[key]), "Various Artists")

    def work_artist(work: np.ndarray) -> pa.Array:
        return artist.take(works.nodes.scope[work])

    def song_artist(song: np.ndarray) -> pa.Array:
        return work_artist(songs.nodes.scope[song])

    def song_title(song: np.ndarray) -> pa.Array:
        work = songs.nodes.scope[song]
        return with_version(works.nodes.name.take(work), songs.nodes.name.take(song))

    tables = [_level(songs, song_artist, song_title).assign(level="song")]
    if len(found.links):
        tables.append(_links(found, song_artist, song_title).assign(level="song"))
    tables += _spellings("song", works, work_artist, found.records)
    return tables + _spellings("album", albums, owner, found.records)


def merges(records: Records, artists: Groups, rest: Identities | None) -> pd.DataFrame:
    """One row for each merged spelling and each doubtful one; the most played come first."""
    tables = _spellings("artist", artists, _nobody, records)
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
