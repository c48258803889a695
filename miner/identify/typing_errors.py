"""Which sources are typed by hand. In the others, unlike spellings are nearly always two things.

A source shows its care by the artists that it misspells beside a song which it also has under
the right name. Each song that it repeats was a chance to do so.
"""

import numpy as np

from miner.core.codes import number_distinct, total
from miner.identify.records import Records

# Catalogues, streaming histories and automated stations stay under one slip in 100 repeated
# songs; a month of a log that DJs type has several.
SLIPS_PER_SONG = 0.015
FEWEST_SLIPS = 5


def typed_records(records: Records, artist: np.ndarray, is_slip: np.ndarray) -> np.ndarray:
    """For each record, whether a source that often mistypes holds it.

    `artist` is each record's node, and `is_slip` marks the nodes that are evident slips.
    """
    record, corpus, rows = records.in_corpora
    size = int(corpus.max(initial=0)) + 1
    slipped = is_slip[artist[record]]
    first = number_distinct(corpus[slipped], artist[record[slipped]])[1]
    slips = np.bincount(corpus[slipped][first], minlength=size)
    song, first = number_distinct(corpus, artist[record], records.titles.key[records.title[record]])
    repeated = total(corpus[first], total(song, rows, len(first)) > 1, size)
    is_typed = slips >= np.maximum(FEWEST_SLIPS, SLIPS_PER_SONG * repeated)
    return total(record, is_typed[corpus], len(records)) > 0
