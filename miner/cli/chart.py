"""`miner chart`"""

import sys
from pathlib import Path
from typing import Any

import click

from miner.cli import options
from miner.cli.output import finish

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
TOP_ON_TERMINAL = 40


@click.command("chart")
@click.option(
    "--level",
    type=click.Choice(["title", "artist", "album"], case_sensitive=False),
    help="What to rank. [default: title, or artist for input without titles]",
)
@click.option(
    "--by",
    type=click.Choice(["week", "month", "year"], case_sensitive=False),
    help="One chart for each period, in station time. [default: one chart of all plays]",
)
@click.option(
    "--week-starts",
    type=click.Choice(DAYS, case_sensitive=False),
    default="monday",
    metavar="DAY",
    help="The first day of a chart week. [default: monday]",
)
@click.option(
    "--top",
    type=click.IntRange(min=1),
    metavar="N",
    help=f"Keep ranks up to N, with ties. [default: all; {TOP_ON_TERMINAL} on a terminal]",
)
@options.out_file
@options.corrections
@options.inputs
def command(
    inputs: tuple[str, ...],
    level: str | None,
    by: str | None,
    week_starts: str,
    top: int | None,
    out: Path | None,
    corrections: Path | None,
    **given: Any,
) -> None:
    """Rank titles, artists or albums by plays, over cleaned names."""
    from miner.api.chart import names_period, tally
    from miner.api.identification import identify
    from miner.api.read import gather
    from miner.core.writing import write_table
    from miner.lists.stamps import time_text

    if top is None and out is None and sys.stdout.isatty():
        top = TOP_ON_TERMINAL
    read_options = options.take_reading(given)
    reading = gather(inputs, read_options)
    entries = identify(reading, corrections).entries
    made = tally(entries, level, by, top, week_starts, names_period(read_options))
    times = {end: time_text(made.table[end], exact) for end, exact in made.precision.items()}
    write_table(made.table.assign(**times), out)

    click.echo(f"Plays counted by {made.level}: {made.counted:,}.", err=True)
    if made.table["plays"].sum() < made.counted:
        click.echo(f"Only the top {top} are listed; --top N sets how many.", err=True)
    for reason, plays in made.left_out.items():
        click.echo(f"Plays left out for having {reason}: {plays:,}.", err=True)
    finish(reading, entries)
