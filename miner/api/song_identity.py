"""Identification of a few rows while they are being read, so that a respelt repeat is seen."""

import pandas as pd

from miner.api.correction_files import Source, read_corrections
from miner.core import strings
from miner.core.codes import Array, combine
from miner.identify.cleaned import clean_entries
from miner.reference.artists import Reference
from parsers.vocabulary.words import Vocabulary

_EVIDENCE = ("artist", "title", "album", "album_artist", "note", "artist_mbid")


def song_identities(
    rows: pd.DataFrame, corrections: list[Source], vocabulary: Vocabulary, reference: Reference
) -> tuple[Array, Array]:
    """A code for each row's song, and one for that song in any version."""
    few = pd.DataFrame({name: strings.series(strings.array(rows[name])) for name in _EVIDENCE})
    few["corpus"] = ""
    found = clean_entries(few, read_corrections(corrections), vocabulary, reference).entries

    def codes(*names: str) -> Array:
        return combine(*(pd.factorize(found[name])[0] for name in names))

    # Names that identification could make nothing of stay as distinct as they were written.
    nameless = ~strings.filled(found["artist_id"]) | (
        ~strings.filled(found["clean_title"]) & strings.filled(few["title"])
    )
    written = (codes("artist", "title") + 1) * nameless
    song, work = codes("artist_id", "clean_title", "version"), codes("artist_id", "clean_title")
    return combine(song, written), combine(work, written)
