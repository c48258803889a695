import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp
from sklearn.metrics import adjusted_mutual_info_score

import miner
from miner.api.counting import counts as count
from tests import planted

SONGS = planted.catalogue(artists=6, titles=1)
LOG = planted.plays(SONGS, lists=80, length=5)
SMALL = pd.DataFrame({"playlist": list("11122"), "artist": ["Can", "Neu", "Faust", "Neu", "Can"]})


def cosine(counts):
    scale = sp.diags_array(counts.own**-0.5)
    return scale @ counts.together @ scale / 2


def dense_vectors(counts):
    return np.hstack([counts.together.toarray() + np.diag(counts.own), np.ones((len(counts), 1))])


def sparse_vectors(counts):
    return sp.csr_array(dense_vectors(counts))


def test_counts_come_with_their_names():
    counts = count(SMALL, kind="sequence", min_plays=1)
    assert counts.names == counts.items.artist.tolist() == ["Can", "Neu", "Faust"]
    assert counts.together.toarray().tolist() == [[0, 2, 0], [2, 0, 1], [0, 1, 0]]
    assert counts.own.tolist() == [2, 2, 1]
    lists = count(SMALL, kind="sequence", min_plays=2).lists
    assert [members.tolist() for members in lists] == [[0, 1, -1], [1, 0]]


@pytest.mark.parametrize("measure", [cosine, dense_vectors, sparse_vectors])
def test_a_function_of_the_counts_is_mined_saved_and_loaded(measure, tmp_path):
    model = miner.mine(LOG, level="artist", measure=measure, clusters=4)
    truth = planted.truth(model.clusters, SONGS)
    assert adjusted_mutual_info_score(truth, model.clusters.cluster) == pytest.approx(1)
    model.save(tmp_path / "run", report=False)
    loaded = miner.load(tmp_path / "run")
    assert loaded.facts["measure"] == measure.__name__
    expected = miner.distances(LOG, level="artist", measure=measure)
    pd.testing.assert_frame_equal(loaded.distances(), expected, atol=1e-6)


def test_a_matrix_is_matched_by_name_in_any_order_and_spelling():
    names = ["FAUST", "Cluster", "can"]
    matrix = pd.DataFrame([[1, 0.1, 0.75], [0.1, 1, 0], [0.75, 0, 1]], names, names)
    found = miner.distances(SMALL, measure=matrix[names[::-1]], min_plays=1)
    assert found.loc["Can"].to_dict() == {"Can": 0, "Neu": 1, "Faust": 0.25}


def test_named_vectors_give_cosines():
    vectors = pd.DataFrame([[3, 4], [3, 0]], ["Neu", "Can"])
    found = miner.distances(SMALL, measure=vectors, min_plays=1)
    assert found.loc["Can", "Neu"] == pytest.approx((1 - 0.6) / 2)
    assert np.isnan(found.loc["Can", "Faust"])


def test_similarities_above_one_are_scaled_and_the_counts_stay_as_they_were():
    found = miner.distances(SMALL, measure=lambda c: c.together, kind="sequence", min_plays=1)
    assert found.loc["Neu"].to_dict() == {"Can": 0, "Neu": 0, "Faust": 0.5}


def test_a_function_cannot_pass_for_the_embedding():
    def embedding(counts):
        return cosine(counts)

    assert not miner.mine(LOG, measure=embedding).run.is_embedded


@pytest.mark.parametrize(
    ("measure", "message"),
    [
        (lambda _: None, "table of numbers"),
        (lambda _: [["a"]], "table of numbers"),
        (np.eye(2), "2 rows for 3 items"),
        (np.full((3, 3), np.inf), "infinite"),
        (1 - np.eye(3), "as distances are"),
        (pd.DataFrame(np.eye(2), ["x", "y"], ["x", "y"]), "name no artist"),
        (7, "no measure 7"),
    ],
)
def test_a_bad_measure_is_refused_with_its_cause(measure, message):
    with pytest.raises(miner.InputError, match=message):
        miner.distances(SMALL, measure=measure, min_plays=1)


def test_assess_scores_own_measures_beside_ours():
    labels = SONGS[["artist", "truth"]].rename(columns={"truth": "genre"})
    answer = pd.get_dummies(labels.set_index("artist").genre).astype(float)
    measures = {"answer": answer, "ours": "overlap", "cosine": cosine}
    summary = miner.assess(LOG, labels=labels, measures=measures, runs=5, k=3).summary
    assert summary.method.tolist() == list(measures)
    assert summary.t4[0] == 1
    with pytest.raises(miner.InputError, match="name them in a dict"):
        miner.assess(LOG, labels=labels, measures=[answer, answer / 2])


def test_artists_vectors_are_refused_for_titles():
    log = SMALL.assign(title=["(Rain)", "(Tide) Two", "Dusk", "(Tide) Two", "(Rain)"])
    vectors = pd.DataFrame([[3, 4], [3, 0], [1, 1]], ["Neu", "Can", "Faust"])
    with pytest.raises(miner.InputError, match="name no title"):
        miner.distances(log, level="title", measure=vectors, min_plays=1)


def test_the_counts_vectors_are_the_default_measure():
    counts = count(LOG, level="artist")
    assert counts.vectors.index.tolist() == counts.names
    own = miner.distances(LOG, level="artist", measure=counts.vectors)
    pd.testing.assert_frame_equal(own, miner.distances(LOG, level="artist"), atol=1e-5)
