"""A grid of named columns as a sheet: what CSV, Excel, Parquet and JSON have in common."""

import re
from collections.abc import Sequence
from itertools import groupby

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from parsers.contract import DERIVED, FIELDS, UNNAMED, Options, Sheet, other_column
from parsers.errors import InputError
from parsers.stack import TEXT, as_text
from parsers.table import column_roles
from parsers.table.grid import SURPLUS, Grid, HeaderScore
from parsers.table.time_columns import with_parts_joined
from parsers.values.durations import parse_durations
from parsers.vocabulary import fields, not_music
from parsers.vocabulary.words import Vocabulary

PAGE_COUNTS = "page counts"  # The shape of a sheet of a, b, pages and setting.
_PAGE_COLUMNS = {"a", "b", "pages"}
_HEARD = re.compile(r"(ms|millis(econds)?)played|play(ed|duration)(ms|millis(econds)?)").fullmatch
# Under 30,000 milliseconds, which is where streaming services and scrobblers start to count.
_SKIPPED = r"^[12]?\d{1,4}(\.\d+)?$"
_OWN_COLUMNS = {"source", "line", "kind", "list", "position", "artist", "title", "note"}


def header_score(options: Options) -> HeaderScore:
    wanted = {name.strip().casefold() for name in options.columns.values()}

    def score(cells: Sequence[str]) -> int:
        folded = {cell.casefold() for cell in cells}
        if folded >= _PAGE_COLUMNS:
            return len(_PAGE_COLUMNS)
        found = fields.recognise(cells)
        named = sum(not name.isdigit() for name in folded & wanted)
        return len(found) + named if named or found.keys() & {"artist", "title", "text"} else 0

    return score


def _page_counts(grid: Grid, lower: dict[str, pa.ChunkedArray]) -> Sheet:
    pages = pc.replace_substring_regex(lower["pages"], r"\.0$|[,.' \x{a0}\x{202f}](\d\d\d)", r"\1")
    wrong = pc.index(
        pc.match_substring_regex(pages, r"^(\d+(\.\d+)?([eE]\+?\d+)?)?$"), False
    ).as_py()
    if wrong >= 0:
        raise InputError(
            f"line {grid.lines[wrong]}: {lower['pages'][wrong].as_py()!r} is not a number of "
            "pages; write a whole number, or leave the cell empty if it is unknown"
        )
    sheet = {"line": grid.lines, "shape": PAGE_COUNTS, "pages": pages}
    return sheet | {name: lower.get(name, "") for name in ("a", "b", "setting")}


def _own_output(grid: Grid) -> Sheet:
    """A `parse` or `clean` table: its lists, notes and `raw` stand, and the rest is redone."""
    cells = grid.columns
    sheet: Sheet = {name: column for name, column in cells.items() if name not in DERIVED - {"raw"}}
    kept = (name for name in ("corpus", "list", "position") if name in cells)
    sheet |= {other_column(name): cells[name] for name in kept}
    sheet |= {"line": grid.lines, "shape": "entries"}
    if "played_at" in cells:
        zone = cells.get("utc_offset", as_text("", len(grid.lines)))
        sheet["time"] = pc.binary_join_element_wise(cells["played_at"], zone, pa.scalar("", TEXT))
    return sheet


def _has_footer(grid: Grid) -> bool:
    """Whether the last row is one cell below a gap: a total, or the exporting program's name."""
    if len(grid.columns) < 3 or len(grid.lines) < 3 or grid.lines[-1] - grid.lines[-2] < 2:
        return False
    return not any(column[-1].as_py() for column in list(grid.columns.values())[1:])


def _is_playlist(grid: Grid, held: dict[str, str]) -> bool:
    """A player's export names albums as a catalogue does, but also who added what, or an order."""
    if "addedby" in ("".join(fields.words(name)) for name in grid.columns):
        return True
    if "#" not in grid.columns or "album" not in held:
        return False
    places, albums = grid.sample("#"), grid.sample(held["album"])
    counted = places == [str(number) for number in range(1, len(places) + 1)]
    return counted and len(list(groupby(albums))) > max(2, 0.8 * len(albums))


def _time_heard(grid: Grid) -> str | None:
    """The column of a listening history that says for how many milliseconds a track ran."""
    return next((name for name in grid.columns if _HEARD("".join(fields.words(name)))), None)


def _notes(grid: Grid, types: str | None, vocabulary: Vocabulary) -> pa.ChunkedArray:
    notes = as_text("", len(grid.lines))
    if types:
        for note in not_music.NOTES:
            pattern = vocabulary.whole(*not_music.topics(note, "phrases", "words", "types"))
            found = pc.match_substring_regex(grid.columns[types], pattern)
            notes = pc.if_else(found, note, notes)
    if heard := _time_heard(grid):
        notes = pc.if_else(
            pc.match_substring_regex(grid.columns[heard], _SKIPPED), "skipped", notes
        )
    if SURPLUS in grid.columns:
        shifted = pc.not_equal(grid.columns[SURPLUS], "")
        notes = pc.if_else(shifted, "more cells than the header has", notes)
    if _has_footer(grid):
        notes = pc.if_else(grid.lines == grid.lines[-1], "not a track", notes)
    return notes


def to_sheet(grid: Grid, options: Options) -> Sheet:
    """The fields under their own names, then the other columns."""
    lower = {name.casefold(): column for name, column in grid.columns.items()}
    if lower.keys() >= _PAGE_COLUMNS:
        return _page_counts(grid, lower)
    if grid.columns.keys() >= _OWN_COLUMNS:
        return _own_output(grid)
    grid = with_parts_joined(grid)
    held = column_roles.assign(grid, options.columns)
    sheet: Sheet = {"line": grid.lines, "shape": ",".join(sorted(lower.keys() - {SURPLUS}))}
    if not (grid.has_header or options.columns.keys() & {"artist", "title"}):
        sheet["shape"] += UNNAMED
    if "list_name" in held:
        is_set = fields.names_a_set(held["list_name"]) and "time" not in held
        sheet["kind"] = "set" if is_set else "sequence"
    elif _is_playlist(grid, held):
        sheet["kind"] = "sequence"
    types = held.pop("type", None)
    if types or SURPLUS in grid.columns or _has_footer(grid) or _time_heard(grid):
        sheet["note"] = _notes(grid, types, options.vocabulary)
    sheet |= {field: grid.columns[name] for field, name in held.items() if field in FIELDS}
    if held.keys() >= {"artist", "title", "text"}:  # Text stands in where the fields are empty.
        bare = pc.and_(pc.equal(sheet["artist"], ""), pc.equal(sheet["title"], ""))
        sheet["text"] = pc.if_else(bare, sheet["text"], "")
    if "duration" in held:
        seconds = parse_durations(sheet["duration"], held["duration"])
        sheet["duration"] = pa.array(seconds, mask=np.isnan(seconds)).cast(pa.string())
    if held.keys() & {"folder", "location"}:
        paths, file_name = sheet.get("folder", sheet.get("location")), r"(^|[/\\])[^/\\]*\.\w{2,4}$"
        sheet["folder"] = pc.replace_substring_regex(paths, file_name, "")
    for field in held.keys() & {"plays", "position"}:
        sheet[field] = pc.replace_substring_regex(sheet[field], r"\.0?$|[,.' \x{a0}]", "")
    for field in held.keys() & {"mbid", "artist_mbid"}:  # Several ids do not say whose is whose.
        single = pc.match_substring_regex(sheet[field], f"^{column_roles.UUID}$")
        sheet[field] = pc.if_else(single, sheet[field], "")
    others = (name for name in grid.columns if name not in held.values())
    return sheet | {other_column(name): grid.columns[name] for name in others}
