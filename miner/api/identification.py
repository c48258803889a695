"""From a reading to identified entries, which every command but `parse` starts from."""

from typing import Any

from miner.api.correction_files import Source, read_corrections
from miner.api.read import Reading
from miner.identify.cleaned import Cleaned, clean_entries
from parsers.errors import InputError


def identify(
    reading: Reading, corrections: Source | None = None, artists_only: bool = False
) -> Cleaned:
    """Identify the entries. Corrections kept in a library apply too."""
    cleaned = clean_entries(
        reading.entries,
        read_corrections(reading.corrections_with(corrections)),
        reading.vocabulary,
        reading.reference,
        artists_only,
    )
    reading.assumptions += [line for line in cleaned.unmatched if line not in reading.assumptions]
    return cleaned


def look_up_options(musicbrainz: bool, **service: Any) -> dict[str, Any] | None:
    """The keywords of `Cleaned.looked_up`, or None if MusicBrainz is not to be asked."""
    if not musicbrainz and any(value is not None for value in service.values()):
        raise InputError("--contact, --lookups, --cache and --musicbrainz-url need --musicbrainz")
    return service if musicbrainz else None
