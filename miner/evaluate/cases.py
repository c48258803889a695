"""Labels and judgements, matched to the items that are compared."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from miner.core.keys import fold
from miner.evaluate.judgements import FORMS
from miner.identify.lookup import display, locate, split_names
from miner.similarity.evidence import Evidence
from parsers.errors import InputError


@dataclass(frozen=True)
class Labelled:
    """Item numbers, -1 for a listed name that the input lacks; `genres` are codes for `names`."""

    items: np.ndarray
    genres: np.ndarray
    names: np.ndarray


@dataclass(frozen=True)
class Judged:
    """Pairs or triplets of item numbers, whether each was affirmed, and their share of the file."""

    items: np.ndarray
    affirmed: np.ndarray
    coverage: float


def match_labels(
    evidence: Evidence, kept: np.ndarray, labels: pd.DataFrame, listed: pd.DataFrame | None
) -> Labelled:
    """An item takes its first label. A title without one takes its artist's."""
    table = labels.assign(item=evidence.locate(labels))
    if evidence.level == "title":
        of_artists = labels[labels.title == ""]
        of_artists = of_artists.assign(by=evidence.locate_artists(of_artists))
        titles = evidence.items.by.rename_axis("item").reset_index().merge(of_artists, on="by")
        table = pd.concat([table[table.title != ""], titles], ignore_index=True)
    found = table[table["item"].isin(kept)].drop_duplicates("item").sort_values("item")
    if found.empty:
        raise InputError(f"--labels names no {evidence.level} of the input that has enough plays")
    if listed is not None:
        absent = table[(table["item"] < 0) & (locate(table, listed) >= 0)]
        found = pd.concat([found, absent.drop_duplicates(["artist", "title"])])
    names, genres = np.unique(found.genre.to_numpy(str), return_inverse=True)
    if len(names) < 2 or len(names) == len(genres):
        raise InputError(
            f"too little is labelled (items: {len(genres):,}; genres: {len(names):,}); it takes two"
            " genres, and two items of one genre, so add to --labels or lower --min-plays"
        )
    return Labelled(found["item"].to_numpy(), genres, names)


def judged_names(form: str, table: pd.DataFrame) -> tuple[np.ndarray, pd.DataFrame]:
    """Each row's names, as rows of a table of the distinct ones (artist, title)."""
    codes, written = pd.factorize(table[list(FORMS[form])].to_numpy().ravel())
    return codes.reshape(len(table), -1), split_names(pd.Series(written))


def _sorted_words(name: str) -> str:
    words = re.findall(r"\w+", fold(name).replace("&", " and "))
    return " ".join(sorted(word for word in words if word != "the"))


def in_any_order(names: pd.Series, known: pd.Series) -> np.ndarray:
    """The first of `known` with each name's words, or -1. Surveys often put the surname first."""
    wanted, held = (pd.Index(map(_sorted_words, side)) for side in (names, known))
    rows = np.flatnonzero(~held.duplicated() & (held != ""))
    return np.append(rows, -1)[held[rows].get_indexer(wanted)]


def match_judgements(
    evidence: Evidence, kept: np.ndarray, form: str, table: pd.DataFrame
) -> Judged:
    codes, names = judged_names(form, table)
    found = evidence.locate(names)
    if (missing := ~np.isin(found, kept)).any():
        rows = in_any_order(display(names[missing]), display(evidence.items.iloc[kept]))
        found[missing] = np.append(kept, -1)[rows]
    items = found[codes]
    distinct = (np.diff(np.sort(items), axis=1) > 0).all(axis=1)
    usable = (items >= 0).all(axis=1) & distinct & (table.verdict != "unknown").to_numpy()
    if not usable.any():
        raise InputError(
            f"--judgements: none of the {form} has all its names among the {evidence.level}s "
            "compared; check --level and --min-plays"
        )
    return Judged(items[usable], (table.verdict == "good").to_numpy()[usable], usable.mean())
