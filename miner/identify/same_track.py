"""Rows that are one track by their album, track number and length, whatever is missing or garbled.

This is the last step, and the only one that can identify a row without an artist or a title.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd
import pyarrow as pa

from miner.core import strings
from miner.core.codes import distinct, greatest, number_distinct, pack, total, unpack
from miner.core.keys import array_keys
from miner.core.parallel import mapped, partitions
from miner.identify.candidates import Keys, close_pairs
from miner.identify.differences import SLIPS
from miner.identify.merging import Groups, follow
from miner.identify.records import Records
from miner.identify.scores import CAREFUL_POINTS, CAREFUL_SOURCE, VETO, Terms, verdicts

SIMILAR, UNLIKE = 80, 60
SAME_LENGTH, OTHER_LENGTH = 2, 6  # seconds
_BASE_SCORE = 30
_WINDOW = 6
_SHORT_NAME = 5
_PAIRS_AT_ONCE = 100_000


def _likeness(keys: Keys, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Similarity from 0 to 100, or NaN where a name is missing. A name cut short is similar."""
    likeness = np.where((first > 0) & (second > 0), 100.0, np.nan)
    differ = (likeness > 0) & (first != second)
    first, second = first[differ], second[differ]
    found = keys.similarity(first, second)
    shorter = np.minimum(keys.lengths[first], keys.lengths[second])
    # One slip leaves a longer name similar anyway.
    slip = (shorter > 2) & (shorter <= _SHORT_NAME)
    slip[slip] = keys.edits(first[slip], second[slip]) == 1
    # The ratio that two names have when one lies wholly within the other.
    within = found + 0.1 >= 200 * shorter / (keys.lengths[first] + keys.lengths[second])
    likeness[differ] = np.maximum(found, SIMILAR * (slip | (within & (shorter >= _SHORT_NAME))))
    return likeness


def _other_version(
    records: Records, songs: Groups, one: np.ndarray, other: np.ndarray
) -> np.ndarray:
    """An album's second disc may repeat its numbers and lengths in instrumental versions.

    The versions agree after all if the titles as written differ only by a slip, or by the album's
    name: "Wild Dogs - Live at Leeds".
    """
    differ = songs.nodes.key[songs.of_record[one]] != songs.nodes.key[songs.of_record[other]]
    sides = one[differ], other[differ]
    titles = [records.titles.written.take(records.title[side]) for side in sides]
    albums = [records.albums.written.take(records.album[side]) for side in sides]
    whole = [strings.join("", *fields) for fields in zip(titles, albums, strict=True)]
    key, text = strings.encode_sorted(array_keys(pa.concat_arrays([*titles, *whole])))
    first, second, first_whole, second_whole = np.split(key, 4)
    edits = Keys(text).edits
    differ[differ] = np.minimum(edits(first, second), edits(first_whole, second_whole)) > SLIPS
    return differ


def _terms(
    records: Records, songs: Groups, typed: np.ndarray, one: np.ndarray, other: np.ndarray
) -> Terms:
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
    digits, other_digits = (
        records.titles.keys.numbers[records.titles.key[records.title[side]]]
        for side in (one, other)
    )
    same_length = gap <= SAME_LENGTH
    other_track = numbered & ~same_track
    other_number = (title > 0) & (digits != other_digits)
    both_numbers = (digits > 0) & (other_digits > 0)
    generic = songs.nodes.is_tagged[songs.of_record[np.stack([one, other])]].any(0)
    # In a careful source, titles that differ are one track only if nothing else disagrees.
    disputed = (title < 100) & (other_track | (gap > SAME_LENGTH) | (title < SIMILAR))
    return {
        CAREFUL_SOURCE: (CAREFUL_POINTS, disputed & ~typed[one] & ~typed[other]),
        "same title": (30, title == 100),
        "similar title": (25, (title >= SIMILAR) & (title < 100)),
        "doubtful title": (-15, (title >= UNLIKE) & (title < SIMILAR)),
        "other title": (-25, title < UNLIKE),
        "similar artist": (20, artist >= SIMILAR),
        "other artist": (-35, artist < UNLIKE),
        "similar album": (20, album >= SIMILAR),
        "other album": (-10, album < UNLIKE),
        "same track number": (20, numbered & same_track),
        "other track number": (-10, other_track),
        "another track of the album": (
            -25,
            other_track & (album > 0) & (title < 100) & ~same_length,
        ),
        "same length": (20, same_length),
        "other length": (-20, gap > OTHER_LENGTH),
        "one has a number": (-25, other_number & ~both_numbers),
        "numbers differ": (VETO, other_number & both_numbers),
        "versions differ": (VETO, (title > 0) & _other_version(records, songs, one, other)),
        "generic title": (
            -30,
            generic & (other_track | ~(album >= SIMILAR)),
        ),
    }


def _unlike_titles(records: Records, one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """By their sketches, in which similar titles share far more than a third of the bits."""
    keys, sides = records.titles.keys, [records.titles.key[records.title[s]] for s in (one, other)]
    bits = [keys.sketch[side] for side in sides]
    fewer = np.minimum(*map(np.bitwise_count, bits))
    long = np.minimum(*(keys.lengths[side] for side in sides)) > _SHORT_NAME
    return long & (3 * np.bitwise_count(bits[0] & bits[1]) < fewer)


def _near(records: Records, song: np.ndarray, one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """Those of the pairs, packed, that are of two songs and have a name in common, or nearly."""
    near = records.albums.key[records.album[one]] == records.albums.key[records.album[other]]
    for names, spelling in ((records.titles, records.title), (records.artists, records.artist)):
        keys = names.key[spelling[one]], names.key[spelling[other]]
        bits = names.keys.sketch[keys[0]], names.keys.sketch[keys[1]]
        near |= 2 * np.bitwise_count(bits[0] & bits[1]) > np.bitwise_count(bits[0] | bits[1])
        near |= keys[0] == keys[1]
    near &= song[one] != song[other]
    one, other = one[near], other[near]
    # Only an equal length can make up for titles that are quite unlike.
    timed = (records.seconds[one] > 0) & (records.seconds[other] > 0)
    return pack(one, other)[timed | ~_unlike_titles(records, one, other)]


def _identifiers(records: Records, song: np.ndarray) -> list[np.ndarray]:
    """For each kind of identifier, every record's; 0 agrees with any."""
    return [
        held.number if name == "artist_mbid" else greatest(song, held.number, len(song))[song]
        for name, held in records.identifiers.items()
    ]


def _candidates(records: Records, usable: np.ndarray, song: np.ndarray) -> Iterator[np.ndarray]:
    """Blocks of packed pairs of records, of different songs, that agree exactly in two fields.

    A pair may come again for other fields, since all pairs would not fit in memory together.
    """
    artist = records.artists.key[records.artist]
    title, album = records.titles.key[records.title], records.albums.key[records.album]
    track, seconds = records.track, records.seconds
    # Records are numbered as the rows came; this order depends on their content alone.
    place = number_distinct(title, artist, album, track, seconds, song)[0]
    record = np.zeros(len(records), np.int32)
    record[place[usable]] = np.flatnonzero(usable)

    for first, second in (
        *((title, other) for other in (album, track, seconds)),
        *((name, other) for name in (artist, album) for other in (track, seconds)),
        (track, seconds),
    ):
        for rows in partitions(first, usable & (first > 0) & (second > 0)):
            block = number_distinct(first[rows], second[rows])[0]
            block, member = unpack(distinct(pack(block, place[rows])))
            one, other = close_pairs(block, _WINDOW)
            pairs = _near(records, song, record[member[one]], record[member[other]])
            yield from np.array_split(pairs, len(pairs) // _PAIRS_AT_ONCE + 1)


def link_tracks(
    records: Records, artists: Groups, works: Groups, songs: Groups
) -> tuple[np.ndarray, np.ndarray, pd.DataFrame]:
    """For each record, one that gives it its names, and whether it is a song; and the verdicts."""
    own = np.arange(len(records), dtype=np.int32)
    has_artist = artists.nodes.named[artists.of_record]
    has_title = works.nodes.named[works.of_record]
    complete = has_title & ~songs.nodes.demoted[songs.of_record]
    song = np.where(complete, songs.nodes.best[songs.of_record], own)
    usable = (records.track > 0) | (records.seconds > 0)
    if usable.any():
        usable &= (records.plays > 0) & ~np.isin(songs.of_record, list(songs.parted()))
    if not usable.any():
        return song, complete, verdicts(own[:0], own[:0], own[:0], {})

    content = (songs.of_record, records.albums.key[records.album], records.track, records.seconds)
    order = number_distinct(*(column * ~complete for column in content[::-1]), songs.of_record)[0]
    song = np.where(complete, song, greatest(order, own, len(own))[order])
    named, identifiers = has_artist | has_title, _identifiers(records, song)
    details = (records.album > 0).astype(np.int8) + (records.track > 0) + (records.seconds > 0)
    plays = total(song, records.plays, len(own)).astype(np.int32)
    rank = number_distinct(complete, named, plays, greatest(song, details, len(own)), order)[0]

    def judge(block: np.ndarray) -> pd.DataFrame:
        one, other = unpack(block)
        possible = named[one] | named[other]
        for held in identifiers:
            possible &= (held[one] == held[other]) | (held[one] == 0) | (held[other] == 0)
        one, other = one[possible], other[possible]
        swap = rank[song[one]] > rank[song[other]]
        one, other = np.where(swap, other, one), np.where(swap, one, other)
        terms = _terms(records, songs, artists.typed, one, other)
        return verdicts(song[one], song[other], np.full(len(one), _BASE_SCORE), terms)

    judged = pd.concat(mapped(judge, _candidates(records, usable, song))).drop_duplicates()
    head = follow(judged, rank, lambda *_: True)
    placed = (records.albums.key[records.album] > 0) & (records.track > 0)
    linked = named & placed & (plays > 1)
    linked[head[head != own]] = True
    return head[song], (complete | linked)[head[song]], judged
