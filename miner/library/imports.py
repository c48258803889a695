"""Put parsed rows into a library, as one import with the options given for it."""

from __future__ import annotations

import hashlib
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa

from miner.identify.syntax import split_entries
from miner.identify.syntax.template import compile_syntax
from miner.library import store
from miner.library.contents import Location, is_library, load_rows
from miner.library.layout import GIVEN, to_stored
from miner.lists.clock import check_zone
from parsers.collect import Parsed, parse_frame, parse_paths
from parsers.contract import Options
from parsers.errors import InputError


@dataclass
class Addition:
    """What `add` or `fetch` did. If nothing was stored, `import_id` may be an earlier one."""

    import_id: int | None = None
    rows: int = 0
    problems: list[str] = field(default_factory=list)
    passed_over: Counter[str] = field(default_factory=Counter)


def checked(**options: Any) -> dict[str, Any]:
    """The options that were given. A bad one, once stored, would spoil every later reading."""
    given = {name: value for name, value in options.items() if value}
    if "timezone" in given:
        given["timezone"] = check_zone(given["timezone"]).key
    if "syntax" in given:
        compile_syntax(given["syntax"])
    if given.get("kind", "set") not in ("sequence", "set"):
        raise InputError(f"--as {given['kind']}: choose sequence or set")
    return given


def try_syntax(rows: pd.DataFrame, options: Mapping[str, Any]) -> None:
    """Refuse a pattern that fits none of the rows now, while it can still be put right."""
    if "syntax" in options and len(rows):
        split_entries(rows, options["syntax"])


def new_import(change: store.Change, name: str, options: Mapping[str, Any]) -> dict[str, Any]:
    added = datetime.now(UTC).isoformat(timespec="seconds")
    record = {"id": change.next("import"), "added": added, "name": name, "rows": 0}
    change.manifest["imports"].append(record | {"options": dict(options)})
    return change.manifest["imports"][-1]


def store_batch(change: store.Change, record: dict[str, Any], tables: dict[str, pa.Table]) -> int:
    """Append to an import; every row carries the import's options, so that parts stand alone."""
    rows = tables["rows"]
    for column in GIVEN:
        if value := record["options"].get(column.removeprefix("given_")):
            repeated = pa.repeat(pa.scalar(value, pa.large_string()), len(rows))
            rows = rows.set_column(rows.column_names.index(column), column, repeated)
    change.append(record["id"], tables | {"rows": rows})
    stored = sum(map(len, tables.values()))
    record["rows"] += stored
    return stored


def _digest(tables: Iterable[pa.Table]) -> str:
    digest = hashlib.sha256()
    for table in tables:
        # A column at a time, since each is copied twice on its way to bytes.
        for name in table.column_names:
            column, sink = table.select([name]).combine_chunks(), pa.BufferOutputStream()
            with pa.ipc.new_stream(sink, column.schema) as stream:
                stream.write_table(column)
            digest.update(sink.getvalue())
    return digest.hexdigest()


def _around(library: Path, paths: Iterable[Location]) -> Iterator[Location]:
    """The paths, but never the library itself, which may lie in a folder that is being added."""
    for path in paths:
        if Path(path).resolve() in library.resolve().parents:
            children = sorted(Path(path).glob("[!.]*"))
            yield from _around(library, children)
        elif Path(path).resolve() != library.resolve():
            yield path


def _parse(inputs: Any, library: Path, options: Options) -> tuple[str, list[Parsed]]:
    if isinstance(inputs, pd.DataFrame):
        return "a DataFrame", [parse_frame(inputs, options)]
    named = [inputs] if isinstance(inputs, str | os.PathLike) else list(inputs)
    paths = list(_around(library, named))
    if not paths:
        raise InputError(f"{library}: nothing to add; name files outside the library")
    files = [path for path in paths if not is_library(path)]
    parsed = [load_rows(path) for path in paths if is_library(path)]
    name = os.fspath(named[0]) + (f" and {len(named) - 1:,} more" if named[1:] else "")
    return name, [*parsed, parse_paths(files, options)] if files else parsed


def add(
    inputs: Any,
    library: Location,
    *,
    columns: Mapping[str, str] | None = None,
    select: Mapping[str, str] | None = None,
    kind: str | None = None,
    station: str | None = None,
    timezone: str | None = None,
    syntax: str | None = None,
) -> Addition:
    """Store paths or a DataFrame as one import, all or nothing. The library is made if need be."""
    path = Path(library)
    store.read_manifest(path)
    options = checked(
        columns=columns, select=select, kind=kind, station=station, timezone=timezone, syntax=syntax
    )
    name, parsed = _parse(inputs, path, Options(columns or {}, select or {}))
    for each in parsed:
        try_syntax(each.rows, options)
    addition = Addition(
        problems=[problem for each in parsed for problem in each.problems],
        passed_over=sum((each.passed_over for each in parsed), Counter()),
    )
    tables = {
        folder: pa.concat_tables(to_stored(getattr(each, folder), folder) for each in parsed)
        for folder in ("rows", "page_counts")
    }
    if not any(map(len, tables.values())):
        return addition
    digest = _digest(tables.values())
    with store.changing(path) as change:
        imports = change.manifest["imports"]
        record = next((each for each in imports if each.get("digest") == digest), None)
        if record is None:
            record = new_import(change, name, options)
            record["digest"] = digest
            addition.rows = store_batch(change, record, tables)
        elif options and record["options"] != options:
            raise InputError(
                f"{name}: already held with other options; first run "
                f"`miner library {path} --remove {record['id']}`"
            )
    addition.import_id = record["id"]
    return addition
