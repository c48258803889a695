"""The named genres, their styles, where they came from, and the clusters; all over every item."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd

from miner.genres.claims import BASES
from miner.results.run import Run
from miner.similarity.evidence import plays_by_code

LEADING_ARTISTS = 8


def _ranked(codes: np.ndarray, size: np.ndarray) -> np.ndarray:
    """Number the codes again from 1, the largest first. A code of -1 becomes 0."""
    totals = plays_by_code(codes, codes.max(initial=-1) + 1, size)
    rank = np.argsort(np.argsort(-totals, kind="stable"))
    return np.r_[rank + 1, 0][codes]


class Memberships:
    """`genre`, `style`, `basis` and `cluster` number each item's group from 1; 0 is none."""

    def __init__(self, run: Run) -> None:
        self.run, items = run, run.items
        self.plays = items.plays.to_numpy()
        # Page counts have no plays, so there a group's size is its number of items.
        self.size = self.plays if self.plays.any() else np.ones(len(items), int)
        self.cluster = items.cluster.to_numpy(int, na_value=0)
        self.genre = _ranked(self._codes("genre"), self.size)
        named, style = self.genre > 0, self._codes("style")
        self.basis = _ranked(np.where(named, self._codes("genre_basis"), -1), self.size)
        # With the user's own labels, one style can stand under several genres.
        styled = named & (style >= 0)
        style[styled] = pd.factorize(style[styled] * (self.genre.max() + 1) + self.genre[styled])[0]
        self.style = _ranked(np.where(styled, style, -1), self.size)

    def _codes(self, column: str) -> np.ndarray:
        """-1 for an empty cell."""
        codes, names = pd.factorize(self.run.items[column])
        return np.where(np.r_[names == "", True][codes], -1, codes)

    def _describe(self, number: np.ndarray, column: str) -> pd.DataFrame:
        """A row for each group: its name, its genre's number, and its totals."""
        count = number.max()
        example = np.zeros(count + 1, int)
        example[number] = np.arange(len(number))
        return pd.DataFrame(
            {
                "name": self.run.items[column].take(example[1:]).tolist(),
                "genre": self.genre[example[1:]],
                "items": plays_by_code(number - 1, count),
                "plays": plays_by_code(number - 1, count, self.plays),
            }
        )

    def _parts(self, whole: np.ndarray, count: int, part: np.ndarray) -> list[list[list[int]]]:
        """For each of `count` wholes, its parts as [number, size], the largest first."""
        width = part.max() + 1
        sizes = pd.Series(self.size).groupby(whole * width + part).sum()
        found: list[list[list[int]]] = [[] for _ in range(count + 1)]
        for pair, size in sizes[sizes > 0].sort_values(ascending=False, kind="stable").items():
            found[pair // width].append([int(pair % width), size])
        return found[1:]

    def _leading_artists(self, count: int) -> list[list[str]]:
        artists = self.run.artists.artist
        pairs = self.genre * len(artists) + self.run.items.by.to_numpy()
        sizes = pd.Series(self.size).groupby(pairs, sort=False).sum()
        pairs = sizes.sort_values(ascending=False, kind="stable").index.to_series()
        pairs = pairs.groupby(pairs // len(artists)).head(LEADING_ARTISTS).to_numpy()
        genre, artist = np.divmod(pairs, len(artists))
        return [artists.take(artist[genre == n + 1]).tolist() for n in range(count)]

    def genres(self) -> list[dict[str, Any]]:
        table = self._describe(self.genre, "genre").drop(columns="genre")
        return table.assign(
            leading=self._leading_artists(len(table)),
            bases=self._parts(self.genre, len(table), self.basis),
        ).to_dict("records")

    def styles(self) -> list[dict[str, Any]]:
        return self._describe(self.style, "style").to_dict("records")

    def bases(self) -> list[dict[str, Any]]:
        table = self._describe(self.basis, "genre_basis").drop(columns="genre")
        return table.assign(name=table.name.replace(BASES)).to_dict("records")

    def clusters(self) -> list[dict[str, Any]]:
        """The rows of genres.csv."""
        table, count = self.run.filled_genres, len(self.run.genres)
        make_up = self._parts(self.cluster, count, self.genre)
        sizes = table.groupby("broad_genre")[["plays", "items"]].sum()
        largest_first = sizes.sort_values(["plays", "items"], ascending=False).index
        return pd.DataFrame(
            {
                "number": table.cluster,
                "name": table.cluster_name,
                "broad": largest_first.get_indexer(table.broad_genre),
                "broadName": table.broad_genre,
                "items": table["items"],
                "plays": table.plays,
                "leading": [names.split("; ") for names in table.leading],
                "leaves": plays_by_code(self.cluster[self.run.leaves] - 1, count)[
                    table.cluster - 1
                ],
                "genres": [make_up[number - 1] for number in table.cluster],
            }
        ).to_dict("records")
