"""`miner fetch`: grow a library from a station, a site or MusicBrainz."""

from pathlib import Path
from typing import Any

import click

from miner.cli import add, flags


@click.command("fetch")
@click.argument("source")
@add.library
@click.option("--since", metavar="DATE", help="The first day. [default: where it stopped]")
@click.option("--until", metavar="DATE", help="The last day. [default: today]")
@click.option(
    "--artist",
    "artists",
    multiple=True,
    help="For musicbrainz: only compilations with this artist.",
)
@click.option("--again", is_flag=True, help="Ask also for what has been fetched before.")
@click.option("--follow/--no-follow", default=True, help="Follow a site's next-page links.")
@click.option("--own-site", is_flag=True, help="The site is yours: do not read its robots.txt.")
@click.option("--contact", help="Your e-mail address or URL, for the service. [$MINER_CONTACT]")
@click.option("--url", help="Another address for a named source: a mirror or a stand-in.")
@click.option("--delay", type=click.FloatRange(0, 3600), help="Seconds between requests. [1]")
@flags.stored
@flags.vocabulary
@flags.reference
def command(source: str, library: Path, **given: Any) -> None:
    """Fetch plays or compilations into a library.

    SOURCE is kexp, fip (or another Radio France station), spinitron, musicbrainz, or a URL,
    which may hold {date}, {hour} and {page}.
    """
    from miner.api.fetch import fetch

    add.report(fetch(source, library, **given))
