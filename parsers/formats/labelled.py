"""Text with a field on each line, `Artist: Air`, as taggers and now-playing scripts write it."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice

from parsers.contract import Candidate, Document, Options
from parsers.table import grid, tabular
from parsers.tracks import numbered_lines
from parsers.vocabulary import fields

_LABELLED = re.compile(r"\s*(?:\d+[.)] +|[-*] +)?([^\W\d][\w ()/#]{0,24}?)[ .]*[:=](.*)")


def _records(lines: Iterable[tuple[int, str]]) -> dict[int, dict[str, str]]:
    """Each track under its first line. A label that comes again, or a gap, starts the next."""
    records: dict[int, dict[str, str]] = {}
    record: dict[str, str] = {}
    for number, line in lines:
        if found := _LABELLED.match(line):
            if not record or found[1] in record:
                record = records[number] = {}
            record[found[1]] = found[2]
        elif len(record) > 1 and not any(map(str.isalnum, line)):
            record = {}
    return records


def recognises(document: Document) -> bool:
    lines = list(islice(numbered_lines(document), grid.HEADER_ROWS))
    labels = Counter(label for record in _records(lines).values() for label in record)
    named = fields.recognise(list(labels))
    # A track list may open with one such block about its album.
    several = min(labels[named.get(field, "")] for field in ("artist", "title")) > 1
    worded = sum(any(map(str.isalpha, line)) for _, line in lines)  # Not a block's number.
    return several and labels.total() * 2 > worded


def read(document: Document, options: Options) -> list[Candidate]:
    records = _records(numbered_lines(document))
    labels = Counter(label for record in records.values() for label in record)
    names = [label for label, _ in labels.most_common(grid.HEADER_ROWS)]
    cells = [[record.get(name, "") for record in records.values()] for name in names]
    return [tabular.judged(grid.from_columns(names, cells, list(records)), options)]
