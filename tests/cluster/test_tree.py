import numpy as np
import pytest
import scipy.sparse as sp
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform
from sklearn.metrics import adjusted_mutual_info_score

from miner import InputError
from miner.cluster import tree as trees
from miner.cluster.agreement import adjusted_mutual_information
from miner.cluster.cut import cut_tree
from miner.cluster.grouping import toward_scenes
from miner.cluster.ranges import distance_ranges, with_mean_heights
from miner.report.tree_text import tree_lines
from miner.similarity.kernels import Links, Products, square, unit
from miner.similarity.neighbours import nearest
from miner.similarity.spaces import parts_of

SEEDS, SIZES = st.integers(0, 10**6), st.integers(2, 40)


def links(generator, size, levels=None):
    values = generator.random((size, size))
    values = np.ceil(values * levels) / levels if levels else values
    upper = np.triu(values * (generator.random((size, size)) < generator.random() / 2), 1)
    return Links(sp.csr_array(upper + upper.T))


def cosines(generator, size):
    return Products(unit(generator.standard_normal((size, 5))))


def correlations(generator, size):
    rows = generator.random((size, 30)) * (generator.random((size, 30)) < 0.5)
    rows /= rows.std(1, keepdims=True) * 30**0.5
    return Products(sp.csr_array(rows), rows.sum(1) / 30**0.5)


def all_distances(similarity):
    return square(similarity, np.arange(len(similarity)))


def members(tree):
    return [node.pre_order() for node in hierarchy.to_tree(tree, rd=True)[1]]


@pytest.mark.parametrize("linkage", trees.LINKAGES)
@pytest.mark.parametrize("make", [links, cosines, correlations])
@given(seed=SEEDS, size=SIZES)
def test_heights_equal_scipys(make, linkage, seed, size):
    similarity = make(np.random.default_rng(seed), size)
    tree = trees.build_tree(similarity, linkage)
    expected = hierarchy.linkage(squareform(all_distances(similarity)), linkage)
    assert hierarchy.is_valid_linkage(tree)
    assert hierarchy.cophenet(tree) == pytest.approx(hierarchy.cophenet(expected), abs=1e-9)


@given(seed=SEEDS, size=SIZES)
def test_with_ties_every_merge_joins_a_closest_pair(seed, size):
    similarity = links(np.random.default_rng(seed), size, levels=2)
    tree, distances = trees.build_tree(similarity), all_distances(similarity)
    groups, alive = members(tree), set(range(size))
    for node, (left, right, height, _) in enumerate(tree, size):
        means = {
            (a, b): distances[np.ix_(groups[a], groups[b])].mean()
            for a in alive
            for b in alive
            if a < b
        }
        assert height == pytest.approx(means[left, right]) == pytest.approx(min(means.values()))
        alive = alive - {left, right} | {node}


def test_identical_items_pair_off_instead_of_forming_a_chain():
    tree = trees.build_tree(Products(unit(np.ones((64, 4), "f4"))))
    assert (tree[:, 3] == 2).sum() == 32


def test_a_tree_on_the_neighbour_graph_finds_the_same_groups(monkeypatch):
    monkeypatch.setattr(trees, "EXACT_TREE", 50)
    monkeypatch.setattr(trees, "EXACT_GROUPS", 50)
    generator = np.random.default_rng(0)
    truth = generator.integers(6, size=600)
    similarity = Products(unit(np.eye(8)[truth] + 0.1 * generator.standard_normal((600, 8))))
    tree = trees.build_tree(similarity, neighbours=nearest(similarity, 15))
    assert hierarchy.is_monotonic(tree)
    assert adjusted_mutual_info_score(
        truth, hierarchy.fcluster(tree, 6, "maxclust")
    ) == pytest.approx(1)


def test_a_dense_linkage_has_a_stated_limit():
    with pytest.raises(InputError, match="20,000"):
        trees.build_tree(Products(np.ones((20_001, 1))), "ward")


@pytest.mark.parametrize("make", [links, cosines, correlations])
@given(seed=SEEDS, size=SIZES)
def test_ranges_equal_brute_force(make, seed, size):
    similarity = make(np.random.default_rng(seed), size)
    tree, distances = trees.build_tree(similarity), all_distances(similarity)
    within = [squareform(distances[np.ix_(group, group)]) for group in members(tree)[size:]]
    expected = np.array([(pairs.min(), pairs.max()) for pairs in within])
    assert distance_ranges(tree, similarity) == pytest.approx(expected, abs=1e-9)


def test_the_text_tree():
    tree = np.array([[0, 2, 0.2, 2], [1, 3, 0.6, 3]])
    assert "".join(tree_lines(tree, np.array([[0.2, 0.2], [np.nan] * 2]), ["a", "b", "c"])) == (
        "+ 3 items, joined at 0.600\n  b\n"
        "  + (0.200, 0.200) 2 items, joined at 0.200\n    a\n    c\n"
    )


@pytest.mark.parametrize("count", [2, None])
def test_strays_join_a_group_or_stay_unplaced_and_use_up_no_cluster(count):
    matrix = np.zeros((23, 23))
    matrix[:10, :10] = matrix[10:20, 10:20] = 0.5
    matrix[0, 10], matrix[3, 20] = 0.4, 0.001
    similarity = Links(sp.csr_array(np.triu(matrix, 1) + np.triu(matrix, 1).T))
    tree = trees.build_tree(similarity)
    cluster = cut_tree(
        tree, similarity, parts_of(similarity.matrix), nearest(similarity, 15), count
    ).cluster
    assert cluster.tolist() == [cluster[0]] * 10 + [1 - cluster[0]] * 10 + [cluster[0], -1, -1]


@given(seed=SEEDS, size=SIZES, count=st.integers(1, 6))
def test_no_cluster_is_empty_or_spans_unlinked_parts(seed, size, count):
    similarity = links(np.random.default_rng(seed), size)
    parts = parts_of(similarity.matrix)
    cut = cut_tree(trees.build_tree(similarity), similarity, parts, nearest(similarity, 5), count)
    assert len(cut.parents) == min(count, (np.bincount(parts)[parts] > 1).sum())
    assert all(len(set(parts[cut.cluster == group])) == 1 for group in range(len(cut.parents)))


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 3)), min_size=8, max_size=60))
def test_agreement_equals_scikit_learns(pairs):
    first, second = np.array(pairs).T
    assert adjusted_mutual_information(first, second) == pytest.approx(
        adjusted_mutual_info_score(first, second), abs=1e-9
    )


def test_mean_shift_tightens_scenes_and_mixes_none():
    generator = np.random.default_rng(0)
    truth = generator.integers(5, size=3000)
    vectors = unit(np.eye(32)[truth] + 0.15 * generator.standard_normal((3000, 32)))
    moved = toward_scenes(vectors, vectors)
    assert (moved[:, :5].argmax(1) == truth).mean() > 0.995
    own = np.arange(3000), truth
    assert 1 - moved[own].mean() < 0.7 * (1 - vectors[own].mean())


def test_many_identical_items_do_not_merge_one_a_round(monkeypatch):
    monkeypatch.setattr(trees, "EXACT_TREE", 50)
    monkeypatch.setattr(trees, "EXACT_GROUPS", 50)
    truth = np.arange(6000) % 3
    similarity = Products(np.eye(3, dtype="f4")[truth])
    rounds, search = [], trees._nearest
    monkeypatch.setattr(trees, "_nearest", lambda *given: rounds.append(1) or search(*given))
    tree = trees.build_tree(similarity, neighbours=nearest(similarity, 15))
    # How many exactly depends on how the processor breaks ties among the neighbours.
    assert len(rounds) < len(truth) / 10
    assert adjusted_mutual_info_score(
        truth, hierarchy.fcluster(tree, 3, "maxclust")
    ) == pytest.approx(1)


@given(seed=SEEDS, size=SIZES)
def test_restated_heights_are_those_of_average_linkage(seed, size):
    similarity = cosines(np.random.default_rng(seed), size)
    tree = trees.build_tree(similarity)
    flat = tree * [1, 1, 0, 1]
    assert with_mean_heights(flat, similarity.vectors) == pytest.approx(tree)


@pytest.mark.parametrize("groups", [3, 20, 60])
def test_the_number_of_clusters_comes_from_the_data(groups):
    generator = np.random.default_rng(0)
    truth = np.arange(1200) % groups
    similarity = Products(unit(np.eye(64)[truth] + 0.05 * generator.standard_normal((1200, 64))))
    tree, near = trees.build_tree(similarity), nearest(similarity, 10)
    assert len(cut_tree(tree, similarity, np.zeros(1200, int), near).parents) == groups
