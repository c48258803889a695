from pathlib import Path
from typing import Any

import click

from miner.cli import flags, output
from miner.options import MEASURE_NAMES

COUNT, NUMBER = click.IntRange(min=1), click.IntRange(min=0)


@click.command()
@flags.labels
@click.option(
    "--judgements",
    type=flags.FILE,
    multiple=True,
    help="People's pairs or triplets, or a filled-in sheet. Repeat for each judge.",
)
@click.option(
    "--measure",
    "measures",
    type=click.Choice([*MEASURE_NAMES, "tfidf"]),
    multiple=True,
    help="Repeat to compare several. [default: all]",
)
@click.option("--folder", metavar="PATH", help="Saved pages, whose words give the tfidf measure.")
@click.option("--k", type=click.IntRange(1, 100), default=9, show_default=True, help="Neighbours.")
@click.option("--runs", type=COUNT, default=1000, show_default=True, help="Hold-out runs.")
@click.option("--seed", type=NUMBER, default=0, show_default=True, help="Seeds the runs.")
@click.option("--max-zeros", type=NUMBER, help="The confidence filter. [default: 2 in a fallback]")
@click.option(
    "--fallback",
    multiple=True,
    metavar="FIRST,NEXT",
    help="Use the next method where the first is unsure: title,music.",
)
@click.option(
    "--with-reference",
    is_flag=True,
    help="Let the embedding use the reference of artists, which may know the answers.",
)
@flags.level
@flags.linkage
@flags.min_plays
@flags.clusters
@flags.items
@flags.weights
@flags.corrections
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    help="A folder for all tables, the figures and the sheet; or a file for the summary alone.",
)
@flags.inputs
def command(inputs: tuple[str, ...], out: Path | None, with_reference: bool, **given: Any) -> None:
    """Score measures against labels or judgements.

    The summary goes to standard output, a row for each measure on each source.
    """
    from miner.api.assess import assess
    from miner.api.read import gather
    from miner.core.writing import SUFFIXES, write_table

    to_file = out is not None and out.suffix.lower() in SUFFIXES
    folder = None if to_file else out
    if not (given["labels"] or given["judgements"] or folder):
        raise click.UsageError("give --labels or --judgements, or --out DIR for a sheet to fill in")
    if folder and folder.is_file():
        raise click.UsageError(f"{folder} is a file; give --out a folder")
    reading = gather(inputs, flags.take_reading(given), given["corrections"])
    asked = with_reference or bool(reading.reference.files)
    if with_reference and not (reading.reference.built_in or reading.reference.files):
        raise click.UsageError("give --with-reference or --no-reference, not both")
    assessment = assess(reading, reference=asked or None, **given)
    if folder:
        assessment.save(folder)
    write_table(assessment.summary.round(4), out if to_file else None)
    click.echo("\n".join(assessment.notes), err=True)
    output.finish(reading)
