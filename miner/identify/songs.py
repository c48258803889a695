"""Which rows are one work (an artist's title) and one song (a recording of it)."""

import numpy as np
import pandas as pd
import pyarrow as pa

from miner.core import strings
from miner.core.codes import number_distinct
from miner.core.sets import Sets
from miner.identify.by_artist import judge_by_artist
from miner.identify.context import Context
from miner.identify.merging import Groups, merge_nodes, same_identifier, usual_identifiers
from miner.identify.nodes import Nodes, make_nodes
from miner.identify.records import Identifier, Records, Ruling
from miner.identify.same_title import judge_titles
from miner.identify.spellings import Names, version_names
from parsers.vocabulary.words import BUILT_IN


def is_generic(keys: pa.Array) -> np.ndarray:
    """Titles that an artist uses again for another piece."""
    return strings.matches(keys, f"^{BUILT_IN.pattern('generic_title_keys')}$")


def read_versions(records: Records) -> tuple[np.ndarray, Names]:
    """Each record's version, from its title or else from its artist field."""
    both = [strings.blanks(1), records.titles.version, records.artists.version]
    codes, written = strings.encode(pa.concat_arrays(both))
    of_title, of_artist = np.split(codes[1:], [len(records.titles.version)])
    version = of_title[records.title]
    return np.where(version > 0, version, of_artist[records.artist]), version_names(written)


def _song_identifiers(records: Records) -> list[Identifier]:
    return [found for name, found in records.identifiers.items() if name != "artist_mbid"]


def is_about_titles(records: Records, rule: Ruling) -> bool:
    """A correction that is not about a version holds for all versions of the title."""
    versions = records.titles.version.take(records.title[[rule.name, rule.into]]).to_pylist()
    return rule.level == "song" and versions[0] == versions[1]


def _judged(nodes: Nodes, records: Records, artists: Groups, albums: Groups) -> pd.DataFrame:
    album = albums.nodes.key[albums.of_record]
    context = Context(
        "album", len(nodes), nodes.of_record, album, artists.typed, records.track, records.seconds
    )
    return judge_by_artist(nodes, context, judge_titles)


def title_nodes(records: Records, artists: Groups) -> Nodes:
    """The part of `group_works` that need not wait for the albums."""
    rules = [rule for rule in records.rules if is_about_titles(records, rule)]
    nodes = make_nodes(records.titles, records.title, artists.of_record, records.plays, rules)
    nodes.comparable &= artists.nodes.named[nodes.scope]
    return nodes


def group_works(records: Records, nodes: Nodes, artists: Groups, albums: Groups) -> Groups:
    rules = [rule for rule in records.rules if is_about_titles(records, rule)]
    judged = _judged(nodes, records, artists, albums)
    identifiers = _song_identifiers(records)
    return merge_nodes(nodes, judged, rules, usual_identifiers(nodes, identifiers, records.plays))


def _album_tags(records: Records, works: Groups, albums: Groups) -> pa.Array:
    """The album and track number, for a generic title that an artist uses more than once."""
    generic = is_generic(records.titles.keys.text)[works.nodes.key[works.of_record]]
    work, album = works.of_record[generic], albums.nodes.key[albums.of_record[generic]]
    several = Sets.of(work, album, len(works.nodes)).sizes(work) > 1
    track, place = records.track[generic] * (album > 0), number_distinct(work, album)[0]
    repeated = Sets.of(place, track, len(place)).sizes(place) > 1
    tags = records.albums.keys.text.take(album * (several | repeated))
    tags = strings.both_texts(tags, records.tracks.take(track * repeated), "~")
    return strings.put(strings.blanks(len(records)), generic, tags)


def group_songs(
    records: Records,
    artists: Groups,
    works: Groups,
    albums: Groups,
    version: np.ndarray,
    versions: Names,
) -> Groups:
    rules = [
        rule
        for rule in records.rules
        if rule.level == "song" and not is_about_titles(records, rule)
    ]
    identifiers = _song_identifiers(records)
    # A remaster or radio edit has an identifier of its own, and is still the same song.
    reissue = records.titles.reissue
    parting = [Identifier(ids.number * ~reissue[records.title], ids.text) for ids in identifiers]
    tags = _album_tags(records, works, albums)
    nodes = make_nodes(versions, version, works.of_record, records.plays, rules, parting, tags)
    nodes.named = works.nodes.key[nodes.scope] > 0
    nodes.demoted = records.artists.key[records.artist[nodes.best]] == 0
    nodes.comparable &= nodes.named & ~nodes.demoted
    judged = _judged(nodes, records, artists, albums)
    judged = pd.concat([judged, *(same_identifier(nodes, ids) for ids in identifiers)])
    kinds = usual_identifiers(nodes, identifiers, records.plays)
    return merge_nodes(nodes, judged, rules, kinds, above=(artists, works))
