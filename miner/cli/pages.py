from pathlib import Path
from typing import Any

import click

from miner.cli import flags


@click.command()
@click.argument(
    "artists",
    is_eager=True,
    type=click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path),
)
@click.option(
    "--setting",
    type=click.Choice(["music", "review", "title"]),
    default="music",
    show_default=True,
    help='Add "music", add "music review", or search titles only.',
)
@click.option("--keywords", metavar="WORDS", help="Add these words instead of the setting's.")
@click.option("--folder", metavar="PATH", help="Count in a folder or archive of saved pages.")
@click.option("--url", metavar="TEMPLATE", help="Ask a JSON service: ...?q={query}&key={VARIABLE}.")
@click.option("--count-path", metavar="PATH", help="Where its reply has the count: head.results.")
@click.option("--wikipedia", metavar="URL", help="Another Wikipedia's api.php. [default: English]")
@click.option("--contact", metavar="EMAIL", help="Your address, which Wikipedia requires.")
@click.option("--delay", type=click.FloatRange(0, 3600), help="Seconds between requests.")
@click.option(
    "--cache",
    type=click.Path(file_okay=False),
    help="Keep remote counts here. [default: ~/.cache/playlist-miner]",
)
@click.option("--budget", type=click.IntRange(min=0), help="Ask about only this many pairs.")
@click.option("--from", "guide", metavar="DIR", help="A finished run that guides --budget.")
@flags.out_file
def command(artists: Path, out: Path | None, **choices: Any) -> None:
    """Count the web pages that name each artist, and each pair.

    ARTISTS holds one artist, or "Artist - Title", a line. Wikipedia is searched unless
    --folder or --url is given. The table is an INPUT to the other commands.
    """
    from miner.api.pages import pages
    from miner.core.writing import write_table

    write_table(pages(artists, **choices), out)
