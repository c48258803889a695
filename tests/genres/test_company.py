import numpy as np
import pytest
import scipy.sparse as sp

from miner.genres import company

GENERATOR = np.random.default_rng(0)
KNOWN = (np.eye(4)[GENERATOR.integers(4, size=40)] * (GENERATOR.random((40, 1)) < 0.6)).astype("f4")
PRIOR = np.full(4, 0.25, "f4")


def without(artist):
    known = KNOWN.copy()
    known[artist] = 0
    return known


def test_no_artists_own_genre_is_in_its_profiles():
    places = sp.csr_array(GENERATOR.poisson(0.4, (40, 9)).astype("f4"))
    vectors = GENERATOR.standard_normal((40, 5), "f4")
    met, lift = company._met_in(places, KNOWN), company._predicted_lift(vectors, KNOWN, PRIOR)
    for artist in range(40):
        hidden = without(artist)
        assert met[artist] == pytest.approx(company._met_in(places, hidden)[artist], abs=1e-4)
        expected = company._predicted_lift(vectors, hidden, PRIOR)[artist]
        assert lift[artist] == pytest.approx(expected, abs=1e-4)


def test_the_fit_finds_planted_weights():
    lifts, weights = GENERATOR.standard_normal((5000, 4, 3)), np.array([1.5, 0.0, 0.7])
    truth = np.eye(4)[(lifts @ weights + GENERATOR.gumbel(size=(5000, 4))).argmax(1)]
    assert company._fit(lifts, truth, PRIOR) == pytest.approx(weights, abs=0.07)
