"""Evidence that a text is an artist and not a title, in log-odds. docs/methods.md has the model."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from miner.core import strings
from miner.core.codes import combine
from miner.core.keys import array_keys
from miner.split.syntax.cues import shape_scores
from miner.split.syntax.known import SURELY_LISTED, Known, occurrences, words_of

# For being an artist elsewhere in the input. One word is easily a title as well.
_ARTIST_ELSEWHERE, _ONE_WORD_ELSEWHERE = 4.2, 2.5
# Against, for being a title elsewhere. It is less, since bands are named after songs.
_TITLE_ELSEWHERE = 1.5
# Occurrences added to both sides of a word's ratio, so that a rare word says little.
_WORD_PRIOR = 3
# The words of a name are not independent, so their sum is scaled down and bounded.
_WORD_WEIGHT, _MOST_FROM_WORDS = 0.6, 3
# For standing on the same side of several lines of a list.
_REPEATS = 1.2
# For being the disc's own artist, and for holding that name or being a part of it.
OWN_ARTIST, _OVERLAPS_OWN_ARTIST = 8, 2
_SHORTEST_OVERLAP = 4


class Roles(NamedTuple):
    """How sure each text is an artist, and a title, from 0 to 1."""

    artist: np.ndarray
    title: np.ndarray


class Scores(NamedTuple):
    name: np.ndarray  # from knowing the name as a whole
    looks: np.ndarray  # from its shape and its words


Learner = Callable[[Roles], Scores]


def _tally(examples: Iterable[pa.Array], among: pa.Array) -> np.ndarray:
    return sum((occurrences(texts, among) for texts in examples), np.zeros(len(among)))


def _elsewhere(items: np.ndarray, groups: np.ndarray) -> Callable[..., np.ndarray]:
    """Sums weights over each item's occurrences in other groups: nothing vouches for itself."""
    pairs = combine(items, groups)

    def total(known: np.ndarray, weights: np.ndarray) -> np.ndarray:
        everywhere = known + np.bincount(items, weights, len(known))
        return np.maximum(everywhere[items] - np.bincount(pairs, weights)[pairs], 0)

    return total


class Sides:
    """The texts that may be artists, with all about them that stays the same between rounds."""

    def __init__(self, texts: pa.Array, known: Known) -> None:
        codes, distinct = strings.encode(texts)
        names, self.keys = strings.encode(array_keys(distinct))
        self.names = names[codes]
        self.listed = known.credited(distinct, self.keys.take(names))[codes]
        self._shapes = shape_scores(distinct)[codes]
        self._shapes += known.personal(distinct)[codes] * (self.listed == 0)
        several_words = strings.holds(distinct, " ")[codes]
        self._worth = np.where(several_words, _ARTIST_ELSEWHERE, _ONE_WORD_ELSEWHERE)
        self._text_of_word, words = words_of(texts)
        self._words, lexicon = strings.encode(words)
        roles = known.artists, known.titles
        self._known_names = [_tally((each.keys for each in role), self.keys) for role in roles]
        self._known_words = [_tally((each.words for each in role), lexicon) for role in roles]
        self._word_totals = [sum(len(each.words) for each in role) for role in roles]

    def repeats(self, lists: np.ndarray, fields: int) -> np.ndarray:
        """On how many lines of its list each text fills its field. There is a row a field."""
        codes = combine(self.names, lists, np.arange(fields).repeat(len(lists) // fields))
        return np.bincount(codes)[codes].reshape(fields, -1)

    def learner(self, groups: np.ndarray) -> Learner:
        """A function that scores each text by the roles that the texts of other groups have."""
        by_name = _elsewhere(self.names, groups)
        by_word = _elsewhere(self._words, groups[self._text_of_word])

        def score(roles: Roles) -> Scores:
            name = self._name_scores(*map(by_name, self._known_names, roles))
            weights = [role[self._text_of_word] for role in roles]
            in_artists, in_titles = map(by_word, self._known_words, weights)
            artists, titles = np.add(self._word_totals, [1 + each.sum() for each in weights])
            looks = self._shapes + self._word_scores(in_artists, in_titles, artists, titles)
            # Many a band is named like a title. Once it is known, that is no evidence.
            return Scores(name, np.where(self.listed > SURELY_LISTED, looks.clip(min=0), looks))

        return score

    def _name_scores(self, as_artist: np.ndarray, as_title: np.ndarray) -> np.ndarray:
        scores = np.maximum(self._worth * np.minimum(as_artist, 1), self.listed)
        scores -= _TITLE_ELSEWHERE * np.minimum(as_title, 1)
        return scores + np.log(np.maximum(as_artist, 1) / np.maximum(as_title, 1))

    def _word_scores(
        self, in_artists: np.ndarray, in_titles: np.ndarray, artists: float, titles: float
    ) -> np.ndarray:
        share = artists / (artists + titles)
        ratios = (in_artists / share + _WORD_PRIOR) / (in_titles / (1 - share) + _WORD_PRIOR)
        sums = np.bincount(self._text_of_word, np.log(ratios), len(self.names))
        return np.clip(_WORD_WEIGHT * sums, -_MOST_FROM_WORDS, _MOST_FROM_WORDS)

    def scores(self) -> np.ndarray:
        """Each text's score on what is known alone."""
        nothing = np.zeros(len(self.names), int)
        name, looks = self.learner(nothing)(Roles(nothing, nothing))
        return name + looks


def repetition_scores(repeats: np.ndarray, growth: np.ndarray | float) -> np.ndarray:
    """The field that repeats down a list is the artist. `growth` weighs how often it does."""
    return _REPEATS * (repeats > 1) + growth * np.log(repeats)


def owner_scores(keys: pa.Array, owners: pa.Array) -> np.ndarray:
    """A side that is the disc's own artist is an artist; one that overlaps it probably is."""
    owned = strings.filled(owners)
    sides, names = (
        np.array(texts.filter(owned).to_pylist(), np.dtypes.StringDType())
        for texts in (keys, owners)
    )
    overlap = (np.strings.find(sides, names) >= 0) | (np.strings.find(names, sides) >= 0)
    overlap &= np.minimum(np.strings.str_len(sides), np.strings.str_len(names)) >= _SHORTEST_OVERLAP
    scores = np.zeros(len(keys))
    scores[owned] = np.where(sides == names, OWN_ARTIST, _OVERLAPS_OWN_ARTIST * overlap)
    return scores
