"""The distinct spellings of one field, each split into its name and tags, and keyed."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from miner.core import strings
from miner.core.keys import array_keys, title_keys
from miner.core.parallel import blocks, handed_out
from miner.identify import habits
from miner.identify.candidates import Keys
from miner.identify.habits import LONGEST_NAME
from miner.reference.artists import Reference
from miner.split import credits, versions
from miner.split.notes import is_missing_album, is_missing_artist, is_missing_title
from miner.split.repair import is_damaged
from miner.split.versions import Parts
from parsers.vocabulary.words import BUILT_IN, Vocabulary

_TAG_HINT = BUILT_IN.pattern("noise", "reissues") + "|(?i:f[et./]|w/|duet|prod|cover|from |record)"
_ALBUM_TAGGED = (
    rf"{versions.UNTIDY}|(?i: - .*(remaster|edition))"
    rf"|[(\[{{](.*[^\pL\pN])?({_TAG_HINT}|(19|20)\d\d)"
)
_WHICH_SINGLE = re.compile(r"(?i)(?<=\S) *[(\[{][^()\[\]{}]+ single[)\]}]$")
# What a name weighs as Python objects, in the cells by which blocks are measured.
_CELLS_A_NAME = 10


@dataclass(frozen=True)
class Names:
    """Arrays with one place for each spelling. Key number 0 means that there is no name."""

    written: pa.Array
    name: pa.Array
    guests: pa.Array
    version: pa.Array
    reissue: np.ndarray  # has a tag, such as a remaster's, but no version or guest
    key: np.ndarray
    keys: Keys

    @classmethod
    def plain(cls, name: pa.Array, key: np.ndarray, keys: Keys) -> "Names":
        """Spellings that have no tags."""
        nothing = strings.blanks(len(name))
        return cls(name, name, nothing, nothing, np.zeros(len(name), bool), key, keys)

    @cached_property
    def damaged(self) -> np.ndarray:
        return is_damaged(self.name)

    @cached_property
    def capitals(self) -> np.ndarray:
        return strings.mask(pc.utf8_is_upper(self.name))

    @cached_property
    def name_number(self) -> np.ndarray:
        return strings.encode(self.name)[0]


def _split_each(split: Callable[[str], Parts], texts: pa.Array) -> list[pa.Array]:
    parts = list(map(split, texts.to_pylist()))
    return [strings.array([part[field] for part in parts]) for field in range(len(Parts._fields))]


def _columns(texts: pa.Array, split: Callable[[str], Parts]) -> list[pa.Array]:
    """The columns of `Parts`. A block is copied out, since a slice is pickled with the rest."""
    rows = blocks(np.arange(len(texts)), _CELLS_A_NAME)
    found = handed_out(partial(_split_each, split), texts.take, rows)
    return [pa.concat_arrays(pieces) for pieces in zip(*found, strict=True)]


def _split(written: pa.Array, tagged: str, split: Callable[[str], Parts]) -> list[pa.Array]:
    """The same, where Python sees only the spellings that match `tagged`."""
    where = strings.matches(written, tagged) & (strings.lengths(written) <= LONGEST_NAME)
    parts = _columns(written.filter(where), split)
    columns = [written, *[strings.blanks(len(written))] * 3]
    return [strings.put(old, where, new) for old, new in zip(columns, parts, strict=True)]


def _keyed(written: pa.Array, parts: list[pa.Array], keys: pa.Array, missing: np.ndarray) -> Names:
    name, guests, version, tags = parts
    key, distinct = strings.encode_sorted(strings.choose(~missing, keys, ""))
    reissue = strings.filled(tags) & ~strings.filled(version) & ~strings.filled(guests)
    return Names(written, name, guests, version, reissue, key, Keys(distinct))


def _missing(
    name: pa.Array, written: pa.Array, counted: np.ndarray, test: Callable[[pa.Array], np.ndarray]
) -> np.ndarray:
    """Reading has judged the spellings as written, but not the names that were hidden in them."""
    missing = test(name)
    vouched = missing & counted
    missing[vouched] = ~test(written.filter(vouched))
    return missing


def artist_names(
    written: pa.Array, counted: np.ndarray, vocabulary: Vocabulary, reference: Reference
) -> Names:
    """`counted` marks the spellings of rows without a note, which are names whatever they say."""
    plain = habits.without_own_noise(written, vocabulary)
    name, guests, version, tags = _split(plain, credits.TAGGED, credits.split_credit)
    found = habits.Credits(name, guests, array_keys(name), reference)
    habits.revise_credits(found)
    numbered = strings.mask(pc.ends_with(found.name, ")"))
    name = strings.patch(
        found.name, numbered, lambda few: strings.each(few, credits.without_namesake_number)
    )
    missing = _missing(name, written, counted, partial(is_missing_artist, vocabulary=vocabulary))
    return _keyed(written, [name, found.guests, version, tags], found.keys, missing)


def split_titles(written: pa.Array) -> list[pa.Array]:
    """Most tagged titles are a plain name and one bracket, which many of them share."""
    simple = strings.matches(written, r"^[^(]+ \([^()\[\]{}（）【】]+\)$")
    simple &= strings.lengths(written) <= LONGEST_NAME
    halves = pc.split_pattern(written.filter(simple), " (")
    name, bracket = (pc.list_element(halves, half) for half in (0, 1))
    plain = ~strings.matches(name, versions.TAGGED)
    simple[simple] = plain
    codes, brackets = strings.encode(bracket.filter(plain))
    kept, *tags = _columns(brackets, versions.split_bracket)
    found = [strings.join("", name.filter(plain), kept.take(codes)), *(t.take(codes) for t in tags)]
    others = _split(strings.choose(~simple, written, ""), versions.TAGGED, versions.split_title)
    return [strings.put(old, simple, new) for old, new in zip(others, found, strict=True)]


def title_names(
    written: pa.Array, counted: np.ndarray, vocabulary: Vocabulary, reference: Reference
) -> Names:
    parts = split_titles(habits.revise_titles(written, vocabulary, reference))
    missing = _missing(parts[0], written, counted, partial(is_missing_title, vocabulary=vocabulary))
    return _keyed(written, parts, title_keys(parts[0]), missing)


def _split_album(album: str) -> Parts:
    """An album's edition is dropped, but "Red (Taylor's Version)" is an album of its own."""
    album = _WHICH_SINGLE.sub("", album)
    parts = versions.split_title(album)
    return Parts(" ".join(album.split()), "", "", "") if parts.version else parts


def album_names(written: pa.Array, vocabulary: Vocabulary) -> Names:
    plain = habits.without_own_noise(written, vocabulary)
    # Most brackets in albums' names are no tags, and those need no splitting.
    parts = _split(plain, _ALBUM_TAGGED, _split_album)
    missing, shortened = is_missing_album(written, vocabulary), ~strings.equal(written, parts[0])
    missing[shortened] |= is_missing_album(parts[0].filter(shortened), vocabulary)
    return _keyed(written, parts, title_keys(parts[0]), missing)


def version_names(written: pa.Array) -> Names:
    key, keys = strings.encode_sorted(strings.each(written, versions.version_key))
    return Names.plain(written, key, Keys(keys))
