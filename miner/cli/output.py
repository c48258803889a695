"""What every command that takes INPUT writes about it."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    import pandas as pd

    from miner.reading import Reading

NOTES_SHOWN = 12


def write_entries(table: pd.DataFrame, out: Path | None) -> None:
    """Write a `parse` or `clean` table, with each time as exact as the input gave it."""
    from miner.lists.stamps import offset_text, time_text
    from miner.lists.table import FURTHER_COLUMNS
    from miner.report.tables import write_table

    written = table.assign(
        played_at=time_text(table.played_at, table.time_precision),
        utc_offset=offset_text(table.utc_offset),
    )
    unused = [name for name in FURTHER_COLUMNS if written[name].dropna().eq("").all()]
    write_table(written.drop(columns=[*unused, "time_precision"]), out)


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _by_reason(counts: dict[str, int]) -> str:
    ranked = sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))
    shown = [f"{reason}: {count:,}" for reason, count in ranked[:NOTES_SHOWN]]
    rest = sum(count for _, count in ranked[NOTES_SHOWN:])
    return "; ".join([*shown, f"other reasons: {rest:,}"] if rest else shown)


def summary(reading: Reading, entries: pd.DataFrame) -> list[str]:
    lines = []
    if len(entries):
        files, lists = entries.source.nunique(), entries["list"].nunique()
        lines.append(
            f"Read {_counted(len(entries), 'row')} from {_counted(files, 'file')}"
            f" into {_counted(lists, 'list')}."
        )
    if len(reading.page_counts):
        lines.append(f"Read {_counted(len(reading.page_counts), 'page count')}.")
    notes = {str(note): n for note, n in entries.note.value_counts().items() if note and n}
    for noun, counts in (("row", notes), ("file", reading.passed_over)):
        if counts:
            total = _counted(sum(counts.values()), noun)
            lines.append(f"Passed over {total} ({_by_reason(counts)}).")
    return lines + reading.assumptions


def finish(reading: Reading, entries: pd.DataFrame | None = None) -> None:
    """Say what was read and assumed. Unreadable files are named and give exit status 2."""
    for line in summary(reading, reading.entries if entries is None else entries):
        click.echo(line, err=True)
    for problem in reading.problems:
        click.echo(f"miner: {problem}", err=True)
    if reading.problems:
        sys.exit(2)
