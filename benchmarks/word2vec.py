"""A peer to compare with: python -m benchmarks.word2vec LOGS... --out DIR

It is what a capable user would write without this project: exact keys, gensim's word2vec over the
lists, and Ward's tree. It takes the main options of `miner run`, and writes
clusters.csv and neighbours.csv in the same form. It needs `pip install gensim fastcluster`.
"""

import os
from pathlib import Path

import click
import fastcluster
import numpy as np
import pandas as pd
from gensim.models import Word2Vec
from scipy.cluster.hierarchy import fcluster

# The first of each field's columns that a log has is used. A list is a run of equal values.
COLUMNS = {
    "artist": ("artist",),
    "title": ("title", "song", "track"),
    "list": ("playlist", "list", "date", "datetime", "played_at"),
}
LENGTH_OF_A_DATE = len("2019-03-01")
DIMENSIONS = 64
WINDOW = 5
EPOCHS = 5
ROWS_AT_ONCE = 1000


def read_log(path: Path) -> pd.DataFrame:
    table = pd.read_csv(path, dtype=str, keep_default_na=False).rename(columns=str.lower)
    found = {
        f: next((name for name in names if name in table), None) for f, names in COLUMNS.items()
    }
    if missing := [field for field, name in found.items() if name is None]:
        raise click.ClickException(f"{path}: has no column for {', '.join(missing)}")
    log = pd.DataFrame({field: table[name].str.strip() for field, name in found.items()})
    if found["list"] in ("datetime", "played_at"):
        log["list"] = log["list"].str[:LENGTH_OF_A_DATE]
    return log


def key(names: pd.Series) -> pd.Series:
    plain = names.str.lower().str.removeprefix("the ").str.replace("&", "and")
    return plain.str.replace(r"[\s[:punct:]]", "", regex=True)


def number_items(log: pd.DataFrame, level: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The plays with their `key`, and each key's commonest spelling and its plays."""
    log = log[(log.artist != "") & (log.artist.str.lower() != "[break]")]
    if level == "artist":
        log = log.assign(title="")
    log = log.assign(key=key(log.artist) + "/" + key(log.title))
    spellings = log.value_counts(["key", "artist", "title"]).reset_index()
    items = spellings.drop_duplicates("key").set_index("key")[["artist", "title"]]
    return log, items.assign(plays=log.key.value_counts())


def learn(lists: list[list], min_plays: int = 1, epochs: int = EPOCHS) -> tuple[list, np.ndarray]:
    """The keys that have enough plays, and their unit vectors."""
    model = Word2Vec(
        lists,
        vector_size=DIMENSIONS,
        window=WINDOW,
        min_count=min_plays,
        sg=1,
        epochs=epochs,
        workers=os.cpu_count(),
    )
    return model.wv.index_to_key, model.wv.get_normed_vectors()


def neighbour_table(items: pd.DataFrame, vectors: np.ndarray, count: int) -> pd.DataFrame:
    count, found = min(count, len(items) - 1), []
    for start in range(0, len(items), ROWS_AT_ONCE):
        distances = -vectors[start : start + ROWS_AT_ONCE] @ vectors.T
        np.fill_diagonal(distances[:, start:], np.inf)
        near = np.argpartition(distances, count - 1)[:, :count]
        found.append(np.take_along_axis(near, np.take_along_axis(distances, near, 1).argsort(), 1))
    names = items[["artist", "title"]].reset_index(drop=True)
    own = names.take(names.index.repeat(count)).reset_index(drop=True)
    other = names.take(np.vstack(found).ravel()).reset_index(drop=True).add_prefix("neighbour_")
    return own.assign(rank=own.index % count + 1).join(other)


@click.command()
@click.argument("logs", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--out", type=click.Path(path_type=Path), default="peer")
@click.option("--level", type=click.Choice(["title", "artist"]), default="title")
@click.option("--min-plays", default=5)
@click.option("--clusters", default=30)
@click.option("--neighbours", default=10)
@click.option("--epochs", default=EPOCHS)
def main(
    logs: tuple[Path, ...],
    out: Path,
    level: str,
    min_plays: int,
    clusters: int,
    neighbours: int,
    epochs: int,
) -> None:
    """Cluster CSV logs that have a row for each play, in the order of play."""
    log, items = number_items(pd.concat(map(read_log, logs), ignore_index=True), level)
    starts = np.flatnonzero(log["list"] != log["list"].shift())[1:]
    lists = [keys.tolist() for keys in np.split(log.key.to_numpy(), starts)]
    keys, vectors = learn(lists, min_plays, epochs)
    tree = fastcluster.linkage(vectors, "ward")
    items = items.loc[keys].assign(cluster=fcluster(tree, clusters, "maxclust"))
    out.mkdir(parents=True, exist_ok=True)
    items.to_csv(out / "clusters.csv", index=False)
    neighbour_table(items, vectors, neighbours).to_csv(out / "neighbours.csv", index=False)


if __name__ == "__main__":
    main()
