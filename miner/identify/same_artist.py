"""Which spellings are one artist. Shared titles and albums tell a typo from a look-alike."""

from functools import partial

import numpy as np
import pandas as pd

from miner.core import strings
from miner.core.codes import distinct, number_distinct, pack, total, unpack, within
from miner.core.keys import array_keys
from miner.core.parallel import side_by_side
from miner.core.sets import Sets
from miner.identify.candidates import close_pairs
from miner.identify.differences import RARE_RATIO, SLIPS, Differences
from miner.identify.joint_credits import join_credits
from miner.identify.known_names import KnownNames, take_spellings
from miner.identify.merging import Groups, merge_nodes, same_identifier, usual_identifiers
from miner.identify.nodes import Nodes, make_nodes
from miner.identify.records import Identifier, Records
from miner.identify.scores import (
    CAREFUL_POINTS,
    CAREFUL_SOURCE,
    DOUBT_SCORE,
    MERGE_SCORE,
    VETO,
    judge_pairs,
    verdicts,
    with_term,
)
from miner.identify.spellings import Names
from miner.identify.typing_errors import typed_records
from miner.split import credits

LEAST_SIMILARITY = 66
# Without shared titles or albums, only a name this long is taken for a typo.
LONG_NAME = 8
STRAY_PLAYS, STRAY_TITLES = 4, 2
# A name is independent if it has this many titles, and shares fewer than this part of them.
REPERTOIRE, SHARED_PART = 4, 0.2
# A name has a repertoire of its own if the other matches less than this part of its plays.
MATCHED_PART = 0.2
# Letters that must be added before an ensemble's word or a further member is no slip.
MEMBER_LETTERS = 4
# See `candidates`: among all artists, and among those who share a title or an album.
_WINDOW, _OVERLAP = 8, 0.75
_SHARING_WINDOW, _SHARING_OVERLAP = 12, 0.45
_ARTICLE, _PLURAL = r"(?i)^the ", r"(?i)s$"
_TRACK_NUMBER = r"^0\d[ ._-]*"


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
    return (repertoire >= REPERTOIRE) & (shared < SHARED_PART * repertoire)


def _matched(context: Sets, name: np.ndarray, into: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The plays of `name` that those of `into` answer for, and its items that are mostly its own.

    A stray row of the other name answers for a few plays of a title, not for all of them.
    """
    pair, place, found = context.compare(name, into)
    own, other = context.weights[place], context.weights[found] * (found >= 0)
    matched = total(pair, np.minimum(own, other), len(name))
    return matched, total(pair, (own > 1) & (own > other), len(name))


def _own_repertoire(
    nodes: Nodes, titles: Sets, albums: Sets, name: np.ndarray, into: np.ndarray
) -> np.ndarray:
    (by_title, own_titles), (by_album, _) = (_matched(c, name, into) for c in (titles, albums))
    matched = np.maximum(by_title, by_album)
    return (own_titles > STRAY_TITLES) & (matched < MATCHED_PART * nodes.plays[name])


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
    # An article and a plural make a band's name of another's: The Original Sins, Original Sin.
    slip &= np.equal(*pairs.either_matches(_ARTICLE)) | np.equal(*pairs.either_matches(_PLURAL))
    stray = pairs.rare & (pairs.plays <= STRAY_PLAYS) & (titles.sizes(name) <= STRAY_TITLES)
    ensemble = pairs.own.ensemble.astype(int) + pairs.other.ensemble
    ensemble = (ensemble > 0) & (pairs.edits + ensemble >= MEMBER_LETTERS)
    longer_credit = (joined | into_joined) & (
        pairs.added_words | (np.abs(pairs.growth) > MEMBER_LETTERS)
    )
    longer_credit |= joined & into_joined & pairs.unlike_words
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
            "damaged text": (15, pairs.damaged & (pairs.edits <= 2 * SLIPS)),
            "lost letters": (
                15,
                pairs.damaged & (pairs.edits <= SLIPS) & (pairs.growth == -pairs.edits),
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
    block, member = unpack(np.sort(pack(number_distinct(bags)[0], nodes.active)[bags > 0]))
    first, second = (member[side] for side in close_pairs(block, _WINDOW))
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
    return verdicts(name, into, np.full(len(name), DOUBT_SCORE), terms)


def _numbered(nodes: Nodes, known: KnownNames) -> pd.DataFrame:
    """ "06Mogwai" has a track's number in front of it, and "03 Greedo" is known as he is."""
    name = np.flatnonzero(strings.matches(nodes.name, _TRACK_NUMBER) & (known.row == 0))
    bare = array_keys(strings.sub(nodes.name.take(name), _TRACK_NUMBER))
    key = strings.find(bare, nodes.names.keys.text)
    into = np.searchsorted(nodes.key, key).clip(max=len(nodes) - 1)
    found = (nodes.key[into] == key) & nodes.comparable[into] & nodes.comparable[name]
    found &= nodes.plays[name] <= nodes.plays[into]
    name, into = name[found], into[found]
    nodes.demoted[name] = True
    return verdicts(name, into, np.full(len(name), DOUBT_SCORE), {"track number": (15, name >= 0)})


def _identifiers(records: Records) -> list[Identifier]:
    """A credit of several artists is often given the identifier of just one of them."""
    if "artist_mbid" not in records.identifiers:
        return []
    ids, names = records.identifiers["artist_mbid"], records.artists
    several = strings.filled(names.guests) | strings.matches(names.name, credits.JOINED)
    return [Identifier(ids.number * ~several[records.artist], ids.text)]


def _same_artist_id(nodes: Nodes, identifier: Identifier, known: KnownNames) -> pd.DataFrame:
    judged = same_identifier(nodes, identifier)
    name, into = judged["name"].to_numpy(), judged["into"].to_numpy()
    # Further words may be further members, joined in a way that we do not know.
    extra = nodes.words.extra(name, into).count, nodes.words.extra(into, name).count
    longer = (np.minimum(*extra) == 0) & (np.maximum(*extra) > 1)
    return judged[~longer & ~known.differ(name, into)]


def _weigh_evidence(
    records: Records,
    nodes: Nodes,
    known: KnownNames,
    judged: pd.DataFrame,
    titles: Sets,
    albums: Sets,
) -> tuple[pd.DataFrame, np.ndarray]:
    """Add the terms that only a likely merge is worth. Also gives the records that were typed."""
    name, into = judged["name"].to_numpy(), judged["into"].to_numpy()
    likely, keys = (judged["score"] >= MERGE_SCORE).to_numpy(), nodes.names.keys
    name, into = name[likely], into[likely]
    key, into_key = nodes.key[name], nodes.key[into]
    edits, shared = keys.edits(key, into_key), titles.shared(name, into) > 0
    is_slip = np.zeros(len(nodes), bool)
    is_slip[name[shared & (edits == 1)]] = True
    typed = typed_records(records, nodes.of_record, is_slip)

    evident = shared | (keys.sums[key] == keys.sums[into_key])
    evident |= (edits == 1) & (keys.lengths[key] >= 2 * LONG_NAME)
    evident |= (edits <= SLIPS) & (albums.shared(name, into) > 0)
    aliases = (known.row[name] > 0) & (known.row[name] == known.row[into])
    evident |= nodes.demoted[name] | aliases
    careful = total(nodes.of_record, typed, len(nodes))[name] == 0
    judged = with_term(judged, CAREFUL_SOURCE, CAREFUL_POINTS, within(likely, careful & ~evident))
    own = within(likely, _own_repertoire(nodes, titles, albums, name, into) & ~aliases)
    return with_term(judged, "a repertoire of its own", VETO, own), typed


def _candidates(nodes: Nodes, *contexts: Sets) -> np.ndarray:
    found = [nodes.similar(0 * nodes.active, nodes.active, _WINDOW, _OVERLAP)]
    for context in contexts:
        member, block = unpack(context.entries)
        active = nodes.comparable[member]
        found.append(
            nodes.similar(block[active], member[active], _SHARING_WINDOW, _SHARING_OVERLAP)
        )
    return distinct(np.concatenate(found))


def group_artists(records: Records) -> Groups:
    rules = [rule for rule in records.rules if rule.level == "artist"]
    identifiers = _identifiers(records)
    nodes = make_nodes(
        records.artists,
        records.artist,
        np.zeros(len(records), np.int8),
        records.plays,
        rules,
        identifiers,
        case_counts=~records.titles.capitals[records.title],
    )

    def context(names: Names, spelling: np.ndarray) -> Sets:
        return Sets.of(nodes.of_record, names.key[spelling], len(nodes), records.plays)

    known, titles, albums, _ = side_by_side(
        lambda: KnownNames.of(nodes, records.reference),
        lambda: context(records.titles, records.title),
        lambda: context(records.albums, records.album),
        lambda: nodes.familiarity,
    )
    # A known name heads its group, unless it is so rare there that it may be the slip.
    nodes.trust[strings.filled(known.name)] *= RARE_RATIO
    numbered, reordered = _numbered(nodes, known), _reordered(nodes, titles)
    pairs = nodes.ordered(_candidates(nodes, titles, albums))
    judged = judge_pairs(nodes, pairs, partial(_judge, nodes, titles, albums))
    judged, typed = _weigh_evidence(records, nodes, known, judged, titles, albums)
    judged = pd.concat([numbered, reordered, judged], ignore_index=True)
    two = known.differ(judged["name"].to_numpy(), judged["into"].to_numpy())
    judged = with_term(judged, "known as two artists", VETO, two)
    judged = pd.concat([judged, *(_same_artist_id(nodes, ids, known) for ids in identifiers)])

    take_spellings(nodes, known, records.plays, typed)
    kinds = [known.row, *usual_identifiers(nodes, identifiers, records.plays)]
    artists = merge_nodes(nodes, judged, rules, kinds)
    artists.typed = typed
    join_credits(records, artists, known, titles)
    return artists
