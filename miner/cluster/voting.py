"""Genres for unlabelled items, by the vote of the nearest labelled ones."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from miner.core.parallel import blocks, in_threads
from miner.similarity.embedding import Embedding
from miner.similarity.evidence import Evidence
from miner.similarity.neighbours import top
from parsers.errors import InputError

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


def given_genres(
    evidence: Evidence, embedding: Embedding, labels: pd.DataFrame
) -> tuple[pd.Series, Voters]:
    """Each item's given genre, and the labelled vectors. An artist's label covers its titles."""
    titled = (labels.title != "").to_numpy() & (evidence.level == "title")
    given = []
    for table, found, size in (
        (labels[titled], evidence.locate(labels[titled]), len(evidence.items)),
        (labels[~titled], evidence.locate_artists(labels[~titled]), len(evidence.artists)),
    ):
        genres = table.genre.set_axis(found)
        given.append(genres[~genres.index.duplicated()].reindex(range(size), fill_value=""))
    of_items, of_artists = given
    voting = [(genres != "").to_numpy() for genres in given]
    if not any(mask.any() for mask in voting):
        raise InputError("--labels names nothing in the input; check its artist column")
    voters = Voters(
        np.vstack([embedding.items[voting[0]], embedding.artists[voting[1]]]),
        pd.concat([of_items[voting[0]], of_artists[voting[1]]], ignore_index=True),
    )
    return of_items.where(voting[0], of_artists.array.take(evidence.items.by)), voters


def label_items(
    evidence: Evidence, embedding: Embedding, given: pd.Series, voters: Voters
) -> pd.DataFrame:
    """Genre and confidence for every item. A given genre stands, with confidence 1."""
    votes = vote(embedding.items, evidence.artists.plays.to_numpy()[evidence.items.by], voters)
    votes.update(given[given != ""].to_frame("genre").assign(confidence=1.0))
    return votes
