from pathlib import Path
from typing import Any

import click

from miner.cli import flags


@click.command("similar")
@click.argument("name")
@flags.run_folder
@click.option(
    "-n",
    "--count",
    type=click.IntRange(min=1),
    default=10,
    show_default=True,
    help="How many to list.",
)
@flags.per_artist
@click.option("--other-artists", is_flag=True, help="Leave out the same artist even at no limit.")
@click.option("--least", is_flag=True, help="List the least similar.")
@flags.out_file
def command(name: str, folder: Path, out: Path | None, **given: Any) -> None:
    """List what is most like an artist or title."""
    from miner.api.model import load
    from miner.core.writing import write_table

    model = load(folder)
    table = model.similar(name, **given)
    click.echo(f"{'Least' if given['least'] else 'Most'} like {table.attrs['name']}:", err=True)
    write_table(table, out)
