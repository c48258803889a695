"""JSON and JSON Lines, JSPF among them: any reply or export, by its keys and its structure."""

import re
from dataclasses import replace
from typing import Any

from parsers.contract import Basis, Candidate, Document, Options, Sheet
from parsers.errors import InputError, NoTracks
from parsers.formats import html
from parsers.formats.json.arrays import as_table
from parsers.formats.json.written_lists import has_written_list, in_descriptions, in_markup, in_text
from parsers.shared.json_values import has_records_on_lines, records_as_json, top_values
from parsers.table import nested_songs, tabular

_SUFFIXES = (".json", ".jsonl", ".ndjson", ".jspf")
_START = re.compile(rb'\s*(?:[\w.$]+\()?(?:\{\s*["}]|\[\s*(?:\{\s*["}]|\[\s*"|"[^"]*"\s*,|\]\s*$))')
_HEAD = 4096
_LIST_DEPTH = 3  # How far inside a reply its lists are looked for.
_KEYS_SHOWN, _KEY_LENGTH = 12, 30
_REMEDY = "name the keys with --column artist=KEY --column title=KEY"


def recognises(document: Document) -> bool:
    head = document.data[:_HEAD].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    if _START.match(head):
        return True
    if b"}" in head and has_records_on_lines(head.decode(errors="ignore")):
        return True
    return document.suffix in _SUFFIXES and head[:1] != b"<" and not html.starts_late(document)


def _is_empty(value: Any, depth: int = 0) -> bool | None:
    """Whether a reply's lists are all empty, as on a day without plays; None if it has none."""
    if isinstance(value, list):
        return not any(value)
    if not isinstance(value, dict) or depth > _LIST_DEPTH:
        return None
    inner = {_is_empty(item, depth + 1) for item in value.values()} - {None}
    return all(inner) if inner else None


def _keys(value: Any) -> str:
    """For a message: the keys of the outermost list's objects, else of the outermost object."""
    inner = value.values() if isinstance(value, dict) else []
    lists = [v for v in (value, *inner) if isinstance(v, list) and v and isinstance(v[0], dict)]
    keys = lists[0][0] if lists else value
    if not isinstance(keys, dict) or not keys:
        return "no objects"
    return "the keys " + ", ".join(repr(key[:_KEY_LENGTH]) for key in list(keys)[:_KEYS_SHOWN])


def _numbered_values(text: str) -> list[tuple[int, Any]]:
    try:
        return list(top_values(text))
    except InputError:
        if not has_records_on_lines(text):
            raise
        return list(top_values(records_as_json(text)))


def read(document: Document, options: Options) -> Sheet | list[Candidate]:
    numbered = _numbered_values(document.text)
    lines, values = [line for line, _ in numbered], [value for _, value in numbered]
    if table := as_table(values[0] if len(values) == 1 else values, options):
        return [tabular.judged(table, options)]
    groups = nested_songs.find_songs(values, options)
    is_asked = bool(options.columns.keys() & {"artist", "title", "text"})
    # What has a title, an artist and a track list is a show or an album, and no song.
    if not is_asked and all(map(has_written_list, groups)):
        if lists := in_text(values, options):
            return [replace(lists, remedy=_REMEDY)]
        searches = () if groups else (in_markup, in_descriptions)
        if written := next(filter(None, (search(values, options) for search in searches)), None):
            return [Candidate(written, Basis.NAMED, _REMEDY)]
    if groups := groups or nested_songs.find_names(values, options):
        return nested_songs.stacked(groups, lines, options)  # The judge has seen each as a table.
    if all(map(_is_empty, values)):
        return {"line": []}
    raise NoTracks(
        f"looked for objects with an artist and a title, and found {_keys(values[0])}; {_REMEDY}"
    )
