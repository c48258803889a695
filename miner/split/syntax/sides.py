"""Evidence that a side of a line is an artist, in log-odds, from what the input holds elsewhere."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from miner.core import strings
from miner.core.codes import combine
from miner.core.keys import array_keys
from miner.split.syntax.cues import shape_scores

MOST_EXAMPLES = 300_000
# Most names have two words; one word alone is too often a word of the title.
_COST_OF_LENGTH = (2.0, 0.0, 0.8, 1.2, 1.6)
Learner = Callable[[np.ndarray, np.ndarray], np.ndarray]


@dataclass(frozen=True)
class Known:
    """Names whose role is not in doubt: tables' columns, discs' artists and unsplit titles."""

    artists: pa.Array
    titles: pa.Array
    rows: np.ndarray | None = None  # those that count; they are picked out only if they are needed

    def both(self) -> list[pa.Array]:
        return [
            texts if self.rows is None else texts.filter(self.rows)
            for texts in (self.artists, self.titles)
        ]

    def plus(self, *more: pa.Array) -> "Known":
        """With further artists and titles."""
        return Known(
            *(
                pa.concat_arrays([_examples(old), _examples(new)])
                for old, new in zip(self.both(), more, strict=True)
            )
        )


def _examples(texts: pa.Array) -> pa.Array:
    """The distinct texts; of very many, only the most frequent."""
    codes, distinct = strings.encode(texts.filter(strings.filled(texts)))
    if len(distinct) <= MOST_EXAMPLES:
        return distinct
    counts = np.bincount(codes)
    return distinct.filter(counts > np.sort(counts)[-MOST_EXAMPLES])


def _words(texts: pa.Array) -> tuple[np.ndarray, pa.Array]:
    """Every word, and the text that it is in."""
    words = pc.ascii_split_whitespace(pc.utf8_lower(texts))
    return pc.list_parent_indices(words).to_numpy().astype(np.int32), pc.ascii_trim(
        words.flatten(), '.,!?"()[]'
    )


def _count(texts: pa.Array, among: pa.Array) -> np.ndarray:
    return np.bincount(strings.find(texts, among) + 1, minlength=len(among) + 1)[1:]


def _elsewhere(items: np.ndarray, groups: np.ndarray) -> Callable[..., np.ndarray]:
    """Sums weights over each item's occurrences in other groups: nothing vouches for itself."""
    pairs = combine(items, groups).astype(np.int32)

    def total(known: np.ndarray, weights: np.ndarray) -> np.ndarray:
        everywhere = known + np.bincount(items, weights, len(known))
        return np.maximum(everywhere[items] - np.bincount(pairs, weights)[pairs], 0)

    return total


class Sides:
    """The texts that may be artists, with their keys, shapes and words."""

    def __init__(self, texts: pa.Array, known: Known) -> None:
        codes, distinct = strings.encode(texts)
        names, self.keys = strings.encode(array_keys(distinct))
        self.names = names[codes]
        self.shapes = shape_scores(distinct)[codes]
        self.single_word = ~strings.holds(distinct, " ")[codes]
        self.side_of_word, words = _words(texts)
        self.words, vocabulary = strings.encode(words)
        examples = [_examples(texts) for texts in known.both()]
        self.known_names = [_count(array_keys(texts), self.keys) for texts in examples]
        known_words = [_words(texts)[1] for texts in examples]
        self.known_words = [_count(words, vocabulary) for words in known_words]
        self.word_totals = [len(words) for words in known_words]

    def repetition(self, lists: np.ndarray, fields: int) -> np.ndarray:
        """The field that repeats down a list is the artist. The result has a row for each field."""
        codes = combine(self.names, lists, np.arange(fields).repeat(len(lists) // fields))
        counts = np.bincount(codes)[codes].reshape(fields, -1)
        return 1.2 * (counts > 1) + 0.3 * np.log(counts)

    def learner(self, groups: np.ndarray) -> Learner:
        """A function from how sure each side is an artist, and a title, to two rows of scores.

        The first is for the name as a whole, the second for its looks: its shape and its words.
        """
        by_name = _elsewhere(self.names, groups)
        by_word = _elsewhere(self.words, groups[self.side_of_word])

        def score(*roles: np.ndarray) -> np.ndarray:
            as_artist, as_title = map(by_name, self.known_names, roles)
            # Artists recur more than titles do, but a single word is easily both.
            name = np.where(self.single_word, 2.5, 4.2) * np.minimum(as_artist, 1)
            name -= 1.5 * np.minimum(as_title, 1)
            name += np.log(np.maximum(as_artist, 1) / np.maximum(as_title, 1))

            weights = [role[self.side_of_word] for role in roles]
            in_artists, in_titles = map(by_word, self.known_words, weights)
            artists, titles = np.add(self.word_totals, [1 + w.sum() for w in weights])
            share = artists / (artists + titles)
            ratios = np.log((in_artists / share + 3) / (in_titles / (1 - share) + 3))
            words = np.bincount(self.side_of_word, ratios, len(name))
            return np.stack([name, self.shapes + np.clip(0.6 * words, -3, 3)])

        return score


def owner_scores(keys: pa.Array, owners: pa.Array) -> np.ndarray:
    """A side that is the disc's own artist is an artist; one that overlaps it probably is."""
    owned = strings.filled(owners)
    sides, names = (
        np.array(texts.filter(owned).to_pylist(), np.dtypes.StringDType())
        for texts in (keys, owners)
    )
    overlap = (np.strings.find(sides, names) >= 0) | (np.strings.find(names, sides) >= 0)
    overlap &= np.minimum(np.strings.str_len(sides), np.strings.str_len(names)) > 3
    scores = np.zeros(len(keys))
    scores[owned] = np.where(sides == names, 8, 2 * overlap)
    return scores


def judge(texts: pa.Array, known: Known) -> tuple[Sides, np.ndarray]:
    """Each text's score on what is known alone."""
    sides, nothing = Sides(texts, known), np.zeros(len(texts), int)
    return sides, sides.learner(nothing)(nothing, nothing).sum(0)


def cut_unmarked(texts: pa.Array, known: Known) -> tuple[pa.Array, pa.Array, np.ndarray]:
    """For lines without a separator: the likeliest artist at either end, the rest, and a score."""
    names, rests, costs = [], [], []
    space = pa.scalar(" ", strings.TEXT)
    for at_end in (False, True):
        for length, cost in enumerate(_COST_OF_LENGTH, 1):
            words = pc.ascii_split_whitespace(texts, max_splits=length, reverse=at_end)
            name = pc.binary_join(pc.list_slice(words, int(at_end), length + at_end), space)
            names.append(pc.ascii_rtrim(name, ",.:"))
            rest = pc.list_slice(words, 0, 1) if at_end else pc.list_slice(words, length)
            rests.append(pc.binary_join(rest, space))
            spare = pc.list_value_length(words).to_numpy() > length
            costs.append(np.where(spare, cost + at_end, np.inf))
    artists, titles = pa.concat_arrays(names), pa.concat_arrays(rests)
    as_artist, as_title = judge(pa.concat_arrays([artists, titles]), known)[1].reshape(2, -1)
    broken = strings.matches(artists, r"(?i)[()\[\]]|(?:^| )(?:the|and|&|of|-)$|^(?:and|&|-) ")
    scores = as_artist - 0.3 * np.clip(as_title, -3, 3) - np.concatenate(costs)
    scores = np.where(broken, -np.inf, scores).reshape(len(costs), -1)
    best = scores.argmax(0) * len(texts) + np.arange(len(texts))
    return artists.take(best), titles.take(best), scores.max(0)
