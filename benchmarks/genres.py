"""Genre quality, and what each step of the embedding earns: python -m benchmarks.genres DATA"""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
import numpy as np
import pandas as pd

from benchmarks.steps import STEPS, without
from benchmarks.tables import show
from miner.api.label_files import read_labels
from miner.api.observe import observe
from miner.cluster.agreement import adjusted_mutual_information
from miner.cluster.grouping import group_items
from miner.options import ReadOptions
from miner.reference.artists import Reference
from miner.similarity.cooccurrence import renumber
from miner.similarity.counts import Counts
from miner.similarity.evidence import Evidence
from miner.similarity.measures import GivenMeasure, measure_for
from miner.similarity.neighbours import Wish
from miner.similarity.selection import select_items

VOTERS = 9
CLUSTERS = 30
LISTED = Wish(100, per_artist=1)
# Name: input patterns, level, least plays, labels.
SETS = {
    "KCRW artists": (["kcrw"], "artist", 5, "kcrw-genres"),
    "KCRW titles": (["kcrw"], "title", 10, "kcrw-title-genres"),
    "yes-small": (["yes-small"], "title", 5, "yes-small-genres"),
    "Belgium": (["belgium"], "artist", 5, "belgium-genres"),
    "KCRW 2010": (["kcrw/kcrw-2010.csv.gz"], "artist", 5, "allmusic-genres"),
    "triple j": (["triplej"], "artist", 5, "allmusic-genres"),
    "CDDB": (["cddb"], "artist", 2, "allmusic-genres"),
    "224 artists": (["kcrw", "lists"], "artist", 3, "c224a-genres"),
}


def score(
    evidence: Evidence, least: int, labels: pd.DataFrame, measure: GivenMeasure = "embedding"
) -> dict[str, Any]:
    """Each labelled item takes the commonest genre of the first labelled ones among its listed."""
    counts = Counts(evidence, select_items(evidence, least)[0])
    made = group_items(counts, measure_for(measure), clusters=CLUSTERS, neighbours=LISTED)
    leaf = renumber(made.leaves, len(evidence.items))[evidence.locate(labels)]
    leaf, first = np.unique(leaf, return_index=True)
    truth = pd.factorize(labels.genre)[0][first][leaf >= 0]
    leaf = leaf[leaf >= 0]
    genre = np.full(len(made.leaves) + 1, -1)
    genre[leaf] = truth
    votes = (Counter(row[row >= 0][:VOTERS]) for row in genre[made.neighbours.index[leaf]])
    right = pd.Series([max(vote, key=vote.__getitem__, default=-1) for vote in votes]) == truth
    return {
        "items": len(leaf),
        "commonest genre": pd.Series(truth).value_counts(normalize=True).iloc[0],
        "knn": right.mean(),
        "per genre": right.groupby(truth).mean().mean(),
        "ami": adjusted_mutual_information(truth, made.cut.cluster[leaf]),
    }


def word2vec(counts: Counts) -> pd.DataFrame:
    """The peer's vectors as a measure, so that it has our cleaning, tree and cut."""
    from benchmarks.word2vec import learn

    keys, vectors = learn([[counts.names[i] for i in each if i >= 0] for each in counts.lists])
    return pd.DataFrame(vectors, keys)


def _in_brief(scores: dict[str, Any]) -> str:
    return " / ".join(f"{scores[name]:.3f}" for name in ("knn", "per genre", "ami"))


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.option("--set", "names", type=click.Choice(list(SETS)), multiple=True, help="[default: all]")
@click.option("--ablate", is_flag=True, help="Also switch each step off in turn.")
@click.option("--peer", is_flag=True, help="Also score word2vec; needs gensim and fastcluster.")
def main(data: Path, names: tuple[str, ...], ablate: bool, peer: bool) -> None:
    whole, ablation = [], {}
    for name in names or SETS:
        paths, level, least, label_file = SETS[name]
        evidence = observe([data / p for p in paths], level, options=ReadOptions(reference=False))
        labels = read_labels(data / "labels" / f"{label_file}.csv")
        helped = score(replace(evidence, reference=Reference()), least, labels)
        mined = score(evidence, least, labels)
        whole.append({"set": name, **mined, "with the reference": _in_brief(helped)})
        if peer:
            whole[-1]["word2vec"] = _in_brief(score(evidence, least, labels, word2vec))
        ablation[name] = {"nothing": _in_brief(mined)}
        for step in STEPS if ablate else ():
            with without(step):
                ablation[name][step] = _in_brief(score(evidence, least, labels))
    show("Genres, by mining alone", pd.DataFrame(whole))
    if ablate:
        show("knn / per genre / ami", pd.DataFrame(ablation).reset_index(names="without"))


if __name__ == "__main__":
    main()
