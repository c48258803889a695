"""From the input to the evidence, which every measure starts from."""

from typing import Any

import pandas as pd

from miner.api.correction_files import Source
from miner.api.identification import identify
from miner.api.read import Reading, gather
from miner.identify.clean_names import CleanNames
from miner.lists.entries import tally
from miner.options import LEVELS, ReadOptions
from miner.similarity.evidence import Evidence
from miner.similarity.numbering import choose_level, number_entries
from parsers.errors import InputError


def evidence_of(
    reading: Reading, rows: pd.DataFrame, names: CleanNames, level: str | None
) -> Evidence:
    """`rows` and `names` are those of a `Cleaned`, the rest of which a large run lets go first."""
    if level not in (None, *LEVELS):
        raise InputError(f"no level {level!r}; choose title or artist")
    level = level or choose_level(names, reading.page_counts)
    evidence = number_entries(rows, names, reading.page_counts, level, reading.reference)
    if evidence.artists.empty:
        reasons = ", ".join(note for note, _ in tally(rows).noted.most_common(3))
        raise InputError(
            f"no row names music that counts ({reasons}); `miner parse` shows each row's note"
        )
    if evidence.items.empty:
        raise InputError("the input names no titles, so it needs a run with --level artist")
    return evidence


def observe(
    inputs: Any,
    level: str | None = None,
    corrections: Source | None = None,
    options: ReadOptions | None = None,
) -> Evidence:
    """Read and identify the inputs, and number their items."""
    reading = gather(inputs, options, corrections)
    cleaned = identify(reading, corrections, artists_only=level == "artist")
    return evidence_of(reading, cleaned.rows, cleaned.names, level)
