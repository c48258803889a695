from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import miner
from miner.similarity import cooccurrence, measures
from miner.similarity.counts import Counts
from miner.similarity.evidence import Evidence, Lists
from miner.similarity.kernels import square

ITEMS = 7
LISTS = st.lists(
    st.lists(st.integers(0, ITEMS - 1), min_size=1, max_size=8), min_size=1, max_size=6
)


def corpus(name, kind, lists):
    item = np.concatenate(lists).astype(np.int32)
    number = np.repeat(np.arange(len(lists)), list(map(len, lists)))
    return Lists(name, kind, item, item, number, *np.full((3, len(item)), -1))


def evidence(*corpora):
    items = pd.DataFrame(index=range(ITEMS))
    return Evidence("artist", items, items, corpora, pd.DataFrame())


def count_by_hand(kind, lists):
    found = np.zeros((ITEMS, ITEMS))
    for members in lists:
        if kind == "set":
            for a in set(members):
                for b in set(members):
                    found[a, b] += 1
            continue
        for a in members:
            found[a, a] += 1
        for a, b in pairwise(members):
            if a != b:
                found[a, b] += 1
                found[b, a] += 1
    return found


def normalise_by_hand(found):
    own = np.maximum(found.diagonal(), 1)
    return np.minimum((found / own + found / own[:, None]) / 2, 1)


@pytest.mark.parametrize("kind", ["sequence", "set"])
@given(lists=LISTS, least=st.integers(1, 2))
def test_the_papers_measures_equal_a_brute_force_count(kind, lists, least):
    found = count_by_hand(kind, lists)
    kept = np.flatnonzero(found.diagonal() >= min(least, found.max()))
    found = found[np.ix_(kept, kept)]
    normalised, own = normalise_by_hand(found), found.diagonal()
    expected = {
        "cooccurrence": 1 - normalised,
        "overlap": 1 - np.minimum(found / np.minimum.outer(own, own), 1),
    }
    if len(kept) > 1 and normalised.std(1).min() > 1e-6:
        expected["correlation"] = (1 - np.corrcoef(normalised)) / 2
    for name, distances in expected.items():
        similarity = measures.measure_for(name)(Counts(evidence(corpus("a", kind, lists)), kept))
        assert square(similarity, np.arange(len(kept))) == pytest.approx(distances, abs=1e-9)


@given(first=LISTS, second=LISTS)
def test_sources_are_averaged_over_those_that_hold_both_items(first, second):
    both = evidence(corpus("log", "sequence", first), corpus("discs", "set", second))
    total, say = np.zeros((2, ITEMS, ITEMS))
    for found, weight in ((count_by_hand("sequence", first), 3), (count_by_hand("set", second), 1)):
        total += weight * normalise_by_hand(found)
        say += weight * np.outer(found.diagonal() > 0, found.diagonal() > 0)
    expected = total / np.maximum(say, 1) * (1 - np.eye(ITEMS))
    fused = measures.cooccurrence(Counts(both, np.arange(ITEMS), {"log": "3"}))
    assert fused.matrix.toarray() == pytest.approx(expected)


def test_a_set_too_large_for_the_papers_measures_is_refused(monkeypatch):
    monkeypatch.setattr(cooccurrence, "MAX_PAIRS", 20)
    with pytest.raises(miner.InputError, match="--measure embedding"):
        measures.overlap(
            Counts(evidence(corpus("a", "set", [list(range(ITEMS))])), np.arange(ITEMS))
        )


@pytest.mark.parametrize("weights", [{"b": 1}, {"a": "much"}, {"a": -1}, {"a": 0}])
def test_a_bad_weight_is_named(weights):
    with pytest.raises(miner.InputError, match="--weight"):
        measures.overlap(Counts(evidence(corpus("a", "set", [[0, 1]])), np.arange(2), weights))


def test_listed_items_keep_their_spelling_and_the_unseen_get_empty_cells():
    log = pd.DataFrame(
        {"playlist": "1", "artist": ["The Kinks", "Can", "Yello", "The Kinks", "Yello"]}
    )
    matrix = miner.distances(log, measure="cooccurrence", items=["Kinks, The", "Nobody", "YELLO"])
    assert list(matrix) == list(matrix.index) == ["Kinks, The", "Nobody", "YELLO"]
    assert matrix.loc["Kinks, The", "YELLO"] == 0
    assert matrix["Nobody"].isna().all()


def test_page_counts_are_capped_and_an_unknown_one_is_not_zero(tmp_path):
    path = tmp_path / "pages.csv"
    rows = ["Can,Can,10", "Neu,Neu,40", "Faust,Faust,5", "Can,Neu,4", "Faust,Neu,9", "Can,Faust,"]
    path.write_text("a,b,pages,setting\n" + "".join(f"{row},music\n" for row in rows))
    matrix = miner.distances(path, measure="cooccurrence")
    assert matrix.loc["Can", "Neu"] == pytest.approx(1 - (4 / 10 + 4 / 40) / 2)
    assert matrix.loc["Faust", "Neu"] == pytest.approx(1 - (5 / 5 + 5 / 40) / 2)
    assert np.isnan(matrix.loc["Can", "Faust"])
