"""What every command that takes INPUT writes about it."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    import pandas as pd

    from miner.api.read import Reading


def write_entries(table: pd.DataFrame, out: Path | None) -> None:
    """Write a `parse` or `clean` table, with each time as exact as the input gave it."""
    from miner.core.writing import write_table
    from miner.lists.entries import FURTHER_COLUMNS
    from miner.lists.stamps import offset_text, time_text

    written = table.assign(
        played_at=time_text(table.played_at, table.time_precision),
        utc_offset=offset_text(table.utc_offset),
    )
    unused = [name for name in FURTHER_COLUMNS if written[name].dropna().eq("").all()]
    write_table(written.drop(columns=[*unused, "time_precision"]), out)


def say(lines: list[str], problems: list[str]) -> None:
    """A command's last words. Unreadable files, which were named as warnings, give status 2."""
    for line in lines:
        click.echo(line, err=True)
    if problems:
        click.echo(f"miner: files that could not be read: {len(problems):,}", err=True)
        sys.exit(2)


def finish(reading: Reading, entries: pd.DataFrame | None = None) -> None:
    from miner.lists.entries import tally

    entries = reading.entries if entries is None else entries
    say(reading.summary(entries, tally(entries)), reading.problems)
