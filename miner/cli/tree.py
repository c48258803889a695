import re
from html import unescape
from pathlib import Path

import click

from miner.cli import flags


@click.command("tree")
@click.argument("name", required=False)
@flags.run_folder
@click.option("--cluster", type=int, metavar="N", help="Draw this cluster of genres.csv.")
@click.option("--most", default=30, show_default=True, help="How many names to draw at most.")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="A .svg file. [default: standard output]",
)
def command(
    name: str | None, folder: Path, cluster: int | None, most: int, out: Path | None
) -> None:
    """Draw the dendrogram around a name, or of a cluster, as SVG."""
    if name is not None and cluster is not None:
        raise click.UsageError("give a name or --cluster, not both")
    if out is not None and out.suffix.lower() != ".svg":
        raise click.UsageError(f"{out}: the name must end with .svg")
    from miner.api.model import load
    from miner.core.writing import replacing

    svg = load(folder).dendrogram(cluster if name is None else name, most)
    if out is None:
        click.echo(svg.encode(), nl=False)
    else:
        with replacing(out) as draft:
            draft.write_text(svg, encoding="utf-8")
    click.echo(unescape(re.split("</?title>", svg)[1]), err=True)
