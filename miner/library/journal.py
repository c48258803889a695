"""A fetch's import. Rows and the progress that they stand for are stored in one step."""

from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import pandas as pd

from miner.library import store
from miner.library.imports import Addition, new_import, store_batch, try_syntax
from miner.library.schema import to_stored

Span = tuple[int, int]


def _joined(spans: list[Span]) -> list[Span]:
    joined: list[Span] = []
    for start, end in sorted(map(tuple, spans)):
        if joined and start <= joined[-1][1]:
            start, end = joined[-1][0], max(end, joined.pop()[1])
        joined.append((start, end))
    return joined


class Journal:
    """Progress belongs to an import, so what is taken out of the library is fetched again."""

    def __init__(self, library: Path, name: str, options: Mapping[str, Any], result: Addition):
        self.library, self.name, self.options, self.result = library, name, options, result
        self.key = f"{name} {options.get('station', '')}".strip()

    def _earlier(self, manifest: store.Manifest) -> list[dict[str, Any]]:
        return [each for each in manifest["imports"] if each.get("fetch") == self.key]

    def covered(self) -> list[Span]:
        """The stretches of time, in epoch seconds, that have been fetched in full."""
        earlier = self._earlier(store.read_manifest(self.library))
        return _joined([span for each in earlier for span in each.get("covered", [])])

    def place(self) -> dict[str, Any]:
        """Where the last fetch of a source without dates stopped."""
        earlier = self._earlier(store.read_manifest(self.library))
        return earlier[-1].get("place", {}) if earlier else {}

    def _record(self, change: store.Change, polling: bool) -> dict[str, Any]:
        """This fetch's import. A day's polls share one, or a year would list a hundred thousand."""
        earlier = self._earlier(change.manifest)
        today = datetime.now(UTC).date().isoformat()
        for each in earlier:
            each.pop("place", None)
        for each in earlier[-1:] if polling else earlier:
            goes_on = (
                polling and each["added"].startswith(today) and each["options"] == self.options
            )
            if goes_on or each["id"] == self.result.import_id:
                return each
        record = new_import(change, self.name, self.options)
        record["fetch"] = self.key
        return record

    def commit(
        self, rows: pd.DataFrame, covered: Span | None = None, place: dict[str, Any] | None = None
    ) -> None:
        tables = {"rows": to_stored(rows, "rows")}
        with store.changing(self.library) as change:
            record = self._record(change, polling=place is not None)
            earlier = self._earlier(change.manifest)
            if not any(each["rows"] and each["options"] == self.options for each in earlier):
                try_syntax(rows.reset_index(drop=True), self.options)
            stored = store_batch(change, record, tables)
            if covered:
                record["covered"] = _joined([*record.get("covered", []), covered])
            if place is not None:
                record["place"] = place
        self.result.import_id = record["id"]
        self.result.rows += stored
