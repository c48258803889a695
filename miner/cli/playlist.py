"""`miner playlist`"""

import sys
from pathlib import Path
from typing import Any

import click

from miner.cli import flags
from miner.options import PREFERENCES


@click.command("playlist")
@click.argument("seeds", nargs=-1, required=True, metavar="SEED...")
@flags.run_folder
@click.option("--tracks", type=click.IntRange(min=1), help="How many tracks. [default: 15]")
@click.option("--minutes", type=float, help="How long, in place of --tracks.")
@click.option("--to", metavar="NAME", help="Travel to this title, artist or genre in even steps.")
@click.option("--prefer", type=click.Choice(PREFERENCES), help="Much played tracks, or deep cuts.")
@click.option(
    "--rest",
    type=click.IntRange(min=0),
    metavar="DAYS",
    help="Leave out what was played in the log's last DAYS days.",
)
@click.option("--draw", type=click.IntRange(min=0), default=0, help="Another number, another list.")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="A .m3u8, .xspf, .csv, .tsv, .jsonl or .parquet file. [default: standard output]",
)
def command(seeds: tuple[str, ...], folder: Path, **given: Any) -> None:
    """Make a playlist from titles, artists or a genre."""
    from miner.api.model import load
    from miner.core.writing import write_table

    tracks = load(folder).playlist(*seeds, **given)
    if given["out"]:
        click.echo(f"Wrote {len(tracks):,} tracks to {given['out']}.", err=True)
    else:
        for_reading = ["position", "artist", "title", "genre", "reason"]
        write_table(tracks[for_reading] if sys.stdout.isatty() else tracks, None)
    for note in tracks.attrs["notes"]:
        click.echo(note, err=True)
