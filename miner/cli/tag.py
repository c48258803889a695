"""`miner tag`"""

import sys
from pathlib import Path
from typing import Any

import click

from miner.cli import flags


@click.command("tag")
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--write", is_flag=True, help="Make the changes. [default: only show them]")
@click.option("--undo", is_flag=True, help="Take back the latest writing.")
@click.option("--only", multiple=True, metavar="KIND", help="Only this kind of change, or: safe.")
@flags.corrections
@flags.vocabulary
@flags.reference
@flags.out_file
def command(folder: Path, out: Path | None, **given: Any) -> None:
    """Mend the tags of audio files, and fill in missing genres."""
    from miner.api.tag import tag
    from miner.core.writing import write_table

    table = tag(folder, **given)
    write_table(table, out)
    lines = [*table.attrs.get("summary", [])]
    aim = "restore" if given["undo"] else "change"
    lines.append(f"Tags to {aim}: {len(table):,}; files that hold them: {table.file.nunique():,}.")
    if given["write"] or given["undo"]:
        outcomes = table.outcome.str.split(":").str[0].value_counts()
        lines += [f"{outcome.capitalize()}: {count:,}." for outcome, count in outcomes.items()]
    if len(table) and not given["undo"]:
        advice = (
            "--undo takes them back." if given["write"] else "Nothing was written; add --write."
        )
        lines.append(advice)
    click.echo("\n".join(lines), err=True)
    if table.outcome.astype("str").str.startswith("failed").any():
        sys.exit(2)
