"""`miner clean`"""

from pathlib import Path
from typing import Any

import click

from miner.cli import flags
from miner.cli.output import finish, write_entries


@click.command("clean")
@flags.inputs
@flags.corrections
@flags.out_file
@flags.table_out("--merges", "Write the merges, and the doubtful pairs, to review.")
@flags.table_out("--changes", "Write only the cells that would change, for a tagger.")
@flags.table_out("--duplicates", "Write the tracks that are held more than once.")
@flags.musicbrainz
def command(
    inputs: tuple[str, ...],
    corrections: Path | None,
    out: Path | None,
    merges: Path | None,
    changes: Path | None,
    duplicates: Path | None,
    musicbrainz: bool,
    **given: Any,
) -> None:
    """Identify each row's artist, song and album, and give their best spellings."""
    from miner.api.clean import read_and_clean
    from miner.core.writing import write_table

    read_options = flags.take_reading(given)
    reading, cleaned = read_and_clean(inputs, read_options, corrections, musicbrainz, **given)
    if out or not (changes or duplicates):
        write_entries(cleaned.entries, out)
    if merges:
        write_table(cleaned.merges, merges)
    if changes:
        write_table(cleaned.changes, changes)
    if duplicates:
        write_table(cleaned.duplicates, duplicates)
    click.echo(cleaned.summary(), err=True)
    finish(reading, cleaned.rows)
