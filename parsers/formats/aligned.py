"""Printed reports: text whose columns are lined up with spaces under a header."""

import re
from itertools import islice, pairwise

from parsers.contract import Document, Options, Sheet
from parsers.shared.headings import find_date, possible_dates
from parsers.table import grid, tabular
from parsers.tracks import numbered_lines
from parsers.vocabulary import fields

_NAME = re.compile(r"\S+(?: \S+)*")
_RULE = re.compile(r"[-=_+ ]*")


def _cells(line: str, starts: list[int]) -> list[str]:
    """A value set flush right may start before its column's name does."""
    cuts = [line.rfind(" ", 0, start) + 1 if start < len(line) else start for start in starts[1:]]
    return [line[start:end] for start, end in pairwise([0, *cuts, None])]


def _header(lines: list[str]) -> tuple[int, list[int], list[str]] | None:
    """Its row, and where each name starts and what it is, if the rows below line up with it."""
    for row, line in enumerate(lines):
        starts = {found[0].strip("-"): found.start() for found in _NAME.finditer(line)}
        named = fields.recognise(list(starts)) if len(starts) > 1 else {}
        if named.keys() >= {"artist", "title"}:
            below = [text for text in lines[row + 1 :] if not _RULE.fullmatch(text)]
            start = max(starts[named["artist"]], starts[named["title"]])
            fitting = sum(bool(re.match(r"\s\S", text[start - 1 :])) for text in below)
            return (row, [*starts.values()], [*starts]) if fitting * 2 > len(below) else None
    return None


def _first_lines(document: Document) -> list[str]:
    head = Document("", document.text[: 2**14].encode())
    return [line for _, line in islice(numbered_lines(head), grid.HEADER_ROWS)]


def recognises(document: Document) -> bool:
    return _header(_first_lines(document)) is not None


def read(document: Document, options: Options) -> Sheet:
    first = _first_lines(document)
    found = _header(first)
    assert found
    row, starts, names = found
    body = {
        number: _cells(line, starts)
        for number, line in islice(numbered_lines(document), row + 1, None)
        if not _RULE.fullmatch(line) and line not in first[: row + 1]  # Each page repeats the top.
    }
    sheet = tabular.to_sheet(grid.from_rows([names, *body.values()], [0, *body], 0), options)
    dates = possible_dates(find_date(" | ".join(first[:row])))
    return ({"date": dates[0].isoformat()} if len(dates) == 1 and "time" in sheet else {}) | sheet
