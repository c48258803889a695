"""Which rows name one song, at three prices: as written, by a key, and as identified.

Identifying is costly, so it is asked only about the few rows whose counting depends on it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from miner.core import strings
from miner.core.codes import Array, by_appearance, combine, first_rows
from miner.core.keys import array_keys

# Gives some rows a code for their song, and one for their song in any version.
Identify = Callable[[pd.DataFrame], tuple[Array, Array]]

_AFTER_THE_NAME = r"(?i)\s*[(\[{].*|\s(?:[-–]|feat\.?|ft\.?)\s.*"
# Two spellings of one title nearly always begin with the same few letters.
_INITIALS = 3


def caseless(column: pd.Series) -> Array:
    codes, texts = strings.encode(column)
    return strings.encode(pc.utf8_lower(texts))[0][codes]


def loose(column: pd.Series) -> Array:
    """Equal for names with one key."""
    codes, texts = strings.encode(column)
    return strings.encode(array_keys(texts))[0][codes]


@dataclass
class Songs:
    """The songs of a table's rows. `at` is always a list of places in that table."""

    rows: pd.DataFrame
    identify: Identify

    @cached_property
    def written(self) -> Array:
        """For every row: equal where artist and title differ at most in letter case."""
        return combine(caseless(self.rows["artist"]), caseless(self.rows["title"]))

    def _keys(self, at: Array) -> tuple[Array, pa.Array]:
        """A number for each row, and the key of each number's title, or else of its artist."""
        (title, titles), (artist, artists) = (
            strings.encode(self.rows[name]) for name in ("title", "artist")
        )
        title = title[at]
        codes, used = by_appearance(np.where(strings.filled(titles)[title], title, ~artist[at]))
        titled = used >= 0
        names = strings.choose(titled, titles.take(used * titled), artists.take(~used * ~titled))
        return codes, array_keys(strings.fill(strings.sub(names, _AFTER_THE_NAME), names))

    def gist(self, at: Array) -> Array:
        """Equal for one bare title. That is enough to see that two logs tell the same story."""
        codes, keys = self._keys(at)
        return strings.encode(keys)[0][codes]

    def initials(self, at: Array) -> Array:
        """Equal for titles that may be one."""
        codes, keys = self._keys(at)
        return strings.encode(pc.utf8_slice_codeunits(keys, 0, _INITIALS))[0][codes]

    def identified(self, at: Array) -> tuple[Array, Array]:
        """`written`, with the spellings at these rows merged: as songs, and in any version."""
        if not len(at):
            return self.written, self.written
        song, work = self.identify(self.rows.take(at))
        return self._merged(at, song), self._merged(at, work)

    def _merged(self, at: Array, identity: Array) -> Array:
        into = np.arange(self.written.max() + 1, dtype=np.int32)
        into[self.written[at]] = self.written[at][first_rows(identity)][identity]
        return into[self.written]
