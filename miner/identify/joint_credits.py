"""One song under several credits: "A", "A & B", "A x B" and "B feat. A".

The credits stay artists of their own. Only the rows of a title that they share are moved to one
of them, and the others become its guests. An *entry* is one artist's rows of one title.
"""

import re
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from miner.core import strings
from miner.core.codes import distinct, greatest, number_distinct, pack, total, unpack
from miner.core.keys import array_keys, name_key
from miner.core.sets import Sets
from miner.identify.candidates import close_pairs
from miner.identify.differences import RARE_RATIO, lengths_differ
from miner.identify.known_names import KnownNames
from miner.identify.merging import Groups, follow
from miner.identify.records import Records
from miner.identify.scores import MERGE_SCORE
from miner.identify.songs import is_generic
from miner.split import credits

REASON = "one song under a joint credit"
# A joint credit with this many titles is an act of its own, not a meeting for one song.
ACT_TITLES = 4
_WINDOW = 6
_JOINER = re.compile(credits.JOINED)
_BACKING_BAND = r"(?i)(?:&|\+|\band|\bwith|\by|\bet) (?P<band>(?:the|his|her|su|son) .+)"


class _Members:
    """Numbers for the names in credits. A name that is an artist has its head's number."""

    def __init__(self, artists: Groups, texts: pa.Array) -> None:
        nodes = artists.nodes
        parts = pc.split_pattern_regex(texts, credits.JOINED)
        self.text = pc.list_parent_indices(parts).to_numpy()
        keys = array_keys(parts.flatten())
        head_of_key = np.full(len(nodes.names.keys) + 1, -1)
        head_of_key[nodes.key[nodes.active]] = artists.head[nodes.active]
        head = head_of_key[strings.find(keys, nodes.names.keys.text)]
        stranger = len(nodes) + strings.encode_sorted(keys)[0]
        # From 1, as `Sets` needs.
        self.member = (np.where(head >= 0, head, stranger) + 1) * strings.filled(keys)
        self.sets = Sets.of(self.text, self.member, len(texts))
        self.first = self.member[np.searchsorted(self.text, np.arange(len(texts)))]

    def spread(self, owner: np.ndarray, text: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each owner beside each member of its text."""
        pair, place, _ = self.sets.compare(text, text)
        return owner[pair], self.sets.items(place)


@dataclass(frozen=True)
class _Entries:
    of_record: np.ndarray
    artist: np.ndarray
    title: np.ndarray
    leads: Sets  # the members that any of its spellings names first
    members: Sets
    named: Sets  # the members and the guests


def _is_joint(records: Records, artists: Groups, known: KnownNames) -> np.ndarray:
    """A backing band is part of its leader's name, unless it is known only without them."""
    nodes = artists.nodes
    joint = (artists.head == np.arange(len(nodes))) & nodes.comparable
    joint[joint] = strings.matches(nodes.name.filter(joint), credits.JOINED)
    (band,) = strings.capture(nodes.name.filter(joint), _BACKING_BAND)
    is_guest = (records.reference.knows(band) == 1) & (known.row[joint] == 0)
    joint[joint] = ~strings.filled(band) | is_guest
    return joint


def _entries(records: Records, artists: Groups, joint: np.ndarray) -> _Entries:
    """Titles that have no joint credit and no guest all fall into one entry, without a title."""
    artist, title = artists.of_record, records.titles.key[records.title]
    guested, guests = records.guests
    shared = (total(title, joint[artist] | guested, 0) > 0)[title]
    artist, title = artist * shared, title * shared
    entry, first = number_distinct(artist, title)
    codes, guest_texts = strings.encode(guests)
    nodes, spelt = artists.nodes, joint[artists.head]
    found = _Members(artists, pa.concat_arrays([nodes.name.filter(spelt), guest_texts]))
    text = np.cumsum(spelt) - 1
    artist, title = artist[first], title[first]
    joined, alone = np.flatnonzero(joint[artist]), np.flatnonzero(~joint[artist])
    single = (alone, artist[alone] + 1)
    rows = spelt[nodes.of_record]
    leads = [single, (entry[rows], found.first[text[nodes.of_record[rows]]])]
    members = [single, found.spread(joined, text[artist[joined]])]
    named = [*members, found.spread(entry[guested], spelt.sum() + codes)]
    pairs = map(np.hstack, (leads, members, named))
    sets = (Sets.of(owner, item, len(first)) for owner, item in pairs)
    return _Entries(entry, artist, title, *sets)


def _related(entries: _Entries, usable: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Pairs with one title, in which each names the other's lead and one names all its members."""
    named, members = entries.named, entries.members
    entry, member = unpack(named.entries)
    entry, member = entry[usable[entry]], member[usable[entry]]
    block, entry = unpack(np.sort(pack(number_distinct(entries.title[entry], member)[0], entry)))
    one, other = unpack(distinct(pack(*(entry[side] for side in close_pairs(block, _WINDOW)))))

    def named_of(first: np.ndarray, second: np.ndarray, sets: Sets) -> np.ndarray:
        pair, place, _ = sets.compare(second, second)
        return total(pair, _holds(named, first[pair], sets.items(place)), len(first))

    found = (named_of(one, other, entries.leads) > 0) & (named_of(other, one, entries.leads) > 0)
    whole = named_of(one, other, members) == members.sizes(other)
    found &= whole | (named_of(other, one, members) == members.sizes(one))
    # The sign in "Mamamoo+" joins nobody.
    found &= np.maximum(named.sizes(one), named.sizes(other)) > 1
    return one[found], other[found]


def _holds(sets: Sets, owner: np.ndarray, item: np.ndarray) -> np.ndarray:
    wanted = pack(owner, item)
    return (
        sets.entries[np.searchsorted(sets.entries, wanted).clip(max=len(sets.entries) - 1)]
        == wanted
    )


def _rank(plays: np.ndarray, joint: np.ndarray, standing: np.ndarray) -> np.ndarray:
    """First an act or an artist with other work; then the most played, favouring one name."""
    weight = plays * np.where(joint | standing, 1, RARE_RATIO)
    return number_distinct(standing, weight, ~joint, np.arange(len(plays)))[0]


def _guests(head_keys: dict[str, str], credit: str, host: str) -> str:
    hosts = {head_keys.get(key, key) for key in (name_key(host), *credits.members(host))}
    keyed = ((name.strip(), name_key(name)) for name in _JOINER.split(credit))
    return ", ".join(name for name, key in keyed if name and head_keys.get(key, key) not in hosts)


def _head_keys(artists: Groups) -> dict[str, str]:
    """For the key of each spelling that was merged, the key that it joined."""
    nodes = artists.nodes
    merged = np.flatnonzero(artists.head != np.arange(len(nodes)))
    own, heads = (nodes.names.keys.text.take(nodes.key[n]) for n in (merged, artists.head[merged]))
    return dict(zip(own.to_pylist(), heads.to_pylist(), strict=True))


def guests_of_moved(artists: Groups, moved: np.ndarray, guests: pa.Array) -> pa.Array:
    """The guests of the moved records: all whom they name, but for their new artist.

    A credit is taken in its best spelling, since a misspelt leader would pass for a guest.
    """
    credit = strings.both_texts(artists.nodes.name.take(artists.as_spelt[moved]), guests)
    host = artists.of_record[moved]
    pair, first = number_distinct(strings.encode(credit)[0], host)
    texts = credit.take(first).to_pylist(), artists.nodes.name.take(host[first]).to_pylist()
    return strings.array(list(map(partial(_guests, _head_keys(artists)), *texts))).take(pair)


def join_credits(records: Records, artists: Groups, known: KnownNames, repertoires: Sets) -> None:
    """Move the records of each song that has several credits to one of them.

    `repertoires` holds the titles of each artist's node.
    """
    joint = _is_joint(records, artists, known)
    entries = _entries(records, artists, joint)
    artist, size = entries.artist, len(entries.artist)
    plays = total(entries.of_record, records.plays, size).astype(np.int64)
    usable = artists.nodes.comparable[artist] & (plays > 0) & (entries.title > 0)
    one, other = _related(entries, usable)

    titles = repertoires.sizes(artist)
    is_known = known.row[artist] > 0
    standing = is_known | (titles >= np.where(joint[artist], ACT_TITLES, 2))
    rank = _rank(plays, joint[artist], standing)
    one, other = np.where(rank[one] < rank[other], (one, other), (other, one))
    act = joint[artist] & standing
    albums = Sets.of(entries.of_record, records.albums.key[records.album], size)
    elsewhere = (albums.shared(one, other) == 0) & (albums.sizes(one) * albums.sizes(other) > 0)
    # An act and its member may each have recorded the song.
    apart = (act[one] | act[other]) & elsewhere
    seconds = greatest(entries.of_record, records.seconds, size)
    apart |= lengths_differ(seconds[one], seconds[other])
    apart |= is_generic(records.titles.keys.text.take(entries.title[one]))
    told = [
        r.name for r in records.rules if r.level == "artist" and r.decision in ("apart", "keep")
    ]
    apart |= np.isin(artist[np.stack([one, other])], artists.of_record[told]).any(axis=0)

    judged = pd.DataFrame({"name": one, "into": other, "score": MERGE_SCORE})[~apart]
    head = follow(judged, rank, lambda *_: True)
    moved = (head != np.arange(size))[entries.of_record]
    artists.move(np.where(moved, artist[head][entries.of_record], artists.of_record))
