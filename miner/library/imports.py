"""Put parsed rows into a library, as one import with the options given for it."""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa

from miner.library import store
from miner.library.schema import GIVEN, to_stored
from miner.lists.clock import check_zone
from miner.options import KINDS, ReadOptions
from miner.split.syntax import split_entries
from miner.split.syntax.template import compile_syntax
from parsers.collect import Parsed
from parsers.errors import InputError


@dataclass
class Addition:
    """What `add` or `fetch` did. If nothing was stored, `import_id` may be an earlier one."""

    import_id: int | None = None
    rows: int = 0
    problems: list[str] = field(default_factory=list)
    passed_over: Counter[str] = field(default_factory=Counter)
    assumptions: list[str] = field(default_factory=list)


def checked(options: ReadOptions) -> dict[str, Any]:
    """The options that were given. A bad one, once stored, would spoil every later reading."""
    given = options.stored()
    if "timezone" in given:
        given["timezone"] = check_zone(given["timezone"]).key
    if "syntax" in given:
        compile_syntax(given["syntax"])
    if given.get("kind", "set") not in KINDS:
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


def store_import(path: Path, name: str, parsed: list[Parsed], options: dict[str, Any]) -> Addition:
    """Store all or nothing. What an earlier import holds exactly is stored only if damaged."""
    for each in parsed:
        try_syntax(each.rows, options)
    addition = Addition(
        problems=[problem for each in parsed for problem in each.problems],
        passed_over=sum((each.passed_over for each in parsed), Counter()),
        assumptions=[assumption for each in parsed for assumption in each.assumptions],
    )
    tables = {
        folder: pa.concat_tables(to_stored(getattr(each, folder), folder) for each in parsed)
        for folder in ("rows", "page_counts")
    }
    if not any(map(len, tables.values())):
        return addition
    digest, mended = _digest(tables.values()), []
    with store.changing(path) as change:
        imports = change.manifest["imports"]
        record: Any = next((each for each in imports if each.get("digest") == digest), None)
        if record and store.damaged_imports(path, change.manifest, [record["id"]]):
            change.drop(record["id"])
            mended = [f"Import {record['id']} was damaged, and has been stored again."]
            record, options = None, options or record["options"]
        if record is None:
            record = new_import(change, name, options)
            record |= {"digest": digest, "assumed": addition.assumptions}
            addition.rows = store_batch(change, record, tables)
        elif options and record["options"] != options:
            raise InputError(
                f"{name}: already held with other options; first run "
                f"`miner library {path} --remove {record['id']}`"
            )
    addition.import_id = record["id"]
    addition.assumptions = addition.assumptions + mended + store.strays_found(path)
    return addition


def recover(path: Path) -> int:
    """List the parts that an old manifest lacks. Gives how many they were."""
    with store.changing(path) as change:
        imports, strays = change.manifest["imports"], store.strays(path)
        known = {each["id"] for each in imports}
        rows = sum((change.adopt(stray) for stray in strays), Counter[int]())
        added = datetime.now(UTC).isoformat(timespec="seconds")
        imports += [
            {"id": number, "added": added, "name": "recovered", "rows": count, "options": {}}
            for number, count in rows.items()
            if number not in known
        ]
        imports.sort(key=lambda each: each["id"])
    return len(strays)
