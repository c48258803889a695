"""The genre that an artist's company suggests.

Each kind of company (neighbours on air, a programme, a record label, an album) gives every artist
a profile: the genres of the known artists met there, the artist itself left out. The profiles are
weighed against each other on the known artists, by maximum likelihood:

    P(genre) ∝ prior(genre) · Π (profile(genre) / prior(genre)) ^ weight

Since no artist's own genre is in its profiles, the result is calibrated, and it can also
contradict what the reference says of a name.
"""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from miner.core.parallel import in_threads
from miner.similarity.cooccurrence import sparse
from miner.similarity.kernels import row_numbers

# A profile starts from the input's own mix of genres, which counts as this many known artists.
PRIOR_ARTISTS = 1.0
# The weights are fitted to at most this many known artists; more would not change them.
FITTED_ARTISTS = 4000
# With few known artists, weights stay near this value, as firmly as the stiffness says.
USUAL_WEIGHT, STIFFNESS = 0.5, 8.0
NEWTON_STEPS = 6
# The regression on vectors is damped as if by this many artists of no genre, and what it predicts
# is mixed with this much of the prior, so that no genre is ruled out.
DAMPING, PRIOR_SHARE = 3.0, 0.3


@dataclass(frozen=True)
class Company:
    """`neighbours` is artists x artists. Each of `places` is artists x the places of one kind."""

    neighbours: sp.csr_array
    places: list[sp.csr_array]
    vectors: np.ndarray

    def known_share(self, is_known: np.ndarray) -> np.ndarray:
        """The known share of each artist's neighbours or, without any, of its places' others."""
        both = np.column_stack([is_known, np.ones_like(is_known)]).astype(np.float32)
        met = self.neighbours @ both
        alone = met[:, 1] == 0
        if alone.any():
            met[alone] = sum((_met_in(places, both)[alone] for places in self.places), met[alone])
        return np.where(met[:, 1] > 1e-3, (met[:, 0] + 1) / (met[:, 1] + 1), 0)


def presence(artist: np.ndarray, place: np.ndarray, artists: int) -> sp.csr_array:
    """Artists x places. Many plays in one place say little more than a few."""
    matrix = sparse(artist, place, (artists, int(place.max(initial=0)) + 1))
    matrix.data = np.sqrt(matrix.data)
    return matrix


def _met_in(places: sp.csr_array, known: np.ndarray) -> np.ndarray:
    """Artists x genres: the known others in an artist's places, each place having one vote."""
    is_known = (known.sum(1) > 0).astype(np.float32)
    artist = row_numbers(places)
    others = (is_known @ places)[places.indices] - places.data * is_known[artist]
    say = places.data / (others.clip(0) + PRIOR_ARTISTS)
    votes = sp.csr_array((say, places.indices, places.indptr), places.shape)
    own = np.bincount(artist, say * places.data, len(known)).astype(np.float32)
    return (votes @ (places.T @ known) - known * own[:, None]).clip(0)


def log_lift(met: np.ndarray, prior: np.ndarray) -> np.ndarray:
    """How much likelier than in the whole input each genre is, among those met."""
    return np.log((met / prior + PRIOR_ARTISTS) / (met.sum(1, keepdims=True) + PRIOR_ARTISTS))


def _predicted_lift(vectors: np.ndarray, known: np.ndarray, prior: np.ndarray) -> np.ndarray:
    """By ridge regression on the vectors, which see further than an artist's own neighbours."""
    taught = np.flatnonzero(known.any(1))
    own, surplus = vectors[taught], known[taught] - prior
    inverse = np.linalg.inv(own.T @ own + DAMPING * np.eye(own.shape[1])).astype(np.float32)
    predicted = vectors @ (inverse @ (own.T @ surplus))
    # The exact prediction that each known artist would get, were it left out.
    leverage = np.einsum("ij,ij->i", own @ inverse, own)[:, None]
    predicted[taught] = (predicted[taught] - leverage * surplus) / (1 - leverage)
    return np.log(((predicted / prior + 1).clip(0) + PRIOR_SHARE) / (1 + PRIOR_SHARE))


def _softmax(scores: np.ndarray) -> np.ndarray:
    odds = np.exp(scores - scores.max(1, keepdims=True))
    return odds / odds.sum(1, keepdims=True)


def _fit(lifts: np.ndarray, truth: np.ndarray, prior: np.ndarray) -> np.ndarray:
    """The weight of each kind of company. `lifts` is artists x genres x kinds."""
    kinds = lifts.shape[2]

    def loss(weights: np.ndarray) -> float:
        chances = _softmax(np.log(prior) + lifts @ weights).clip(1e-12)
        return (
            STIFFNESS / 2 * ((weights - USUAL_WEIGHT) ** 2).sum() - (truth * np.log(chances)).sum()
        )

    weights, flat = np.full(kinds, USUAL_WEIGHT), lifts.reshape(-1, kinds)
    for _ in range(NEWTON_STEPS):
        chances = _softmax(np.log(prior) + lifts @ weights)
        means = np.einsum("ag,agk->ak", chances, lifts)
        slope = (truth - chances).ravel() @ flat - STIFFNESS * (weights - USUAL_WEIGHT)
        curve = (flat.T * chances.ravel()) @ flat - means.T @ means + STIFFNESS * np.eye(kinds)
        step = np.linalg.solve(curve, slope)
        weights = min((weights + step, weights + step / 4), key=loss)
    return weights


def suggest(company: Company, known: np.ndarray, prior: np.ndarray) -> np.ndarray:
    """Artists x genres: the chance of each genre. `known` holds shares, or a row of zeros."""
    lifts = in_threads(lambda places: log_lift(_met_in(places, known), prior), company.places)
    lifts.append(log_lift(company.neighbours @ known, prior))
    lifts.append(_predicted_lift(company.vectors, known, prior))
    taught = np.flatnonzero(known.any(1))
    taught = taught[:: len(taught) // FITTED_ARTISTS + 1]
    sample = np.stack([lift[taught] for lift in lifts], axis=2).astype(float)
    weights = _fit(sample, known[taught], prior).astype(np.float32)
    return _softmax(np.log(prior) + sum(w * lift for w, lift in zip(weights, lifts, strict=True)))
