"""From a reading to identified entries, which every command but `parse` starts from."""

from miner.api.correction_files import Source, read_corrections
from miner.api.read import Reading
from miner.identify.cleaned import Cleaned, clean_entries


def identify(
    reading: Reading, corrections: Source | None = None, artists_only: bool = False
) -> Cleaned:
    """Identify the entries. Corrections kept in a library apply too."""
    sources = [*reading.corrections, *([] if corrections is None else [corrections])]
    cleaned = clean_entries(
        reading.entries,
        read_corrections(sources),
        reading.vocabulary,
        reading.reference,
        artists_only,
    )
    reading.assumptions += [line for line in cleaned.unmatched if line not in reading.assumptions]
    return cleaned
