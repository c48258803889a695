"""How the two names of each candidate pair differ, in terms that the judges weigh."""

import re
from functools import cached_property, partial

import numpy as np

from miner.core import strings
from miner.core.codes import within
from miner.identify.candidates import Keys
from miner.identify.nodes import Nodes
from miner.identify.word_changes import SHORT_WORD

# A spelling is rare beside one with this many times its plays, and very rare at twice that.
RARE_RATIO = 5
# Up to this many edits may be slips of the hand, however short the words are.
SLIPS = 2
_LENGTH_TOLERANCE = 0.1


def lengths_differ(seconds: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Whether two known lengths are too far apart for one recording."""
    shorter = np.minimum(seconds, others)
    return (shorter > 0) & (np.abs(seconds - others) > shorter * _LENGTH_TOLERANCE)


class Differences:
    """Of pairs at least `least` similar. `name` would follow `into`."""

    def __init__(self, nodes: Nodes, name: np.ndarray, into: np.ndarray, least: float) -> None:
        keys = nodes.names.keys
        own, other = keys.lengths[nodes.key[name]], keys.lengths[nodes.key[into]]
        # The ratio cannot pass this, so the others need not be compared.
        possible = 200 * np.minimum(own, other) >= least * (own + other)
        name, into = name[possible], into[possible]
        similarity = keys.similarity(nodes.key[name], nodes.key[into])
        near = similarity >= least
        self.nodes, self.name, self.into = nodes, name[near], into[near]
        self.similarity = similarity[near]
        self.keys = nodes.key[self.name], nodes.key[self.into]
        self.edits = keys.edits(*self.keys)
        lengths = keys.lengths[self.keys[0]], keys.lengths[self.keys[1]]
        self.shorter, self.growth = np.minimum(*lengths), lengths[0] - lengths[1]
        self.plays, self.into_plays = nodes.plays[self.name], nodes.plays[self.into]
        self.rare = self.plays * RARE_RATIO <= self.into_plays
        self.very_rare = self.plays * 2 * RARE_RATIO <= self.into_plays
        self.number, self.into_number = (keys.numbers[key] for key in self.keys)
        self.own = nodes.words.extra(self.name, self.into)
        self.other = nodes.words.extra(self.into, self.name)
        self.damaged = nodes.names.damaged[nodes.spelling[nodes.best[self.name]]]

    @cached_property
    def extended(self) -> np.ndarray:
        """One name is the other with something added at the end."""
        found = self.added_words.copy()
        start = self.nodes.names.keys.common_start(*(key[found] for key in self.keys))
        found[found] = start == self.shorter[found]
        return found

    @cached_property
    def added_words(self) -> np.ndarray:
        """One name is the other with whole words added."""
        return ((self.own.count == 0) != (self.other.count == 0)) & (self.edits > 1)

    @cached_property
    def replaced_words(self) -> np.ndarray:
        return (self.own.count > 0) & (self.other.count > 0)

    @cached_property
    def real_words(self) -> np.ndarray:
        """The words that differ are all in use elsewhere."""
        return self.replaced_words & ~self.own.unknown & ~self.other.unknown

    @cached_property
    def unlike_words(self) -> np.ndarray:
        """Words stand for others that they do not resemble, however much else agrees."""
        letters = np.maximum(self.own.letters, self.other.letters)
        abbreviated = self.edits == np.abs(self.growth)
        unlike = (self.edits > SLIPS) & (2 * self.edits > letters)
        return self.replaced_words & unlike & ~abbreviated

    @cached_property
    def swapped(self) -> np.ndarray:
        """The same letters, in another order."""
        sums = self.nodes.names.keys.sums
        return (self.growth == 0) & (sums[self.keys[0]] == sums[self.keys[1]])

    @cached_property
    def changed_letter(self) -> np.ndarray:
        return (self.growth == 0) & ~self.swapped

    @cached_property
    def short_words(self) -> np.ndarray:
        """One short word stands for another of its length: too little to call it a slip."""
        return self.replaced_words & (self.own.longest <= SHORT_WORD) & self.changed_letter

    def doubled_letter(self, among: np.ndarray) -> np.ndarray:
        """One has a letter twice where the other has it once."""
        keys = (self.nodes.names.keys.text.take(key[among]) for key in self.keys)
        single = (strings.each(side, partial(re.compile(r"(\D)\1").sub, r"\1")) for side in keys)
        return within(among, strings.equal(*single))

    def cut_short(self, among: np.ndarray) -> np.ndarray:
        """The follower's key is the start of the head's."""
        start = self.nodes.names.keys.common_start(*(key[among] for key in self.keys))
        return within(among, start == self.shorter[among]) & (self.growth < 0)

    def word_edges(self, among: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Where one word stands for another: whether they begin alike, and whether they end so."""
        among = among & (self.own.count == 1) & (self.other.count == 1)
        words, sides = Keys(self.nodes.words.text), (self.own.word[among], self.other.word[among])
        start, end = words.common_start(*sides), words.common_end(*sides)
        return within(among, start > 0), within(among, end > 0)

    def designators(self, supported: np.ndarray) -> np.ndarray:
        """Part A against Part B. A letter added to a `supported` rare spelling is a slip."""
        either = self.own.designator | self.other.designator
        either &= ~(supported & self.rare & (self.edits == 1) & (self.growth != 0))
        return (either & ~self.replaced_words) | (self.own.designator & self.other.designator)

    def either_matches(self, pattern: str) -> tuple[np.ndarray, np.ndarray]:
        own, other = (self.nodes.name.take(side) for side in (self.name, self.into))
        return strings.matches(own, pattern), strings.matches(other, pattern)
