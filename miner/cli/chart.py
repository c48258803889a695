"""`miner chart`"""

import sys
from pathlib import Path
from typing import Any

import click

from miner.cli import flags
from miner.cli.output import finish
from miner.options import CHART_LEVELS, CHART_PERIODS, CHART_SIDES, WEEKDAYS

TOP_ON_TERMINAL = 40


@click.command("chart")
@click.option(
    "--level",
    type=click.Choice(CHART_LEVELS, case_sensitive=False),
    help="What to rank. [default: title, or artist for input without titles]",
)
@click.option(
    "--by",
    type=click.Choice(CHART_PERIODS, case_sensitive=False),
    help="One chart for each period, on the log's clock. [default: one chart of all plays]",
)
@click.option(
    "--per",
    type=click.Choice(CHART_SIDES, case_sensitive=False),
    help="One chart for each, side by side.",
)
@click.option("--new-since", metavar="DATE", help="Only music first played from this date on.")
@click.option(
    "--week-starts",
    type=click.Choice(WEEKDAYS, case_sensitive=False),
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
@flags.out_file
@flags.corrections
@flags.inputs
def command(inputs: tuple[str, ...], out: Path | None, **given: Any) -> None:
    """Rank titles, artists, albums or genres by plays, over cleaned names."""
    from miner.api.chart import charted
    from miner.charts.chart import unidentifiable
    from miner.core.writing import write_table
    from miner.lists.stamps import time_text

    made, reading, entries = charted(inputs, flags.take_reading(given), **given)
    times = {end: time_text(made.table[end], exact) for end, exact in made.precision.items()}
    table, top = made.table.assign(**times), given["top"]
    if top is None and out is None and sys.stdout.isatty():
        table = table[table["rank"] <= (top := TOP_ON_TERMINAL)]
    write_table(table, out)

    lines = [f"Plays counted by {made.level}: {made.counted:,}."]
    if table["plays"].sum() < made.counted:
        lines.append(f"Only the top {top} are listed; --top N sets how many.")
    lines += [f"Plays left out for having {lack}: {n:,}." for lack, n in made.left_out.items()]
    lines += [f"Plays left out by {option}: {n:,}." for option, n in made.not_asked_for.items()]
    if made.level == "title":
        lines.append(
            "Lines that lack both an ISRC and an album with its label:"
            f" {unidentifiable(table):,} of {len(table):,}."
        )
    click.echo("\n".join(lines), err=True)
    finish(reading, entries)
