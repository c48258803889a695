"""What every reader takes and gives."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol

from parsers.decoding import decode
from parsers.vocabulary.fields import FIELDS
from parsers.vocabulary.words import BUILT_IN, Vocabulary

if TYPE_CHECKING:
    import numpy as np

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
    # For each name: the log-odds, by its form alone, that it is an artist's and not a title.
    artist_odds: Callable[[Sequence[str]], np.ndarray] | None = None


@dataclass(unsafe_hash=True)
class Document:
    """One unpacked file or reply. `source` ends with the member's path inside an archive."""

    source: str
    data: bytes
    encoding: str | None = None  # The one that the user names.
    in_folder: bool = False  # Found in a folder or an archive, and not given by name.
    # Set once the text has been decoded, unless it is Unicode.
    legacy_encoding: str = field(default="", init=False, compare=False)

    @cached_property
    def suffix(self) -> str:
        """The format's ending in lower case, under any compression: '.csv' for 'a.CSV.gz'."""
        _, *endings = self.source.rpartition("/")[2].lower().split(".")
        return next((f".{end}" for end in reversed(endings) if end not in ("gz", "bz2", "xz")), "")

    @cached_property
    def text(self) -> str:
        return self._decoded()[0]

    def utf8(self) -> bytes:
        """The text as UTF-8, without keeping a copy of a large file."""
        text, encoding = self._decoded()
        return self.data if encoding == "utf-8" else text.encode()

    def _decoded(self) -> tuple[str, str]:
        text, encoding = decode(self.data, self.encoding)
        self.legacy_encoding = "" if encoding.lower().startswith("utf") else encoding
        return text, encoding


class Basis(Enum):
    """What says that these are the artists and those the titles."""

    GUESSED = "guessed"  # Their order or their content.
    NAMED = "named"  # The file: a key, a label or a class name.
    HEADED = "headed"  # A table's header. Its writer may mean it, though ids stand below.
    FIXED = "fixed"  # The format's definition, or the user. Such a reading is never refused.


@dataclass(frozen=True)
class Candidate:
    """One way to read a file, which parsers/judge.py weighs against the others."""

    sheet: Sheet
    basis: Basis = Basis.GUESSED
    # Ends a refusal, with the option that settles it: "name the rows with --select row=CSS".
    remedy: str = ""
    # The share of the file's likely tracks that this reading does not hold.
    left_out: float = 0.0
    # What else the reader knows, as named points. One point is worth a header that names the field.
    evidence: Mapping[str, float] = field(default_factory=dict)
    # Told to the user if this reading wins: "the columns of artists and titles are swapped".
    assumption: str = ""


class Reader(Protocol):
    """A format's module. `read` raises InputError, saying what it looked for and what it found.

    A format that fixes its fields gives one sheet. A reader that has to guess offers candidates,
    of which the first wins a tie.
    """

    def recognises(self, document: Document) -> bool: ...

    def read(self, document: Document, options: Options) -> Sheet | Iterable[Candidate]: ...
