import numpy as np
import pandas as pd
import pytest

import miner
from miner.sources.pages.budget import prior_from
from tests.sources.pages.counting import counts

SCENES, MEMBERS = 14, 16
NAMES = [f"Band {scene}x{member}" for member in range(MEMBERS) for scene in range(SCENES)]
WITHIN = SCENES * MEMBERS * (MEMBERS - 1) // 2


def scene(name):
    return name.split("x")[0]


@pytest.fixture
def scenes(site):
    """Each page names six of one scene, and one band at random."""
    random = np.random.default_rng(0)
    pages = {}
    for page in range(700):
        named = [*random.choice(NAMES[page % SCENES :: SCENES], 6, False), random.choice(NAMES)]
        pages[f"{page}.txt"] = "music by " + ", ".join(named)
    return site(pages)


def share_within(found):
    asked = [(a, b) for (a, b), pages in found.items() if a != b and pages is not None]
    return sum(scene(a) == scene(b) for a, b in asked) / WITHIN


def test_a_fifth_of_the_queries_finds_most_pairs_within_a_scene(scenes):
    full, found = counts(NAMES, folder=scenes), counts(NAMES, folder=scenes, budget=5000)
    known = {pair: pages for pair, pages in found.items() if pages is not None}
    assert found.keys() == full.keys()
    assert len(known) == len(NAMES) + 5000
    assert known.items() <= full.items()
    assert share_within(found) > 0.6  # chance finds a fifth


@pytest.mark.parametrize("level", ["artist", "title"])
def test_a_finished_run_guides_the_first_queries(scenes, level):
    lists = pd.DataFrame({"artist": NAMES, "title": "Hello", "collection": map(scene, NAMES)})
    guide = miner.mine(lists, level=level, measure="cooccurrence", min_plays=1)
    assert share_within(counts(NAMES, folder=scenes, budget=100, guide=guide)) == 100 / WITHIN


def test_the_prior_is_neutral_for_names_that_the_run_lacks():
    distances = np.full((4, 4), np.nan)
    distances[:3, :3] = [[0, 0.1, 0.9], [0.1, 0, 0.5], [0.9, 0.5, 0]]
    prior = prior_from(distances)
    assert prior[0, 1] > 1 > prior[0, 2]
    assert (prior[3] == 1).all()
