"""What else is known of each node: for titles their albums, for albums their titles."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from miner.core.codes import greatest, number_distinct, total
from miner.core.sets import Sets
from miner.identify.differences import lengths_differ


@dataclass(frozen=True)
class Context:
    """The arrays have a place for each record, and hold 0 for what is unknown."""

    what: str  # the word for an `item`
    size: int  # the number of nodes
    node: np.ndarray
    item: np.ndarray
    typed: np.ndarray
    track: np.ndarray
    seconds: np.ndarray

    def part(self, nodes: np.ndarray) -> "Context":
        """That of a range of nodes, which are numbered again from 0."""
        first = nodes[0] if len(nodes) else 0
        rows = np.flatnonzero((self.node >= first) & (self.node < first + len(nodes)))
        columns = {name: vars(self)[name][rows] for name in ("item", "typed", "track", "seconds")}
        return replace(self, size=len(nodes), node=self.node[rows] - first, **columns)

    @cached_property
    def careful(self) -> np.ndarray:
        """Marks the nodes that no source which often mistypes has."""
        return total(self.node, self.typed, self.size) == 0

    @cached_property
    def items(self) -> Sets:
        return Sets.of(self.node, self.item, self.size)

    @cached_property
    def _places(self) -> tuple[Sets, Sets]:
        """The albums on which each node has a track number, and those tracks."""
        placed = (self.item > 0) & (self.track > 0)
        node, item = self.node[placed], self.item[placed]
        track = number_distinct(item, self.track[placed])[0] + 1
        return Sets.of(node, item, self.size), Sets.of(node, track, self.size)

    @cached_property
    def _lengths(self) -> np.ndarray:
        return greatest(self.node, self.seconds, self.size)

    def other_track(self, name: np.ndarray, into: np.ndarray) -> np.ndarray:
        albums, tracks = self._places
        return (albums.shared(name, into) > 0) & (tracks.shared(name, into) == 0)

    def other_length(self, name: np.ndarray, into: np.ndarray) -> np.ndarray:
        return lengths_differ(self._lengths[name], self._lengths[into])
