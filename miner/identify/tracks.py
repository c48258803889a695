"""Rows that are one track by their album, track number and length, whatever is missing or garbled.

This is the last step, and the only one that can identify a row without an artist or a title.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from miner.identify import strings
from miner.identify.arrays import distinct, greatest, number, pack, total, unpack
from miner.identify.candidates import Keys, neighbours
from miner.identify.grouping import Groups, Terms, follow, verdicts
from miner.identify.records import Records, Rule

SIMILAR, UNLIKE = 80, 60
SAME_LENGTH, OTHER_LENGTH = 2, 6  # seconds
_BASE_SCORE = 30
_WINDOW = 6


def _likeness(keys: Keys, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Similarity from 0 to 100, or NaN where a name is missing. A name cut short is similar."""
    likeness = np.where((first > 0) & (second > 0), 100.0, np.nan)
    differ = (likeness > 0) & (first != second)
    first, second = first[differ], second[differ]
    found = keys.similarity(first, second)
    shorter = np.minimum(keys.lengths[first], keys.lengths[second])
    slip = (keys.edits(first, second) == 1) & (shorter > 2)
    # The ratio that two names have when one lies wholly within the other.
    within = found + 0.1 >= 200 * shorter / (keys.lengths[first] + keys.lengths[second])
    likeness[differ] = np.maximum(found, SIMILAR * (slip | (within & (shorter > 4))))
    return likeness


def _terms(records: Records, songs: Groups, one: np.ndarray, other: np.ndarray) -> Terms:
    fields = (
        (records.titles, records.title),
        (records.artists, records.artist),
        (records.albums, records.album),
    )
    title, artist, album = (
        _likeness(names.keys, names.key[spelling[one]], names.key[spelling[other]])
        for names, spelling in fields
    )
    numbered = (records.track[one] > 0) & (records.track[other] > 0)
    same_track = records.track[one] == records.track[other]
    timed = (records.seconds[one] > 0) & (records.seconds[other] > 0)
    gap = np.where(timed, np.abs(records.seconds[one] - records.seconds[other]), np.nan)
    digits = records.titles.keys.numbers[records.titles.key[records.title]]
    version = songs.nodes.key[songs.of_record]
    generic = strings.filled(songs.nodes.tag)[songs.of_record]
    return {
        "same title": (30, title == 100),
        "similar title": (25, (title >= SIMILAR) & (title < 100)),
        "other title": (-25, title < UNLIKE),
        "similar artist": (20, artist >= SIMILAR),
        "other artist": (-35, artist < UNLIKE),
        "similar album": (20, album >= SIMILAR),
        "other album": (-10, album < UNLIKE),
        "same track number": (20, numbered & same_track),
        "other track number": (-10, numbered & ~same_track),
        "another track of the album": (-25, numbered & ~same_track & (album > 0) & (title < 100)),
        "same length": (20, gap <= SAME_LENGTH),
        "other length": (-20, gap > OTHER_LENGTH),
        "numbers differ": (-35, (title > 0) & (digits[one] != digits[other])),
        "versions differ": (-35, (title > 0) & (version[one] != version[other])),
        "generic title": (-30, (generic[one] | generic[other]) & ~(album >= SIMILAR)),
    }


def _candidates(records: Records, usable: np.ndarray, song: np.ndarray) -> np.ndarray:
    """Packed pairs of records, of different songs, that agree exactly in two fields."""
    artist = records.artists.key[records.artist]
    title, album = records.titles.key[records.title], records.albums.key[records.album]
    track, seconds = records.track, records.seconds
    # Records are numbered as the rows came; this order depends on their content alone.
    place = number(title, artist, album, track, seconds, song)[0]
    record = np.zeros(len(records), np.int64)
    record[place[usable]] = np.flatnonzero(usable)
    pairs = []
    for first, second in (
        *((title, other) for other in (album, track, seconds)),
        *((name, other) for name in (artist, album) for other in (track, seconds)),
        (track, seconds),
    ):
        known = usable & (first > 0) & (second > 0)
        block, member = unpack(distinct(pack(number(first, second)[0], place)[known]))
        one, other = (record[member[side]] for side in neighbours(block, _WINDOW))
        near = (title[one] == title[other]) | (artist[one] == artist[other])
        near |= album[one] == album[other]
        for names, key in ((records.titles, title), (records.artists, artist)):
            bits = names.keys.sketch[key[one]], names.keys.sketch[key[other]]
            near |= 2 * np.bitwise_count(bits[0] & bits[1]) > np.bitwise_count(bits[0] | bits[1])
        pairs.append(pack(one, other)[near & (song[one] != song[other])])
    return distinct(np.concatenate(pairs))


def _corrected(levels: Sequence[Groups]) -> np.ndarray:
    """The records of groups that corrections keep apart from something."""
    found = []
    for groups in levels:
        marked = [n for n, marks in groups.marks.items() if any(type(k) is Rule for k in marks)]
        found.append(np.isin(groups.of_record, groups.head[marked]))
    return np.any(found, axis=0)


def link_tracks(
    records: Records, artists: Groups, works: Groups, songs: Groups
) -> tuple[np.ndarray, np.ndarray, pd.DataFrame]:
    """For each record, one that gives it its names, and whether it is a song; and the verdicts."""
    own = np.arange(len(records))
    has_artist = artists.nodes.named[artists.of_record]
    has_title = works.nodes.named[works.of_record]
    complete = has_title & ~songs.nodes.demoted[songs.of_record]
    song = np.where(complete, songs.nodes.best[songs.of_record], own)
    usable = ((records.track > 0) | (records.seconds > 0)) & (has_artist | has_title)
    if usable.any():
        usable &= (records.plays > 0) & ~_corrected([artists, works, songs])
    if not usable.any():
        return song, complete, verdicts(own[:0], own[:0], own[:0], {})

    content = (songs.of_record, records.albums.key[records.album], records.track, records.seconds)
    order = number(*(column * ~complete for column in content[::-1]), songs.of_record)[0]
    song = np.where(complete, song, greatest(order, own, len(own))[order])
    one, other = unpack(_candidates(records, usable, song))
    for name, identifier in records.identifiers.items():
        held = identifier.number
        if name != "artist_mbid":
            held = greatest(song, held, len(own))[song]
        agree = (held[one] == held[other]) | (held[one] == 0) | (held[other] == 0)
        one, other = one[agree], other[agree]

    details = (records.album > 0).astype(int) + (records.track > 0) + (records.seconds > 0)
    plays = total(song, records.plays, len(own)).astype(np.int64).clip(max=2**20)
    merit = complete << np.int64(30) | plays << 2 | greatest(song, details, len(own))
    rank = pack(merit, order)
    swap = rank[song[one]] > rank[song[other]]
    one, other = np.where(swap, other, one), np.where(swap, one, other)
    base = np.full(len(one), _BASE_SCORE)
    judged = verdicts(song[one], song[other], base, _terms(records, songs, one, other))
    head = follow(judged, rank, lambda *_: True)
    linked = np.zeros(len(own), bool)
    linked[head[head != own]] = True
    return head[song], (complete | linked)[head[song]], judged
