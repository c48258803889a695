"""`miner library`: list what a library holds, or take an import out."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    import pandas as pd

    from miner.api.library import Library

SHOWN = 20


def _show(title: str, table: pd.DataFrame, shown: pd.DataFrame) -> None:
    if len(table):
        part = f" ({len(shown)} of {len(table):,}; --all shows them all)"
        click.echo(title + (part if len(shown) < len(table) else ""))
        click.echo(shown.astype("str").to_string(index=False, na_rep="") + "\n")


def _list(library: Library, everything: bool) -> None:
    from miner.library.store import strays_found
    from parsers.errors import InputError

    imports = library.imports()
    try:
        corpora, gaps = library.holdings()
    except InputError:
        if not (damaged := library.damaged()):
            raise
        imports["damaged"] = imports["import"].isin(damaged).map({True: "yes", False: ""})
        shown = (imports.damaged != "") | (imports.index >= len(imports) - SHOWN) | everything
        _show("Imports", imports, imports[shown])
        raise InputError(
            f"{library.path}: damaged imports: {', '.join(map(str, damaged))};"
            " add their files again, or take them out with --remove",
        ) from None
    finally:
        for sentence in strays_found(library.path):
            click.echo(sentence, err=True)
    if imports.empty:
        click.echo("The library is empty.")
    _show("Corpora", corpora, corpora)
    longest = gaps.sort_values("days", ascending=False, kind="stable").head(SHOWN).sort_index()
    _show("Days without a play", gaps, gaps if everything else longest)
    _show("Imports", imports, imports if everything else imports.tail(SHOWN))


@click.command("library")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--remove", type=int, metavar="IMPORT", help="Take the import of this number out.")
@click.option("--recover", is_flag=True, help="List the parts that an old manifest lacks.")
@click.option("--all", "everything", is_flag=True, help="List every gap and import.")
def command(folder: Path, remove: int | None, recover: bool, everything: bool) -> None:
    """List a library's corpora, gaps and imports, or take an import out."""
    from miner.api.library import Library

    library = Library(folder)
    if recover:
        click.echo(f"Parts recovered: {library.recover():,}.", err=True)
    if remove is not None:
        library.remove(remove)
        click.echo(f"Removed import {remove}.", err=True)
    if not recover and remove is None:
        _list(library, everything)
