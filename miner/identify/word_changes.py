"""How two names differ word by word: "Deaf" for "Dead" is another word, "Citzen" is a slip."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from miner.core import strings
from miner.core.codes import greatest, total, unpack
from miner.core.keys import fold
from miner.core.sets import Sets
from parsers.vocabulary.words import BUILT_IN

# A word that this many different names use is a real word.
REAL_WORD_USES = 5
SHORT_WORD = 4

_NUMERAL = r"^(\d+|x{1,3}|x{0,3}(ix|iv|v|v?i{1,3}))$"
_SPACED = bytes(
    byte if byte > 127 or chr(byte).isalnum() or chr(byte) == "'" else 32 for byte in range(256)
).lower()


@dataclass(frozen=True)
class Extra:
    """For each pair, the words of one name that the other lacks."""

    count: np.ndarray  # not counting small words
    unknown: np.ndarray  # one is not a real word
    longest: np.ndarray
    letters: np.ndarray
    designator: np.ndarray
    ensemble: np.ndarray
    numeral: np.ndarray
    word: np.ndarray  # one of them that is not small, or 0


def _words_in(names: pa.Array) -> tuple[np.ndarray, np.ndarray, pa.Array]:
    """The name and the number of each word in turn, and the distinct words, of which 0 is ""."""
    foreign = ~strings.mask(pc.string_is_ascii(names))
    names = strings.patch(names, foreign, lambda few: strings.each(few, _fold_apostrophes))
    names = strings.patch(names, strings.holds(names, ".#"), _spell_out)
    spaced = pc.replace_substring(strings.translate(names, _SPACED), "'", "")
    lists = pc.ascii_split_whitespace(spaced)
    word, text = strings.encode(pa.concat_arrays([strings.blanks(1), lists.flatten()]))
    return pc.list_parent_indices(lists).to_numpy(), word[1:], text


def count_words(names: pa.Array) -> tuple[pa.Array, np.ndarray]:
    """The distinct words, as `Words` numbers them, and their uses."""
    _, word, text = _words_in(names)
    return text, np.bincount(word, minlength=len(text))


class Words:
    """The words of many names, and how many of the names use each.

    Where the names are only a part of the input's, `uses` gives the counts in the whole.
    """

    def __init__(self, names: pa.Array, uses: np.ndarray | None = None) -> None:
        name, word, self.text = _words_in(names)
        self.size = len(names)
        self.sets = Sets.of(name, word, self.size)
        self.uses = np.bincount(word, minlength=len(self.text)) if uses is None else uses
        self.lengths = pc.utf8_length(self.text).to_numpy()
        self.small, self.designator, self.ensemble = (
            strings.matches(self.text, f"^{BUILT_IN.pattern(topic)}$")
            for topic in ("small_words", "designators", "ensembles")
        )
        self.numeral = strings.matches(self.text, _NUMERAL)

    def extra(self, names: np.ndarray, others: np.ndarray) -> Extra:
        pair, place, found = self.sets.compare(names, others)
        pair, word = pair[found < 0], self.sets.items(place[found < 0])
        size, counted = len(names), ~self.small[word]
        return Extra(
            count=total(pair, counted, size),
            unknown=total(pair, counted & (self.uses[word] < REAL_WORD_USES), size) > 0,
            longest=greatest(pair, self.lengths[word], size),
            letters=total(pair, self.lengths[word], size),
            designator=total(pair, self.designator[word], size) > 0,
            ensemble=total(pair, self.ensemble[word], size) > 0,
            numeral=total(pair, self.numeral[word], size) > 0,
            word=greatest(pair, word * counted, size),
        )

    def familiarity(self) -> np.ndarray:
        """How many names use each name's rarest word, up to the point of being a real word."""
        owner, word = unpack(self.sets.entries)
        return REAL_WORD_USES - greatest(owner, (REAL_WORD_USES - self.uses[word]), self.size)

    def bags(self) -> np.ndarray:
        """Equal for names with the same words, but for small ones and joiners; else 0."""
        owner, word = unpack(self.sets.entries)
        joiner = strings.matches(self.text, f"^{BUILT_IN.pattern('credit_joiners')}$")
        counted = ~(self.small | joiner)[word]
        # Sums of random numbers are equal only for equal sets.
        random = np.random.default_rng(0).integers(1, 2**62, len(self.text))
        bags = np.zeros(self.size, np.int64)
        np.add.at(bags, owner[counted], random[word[counted]])
        return bags & (2**62 - 1)


def _fold_apostrophes(name: str) -> str:
    return fold(name).replace("’", "'").replace("‐", " ")


def _spell_out(names: pa.Array) -> pa.Array:
    """Initials are one word, and "C#" is two."""
    return strings.sub(strings.sub(names, r"(\b\pL)\.\b", r"\1"), r"(?i)\b([a-g])#", r"\1 sharp ")
