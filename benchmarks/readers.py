"""Rows a second for each format, on generated files: python -m benchmarks.readers"""

import io
import tarfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.samples import Songs, sample
from parsers.collect import Parsed, parse_documents, parse_paths
from parsers.contract import Document
from parsers.registry import READERS

# Rows in one file, as in real use; other formats hold a whole log.
FILE_ROWS = {
    "ripper": 13,
    "xmcd": 13,
    "cue": 13,
    "musicbrainz": 13,
    "html": 50,
    "m3u": 200,
    "pls": 200,
    "xspf": 200,
}


def songs(count: int) -> Songs:
    return [(f"The Bänd {n * 7919 % 5003}", f"Song Number {n}") for n in range(count)]


def seconds(parse: Callable[[], Parsed], rows: int) -> float:
    """Processor time, which other programs on the machine disturb less than the clock's."""
    start = time.process_time()
    parsed = parse()
    spent = time.process_time() - start
    if len(parsed.rows) != rows:
        raise SystemExit(f"read {len(parsed.rows)} rows of {rows}: {parsed.problems[:1]}")
    return spent


def write_dump(path: Path, discs: int) -> None:
    _, data = sample("xmcd", songs(FILE_ROWS["xmcd"]))
    with tarfile.open(path, "w", format=tarfile.GNU_FORMAT) as archive:
        for number in range(discs):
            entry = tarfile.TarInfo(f"rock/{number:08x}")
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))


@click.command()
@click.option("--rows", default=50_000, show_default=True, help="Rows of each format.")
@click.option("--discs", default=50_000, show_default=True, help="xmcd files in one tar.")
def main(rows: int, discs: int) -> None:
    print("| Format | Rows a file | Rows a second |\n|---|--:|--:|")
    for format_name in READERS:
        size = min(rows, FILE_ROWS.get(format_name, rows))
        name, data = sample(format_name, songs(size))
        parse_documents([Document(*sample(format_name, songs(5)))])  # Imports are not reading.
        files = [Document(f"{number}/{name}", data) for number in range(rows // size)]
        total = size * len(files)
        rate = total / seconds(partial(parse_documents, files), total)
        print(f"| {format_name} | {size:,} | {rate:,.0f} |")
    with TemporaryDirectory() as folder:
        write_dump(dump := Path(folder, "discs.tar"), discs)
        rate = discs / seconds(partial(parse_paths, dump), discs * FILE_ROWS["xmcd"])
    print(f"\nxmcd from a tar: {rate:,.0f} discs a second")


if __name__ == "__main__":
    main()
