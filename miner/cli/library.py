"""`miner library`: list what a library holds, or take an import out."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    import pandas as pd

SHOWN = 20


def _show(title: str, table: pd.DataFrame, shown: pd.DataFrame) -> None:
    if len(table):
        part = f" ({len(shown)} of {len(table):,}; --all shows them all)"
        click.echo(title + (part if len(shown) < len(table) else ""))
        click.echo(shown.astype("str").to_string(index=False, na_rep="") + "\n")


@click.command("library")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--remove", type=int, metavar="IMPORT", help="Take the import of this number out.")
@click.option("--all", "everything", is_flag=True, help="List every gap and import.")
def command(folder: Path, remove: int | None, everything: bool) -> None:
    """List a library's corpora, gaps and imports, or take an import out."""
    from miner.api.library import Library

    library = Library(folder)
    if remove is not None:
        library.remove(remove)
        click.echo(f"Removed import {remove}.", err=True)
        return
    imports = library.imports()
    corpora, gaps = library.holdings()
    if imports.empty:
        click.echo("The library is empty.")
    _show("Corpora", corpora, corpora)
    longest = gaps.sort_values("days", ascending=False, kind="stable").head(SHOWN).sort_index()
    _show("Days without a play", gaps, gaps if everything else longest)
    _show("Imports", imports, imports if everything else imports.tail(SHOWN))
