from pathlib import Path
from typing import Any

import click

from miner.cli import flags, output


@click.command("distances")
@flags.level
@flags.measure
@flags.min_plays
@flags.items
@flags.weights
@flags.corrections
@flags.out_file
@flags.inputs
def command(inputs: tuple[str, ...], out: Path | None, **given: Any) -> None:
    """Write the square matrix of distances."""
    from miner.api.distances import distances
    from miner.api.read import gather
    from miner.core.writing import write_table

    reading = gather(inputs, flags.take_reading(given), given["corrections"])
    matrix = distances(reading, **given).round(9)
    write_table(matrix.reset_index(names="item", allow_duplicates=True), out)
    output.finish(reading)
