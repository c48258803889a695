"""A stored score for the embedding. After a change that is meant, store the new one."""

from unittest.mock import patch

import numpy as np
import pytest

from benchmarks.steps import STEPS, without
from miner.api.observe import observe
from miner.cluster import grouping
from miner.options import ReadOptions
from miner.similarity.counts import Counts
from miner.similarity.measures import measure_for
from miner.similarity.neighbours import Wish
from tests.similarity.made_up_radio import generate

STORED = {"neighbours": 0.3250, "scenes": 0.0466}
TOLERANCE = 0.001


@pytest.fixture(scope="module")
def radio():
    log, songs = generate()
    evidence = observe(log, options=ReadOptions(reference=False))
    found = evidence.locate(songs)
    genre = np.full(len(evidence.items), -1)
    genre[found[found >= 0]] = songs.genre[found >= 0]
    return evidence, genre


@pytest.fixture(autouse=True)
def _as_if_large(monkeypatch):
    monkeypatch.setattr(grouping, "EXACT_TREE", 0)
    monkeypatch.setattr(grouping, "ANCHORS_A_VOICE", 100)


def scores(evidence, genre):
    """The share of a title's neighbours that have its genre; and, in the vectors that the tree is
    built on, the mean cosine within genres less that between them.
    """
    counts = Counts(evidence, np.flatnonzero(evidence.items.plays >= 5))
    with patch.object(grouping, "build_tree", wraps=grouping.build_tree) as build_tree:
        made = grouping.group_items(
            counts, measure_for("embedding"), clusters=12, neighbours=Wish(20, 1)
        )
    truth, vectors = genre[made.leaves], build_tree.call_args.args[0].vectors
    cosines, same = vectors @ vectors.T, truth[:, None] == truth
    return {
        "neighbours": (truth[made.neighbours.index] == truth[:, None]).mean(),
        "scenes": cosines[same].mean() - cosines[~same].mean(),
    }


def test_the_scores_are_the_stored_ones(radio):
    assert scores(*radio) == pytest.approx(STORED, abs=TOLERANCE)


@pytest.mark.parametrize("step", STEPS)
def test_no_step_can_be_switched_off_unnoticed(radio, step):
    with without(step):
        assert scores(*radio) != pytest.approx(STORED, abs=2 * TOLERANCE)
