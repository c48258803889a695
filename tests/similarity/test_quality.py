"""A stored score for the embedding. After a change that is meant, store the new one."""

import numpy as np
import pytest

from benchmarks.steps import STEPS, without
from miner.api.observe import observe
from miner.cluster import grouping
from miner.options import ReadOptions
from miner.similarity.counts import Counts
from miner.similarity.measures import resolve
from miner.similarity.neighbours import Wish
from tests.similarity.made_up_radio import generate

STORED = {"neighbours": 0, "tree": 0}
# The tree turns on near ties, which another processor may round another way.
TOLERANCE = {"neighbours": 0.001, "tree": 0.02}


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
    """The share of a title's neighbours, and of its cluster, that have its genre."""
    counts = Counts(evidence, np.flatnonzero(evidence.items.plays >= 5))
    made = grouping.group(counts, resolve("embedding"), clusters=12, neighbours=Wish(20, 1))
    truth, cluster = genre[made.leaves], made.cut.cluster
    fellows = cluster[:, None] == cluster
    return {
        "neighbours": (truth[made.neighbours.index] == truth[:, None]).mean(),
        "tree": ((fellows & (truth[:, None] == truth)).sum(1) / fellows.sum(1)).mean(),
    }


def test_the_scores_are_the_stored_ones(radio):
    for name, score in scores(*radio).items():
        assert score == pytest.approx(STORED[name], abs=TOLERANCE[name])


@pytest.mark.parametrize("step", STEPS)
def test_no_step_can_be_switched_off_unnoticed(radio, step):
    with without(step):
        found = scores(*radio)
    assert any(abs(found[name] - STORED[name]) > 2 * TOLERANCE[name] for name in STORED)
