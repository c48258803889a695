"""Which rows are on one album. An album belongs to one artist, or is a compilation."""

import numpy as np
import pandas as pd

from miner.core import strings
from miner.core.codes import distinct, greatest, number_distinct, pack, unpack
from miner.identify.by_artist import judge_by_artist
from miner.identify.context import Context
from miner.identify.merging import Groups, merge_nodes
from miner.identify.nodes import Nodes, make_nodes
from miner.identify.records import Records
from miner.identify.same_title import judge_titles
from miner.split.notes import is_missing_artist
from parsers.vocabulary.words import BUILT_IN

COMPILATION = 0
# Keys of names that unrelated artists give their albums.
_COMMON_NAME = f"^{BUILT_IN.pattern('common_album_keys')}+$"
# A compilation has fewer tracks than this for each of its artists.
_TRACKS_EACH = 3
# Two artists on an album show it to be a compilation only if its name is this long.
_DISTINCTIVE_LENGTH = 14


def _compilations(records: Records, artist: np.ndarray) -> np.ndarray:
    """For each album key: do several artists have a track or two each, and none most of them?

    An album that is named after a song, or has a name that many use, is somebody's own.
    """
    keys = records.albums.keys
    played = (records.plays > 0) & (artist > 0)
    album, artist = records.albums.key[records.album][played], artist[played]
    share, row = number_distinct(album, artist)
    tracks = np.bincount(
        unpack(distinct(pack(share, records.titles.key[records.title][played])))[0]
    )
    artists = np.bincount(album[row], minlength=len(keys))
    all_tracks = np.bincount(album[row], tracks, len(keys))
    found = artists >= np.where(keys.lengths >= _DISTINCTIVE_LENGTH, 2, 3)
    found &= (2 * greatest(album[row], tracks, len(keys)) <= all_tracks) & (
        all_tracks < _TRACKS_EACH * artists
    )
    named = keys.text.filter(found)
    after_song = np.zeros(len(named) + 1, bool)
    after_song[strings.find(records.titles.keys.text, named)] = True
    found[found] = ~after_song[:-1] & ~strings.matches(named, _COMMON_NAME)
    return found


def _judge(nodes: Nodes, context: Context) -> pd.DataFrame:
    judged = judge_titles(nodes, context)
    # All compilations share one scope, so a likeness of names alone shows too little there, and a
    # further word names another of a series.
    name, into = judged["name"].to_numpy(), judged["into"].to_numpy()
    unrelated = context.items.shared(name, into) == 0
    words = nodes.words.extra(name, into).count, nodes.words.extra(into, name).count
    unnumbered = nodes.names.keys.numbers[nodes.key[name]] == 0
    unrelated |= ((words[0] == 0) != (words[1] == 0)) & unnumbered
    return judged[~(unrelated & (nodes.scope[name] == COMPILATION))]


def group_albums(records: Records, artists: Groups) -> Groups:
    """An album's scope is the key of its artist's head, or COMPILATION."""
    # An album artist need not have a row of their own.
    head_key = np.arange(len(records.artists.keys))
    head_key[artists.nodes.key] = artists.nodes.key[artists.head]
    artist = artists.nodes.key[artists.of_record]
    key = records.albums.key[records.album]
    owner = np.where(_compilations(records, artist)[key], COMPILATION, artist)
    stated = (records.album_artist > 0) & (key > 0)
    owner[stated] = head_key[records.artists.key[records.album_artist[stated]]]
    if stated.any():
        various = is_missing_artist(records.artists.name, records.vocabulary)
        owner[stated & various[records.album_artist]] = COMPILATION
    owner[key == 0] = COMPILATION

    rules = [rule for rule in records.rules if rule.level == "album"]
    nodes = make_nodes(records.albums, records.album, owner, records.plays, rules)
    title, unknown = records.titles.key[records.title], np.zeros(len(records), np.int8)
    context = Context("title", len(nodes), nodes.of_record, title, artists.typed, unknown, unknown)
    return merge_nodes(nodes, judge_by_artist(nodes, context, _judge), rules)
