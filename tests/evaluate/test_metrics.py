"""Each metric against an example worked by hand."""

import numpy as np
import pytest
from pytest import approx
from scipy import sparse
from scipy.cluster.hierarchy import linkage
from sklearn.metrics import adjusted_mutual_info_score, cohen_kappa_score

from miner.evaluate import judgements, levels
from miner.evaluate.separation import cluster_agreement, genre_ratios
from miner.evaluate.tfidf import tfidf_vectors

P = np.array(
    [
        [1.0, 0.5, 0.1, 0.0],
        [0.3, 1.0, 0.2, 0.1],
        [0.4, 0.0, 1.0, 0.9],
        [0.0, 0.0, 0.7, 1.0],
    ]
)
GENRES = np.array([0, 0, 1, 1])


def test_ratios_read_an_asymmetric_matrix_by_rows():
    table = genre_ratios(GENRES, P)
    assert table.intra.tolist() == approx([(0.5 + 0.3) / 2, (0.9 + 0.7) / 2])
    assert table.inter.tolist() == approx([(0.1 + 0.2 + 0.1) / 4, 0.4 / 4])
    assert table.ratio.tolist() == approx([4, 8])
    assert P.trace() == 4


def test_ratios_leave_out_unknown_pairs():
    partial = P.copy()
    partial[0, 3] = np.nan
    assert genre_ratios(GENRES, partial).inter[0] == approx(0.4 / 3)


def test_a_genre_that_meets_no_other_has_an_infinite_ratio_and_a_lone_item_none():
    table = genre_ratios(np.array([0, 0, 1]), np.array([[1, 0.5, 0], [0.5, 1, 0], [0, 0, 1]]))
    assert table.ratio[0] == np.inf
    assert np.isnan(table.ratio[1])


def test_cluster_agreement():
    genres, clusters = np.array([0, 0, 0, 1, 1, 2, 2]), np.array([5, 5, 7, 7, 7, 7, 9])
    assert cluster_agreement(genres, clusters) == approx(
        {"ami": adjusted_mutual_info_score(genres, clusters), "purity": (2 + 2 + 1) / 7}
    )


def test_small_clusters_are_the_nodes_of_two_to_five_related_leaves():
    points = np.array([[0], [1], [3], [10], [11.5], [30], [100], [200]])
    tree = linkage(points, "single")
    related = [(0, 1), (3, 4), (0, 1, 2), (0, 1, 2, 3, 4)]
    assert levels.small_clusters(tree, unrelated=1000) == related
    assert levels.small_clusters(tree, unrelated=7) == related[:3]
    assert [levels.level(cluster) for cluster in related] == [1, 1, 2, 2]


@pytest.mark.parametrize(
    ("genres", "verdict"),
    [
        ([0, 0, 0], "good"),
        ([0, 1], "wrong"),
        ([0, -1, 1], "wrong"),
        ([0, 0, -1], "unknown"),
        ([-1, -1], "unknown"),
    ],
)
def test_genre_verdict(genres, verdict):
    assert levels.genre_verdict(np.array(genres)) == verdict


def test_verdict_shares():
    shares = levels.verdict_shares(["good", "wrong", "good", "unknown"])
    assert shares == {"good": 0.5, "wrong": 0.25, "unknown": 0.25, "good_of_decided": 2 / 3}


def test_judge_agreement():
    first, second = np.array(list("ggggwwu")), np.array(list("gggwwgw"))
    assert judgements.judge_agreement(first, second) == approx(
        {"questions": 7, "agreement": 4 / 7, "kappa": cohen_kappa_score(first, second)}
    )


LINKS = judgements.links(np.array([[1], [0], [1], [-1]]))  # 0-1 and 1-2


def test_source_agreement():
    other = judgements.links(np.array([[1], [3], [3], [2]]))  # 0-1, 1-3 and 2-3
    assert judgements.source_agreement(LINKS, other) == approx(
        {"items": 4, "shared": 2 * 1 / (2 + 3), "chance": 2 * (2 * 3 / 6) / (2 + 3)}
    )


def test_pairs_judged_both_ways():
    pairs = np.array([[1, 0], [1, 2], [0, 3], [2, 3], [0, 2]])
    similar = np.array([True, False, True, True, False])
    assert judgements.pair_scores(pairs, similar, LINKS) == approx(
        {"soundness": 1 / 2, "completeness": 1 / 3}
    )


def test_a_list_of_similar_pairs_makes_the_other_links_unsound():
    pairs = np.array([[0, 1], [1, 0], [2, 3]])
    assert judgements.pair_scores(pairs, np.ones(3, bool), LINKS) == approx(
        {"soundness": 1 / 2, "completeness": 2 / 3}
    )


def test_triplets_with_a_tie():
    chosen, other = np.array([0.9, 0.5, 0.1, 0]), np.array([0.1, 0.2, 0.3, 0])
    assert judgements.triplet_scores(chosen, other) == approx(
        {"soundness": 2 / 3, "completeness": 2 / 4, "agreement": 2.5 / 4}
    )


def test_tfidf_sums_a_names_pages_and_ignores_words_that_are_everywhere():
    words = sparse.csr_array([[1, 1, 0], [2, 3, 0], [1, 0, 2], [5, 0, 0]])
    mentions = sparse.csr_array([[1, 0, 0], [1, 0, 0], [1, 1, 0], [0, 0, 0]])
    # The first name: tf 4 at idf 1 weighs 3, and tf 2 at idf 2 weighs 4.
    expected = [[0, 3 / 5, 4 / 5], [0, 0, 1], [0, 0, 0]]
    assert tfidf_vectors(mentions, words).toarray() == approx(np.array(expected))
