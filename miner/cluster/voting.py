"""Genres for unlabelled items, by the vote of the nearest labelled ones."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from miner.parallel import blocks, in_threads
from miner.similarity.neighbours import top

VOTERS = 15
# A vote weighs its cosine to this power, so that a few near voters outweigh many far ones.
NEARNESS_POWER = 4
# Counts as a vote for no genre, so that far voters give little confidence even when they agree.
DOUBT = 0.1
LEAST_CONFIDENCE = 0.5


@dataclass(frozen=True)
class Voters:
    vectors: np.ndarray
    genres: pd.Series


def vote(vectors: np.ndarray, artist_plays: np.ndarray, voters: Voters) -> pd.DataFrame:
    """Genre and confidence for each vector; no genre where the confidence is too low."""
    codes, genres = pd.factorize(voters.genres)

    def count(rows: np.ndarray) -> np.ndarray:
        near, cosines = top(vectors[rows] @ voters.vectors.T, min(VOTERS, len(codes)))
        votes = np.zeros((len(rows), len(genres)))
        np.add.at(
            votes, (np.arange(len(rows))[:, None], codes[near]), cosines.clip(0) ** NEARNESS_POWER
        )
        return np.column_stack([votes.argmax(1), votes.max(1) / (votes.sum(1) + DOUBT)])

    winner, share = np.vstack(in_threads(count, blocks(np.arange(len(vectors)), len(codes)))).T
    # An artist heard once or twice may just have had odd company.
    plays = np.where(artist_plays > 0, artist_plays, np.inf)
    confidence = (share / (1 + 0.5 / plays)).round(3)
    table = pd.DataFrame({"genre": genres.take(winner.astype(int)), "confidence": confidence})
    return table.where(table.confidence >= LEAST_CONFIDENCE).fillna({"genre": ""})
