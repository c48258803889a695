"""Tables that `miner` wrote. Read beside the files that they came from, they would double plays."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TypeVar

import pyarrow as pa

from parsers.contract import Document

REASON = "written by miner, and read only when given by name"
# Columns that only the table of `parse` or `clean` has together.
ENTRY_COLUMNS = frozenset({"source", "line", "kind", "list", "position", "artist", "title", "note"})
# The same for each of the other commands.
_RESULT_COLUMNS = (
    {"rank", "plays", "first_play", "last_play"},
    {"row", "source", "line", "field", "old", "new"},
    {"decision", "level", "into", "into_plays"},
    {"plays", "cluster", "cluster_name"},
    {"artist", "title", "genre", "reason"},
    {"file", "field", "old", "new", "outcome"},
)
_HEAD = 4096
_JSON_KEY = re.compile(r'"(\w+)" ?:')

Other = TypeVar("Other")


def _column_names(document: Document) -> set[str]:
    if document.data.startswith(b"PAR1"):
        from pyarrow.parquet import read_schema

        with suppress(pa.ArrowException, OSError, UnicodeError):
            return set(read_schema(pa.BufferReader(document.data)).names)
    head = document.data[:_HEAD].decode("ascii", "ignore")
    if head.startswith(("{", "[")):
        return set(_JSON_KEY.findall(head.partition("}")[0]))
    return set(re.split(r'[,;\t"\r]+', head.partition("\n")[0]))


def left_out(
    found: Iterable[Document | Other], passed_over: Counter[str]
) -> Iterator[Document | Other]:
    """All but such tables in folders. Parsed plays are read if there is nothing else."""
    entries: list[Document] = []
    others = False
    for each in found:
        if isinstance(each, Document) and each.in_folder:
            names = _column_names(each)
            if names >= ENTRY_COLUMNS and not others:
                entries.append(each)
                continue
            if any(names >= columns for columns in (ENTRY_COLUMNS, *_RESULT_COLUMNS)):
                passed_over[REASON] += 1
                continue
        others = True
        if entries:
            passed_over[REASON] += len(entries)
            entries.clear()
        yield each
    yield from entries
