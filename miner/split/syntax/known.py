"""What is known before a line is weighed: the reference, the vocabulary and the input's names."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from miner.core import strings
from miner.core.keys import array_keys
from miner.reference.artists import Reference
from miner.split.syntax.cues import BRACKET, ENSEMBLE, FUNCTION_WORD, GUESTS, JOINER
from parsers.vocabulary.words import Vocabulary

# Bounds the cost of a look-up, which goes through all the examples.
MOST_EXAMPLES = 300_000

# Log-odds that a text is an artist because the reference has it: of one word, and of several.
_LISTED = np.array([3.5, 4.5])
# The same for a namesake or an everyday word, which is often a title too.
_LISTED_AMBIGUOUS = np.array([1.5, 2.5])
# Above this, the reference leaves little doubt.
SURELY_LISTED = 3.0
# A member of a credit counts for less than a whole name; one word, far less: "Romeo and Juliet".
_MEMBER_SHARE = np.array([0.4, 0.8])
# Two or three words, of which the first is a given name, are a person more often than a title.
_GIVEN_NAME = 1.5
# A given name opens at least so many of the reference's two-word names, and seldom closes a name.
_FEWEST_BEARERS, _OPENS_PER_CLOSE = 2, 2

_LETTER = r"[a-zß-ž]"  # Far quicker to compile than the class of all letters.
_ARTICLE = r"(?i)^the "
_AROUND_NAME = rf"\s*{BRACKET}\s*|{GUESTS}"
_FIRST_MEMBER = rf"(?i)^(?P<member>.+?)(?:{JOINER}| {ENSEMBLE}$)"
_LAST_MEMBER = rf"(?i)^.+(?:{JOINER})(?P<member>.+)$"
_PERSON = rf"^(?P<given>{_LETTER}+) (?:{_LETTER}+\.? )?(?P<family>{_LETTER}(?:{_LETTER}|['-])+)$"


def words_of(texts: pa.Array) -> tuple[np.ndarray, pa.Array]:
    """For every word, the text that it is in; and the words."""
    words = pc.ascii_split_whitespace(pc.utf8_lower(texts))
    owners = pc.list_parent_indices(words).to_numpy().astype(np.int32)
    return owners, pc.ascii_trim(words.flatten(), '.,!?"()[]')


def occurrences(texts: pa.Array, among: pa.Array) -> np.ndarray:
    """How often each of `among` occurs in `texts`."""
    return np.bincount(strings.find(texts, among) + 1, minlength=len(among) + 1)[1:]


class Examples:
    """Names of one role. They are picked only when needed, which in a sound table is never."""

    def __init__(self, pick: Callable[[], strings.Coded]) -> None:
        self._pick = pick

    @cached_property
    def _texts(self) -> pa.Array:
        """The distinct names; of very many, only the most frequent."""
        codes, distinct = self._pick()
        counts = np.bincount(codes, minlength=len(distinct)) * strings.filled(distinct)
        least = np.sort(counts)[-MOST_EXAMPLES] if len(counts) > MOST_EXAMPLES else 0
        return distinct.filter(counts > least)

    @cached_property
    def keys(self) -> pa.Array:
        return array_keys(self._texts)

    @cached_property
    def words(self) -> pa.Array:
        return words_of(self._texts)[1]


@cache
def _traits(reference: Reference) -> tuple[np.ndarray, np.ndarray]:
    """Which of the reference's names are ambiguous, and which start with "The"."""
    names = strings.array(reference.table["artist"])
    return reference.table["ambiguous"].to_numpy(bool), strings.matches(names, _ARTICLE)


@cache
def _given_names(reference: Reference) -> pa.Array:
    names = pc.utf8_lower(strings.array(reference.table["artist"]))
    first, last = strings.capture(names, rf"^(?P<first>{_LETTER}+) (?P<last>{_LETTER}+)$")
    words = pc.unique(first)
    opens, closes = occurrences(first, words), occurrences(last, words)
    given = (opens >= _FEWEST_BEARERS) & (opens >= _OPENS_PER_CLOSE * closes)
    return words.filter(given & strings.filled(words) & ~strings.matches(words, FUNCTION_WORD))


def _several_words(texts: pa.Array) -> np.ndarray:
    """1 or 0, to look a weight up with. "The" is no part of a key, and does not count."""
    return strings.holds(strings.sub(texts, _ARTICLE), " ").astype(int)


@dataclass(frozen=True)
class Known:
    reference: Reference
    vocabulary: Vocabulary
    # Names whose role is not in doubt: tables' columns, discs' artists and unsplit titles.
    artists: tuple[Examples, ...] = ()
    titles: tuple[Examples, ...] = ()

    def plus(self, artists: pa.Array | None = None, titles: pa.Array | None = None) -> "Known":
        def more(texts: pa.Array | None) -> tuple[Examples, ...]:
            return () if texts is None else (Examples(lambda: strings.encode(texts)),)

        return replace(
            self, artists=self.artists + more(artists), titles=self.titles + more(titles)
        )

    def listed(self, texts: pa.Array, keys: pa.Array | None = None) -> np.ndarray:
        """Log-odds that each text is an artist because the reference has that very name."""
        if not len(texts):  # A look-up costs as much for no names as for a few thousand.
            return np.zeros(0)
        rows = self.reference.find_keys(array_keys(texts) if keys is None else keys)
        odds = np.zeros(len(texts))
        names, entries = texts.filter(rows >= 0), rows[rows >= 0]
        ambiguous, has_article = _traits(self.reference)
        # Keys ignore the article, but "The Scientist" is more often a song than Scientist.
        doubtful = ambiguous[entries] | (strings.matches(names, _ARTICLE) & ~has_article[entries])
        several = _several_words(names)
        odds[rows >= 0] = np.where(doubtful, _LISTED_AMBIGUOUS[several], _LISTED[several])
        return odds

    def credited(self, texts: pa.Array, keys: pa.Array | None = None) -> np.ndarray:
        """Like `listed`, but also for "X feat. Y", "X (UK)", "X Trio" and "X & Y"."""
        odds = self.listed(texts, keys)
        longer = (odds == 0) & strings.matches(texts, rf"{_AROUND_NAME}|{JOINER}| {ENSEMBLE}$")
        if not longer.any():
            return odds
        bare = pc.utf8_trim_whitespace(strings.sub(texts.filter(longer), _AROUND_NAME, " "))
        members = (strings.capture(bare, member)[0] for member in (_FIRST_MEMBER, _LAST_MEMBER))
        first, last = (self._as_member(member) for member in members)
        joint = np.maximum(first, last) + _MEMBER_SHARE[0] * np.minimum(first, last)
        odds[longer] = np.maximum(self.listed(bare), joint)
        return odds

    def _as_member(self, names: pa.Array) -> np.ndarray:
        odds = self.listed(names)
        odds *= (odds > SURELY_LISTED) * _MEMBER_SHARE[_several_words(names)]
        return np.maximum(odds, self.personal(names))

    def personal(self, texts: pa.Array) -> np.ndarray:
        """Log-odds that each text is an artist because it reads like a person's name."""
        lower = pc.utf8_lower(texts)
        given, family = strings.capture(lower, _PERSON)
        named = strings.find(given, _given_names(self.reference)) >= 0
        return _GIVEN_NAME * (named & ~strings.matches(family, FUNCTION_WORD))

    def is_artist(self, texts: pa.Array) -> np.ndarray:
        """Whether the reference or the input has each very name as an artist."""
        keys = array_keys(texts)
        found = self.listed(texts, keys) > 0
        codes, distinct = strings.encode(keys)
        for examples in self.artists if len(texts) else ():
            found |= (occurrences(examples.keys, distinct) > 0)[codes]
        return found
