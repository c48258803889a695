"""New plays placed into a finished run's clusters."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from miner.cluster.placing import describe, nearest_cluster
from miner.cluster.voting import Voters, vote
from miner.identify.lookup import locate
from miner.model import Model
from miner.pipeline import observe
from miner.similarity.association import associate
from miner.similarity.embedding import item_vectors, spread
from miner.similarity.evidence import artist_spellings


def classify(
    model: Model, inputs: Any, corrections: Path | None = None, **read_options: Any
) -> pd.DataFrame:
    """Known items keep their place. New ones go by their artist and by the company they keep."""
    evidence = observe(inputs, model.facts["level"], corrections, **read_options)
    parts, saved = model.parts, model.parts["items"]
    spellings = parts["spellings"]
    artist = locate(evidence.artists, parts["artists"], lambda: artist_spellings(spellings, saved))
    links = sum(associate(corpus, len(artist)) for corpus in evidence.corpora)
    vectors = item_vectors(
        evidence, spread(parts["artist_vectors"][artist] * (artist >= 0)[:, None], links)
    )

    row = locate(evidence.items, saved, lambda: spellings)
    before = saved.reindex(row).reset_index(drop=True)
    settled = before.cluster.notna().to_numpy()
    cluster = np.where(
        settled,
        before.cluster.fillna(0).to_numpy(int) - 1,
        nearest_cluster(vectors, parts["centres"]),
    )
    clustered = (before.basis == "clustered").to_numpy()
    table = evidence.items[["artist", "title", "plays"]].join(
        describe(cluster, clustered, model.genres)
    )
    table.update(before[["artist", "title"]])
    if "voters" in parts:
        plays = evidence.artists.plays.to_numpy() + parts["artists"].plays.to_numpy()[artist] * (
            artist >= 0
        )
        votes = vote(
            vectors, plays[evidence.items.by], Voters(parts["voter_vectors"], parts["voters"].genre)
        )
        votes.update(before.loc[before.confidence.notna(), ["genre", "confidence"]])
        table = table.join(votes)
    return table.assign(new=row < 0)
