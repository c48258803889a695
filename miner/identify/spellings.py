"""The distinct spellings of one field, each split into its name and tags, and keyed."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from miner.core import strings
from miner.core.keys import array_keys, title_keys
from miner.identify.candidates import Keys
from miner.split import credits, versions
from miner.split.notes import is_missing_artist, is_missing_title
from miner.split.repair import is_damaged
from miner.split.versions import Parts

# Text of more bytes than this is no name; it is kept whole, which bounds the time for splitting.
LONGEST_NAME = 1000
# What DJs and shops write where a song has no album.
_FORMAT = (
    r"singles?|promos?|demos?|advance|white ?label|unreleased|forthcoming|bootleg|import|vinyl"
    r"""|cd-?[rs5]?|dat|mp3|ep|lp|maxi|digital|download|only|remix(es)?|test pressing|acetate"""
    r"""|(7|10|12)\W*(["'”″]|inch|in\b)|soundcloud|bandcamp|youtube|itunes"""
)
_WHICH_SINGLE = re.compile(r"(?i)(?<=\S) *[(\[{][^()\[\]{}]+ single[)\]}]$")
_NO_ALBUM = (
    rf"""(?i)^\W*((7|10|12|45) )?(({_FORMAT})\W*)+$|^[-–—~"'`.*?_/\s]*$|^(7|10|12|45)$"""
    r"|^\W*(n/a|none|null|unk|unknown( album)?|no album|non-album( tracks?)?)\W*$"
    r"|[(\[{-] ?(cd |promo |\d+\W* )?single[)\]}]?$|www\.|https?:|\.(com|org|net)(/|$)"
    r"|(^|^\S+ )\W*live (performance|session|in.studio)s?\W*$|^live (on|at|@) (?-i:[KW][A-Z]{3})$"
    r"|^(?-i:[KW][A-Z]{3}) (live|singles|sessions?)$"
)


@dataclass(frozen=True)
class Names:
    """Arrays with one place for each spelling. Key number 0 means that there is no name."""

    written: pa.Array
    name: pa.Array
    guests: pa.Array
    version: pa.Array
    tags: pa.Array
    key: np.ndarray
    keys: Keys

    @cached_property
    def damaged(self) -> np.ndarray:
        return is_damaged(self.name)

    @cached_property
    def capitals(self) -> np.ndarray:
        return strings.mask(pc.utf8_is_upper(self.name))

    @cached_property
    def name_number(self) -> np.ndarray:
        return strings.encode(self.name)[0]


def _columns(parts: list[Parts]) -> list[pa.Array]:
    return [strings.array([part[field] for part in parts]) for field in range(len(Parts._fields))]


def _split(written: pa.Array, tagged: str, split: Callable[[str], Parts]) -> list[pa.Array]:
    """The columns of `Parts`. Python sees only the spellings that match `tagged`."""
    where = strings.matches(written, tagged) & (strings.lengths(written) <= LONGEST_NAME)
    parts = _columns(list(map(split, written.filter(where).to_pylist())))
    columns = [written, *[strings.blanks(len(written))] * 3]
    return [strings.put(old, where, new) for old, new in zip(columns, parts, strict=True)]


def _keyed(written: pa.Array, parts: list[pa.Array], keys: pa.Array, missing: np.ndarray) -> Names:
    name, guests, version, tags = parts
    key, distinct = strings.encode_sorted(strings.choose(~missing, keys, ""))
    return Names(written, name, guests, version, tags, key, Keys(distinct))


def _take_doubtful_guests(parts: list[pa.Array], keys: pa.Array) -> tuple[list[pa.Array], pa.Array]:
    """ "Evan Dando with Juliana Hatfield" names a guest if Evan Dando also appears alone."""
    name, guests, version, tags = parts
    where = strings.matches(name, credits.DOUBTFUL) & (strings.lengths(name) <= LONGEST_NAME)
    doubtful = name.filter(where).to_pylist()
    split = [credits.split_doubtful(credit) for credit in doubtful]
    hosts = array_keys(strings.array([host for host, _ in split]))
    known = (strings.find(hosts, keys) >= 0) & strings.filled(hosts)
    where[where] = known
    host, guest = (strings.array([pair[side] for pair in split]).filter(known) for side in (0, 1))
    tag = strings.array(
        [whole[len(pair[0]) :] for whole, pair in zip(doubtful, split, strict=True)]
    )
    parts = [
        strings.put(name, where, host),
        strings.put(guests, where, strings.listed(guest, guests.filter(where))),
        version,
        strings.put(tags, where, strings.join("", tag.filter(known), tags.filter(where))),
    ]
    return parts, strings.put(keys, where, hosts.filter(known))


def artist_names(written: pa.Array) -> Names:
    parts = _split(written, credits.TAGGED, credits.split_credit)
    parts, keys = _take_doubtful_guests(parts, array_keys(parts[0]))
    numbered = strings.mask(pc.ends_with(parts[0], ")"))
    parts[0] = strings.patch(
        parts[0], numbered, lambda few: strings.each(few, credits.without_namesake_number)
    )
    return _keyed(written, parts, keys, is_missing_artist(parts[0]))


def _split_titles(written: pa.Array) -> list[pa.Array]:
    """Most tagged titles are a plain name and one bracket, which many of them share."""
    simple = strings.matches(written, r"^[^(]+ \([^()\[\]{}（）【】]+\)$")
    simple &= strings.lengths(written) <= LONGEST_NAME
    halves = pc.split_pattern(written.filter(simple), " (")
    name, bracket = (pc.list_element(halves, half) for half in (0, 1))
    plain = ~strings.matches(name, versions.TAGGED)
    simple[simple] = plain
    codes, brackets = strings.encode(bracket.filter(plain))
    kept, *tags = _columns(list(map(versions.split_bracket, brackets.to_pylist())))
    found = [strings.join("", name.filter(plain), kept.take(codes)), *(t.take(codes) for t in tags)]
    others = _split(strings.choose(~simple, written, ""), versions.TAGGED, versions.split_title)
    return [strings.put(old, simple, new) for old, new in zip(others, found, strict=True)]


def title_names(written: pa.Array) -> Names:
    parts = _split_titles(written)
    return _keyed(written, parts, title_keys(parts[0]), is_missing_title(parts[0]))


def _split_album(album: str) -> Parts:
    """An album's edition is dropped, but "Red (Taylor's Version)" is an album of its own."""
    album = _WHICH_SINGLE.sub("", album)
    parts = versions.split_title(album)
    return Parts(" ".join(album.split()), "", "", "") if parts.version else parts


def album_names(written: pa.Array) -> Names:
    parts = _split(written, versions.UNTIDY + r"|[(\[{]|(?i) - .*(remaster|edition)", _split_album)
    missing = strings.matches(written, _NO_ALBUM) | strings.matches(parts[0], _NO_ALBUM)
    return _keyed(written, parts, title_keys(parts[0]), missing)


def version_names(written: pa.Array) -> Names:
    parts = [written, *[strings.blanks(len(written))] * 3]
    keys = strings.each(written, versions.version_key)
    return _keyed(written, parts, keys, ~strings.filled(written))
