"""Which spellings are one artist. Shared titles and albums tell a typo from a look-alike."""

from functools import partial

import numpy as np
import pandas as pd

from miner.core import strings
from miner.core.codes import distinct, number, pack, total, unpack
from miner.core.parallel import side_by_side
from miner.core.sets import Sets
from miner.identify.candidates import neighbours
from miner.identify.differences import Differences
from miner.identify.merging import Groups, group
from miner.identify.nodes import Nodes, make_nodes
from miner.identify.records import Records
from miner.identify.scores import VETO, judge_pairs, verdicts
from miner.split import credits

LEAST_SIMILARITY = 66
# Without shared titles or albums, only a name this long is taken for a typo.
LONG_NAME = 8
STRAY_PLAYS = 4


def _shared(context: Sets, name: np.ndarray, into: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How many items each pair shares, and how many of those are mostly theirs.

    Anybody may record "Summertime" or a "Greatest Hits"; those show little.
    """
    everyone = np.bincount(unpack(context.entries)[1], context.weights)
    pair, place, found = context.compare(name, into)
    pair, place, found = pair[found >= 0], place[found >= 0], found[found >= 0]
    theirs = 2 * (context.weights[place] + context.weights[found]) > everyone[context.items(place)]
    return np.bincount(pair, minlength=len(name)), total(pair, theirs, len(name))


def _independent(titles: Sets, name: np.ndarray, shared: np.ndarray) -> np.ndarray:
    """A misspelling's titles are mostly the artist's too; another artist's are not."""
    repertoire = titles.sizes(name)
    return (repertoire >= 4) & (shared * 5 < repertoire)


def _judge(
    nodes: Nodes, titles: Sets, albums: Sets, name: np.ndarray, into: np.ndarray
) -> pd.DataFrame:
    pairs = Differences(nodes, name, into, LEAST_SIMILARITY)
    name, into = pairs.name, pairs.into
    (any_titles, own_titles), (any_albums, own_albums) = (
        _shared(context, name, into) for context in (titles, albums)
    )
    strong = own_titles + own_albums > 0
    shared = any_titles + any_albums > 0
    joined, into_joined = pairs.either_matches(credits.JOINED)
    slip = (pairs.edits == 1) & ~pairs.real_words & pairs.own.unknown
    very_long = pairs.shorter >= 2 * LONG_NAME
    # People seldom mistype a first letter, and bands like to: Freakwater, Flint Eastwood.
    slip &= nodes.names.keys.common_start(*pairs.keys) > 0
    stray = pairs.rare & (pairs.plays <= STRAY_PLAYS) & (titles.sizes(name) <= 2)
    ensemble = pairs.own.ensemble.astype(int) + pairs.other.ensemble
    ensemble = (ensemble > 0) & (pairs.edits + ensemble > 3)
    longer_credit = (joined | into_joined) & (pairs.added_words | (np.abs(pairs.growth) > 4))
    return verdicts(
        name,
        into,
        pairs.similarity,
        {
            "shared title": (15, own_titles > 0),
            "shared album": (10, own_albums > 0),
            "shared common title or album": (8, shared & ~strong),
            "nothing shared": (-15, ~shared),
            "rare spelling": (3, pairs.rare),
            "one slip in a very long name": (10, slip & ~stray & very_long),
            "one slip in a long name": (12, slip & stray & (pairs.shorter >= LONG_NAME)),
            "damaged text": (15, pairs.damaged & (pairs.edits <= 4)),
            "lost letters": (
                15,
                pairs.damaged & (pairs.edits <= 2) & (pairs.growth == -pairs.edits),
            ),
            "titles of its own": (-20, _independent(titles, name, any_titles)),
            "other words": (-8, pairs.real_words & strong & (pairs.edits > 1)),
            "other words and little shared": (-14, pairs.real_words & ~strong),
            "added words": (-10, pairs.added_words),
            "another line-up": (VETO, ensemble | longer_credit),
            "numbers differ": (VETO, pairs.number != pairs.into_number),
            "another of a series": (VETO, pairs.designators(strong)),
        },
    )


def _reordered(nodes: Nodes, titles: Sets) -> pd.DataFrame:
    """Names with the same words: "Bush, Kate", or the members of a duo in either order."""
    bags = nodes.words.bags()[nodes.active]
    block, member = unpack(np.sort(pack(number(bags)[0], nodes.active)[bags > 0]))
    first, second = (member[side] for side in neighbours(block, window=8))
    text = strings.objects(nodes.name, np.concatenate([first, second]))
    members = np.fromiter(map(credits.members, text), object, len(text)).reshape(2, -1).T
    same_members = np.array([len(a) > 1 and sorted(a) == sorted(b) for a, b in members], bool)

    inverted = np.zeros(len(first), bool)
    for side, (one, other) in enumerate(((first, second), (second, first))):
        turned = strings.array(["".join(pair[side][::-1]) for pair in members])
        found = strings.equal(turned, nodes.names.keys.text.take(nodes.key[other]))
        found &= strings.matches(nodes.name.take(one), credits.INVERTED) & ~same_members
        nodes.demoted[one[found]] = True
        inverted |= found

    name, into = nodes.ordered(pack(first, second))
    shared, numbers = titles.shared(name, into), nodes.names.keys.numbers[nodes.key]
    same_words = ~inverted & ~same_members
    terms = {
        "surname first": (20, inverted),
        "same members": (20, same_members),
        "same words": (0, same_words),
        "shared title": (15, shared > 0),
        "titles of its own": (-20, same_words & _independent(titles, name, shared)),
        "numbers differ": (VETO, same_words & (numbers[name] != numbers[into])),
    }
    return verdicts(name, into, np.full(len(name), 80), terms)


def group_artists(records: Records) -> Groups:
    rules = [rule for rule in records.rules if rule.level == "artist"]
    identifiers = [found for name, found in records.identifiers.items() if name == "artist_mbid"]
    nodes = make_nodes(
        records.artists,
        records.artist,
        np.zeros(len(records), np.int8),
        records.plays,
        rules,
        identifiers,
        case_counts=~records.titles.capitals[records.title],
    )
    titles, albums = side_by_side(
        *(
            partial(Sets.of, nodes.of_record, names.key[spelling], len(nodes), records.plays)
            for names, spelling in (
                (records.titles, records.title),
                (records.albums, records.album),
            )
        )
    )
    reordered = _reordered(nodes, titles)

    found = [nodes.similar(0 * nodes.active, nodes.active, 8, overlap=0.75)]
    for context in (titles, albums):
        member, block = unpack(context.entries[nodes.comparable[context.entries >> 32]])
        found.append(nodes.similar(block, member, 12, overlap=0.45))
    judge = partial(_judge, nodes, titles, albums)
    judged = judge_pairs(nodes, nodes.ordered(distinct(np.concatenate(found))), judge)
    return group(nodes, pd.concat([reordered, judged]), rules, records.plays, identifiers)
