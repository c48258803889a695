"""From the input to the evidence, which every measure starts from."""

from typing import Any

from miner.api.correction_files import Source
from miner.api.identification import identify
from miner.api.read import Reading, gather
from miner.identify.cleaned import Cleaned
from miner.options import LEVELS, ReadOptions
from miner.similarity.evidence import Evidence
from miner.similarity.numbering import choose_level, number_entries
from parsers.errors import InputError


def evidence_of(reading: Reading, cleaned: Cleaned, level: str | None) -> Evidence:
    if level not in (None, *LEVELS):
        raise InputError(f"no level {level!r}; choose title or artist")
    entries, pages = cleaned.entries, reading.page_counts
    level = level or choose_level(entries, pages)
    evidence = number_entries(
        entries,
        pages,
        level,
        reading.reference,
        {name: reading.entries[name] for name in ("artist", "title", "album")},
    )
    if evidence.artists.empty:
        reasons = ", ".join(map(str, entries.note.value_counts().index[:3]))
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
    return evidence_of(
        reading, identify(reading, corrections, artists_only=level == "artist"), level
    )
