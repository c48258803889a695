"""What every reader takes and gives."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol

from parsers.vocabulary.fields import FIELDS
from parsers.vocabulary.words import BUILT_IN, Vocabulary

if TYPE_CHECKING:
    import numpy as np
    from bs4.dammit import UnicodeDammit

# Column name -> a list or Arrow array of text, or one string that holds for every row.
# `line` is required and holds integers. A name outside FIELDS is one of the input's other columns,
# but for `shape`: one string that is equal for files of one layout.
Sheet = dict[str, Any]

# The columns that later stages add.
DERIVED = frozenset(
    {"source", "line", "format", "shape", "played_at", "utc_offset", "time_precision"}
    | {"corpus", "list", "position", "raw", "syntax", "syntax_confidence"}
    | {"clean_artist", "clean_title", "clean_album", "featuring", "version", "flag"}
    | {"artist_id", "song_id", "album_id"}
)

# Ends the shape of a file that does not say which of its names is the artist and which the title.
UNNAMED = ":unnamed"
# Starts the source of a fetched release; the editions of one album share the rest.
EDITIONS = "musicbrainz:release-group/"


def other_column(name: str) -> str:
    """The name under which one of the input's other columns is kept."""
    return f"input_{name}" if name in FIELDS or name in DERIVED else name


@dataclass(frozen=True)
class Options:
    """What the user settles when it cannot be inferred: field -> column name or CSS selector."""

    columns: Mapping[str, str] = field(default_factory=dict)
    select: Mapping[str, str] = field(default_factory=dict)
    encoding: str | None = None
    vocabulary: Vocabulary = BUILT_IN
    # For each name: 1 for a known artist, 0.5 for one that is also an everyday word, else 0.
    known_artists: Callable[[Sequence[str]], np.ndarray] | None = None


@dataclass(frozen=True)
class Document:
    """One unpacked file or reply. `source` ends with the member's path inside an archive."""

    source: str
    data: bytes

    @cached_property
    def suffix(self) -> str:
        """The format's ending in lower case, under any compression: '.csv' for 'a.CSV.gz'."""
        _, *endings = self.source.rpartition("/")[2].lower().split(".")
        return next((f".{end}" for end in reversed(endings) if end not in ("gz", "bz2", "xz")), "")

    @cached_property
    def text(self) -> str:
        return self._decoded().unicode_markup or ""

    def utf8(self) -> bytes:
        """The text as UTF-8, without keeping a copy of a large file."""
        decoded = self._decoded()
        if decoded.original_encoding == "utf-8":
            return decoded.markup
        return (decoded.unicode_markup or "").encode()

    def _decoded(self) -> UnicodeDammit:
        from bs4.dammit import UnicodeDammit

        # A fixed order, after any byte-order mark: statistics misjudge short lists of names.
        return UnicodeDammit(self.data, user_encodings=["utf-8", "windows-1252", "latin-1"])


class Reader(Protocol):
    """A format's module. `read` raises InputError, saying what it looked for and what it found."""

    def recognises(self, document: Document) -> bool: ...

    def read(self, document: Document, options: Options) -> Sheet: ...
