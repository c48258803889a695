"""A table held as arrays: lines, rows, or columns by name, as pandas and R write them."""

from typing import Any

from parsers.contract import Options
from parsers.table import grid, tabular
from parsers.table.grid import Grid
from parsers.table.typed import cell_text
from parsers.vocabulary import fields


def _is_plain_list(value: Any) -> bool:
    return isinstance(value, list) and not any(isinstance(item, dict) for item in value)


def _by_rows(items: list[Any], options: Options) -> Grid | None:
    lines = range(1, len(items) + 1)
    if all(isinstance(item, str) for item in items):
        return grid.from_columns(None, [items], lines)
    if not all(map(_is_plain_list, items)):
        return None
    rows = [[cell_text(cell) for cell in row] for row in items]
    _, header_row = grid.find_header(rows, tabular.header_score(options))
    return grid.from_rows(rows, lines, header_row)


def _by_columns(value: dict[str, Any]) -> Grid | None:
    columns = [
        list(column.values()) if isinstance(column, dict) and "0" in column else column
        for column in value.values()
    ]
    if not all(map(_is_plain_list, columns)) or len(set(map(len, columns))) != 1:
        return None
    texts = [[cell_text(cell) for cell in column] for column in columns]
    return grid.from_columns(list(value), texts, range(1, len(texts[0]) + 1))


def as_table(value: Any, options: Options) -> Grid | None:
    if isinstance(value, list):
        return _by_rows(value, options) if value else None
    if not isinstance(value, dict):
        return None
    rows = value.get("data", value.get("rows"))
    if isinstance(value.get("columns"), list) and isinstance(rows, list):
        return _by_rows([value["columns"], *rows], options)
    grids = [each for each in value.values() if _is_plain_list(each) and each[1:]]
    if len(grids) == 1 and all(map(_is_plain_list, grids[0])):  # As Google Sheets gives its cells.
        return _by_rows(grids[0], options)
    return (
        _by_columns(value) if fields.recognise(list(value)).keys() >= {"artist", "title"} else None
    )
