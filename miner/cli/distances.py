from pathlib import Path
from typing import Any

import click

from miner.cli import options, output


@click.command("distances")
@options.level
@options.measure
@options.min_plays
@options.items
@options.weights
@options.corrections
@options.out_file
@options.inputs
def command(inputs: tuple[str, ...], out: Path | None, **given: Any) -> None:
    """Write the square matrix of distances."""
    from miner.api.distances import distances
    from miner.api.read import gather
    from miner.core.writing import write_table

    reading = gather(inputs, options.take_reading(given))
    matrix = distances(reading, **given).round(9)
    write_table(matrix.reset_index(names="item", allow_duplicates=True), out)
    output.finish(reading)
