from pathlib import Path

import click

from miner.cli import flags


@click.command("why")
@click.argument("first", metavar="NAME")
@click.argument("second", metavar="NAME")
@flags.run_folder
@click.option("--all", "everything", is_flag=True, help="Show every link, not just the first.")
def command(first: str, second: str, folder: Path, everything: bool) -> None:
    """Show the plays and discs that link two names."""
    from miner.api.model import load

    explanation = load(folder).why(first, second)
    click.echo(explanation.text() if everything else explanation)
