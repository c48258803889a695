"""How well playlists keep to their seed's genre: python -m benchmarks.playlists RUN LABELS

RUN is a run of titles made with --no-reference. LABELS is a table of artists and genres. The rival
is the station itself: the tracks that really followed the seed on air.
"""

from pathlib import Path

import click
import numpy as np
import pandas as pd

import miner
from miner.core.keys import name_keys
from miner.identify.lookup import display

SEEDS, TRACKS = 200, 15
FEWEST_ARTISTS = 10


def spread_seeds(items: pd.DataFrame) -> pd.DataFrame:
    """The most played titles of random artists, taken from each genre in turn."""
    known = items[items.leaf.notna() & items.truth.notna()].drop_duplicates("artist")
    known = known[known.groupby("truth").artist.transform("size") >= FEWEST_ARTISTS]
    shuffled = known.sample(frac=1, random_state=0)
    return shuffled.iloc[np.argsort(shuffled.groupby("truth").cumcount(), kind="stable")][:SEEDS]


@click.command()
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@click.argument("labels", type=click.Path(exists=True, path_type=Path))
def main(folder: Path, labels: Path) -> None:
    model, table = miner.load(folder), pd.read_csv(labels, dtype=str, keep_default_na=False)
    genre_of = dict(zip(name_keys(table.artist), table.genre, strict=True))
    items = model.clusters.assign(truth=name_keys(model.clusters.artist).map(genre_of))
    aired = model.run.plays["item"].to_numpy()
    generator = np.random.default_rng(0)

    def share(artists: pd.Series, seed: pd.Series) -> float:
        others = name_keys(artists[artists != seed.artist]).map(genre_of).dropna()
        return (others == seed.truth).mean()

    seeds, scores = spread_seeds(items), []
    for (row, seed), name in zip(seeds.iterrows(), display(seeds), strict=True):
        start = generator.choice(np.flatnonzero(aired == row)) + 1
        followed = items.artist.take(aired[start : start + TRACKS])
        made = model.playlist(name, tracks=TRACKS).artist
        scores.append((seed.truth, share(made, seed), share(followed, seed)))
    found = pd.DataFrame(scores, columns=["genre", "playlist", "on air"])
    print(found.groupby("genre").mean().round(2))
    print(f"{len(found)} seeds:", found.mean(numeric_only=True).round(3).to_dict())


if __name__ == "__main__":
    main()
