"""New plays placed into a finished run's clusters."""

import numpy as np
import pandas as pd

from miner.cluster.placing import describe, nearest_cluster
from miner.cluster.voting import Voters, vote
from miner.identify.lookup import locate
from miner.results.run import Run
from miner.similarity.association import associate
from miner.similarity.embedding import item_vectors, spread
from miner.similarity.evidence import Evidence, artist_spellings


def classify(run: Run, evidence: Evidence) -> pd.DataFrame:
    """Known items keep their place. New ones go by their artist and by the company they keep."""
    saved = run.items
    spellings = run.spellings
    artist = locate(evidence.artists, run.artists, lambda: artist_spellings(spellings, saved))
    links = sum(associate(corpus, len(artist)) for corpus in evidence.corpora)
    vectors = item_vectors(
        evidence, spread(run.artist_vectors[artist] * (artist >= 0)[:, None], links)
    )

    row = locate(evidence.items, saved, lambda: spellings)
    before = saved.reindex(row).reset_index(drop=True)
    settled = before.cluster.notna().to_numpy()
    cluster = np.where(
        settled,
        before.cluster.fillna(0).to_numpy(int) - 1,
        nearest_cluster(vectors, run.centres),
    )
    clustered = (before.basis == "clustered").to_numpy()
    table = evidence.items[["artist", "title", "plays"]].join(
        describe(cluster, clustered, run.genres)
    )
    table.update(before[["artist", "title"]])
    if run.voters is not None and run.voter_vectors is not None:
        plays = evidence.artists.plays.to_numpy() + run.artists.plays.to_numpy()[artist] * (
            artist >= 0
        )
        votes = vote(vectors, plays[evidence.items.by], Voters(run.voter_vectors, run.voters.genre))
        votes.update(before.loc[before.confidence.notna(), ["genre", "confidence"]])
        table = table.join(votes)
    return table.assign(new=row < 0)
