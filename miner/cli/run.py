from pathlib import Path
from typing import Any

import click

from miner.cli import options, output


@click.command("run")
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    default="out",
    show_default=True,
    help="The folder for the results.",
)
@options.level
@options.measure
@click.option(
    "--linkage",
    type=click.Choice(["average", "single", "complete", "ward"]),
    default="average",
    show_default=True,
    help="The distance between two groups.",
)
@options.min_plays
@click.option("--clusters", type=click.IntRange(min=1), help="How many. [default: from the data]")
@click.option(
    "--neighbours",
    type=click.IntRange(min=1),
    default=10,
    show_default=True,
    help="How many to list for each item.",
)
@options.items
@click.option("--labels", type=options.FILE, help="Known genres: artist, (title,) genre.")
@options.weights
@options.corrections
@click.option("--report/--no-report", default=True, help="Write report.html.")
@options.inputs
def command(inputs: tuple[str, ...], out: Path, report: bool, **given: Any) -> None:
    """Cluster titles or artists into genres."""
    from miner.pipeline import mine
    from miner.report.results import REPORT, check_folder

    check_folder(out, report)
    model = mine(inputs, **given)
    model.save(out, report)
    closing = f"Results are in {out}" + (f"; open {out / REPORT}" if report else "")
    output.say([*model.facts["reading"], repr(model), closing], model.facts["problems"])
