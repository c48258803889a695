from pathlib import Path
from typing import Any

import click

from miner.cli import flags, output


@click.command("run")
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    default="out",
    show_default=True,
    help="The folder for the results.",
)
@flags.level
@flags.measure
@flags.linkage
@flags.min_plays
@flags.clusters
@click.option(
    "--neighbours",
    type=click.IntRange(min=1),
    default=10,
    show_default=True,
    help="How many to list for each item.",
)
@flags.per_artist
@flags.items
@flags.labels
@flags.weights
@flags.corrections
@click.option(
    "--from",
    "earlier",
    type=click.Path(path_type=Path),
    help="An earlier run's folder, whose cluster numbers and names are kept.",
)
@flags.musicbrainz
@click.option("--report/--no-report", default=True, help="Write report.html.")
@flags.inputs
def command(inputs: tuple[str, ...], out: Path, report: bool, **given: Any) -> None:
    """Cluster titles or artists into genres."""
    from miner.api.mine import mine
    from miner.report.output_folder import REPORT, check_folder
    from miner.report.summary import summarise

    check_folder(out, report)
    model = mine(inputs, **given)
    model.save(out, report)
    closing = f"Results are in {out}" + (f"; open {out / REPORT}" if report else "")
    output.say([*model.run.facts.reading, *summarise(model.run), closing], model.run.facts.problems)
