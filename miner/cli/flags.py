"""Options that several commands share. Their names are those of the Python interface."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from miner.options import KINDS, LEVELS, LINKAGES, MEASURE_NAMES, READ_OPTIONS, ReadOptions
from parsers.errors import InputError

Decorator = Callable[[Any], Any]
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def together(*decorators: Decorator) -> Decorator:
    def decorate(function: Any) -> Any:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def pairs(flag: str, name: str, metavar: str, help: str) -> Decorator:
    """A repeatable KEY=VALUE option that arrives as a dict."""

    def to_dict(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
        for pair in given:
            if "=" not in pair:
                raise click.BadParameter(f"write {metavar}, not {pair!r}")
        return dict(pair.split("=", 1) for pair in given)

    return click.option(flag, name, multiple=True, metavar=metavar, callback=to_dict, help=help)


def _check_output(context: click.Context, _: click.Parameter, out: Path | None) -> Path | None:
    """Refuse a bad name before the work starts, or one that the command also uses."""
    from miner.core.writing import check_suffix

    check_suffix(out)
    named = [*context.params.get("inputs", ())]
    named += [value for value in context.params.values() if isinstance(value, Path)]
    if out is not None and out.resolve() in {Path(path).resolve() for path in named}:
        raise InputError(f"{out}: this command already reads or writes it; give another name")
    return out


def table_out(flag: str, help: str) -> Decorator:
    kind = click.Path(dir_okay=False, path_type=Path)
    return click.option(flag, type=kind, callback=_check_output, help=help)


# Inputs are eager, so that they are known when an output is checked.
paths = click.argument("inputs", nargs=-1, required=True, is_eager=True, metavar="INPUT...")
columns = pairs("--column", "columns", "FIELD=NAME", "Name a field's column; also dates=day-first.")
select = pairs("--select", "select", "FIELD=CSS", "Select a page's row, artist, title or time.")
kind = click.option(
    "--as", "kind", type=click.Choice(KINDS), help="Relate neighbours or all members."
)
station = click.option("--station", metavar="NAME", help="The station of rows that name none.")
timezone = click.option("--timezone", metavar="ZONE", help="The station's zone: Europe/Paris.")
syntax = click.option("--syntax", metavar="PATTERN", help='Split lines so: "{title} / {artist}".')
since = click.option("--since", metavar="DATE", help="Use plays from this date on.")
until = click.option("--until", metavar="DATE", help="Use plays up to and including this date.")
corpus = click.option("--corpus", multiple=True, metavar="NAME", help="Use only these corpora.")
programme = click.option(
    "--programme", multiple=True, metavar="NAME", help="Use only these programmes."
)
encoding = click.option("--encoding", metavar="NAME", help="The files' encoding, such as cp1251.")
vocabulary = click.option(
    "--vocabulary", type=FILE, is_eager=True, help="A TOML file of your own words."
)


def _gather_reference(context: click.Context, option: click.Parameter, value: Any) -> None:
    """Both flags fill the one keyword `reference`."""
    said = [False] * value if option.name == "no_reference" else list(value)
    context.params["reference"] = [*context.params.get("reference", []), *said]


reference = together(
    click.option(
        "--reference",
        "more_reference",
        type=FILE,
        multiple=True,
        expose_value=False,
        callback=_gather_reference,
        help="Add a table of artists and genres, or Discogs' masters dump.",
    ),
    click.option(
        "--no-reference",
        is_flag=True,
        expose_value=False,
        callback=_gather_reference,
        help="Leave the built-in artists out.",
    ),
)


def _connect(context: click.Context, _: click.Parameter, address: str | None) -> Any:
    if address is None:
        return None
    from miner.core.dask_cluster import connected
    from miner.core.parallel import using

    executor = context.with_resource(connected(address))
    context.with_resource(using(executor))
    return executor


dask = click.option(
    "--dask", "executor", metavar="ADDRESS", callback=_connect, help="Work on this Dask cluster."
)
stored = together(columns, select, encoding, kind, station, timezone, syntax)
inputs = together(paths, stored, since, until, corpus, programme, vocabulary, reference, dask)

corrections = click.option(
    "--corrections",
    type=FILE,
    is_eager=True,
    help="A CSV of merges, renames and names to keep apart or ignore.",
)
level = click.option(
    "--level",
    type=click.Choice(LEVELS),
    help="What to compare. [default: title, or artist for input without titles]",
)
min_plays = click.option(
    "--min-plays", type=click.IntRange(min=1), help="Compare items with this many plays or more."
)
weights = pairs("--weight", "weights", "CORPUS=W", "A corpus's weight; each has 1 by default.")
out_file = table_out(
    "--out", "A .csv, .tsv, .jsonl or .parquet file. [default: CSV on standard output]"
)
measure = click.option(
    "--measure",
    type=click.Choice(MEASURE_NAMES),
    default=MEASURE_NAMES[0],
    show_default=True,
    help="What makes two items alike.",
)
items = click.option(
    "--items",
    type=FILE,
    is_eager=True,
    help='Compare only these: one "Artist" or "Artist - Title" a line.',
)
run_folder = click.option(
    "--from",
    "folder",
    type=click.Path(path_type=Path),
    default="out",
    show_default=True,
    help="The folder of a finished run.",
)
linkage = click.option(
    "--linkage",
    type=click.Choice(LINKAGES),
    default="average",
    show_default=True,
    help="The distance between two groups.",
)
clusters = click.option(
    "--clusters", type=click.IntRange(min=1), help="How many. [default: from the data]"
)
labels = click.option("--labels", type=FILE, help="Known genres: artist, (title,) genre.")
per_artist = click.option(
    "--per-artist",
    type=click.IntRange(min=0),
    default=1,
    show_default=True,
    help="At most this many neighbours by one artist, and none by the item's own; 0 for no limit.",
)
musicbrainz = together(
    click.option(
        "--musicbrainz", is_flag=True, help="Look artists up; this sends names to the service."
    ),
    click.option("--contact", metavar="ADDRESS", help="For MusicBrainz. [default: $MINER_CONTACT]"),
    click.option(
        "--lookups", type=click.IntRange(min=0), help="Ask about at most this many artists."
    ),
    click.option(
        "--cache", type=click.Path(path_type=Path), help="The folder that keeps the replies."
    ),
    click.option("--musicbrainz-url", metavar="URL", help="A mirror of the service."),
)


def take_reading(given: dict[str, Any]) -> ReadOptions:
    """Take the options that `inputs` adds out of a command's options."""
    return ReadOptions(**{name: given.pop(name) for name in READ_OPTIONS})
