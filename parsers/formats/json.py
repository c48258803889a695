"""JSON and JSON Lines, JSPF among them: any reply or export, by its keys and its structure."""

import json
import re
from collections.abc import Iterator
from typing import Any

from parsers import limits
from parsers.contract import Document, Options, Sheet
from parsers.errors import InputError
from parsers.stack import stack_sheets
from parsers.table import column_roles, grid, nested, tabular
from parsers.table.flatten import Cells, field_of, flatten
from parsers.table.grid import Grid
from parsers.table.typed import cell_text
from parsers.vocabulary import fields, not_music
from parsers.vocabulary.words import BUILT_IN

_SUFFIXES = (".json", ".jsonl", ".ndjson", ".jspf")
_CALLBACK = re.compile(r"\s*[\w.$]+\((?=\s*[\[{])")
_START = re.compile(rb'\s*(?:[\w.$]+\()?(?:\{\s*["}]|\[\s*(?:\{\s*["}]|\[\s*"|"[^"]*"\s*,|\]\s*$))')
_SPACE = re.compile(r"\s*")
# Numbers stay as written: a title may be 1979, or 3.10.
_DECODER = json.JSONDecoder(
    parse_int=str, parse_float=str, parse_constant=lambda _: "", strict=False
)


def recognises(document: Document) -> bool:
    head = document.data[:4096].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    return bool(_START.match(head)) or (document.suffix in _SUFFIXES and head[:1] != b"<")


def _values(text: str) -> Iterator[tuple[int, Any]]:
    """Each top-level value, after the line on which it starts."""
    if callback := _CALLBACK.match(text):
        text = text[callback.end() :].rstrip().rstrip(";").removesuffix(")")
    line, counted, end = 1, 0, 0
    while (start := _SPACE.match(text, end).end()) < len(text):  # type: ignore[union-attr]
        line, counted = line + text.count("\n", counted, start), start
        try:
            value, end = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise InputError(
                f"line {error.lineno}, column {error.colno}: not valid JSON "
                f"({error.msg.removesuffix(' at').lower()}); mend it there, or export it again"
            ) from error
        except RecursionError:
            raise InputError(
                f"nested deeper than the limit of {limits.MAX_DEPTH} levels; flatten it"
            ) from None
        yield line, value


def _as_table(value: Any, options: Options) -> Grid | None:
    """A table held as arrays: lines, rows, or columns by name, as pandas and R write them."""
    if isinstance(value, dict) and isinstance(value.get("columns"), list):
        rows = value.get("data", value.get("rows"))
        value = [value["columns"], *rows] if isinstance(rows, list) else value
    if isinstance(value, list) and value:
        if all(isinstance(item, str) for item in value):
            return grid.from_columns(None, [value], range(1, len(value) + 1))
        if all(isinstance(r, list) and not any(isinstance(c, dict) for c in r) for r in value):
            rows = [[cell_text(cell) for cell in row] for row in value]
            _, header_row = grid.find_header(rows, tabular.header_score(options))
            return grid.from_rows(rows, range(1, len(rows) + 1), header_row)
    if isinstance(value, dict) and fields.recognise(list(value)).keys() >= {"artist", "title"}:
        cells = [
            list(column.values()) if isinstance(column, dict) and "0" in column else column
            for column in value.values()
        ]
        plain = all(isinstance(c, list) and not any(isinstance(v, dict) for v in c) for c in cells)
        if plain and len(set(map(len, cells))) == 1:
            texts = [[cell_text(cell) for cell in column] for column in cells]
            return grid.from_columns(list(value), texts, range(1, len(cells[0]) + 1))
    return None


def _tests(options: Options) -> Iterator[nested.Test]:
    """What counts as a play, from the surest sign to the weakest."""
    wanted = {options.columns.get(field, "").casefold() for field in ("artist", "title", "text")}

    def as_asked(cells: Cells, key: str) -> bool:
        return wanted - {""} <= {name.casefold() for name in cells}

    def is_song(cells: Cells, key: str) -> bool:
        named = fields.candidates(list(cells))
        if "title" not in named or field_of(key) in ("artist", "album"):
            return False
        credited = "artist" in named or "album_artist" in named
        credited |= "MusicRecording" in cells.get("@type", ())
        return credited or (field_of(key) == "title" and key.endswith("s"))

    def is_named(cells: Cells, key: str) -> bool:
        found = fields.candidates(list(cells))
        texts = [cells[name] for name in (*found.get("title", ()), *found.get("text", ()))]
        named = "artist" in found or any(map(column_roles.are_joined, texts)) or _is_stream(cells)
        return (named and field_of(key) != "album") or _are_breaks(cells)

    yield from [as_asked] if any(wanted) else [is_song, is_named]


def _is_stream(cells: Cells) -> bool:
    """A streaming server's status, whose `title` is whatever text the station sent."""
    return "listenurl" in cells and "title" in cells and "artist" not in cells


def _are_breaks(cells: Cells) -> bool:
    types = fields.candidates(list(cells)).get("type", [])
    pattern = "(?i)" + BUILT_IN.pattern(*not_music.TYPES)
    return any(all(re.fullmatch(pattern, value) for value in cells[name]) for name in types)


def _to_sheet(plays: nested.Plays, lines: list[int], options: Options) -> Sheet:
    cells = flatten(plays.records) | plays.context
    cells.pop(nested.LABEL, None)
    found = fields.candidates(list(cells))
    for best, *others in (found[field] for field in ("artist", "title") if field in found):
        for other in others:  # Replies leave a key out where another says the same.
            if not all(cells[best]) and not fields.is_wrapped(other):
                cells[best] = [a or b for a, b in zip(cells[best], cells[other], strict=True)]
    given = dict(options.columns)
    if _is_stream(cells):
        given.setdefault("text", "title")
    elif not found.keys() & {"artist", "title", "text"} and _are_breaks(cells):
        cells["artist"] = [""] * len(lines)
    playing = next((cells[name] for name in cells if name.endswith("nowplaying")), None)
    wanted = {name.casefold() for name in given.values()}
    names = [
        name for name in cells if "." not in name or field_of(name) or name.casefold() in wanted
    ]
    if playing:  # Last.fm lists it without a time, and again with one once it has ended.
        names.append("play type")
        cells["play type"] = ["now playing" if flag == "true" else "" for flag in playing]
    table = grid.from_columns(names, [cells[name] for name in names], lines)
    sheet = tabular.to_sheet(table, Options(given))
    for name in [name for name in sheet if "." in name or name == "play type"]:
        del sheet[name]
    # Optional keys come and go from day to day; the path and the main keys stay.
    main = [found[field][0] for field in ("artist", "title", "time") if field in found]
    return sheet | {"shape": "/".join([*plays.path[-1:], *main])}


def _is_empty(value: Any, depth: int = 0) -> bool | None:
    """Whether a reply's lists are all empty, as on a day without plays; None if it has none."""
    if isinstance(value, list):
        return not any(value)
    if not isinstance(value, dict) or depth > 3:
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
    return "the keys " + ", ".join(repr(key[:30]) for key in list(keys)[:12])


def _unboxed(value: Any, depth: int = 0) -> Any:
    """Without boxes such as {"found": 1, "entry": [x]}, which hold only counts and one list."""
    if depth > limits.MAX_DEPTH or not isinstance(value, dict | list):
        return value
    if isinstance(value, list):
        return [_unboxed(item, depth + 1) for item in value]
    held = [item for item in value.values() if not (isinstance(item, str) and item.isdigit())]
    if len(held) == 1 and isinstance(held[0], list):
        return _unboxed(held[0][0] if len(held[0]) == 1 else held[0], depth + 1)
    return {key: _unboxed(item, depth + 1) for key, item in value.items()}


def _groups(values: list[Any], options: Options) -> list[nested.Plays]:
    for test in _tests(options):
        if found := nested.find_plays(values, test) or nested.find_plays(_unboxed(values), test):
            return found
    return []


def _stacked(groups: list[nested.Plays], lines: list[int], options: Options) -> Sheet:
    """`lines` are those of the top-level values, which may be the plays themselves."""
    sheets, start = [], 1
    for plays in groups:
        numbers = list(range(start, start := start + len(plays.records)))
        one_a_line = len(lines) == len(numbers) > 1 and len(groups) == 1
        sheets.append(_to_sheet(plays, lines if one_a_line else numbers, options))
    return stack_sheets(sheets)


def songs_within(values: list[Any], options: Options) -> Sheet | None:
    """The songs in data that may as well be news or a feed: only sure signs count."""

    def is_sure(plays: nested.Plays) -> bool:
        cells = flatten(plays.records[:20])
        named = any(options.columns.get(field) for field in ("artist", "text"))
        typed = "MusicRecording" in cells.get("@type", ())
        return named or typed or any(map(fields.is_surely_an_artist, cells))

    groups = list(filter(is_sure, _groups(values, options)))
    return _stacked(groups, [], options) if groups else None


def decoded(text: str) -> list[Any]:
    return [value for _, value in _values(text)]


def read(document: Document, options: Options) -> Sheet:
    numbered = list(_values(document.text))
    values = [value for _, value in numbered]
    if table := _as_table(values[0] if len(values) == 1 else values, options):
        return tabular.to_sheet(table, options)
    if not (groups := _groups(values, options)):
        if all(map(_is_empty, values)):
            return {"line": []}
        raise InputError(
            f"looked for objects with an artist and a title, and found {_keys(values[0])}; "
            "name the keys with --column artist=KEY --column title=KEY"
        )
    return _stacked(groups, [line for line, _ in numbered], options)
