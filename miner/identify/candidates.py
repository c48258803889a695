"""Pairs worth comparing, found without looking at all pairs.

The members of a block (one artist's titles, one title's artists) are sorted by key, forwards and
then backwards, and each meets only its next few neighbours. A typo near the end of a name leaves
it beside the right spelling in the first order, and one near the start in the second.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA, Postfix, Prefix

from miner.core import strings
from miner.core.codes import by_appearance, changes, distinct, pack, unpack
from miner.core.parallel import blockwise

_PAIRS_FOR_THREADS = 20_000
# One of 64 bits for each pair of bytes. Any odd multipliers spread the pairs of letters evenly.
_BYTES = np.arange(256, dtype=np.uint64)
_BIT_OF_PAIR = np.uint64(1) << (37 * _BYTES[:, None] + 11 * _BYTES) // 2 % 64


@dataclass(frozen=True)
class Keys:
    """Distinct keys in sorted order."""

    text: pa.Array

    def __len__(self) -> int:
        return len(self.text)

    @cached_property
    def lengths(self) -> np.ndarray:
        return pc.utf8_length(self.text).to_numpy()

    @cached_property
    def sketch(self) -> np.ndarray:
        """Each key's pairs of adjacent bytes, hashed into 64 bits: similar keys share most bits."""
        starts, content = strings.buffers(self.text)
        before = np.roll(content, 1)
        before[starts[1:-1]] = 0

        def sketches(begins: np.ndarray, ends: np.ndarray) -> np.ndarray:
            span = slice(begins[0], ends[-1])
            bits = _BIT_OF_PAIR[before[span], content[span]]
            return np.bitwise_or.reduceat(bits, begins - begins[0])

        found = np.zeros(len(self), np.uint64)
        if len(self) > 1:
            found[1:] = blockwise(sketches, starts[1:-1], starts[2:])
        return found

    @cached_property
    def numbers(self) -> np.ndarray:
        """Equal for keys with the same digits and symbols: 0 for none, and 1 for "1".

        A lone 0 is a mistyped letter.
        """
        digits = pc.ascii_ltrim(strings.keep(self.text, strings.DIGITS + "+"), "0")
        return strings.encode(pa.concat_arrays([strings.array(["", "1"]), digits]))[0][2:]

    @cached_property
    def sums(self) -> np.ndarray:
        """Equal for keys with the same letters in another order."""
        starts, content = strings.buffers(self.text)
        return np.concatenate([[0], np.add.reduceat(content, starts[1:-1], dtype=np.int32)])

    @cached_property
    def ending(self) -> np.ndarray:
        """Each key's place when keys are sorted by their last bytes, read backwards."""
        # The last eight bytes, as one little-endian integer, sort far quicker than text.
        starts, content = strings.buffers(self.text)
        padded = np.concatenate([np.zeros(8, np.uint8), content])
        last = np.lib.stride_tricks.sliding_window_view(padded, 8)[starts[1:]].view("<u8").ravel()
        # Bytes of the key before a short one would make its place depend on that key.
        spare = (8 * (8 - np.diff(starts)).clip(0, 7)).astype(np.uint64)
        place = np.empty(len(self), np.int32)
        place[np.argsort(last >> spare << spare, kind="stable")] = np.arange(len(self))
        return place

    def _score(self, first: np.ndarray, second: np.ndarray, scorer: Callable) -> np.ndarray:
        # A Python string is made once for each key, however many pairs it is in.
        place, used = by_appearance(np.concatenate([first, second]))
        sides = np.split(strings.objects(self.text, used)[place], 2)
        workers = -1 if len(first) > _PAIRS_FOR_THREADS else 1
        return process.cpdist(*sides, scorer=scorer, workers=workers, dtype=np.float32)

    def similarity(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """From 0 to 100."""
        return self._score(first, second, fuzz.ratio)

    def common_start(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        return self._score(first, second, Prefix.similarity)

    def common_end(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        return self._score(first, second, Postfix.similarity)

    def edits(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """Letters added, dropped, changed or swapped with the next."""
        return self._score(first, second, OSA.distance)


def close_pairs(
    block: np.ndarray, window: int, alike: Callable[[slice, slice], np.ndarray] | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """Pairs of places at most `window` apart in one run of `block`, that pass the test `alike`."""
    firsts, seconds = [np.zeros(0, np.int64)], [np.zeros(0, np.int64)]
    for step in range(1, window + 1):
        left, right = slice(None, -step), slice(step, None)
        together = block[left] == block[right]
        if not together.any():
            break
        firsts.append(np.flatnonzero(together & alike(left, right) if alike else together))
        seconds.append(firsts[-1] + step)
    return np.concatenate(firsts), np.concatenate(seconds)


def _sketches_overlap(
    keys: Keys, key: np.ndarray, overlap: np.ndarray
) -> Callable[[slice, slice], np.ndarray]:
    """Members of a numbered series all look alike and never merge, so they fail here already."""
    bits, numbers = keys.sketch[key], keys.numbers[key]
    needed, bare = np.bitwise_count(bits) * overlap / 2, numbers == 0

    def alike(left: slice, right: slice) -> np.ndarray:
        found = np.bitwise_count(bits[left] & bits[right]) >= needed[left] + needed[right]
        return found & (bare[left] | bare[right] | (numbers[left] == numbers[right]))

    return alike


def similar_pairs(
    block: np.ndarray,
    member: np.ndarray,
    key: np.ndarray,
    keys: Keys,
    window: int,
    overlap: np.ndarray,
) -> np.ndarray:
    """Packed pairs of members that share a block and look alike.

    `key` and `overlap`, the share of a sketch that must match, are indexed by member.
    """
    if len(member) < 2:
        return np.zeros(0, np.int64)
    pairs = []
    for order in (np.arange(len(key)), np.argsort(pack(keys.ending[key], np.arange(len(key))))):
        place = np.empty(len(key), np.int64)
        place[order] = np.arange(len(key))
        blocks, places = unpack(distinct(pack(block, place[member])))
        company = ~(changes(blocks) & np.roll(changes(blocks), -1))
        blocks, members = blocks[company], order[places[company]]
        near = close_pairs(blocks, window, _sketches_overlap(keys, key[members], overlap[members]))
        first, second = members[near[0]], members[near[1]]
        pairs.append(pack(np.minimum(first, second), np.maximum(first, second)))
    return distinct(np.concatenate(pairs))
