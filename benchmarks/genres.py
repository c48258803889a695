"""Genre quality, and what each step of the embedding earns: python -m benchmarks.genres DATA"""

from collections import Counter
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any
from unittest.mock import patch

import click
import numpy as np
import pandas as pd

from benchmarks.tables import show
from miner.api.label_files import read_labels
from miner.api.observe import observe
from miner.cluster import grouping
from miner.cluster.agreement import adjusted_mutual_information
from miner.cluster.checks import follows_schedule, foresight
from miner.similarity import association, embedding
from miner.similarity.cooccurrence import renumber
from miner.similarity.evidence import Evidence
from miner.similarity.selection import choose

VOTERS = 9
# Name: input patterns, level, least plays, labels.
SETS = {
    "KCRW artists": (["kcrw"], "artist", 5, "kcrw-genres"),
    "KCRW titles": (["kcrw"], "title", 10, "kcrw-title-genres"),
    "yes-small": (["yes-small"], "title", 5, "yes-small-genres"),
    "KCRW 2010": (["kcrw/kcrw-2010.csv.gz"], "artist", 5, "allmusic-genres"),
    "triple j": (["triplej"], "artist", 5, "allmusic-genres"),
    "CDDB": (["cddb"], "artist", 2, "allmusic-genres"),
    "224 artists": (["kcrw", "lists"], "artist", 3, "c224a-genres"),
}
WITHOUT: dict[str, Callable[[], AbstractContextManager[Any]]] = {
    "All steps": nullcontext,
    "No rotation discount": lambda: patch.object(association, "PERIOD_MONTHS", 10**6),
    "No programme discount": lambda: patch.object(association, "PROGRAMME_POWER", 0),
    "No mean shift": lambda: patch.object(grouping, "SHIFTS", 0),
    "No era removal": lambda: patch.object(embedding, "ERA_SHARE", 0),
    "Direct neighbours only": lambda: patch.object(association, "WINDOW", 1),
    "No sharpening": lambda: patch.object(association, "SHARPNESS", 1),
    "No record labels": lambda: patch.object(embedding, "LABEL_SHARE", 0),
    "No company": lambda: patch.object(embedding, "COMPANY", 0),
    "Titles as their artist": lambda: patch.object(embedding, "HALF_TRUST_TITLE", 10**9),
}


def score(
    evidence: Evidence, least: int, found: np.ndarray, genres: np.ndarray, closed: bool
) -> dict[str, Any]:
    """Leave-one-out votes among the labelled. Only in a closed set is an absent item wrong."""
    made = grouping.group(evidence, choose(evidence, least)[0], clusters=30)
    leaf = renumber(made.leaves, len(evidence.items))[found]
    first = np.sort(np.unique(leaf, return_index=True)[1])
    first = first[leaf[first] >= 0]
    leaf, truth = leaf[first], genres[first]
    values = made.similarity.block(leaf)[:, leaf]
    np.fill_diagonal(values, -np.inf)
    voters = truth[np.argsort(-values, axis=1)[:, :VOTERS]]
    right = pd.Series([Counter(row).most_common(1)[0][0] for row in voters]) == truth
    return {
        "items": len(leaf),
        "commonest genre": pd.Series(truth).value_counts(normalize=True).iloc[0],
        "knn": right.sum() / (len(found) if closed else len(leaf)),
        "per genre": right.groupby(truth).mean().mean(),
        "ami": adjusted_mutual_information(truth, made.cut.cluster[leaf]),
        "follows date": follows_schedule(evidence, made)["follows_date"],
    }


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
def main(data: Path) -> None:
    whole, ablation = {}, {}
    for name, (paths, level, least, label_file) in SETS.items():
        evidence = observe([data / path for path in paths], level)
        labels = read_labels(data / "labels" / f"{label_file}.csv")
        found, genres = evidence.locate(labels), pd.factorize(labels.genre)[0]
        scores = {}
        for step, without in WITHOUT.items():
            with without():
                scores[step] = score(evidence, least, found, genres, name == "224 artists")
        whole[name] = scores["All steps"] | {"foresight": foresight(evidence)}
        ablation[name] = {step: f"{s['knn']:.3f} / {s['ami']:.3f}" for step, s in scores.items()}
    show("Genres", pd.DataFrame.from_dict(whole, orient="index").reset_index(names="set"))
    show("Ablation: knn / ami", pd.DataFrame(ablation).reset_index(names="steps"))


if __name__ == "__main__":
    main()
