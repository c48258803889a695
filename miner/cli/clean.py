"""`miner clean`"""

from pathlib import Path
from typing import Any

import click

from miner.cli import options
from miner.cli.output import finish, write_entries
from parsers.errors import InputError


@click.command("clean")
@options.inputs
@options.corrections
@options.out_file
@options.table_out("--merges", "Write the merges, and the doubtful pairs, to review.")
@options.table_out("--changes", "Write only the cells that would change, for a tagger.")
@click.option(
    "--musicbrainz", is_flag=True, help="Look artists up; this sends names to the service."
)
@click.option("--contact", metavar="ADDRESS", help="For MusicBrainz. [default: $MINER_CONTACT]")
@click.option("--lookups", type=click.IntRange(min=0), help="Ask about at most this many artists.")
@click.option("--cache", type=click.Path(path_type=Path), help="The folder that keeps the replies.")
@click.option("--musicbrainz-url", metavar="URL", help="A mirror of the service.")
def command(
    inputs: tuple[str, ...],
    corrections: Path | None,
    out: Path | None,
    merges: Path | None,
    changes: Path | None,
    musicbrainz: bool,
    **given: Any,
) -> None:
    """Identify each row's artist, song and album, and give their best spellings."""
    from miner.api.identification import identify
    from miner.api.read import gather
    from miner.core.writing import write_table

    read_options = options.take_reading(given)
    if not musicbrainz and any(value is not None for value in given.values()):
        raise InputError("--contact, --lookups, --cache and --musicbrainz-url need --musicbrainz")
    reading = gather(inputs, read_options)
    cleaned = identify(reading, corrections)
    if musicbrainz:
        cleaned = cleaned.looked_up(**given)
    if out or not changes:
        write_entries(cleaned.entries, out)
    if merges:
        write_table(cleaned.merges, merges)
    if changes:
        write_table(cleaned.changes, changes)
    click.echo(cleaned.summary(), err=True)
    finish(reading, cleaned.entries)
