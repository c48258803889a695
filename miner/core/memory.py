"""Refuse, before the work starts, a job that cannot fit in memory."""

from __future__ import annotations

from miner.core.caps import free_memory
from parsers.errors import InputError

# Further bytes that a stage needs, estimated from runs of 66 million plays and a million discs.
PER_ROW = 100
PER_LINE_OF_TEXT = 100
PER_PLAY = 60
PER_ITEM = 80
PER_NEIGHBOUR = 60
PER_DISTANCE = 40


def _size(size: int) -> str:
    return f"{size / 2**30:,.1f} GiB" if size >= 2**30 else f"{size >> 20:,} MiB"


def check_memory(needed: int, job: str, remedy: str) -> None:
    free = free_memory()
    if needed > free:
        raise InputError(f"{job} needs about {_size(needed)}, and {_size(free)} are free; {remedy}")


def check_rows(rows: int, lines_of_text: int) -> None:
    needed = PER_ROW * rows + PER_LINE_OF_TEXT * lines_of_text
    check_memory(needed, f"identifying {rows:,} rows", "give fewer files as INPUT")


def check_run(plays: int, items: int, kept: int, neighbours: int) -> None:
    learning = PER_PLAY * plays + PER_ITEM * items
    check_memory(learning, "this run", "use --level artist, or narrow it with --since or --corpus")
    listing = PER_NEIGHBOUR * kept * min(neighbours, kept)
    check_memory(
        listing,
        f"a list of neighbours for {kept:,} items",
        "lower --neighbours or raise --min-plays",
    )


def check_matrix(size: int) -> None:
    check_memory(
        PER_DISTANCE * size**2, f"a matrix of {size:,} items", "raise --min-plays or give --items"
    )
