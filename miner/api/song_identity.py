"""Identification of a few rows while they are being read, so that a respelt repeat is seen."""

import numpy as np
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
    few = pd.DataFrame({name: strings.texts_at(rows[name]) for name in _EVIDENCE})
    few["corpus"] = ""
    names = clean_entries(few, read_corrections(corrections), vocabulary, reference).names

    def codes(name: str) -> Array:
        return strings.encode(names.at(name))[0]

    # Names that identification could make nothing of stay as distinct as they were written.
    nameless = ~names.filled("artist_id")
    nameless |= ~names.filled("clean_title") & strings.filled(few["title"])
    written = np.zeros(len(few), np.int32)
    written[nameless] = 1 + combine(
        *(strings.encode(few[name][nameless])[0] for name in ("artist", "title"))
    )
    work = combine(codes("artist_id"), codes("clean_title"), written)
    return combine(work, codes("version")), work
