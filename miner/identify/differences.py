"""How the two names of each candidate pair differ, in terms that the judges weigh."""

from functools import cached_property

import numpy as np

from miner.core import strings
from miner.identify.nodes import Nodes
from miner.identify.words import SHORT_WORD

# A spelling is rare beside one with this many times its plays, and very rare at twice that.
RARE_RATIO = 5


class Differences:
    """Of pairs at least `least` similar. `name` would follow `into`."""

    def __init__(self, nodes: Nodes, name: np.ndarray, into: np.ndarray, least: float) -> None:
        keys = nodes.names.keys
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
        """Real words stand for others that they do not resemble, however much else agrees."""
        letters = np.maximum(self.own.letters, self.other.letters)
        abbreviated = self.edits == np.abs(self.growth)
        return self.real_words & (self.edits > 3) & (2 * self.edits > letters) & ~abbreviated

    @cached_property
    def short_words(self) -> np.ndarray:
        """One short word stands for another of its length: too little to call it a slip."""
        sums = self.nodes.names.keys.sums
        changed = (self.growth == 0) & (sums[self.keys[0]] != sums[self.keys[1]])
        return self.replaced_words & (self.own.longest <= SHORT_WORD) & changed

    def designators(self, supported: np.ndarray) -> np.ndarray:
        """Part A against Part B. A letter added to a `supported` rare spelling is a slip."""
        either = self.own.designator | self.other.designator
        either &= ~(supported & self.rare & (self.edits == 1) & (self.growth != 0))
        return (either & ~self.replaced_words) | (self.own.designator & self.other.designator)

    def either_matches(self, pattern: str) -> tuple[np.ndarray, np.ndarray]:
        own, other = (self.nodes.name.take(side) for side in (self.name, self.into))
        return strings.matches(own, pattern), strings.matches(other, pattern)
