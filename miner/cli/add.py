"""`miner add`: store files in a library."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from miner.cli import flags

if TYPE_CHECKING:
    from miner.library.imports import Addition

library = click.option(
    "--library",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The library's folder; it is made if need be.",
)


def report(addition: Addition) -> None:
    """Say what was stored. Unreadable files and pages are named and give exit status 2."""
    if addition.rows:
        click.echo(f"Stored {addition.rows:,} rows in import {addition.import_id}.", err=True)
    else:
        click.echo("Nothing new to store.", err=True)
    for reason, count in addition.passed_over.items():
        click.echo(f"Files passed over ({reason}): {count:,}", err=True)
    for assumption in addition.assumptions:
        click.echo(assumption, err=True)
    for problem in addition.problems:
        click.echo(f"miner: {problem}", err=True)
    if addition.problems:
        sys.exit(2)


@click.command("add")
@flags.paths
@library
@flags.stored
@flags.vocabulary
@flags.reference
def command(inputs: tuple[str, ...], library: Path, **given: Any) -> None:
    """Store logs and lists in a library. What it already holds never counts twice."""
    from miner.api.library import add

    report(add(inputs, library, **given))
