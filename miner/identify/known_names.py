"""What the reference says of the artists' nodes: who each is, and how that name is written."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from miner.core import strings
from miner.core.codes import greatest, total
from miner.core.keys import array_keys
from miner.identify.best_spelling import MISCASED_NAME
from miner.identify.nodes import Nodes
from miner.reference.artists import Reference

# A key shorter than this may well be another artist's, whom the reference does not know.
DISTINCTIVE_KEY = 5
# The share of the rows with which the input vouches for a spelling.
VOUCHED = 0.1
_ACCENT = r"[^\PL -~]"


@dataclass(frozen=True)
class KnownNames:
    """Arrays with one place for each node."""

    row: np.ndarray  # in the reference, from 1; 0 for an unknown name
    name: pa.Array  # the reference's spelling; empty also for an alias
    ambiguous: np.ndarray

    @classmethod
    def of(cls, nodes: Nodes, reference: Reference) -> "KnownNames":
        keys, table = nodes.names.keys.text.take(nodes.key), reference.table
        row = (reference.find_keys(keys) + 1) * nodes.named
        name = pa.concat_arrays([strings.blanks(1), strings.array(table["artist"])]).take(row)
        own = row > 0
        own[own] = strings.equal(array_keys(name.filter(own)), keys.filter(own))
        ambiguous = np.append(False, table["ambiguous"].to_numpy(bool))[row]
        return cls(row, strings.choose(own, name, ""), ambiguous)

    def differ(self, name: np.ndarray, into: np.ndarray) -> np.ndarray:
        return (self.row[name] > 0) & (self.row[into] > 0) & (self.row[name] != self.row[into])


def _count(names: pa.Array, pattern: str) -> np.ndarray:
    return pc.count_substring_regex(names, pattern).to_numpy()


def _has_accents_of(ours: str, theirs: str) -> bool:
    return all(letter in theirs for letter in ours if letter.isalpha() and not letter.isascii())


def take_spellings(nodes: Nodes, known: KnownNames, plays: np.ndarray, typed: np.ndarray) -> None:
    """Show the reference's spelling where it is surely the same artist's, and no poorer."""
    names, node = nodes.names, nodes.of_record
    which = np.flatnonzero(strings.filled(known.name) & ~strings.filled(nodes.tag))
    theirs, ours = known.name.take(which), nodes.name.take(which)
    wanted = np.full(len(nodes), -1)
    wanted[which] = np.append(names.name_number, -1)[strings.find(theirs, names.name)]
    number = names.name_number[nodes.spelling]
    has_it = (number == wanted[node]) & (plays > 0)
    rows, our_rows = (
        total(node, plays * marked, len(nodes))[which]
        for marked in (has_it, number == number[nodes.best][node])
    )
    enough = VOUCHED * nodes.plays[which]
    accents, signs = (_count(theirs, p) - _count(ours, p) for p in (_ACCENT, r"[!$.]"))
    poorer = ((accents < 0) | (signs < 0)) & (our_rows >= enough)
    # "The Sound" and "Sound" may be two bands.
    article = _count(theirs, r"(?i)^the \S+$") != _count(ours, r"(?i)^the \S+$")
    distinctive = (names.keys.lengths[nodes.key[which]] >= DISTINCTIVE_KEY) & ~article
    # Whoever wrote "Chloé" took care, and did not mean "Chlöe".
    accented = np.flatnonzero(_count(ours, _ACCENT))
    pairs = zip(*(pc.utf8_lower(n.take(accented)).to_pylist() for n in (ours, theirs)), strict=True)
    distinctive[accented] &= np.array([_has_accents_of(*pair) for pair in pairs], bool)
    vouched = (rows >= enough) | ((rows > 0) & (accents > 0))
    sure = np.where(known.ambiguous[which], vouched, (rows > 0) | distinctive)
    # In a careful source, "X Japan" is as good as "X JAPAN", unless the input has both.
    careless = strings.mask(pc.or_(pc.utf8_is_upper(ours), pc.utf8_is_lower(ours)))
    careless |= strings.matches(ours, MISCASED_NAME) | (total(node, typed, len(nodes))[which] > 0)
    taste = strings.equal(pc.utf8_lower(ours), pc.utf8_lower(theirs)) & ~careless & (rows == 0)
    chosen = sure & ~poorer & ~taste
    held = which[chosen & (rows > 0)]
    nodes.best[held] = greatest(node, np.arange(len(node)) * has_it, len(nodes))[held]
    nodes.confirm(which[chosen], known.name)
