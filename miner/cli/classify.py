from pathlib import Path
from typing import Any

import click

from miner.cli import flags, output


@click.command("classify")
@flags.run_folder
@flags.corrections
@flags.out_file
@flags.inputs
def command(
    inputs: tuple[str, ...], folder: Path, corrections: Path | None, out: Path | None, **given: Any
) -> None:
    """Place new plays into a finished run's clusters."""
    from miner.api.model import load
    from miner.api.read import gather
    from miner.core.writing import write_table

    model = load(folder)
    reading = gather(inputs, flags.take_reading(given), corrections)
    write_table(model.classify(reading, corrections), out)
    output.finish(reading)
