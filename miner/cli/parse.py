"""`miner parse`"""

from pathlib import Path
from typing import Any

import click

from miner.cli import flags
from miner.cli.output import finish, write_entries


@click.command("parse")
@flags.inputs
@flags.out_file
def command(inputs: tuple[str, ...], out: Path | None, **given: Any) -> None:
    """Show the entries as read and split, with no spellings merged."""
    from miner.api.read import gather
    from miner.lists.entries import with_plain_text

    reading = gather(inputs, flags.take_reading(given))
    write_entries(with_plain_text(reading.entries), out)
    finish(reading)
