"""What the summary tells of the reading: each layout's sample row, and what was assumed."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from parsers.contract import Sheet

LAYOUTS_SHOWN = 5
_FIRST_LINES = 50  # Of a layout's first file. Some of these will be a play, and no break.
_SHOWN_FIELDS = ("artist", "title", "album", "programme")
_WIDTH = 40


@dataclass(frozen=True)
class Outcome:
    """How one file was read."""

    source: str
    format: str
    sheet: Sheet
    assumption: str = ""
    legacy_encoding: str = ""


@dataclass
class Layout:
    """Files of one format and shape: the first of them, its first lines, and how many they are."""

    source: str
    lines: list[int]
    files: int = 0


def _and_others(source: str, files: int) -> str:
    others = files - 1
    return f"{source} and {others:,} more file{'s' * (others > 1)}" if others else source


class Account:
    def __init__(self) -> None:
        self._layouts: dict[tuple[str, str], Layout] = {}
        self._sources: defaultdict[str, list[str]] = defaultdict(list)  # by assumption

    def add(self, outcome: Outcome) -> None:
        if len(lines := outcome.sheet["line"]):
            key = outcome.format, outcome.sheet.get("shape", "")
            if key not in self._layouts:
                self._layouts[key] = Layout(outcome.source, list(map(int, lines[:_FIRST_LINES])))
            self._layouts[key].files += 1
        if encoding := outcome.legacy_encoding:
            self._sources[f"decoded as {encoding}; --encoding names another"].append(outcome.source)
        if outcome.assumption:
            self._sources[outcome.assumption].append(outcome.source)

    def layouts(self) -> list[Layout]:
        return list(self._layouts.values())

    def assumptions(self) -> list[str]:
        return [
            f"{_and_others(sources[0], len(sources))}: {assumption}."
            for assumption, sources in self._sources.items()
        ]


def _sample(layout: Layout, entries: pd.DataFrame) -> pd.Series | None:
    rows = np.flatnonzero(entries["source"] == layout.source)
    rows = entries.iloc[rows[entries["line"].iloc[rows].isin(layout.lines)]]
    rows = rows[rows["note"] == ""]
    return rows.iloc[int(np.argmin(rows["line"]))] if len(rows) else None


def _described(row: pd.Series) -> str:
    parts = [f"{name} {row[name][:_WIDTH]!r}" for name in _SHOWN_FIELDS if row[name]]
    if pd.notna(row["played_at"]):
        form = {"clock": "%H:%M", "date": "%Y-%m-%d"}.get(row["time_precision"], "%Y-%m-%d %H:%M")
        parts.append(f"played {row['played_at'].strftime(form)}")
    return ", ".join(parts)


def sample_lines(layouts: Sequence[Layout], entries: pd.DataFrame) -> list[str]:
    """A row of each of the commonest layouts, as it stands in the `parse` table."""
    ranked = sorted(layouts, key=lambda layout: -layout.files)
    lines = []
    for layout in ranked[:LAYOUTS_SHOWN]:
        if (row := _sample(layout, entries)) is not None:
            files = _and_others(layout.source, layout.files)
            lines.append(f"A row of {files}: {_described(row)}.")
    if rest := len(ranked[LAYOUTS_SHOWN:]):
        lines.append(f"Layouts not shown: {rest:,}.")
    return lines
