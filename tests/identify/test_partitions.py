"""Each artist's titles are judged apart, but by the words of the whole input."""

import pytest

from miner.core import parallel
from tests.identify.rows import cleaned, groups

OTHERS = ("Abba", "Blondie", "Can", "Devo", "Zombies", "Yazoo")
PAIR = [("Magazine", "Silver Planet", "One")] * 9 + [("Magazine", "Silver Plant", "One")] * 4


@pytest.mark.parametrize("rows_a_partition", [1, 1000])
def test_a_word_that_other_artists_use_is_no_slip(monkeypatch, rows_a_partition):
    monkeypatch.setattr(parallel, "PARTITION_ROWS", rows_a_partition)
    using = [(artist, f"{word} Song", "") for artist in OTHERS for word in ("Plant", "Planet")]
    assert len(set(groups(cleaned(*PAIR, *[(a, "Song", "") for a in OTHERS]).song_id[:13]))) == 1
    assert len(set(groups(cleaned(*PAIR, *using).song_id[:13]))) == 2
