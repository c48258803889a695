"""A finished run, and questions to it. Opening one loads nothing until it is asked for."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from miner.api.interface import in_keywords, public
from miner.core import memory
from miner.core.frames import without_categories
from miner.identify.lookup import display
from miner.options import ReadOptions
from miner.report.summary import summarise, summarise_html
from miner.results.run import Run
from miner.results.storage import SavedRun
from miner.similarity.kernels import Links, square
from parsers.errors import InputError

if TYPE_CHECKING:
    from miner.results.explanation import Explanation


def check_count(name: str, value: int | None, least: int = 1) -> None:
    if value is not None and not (isinstance(value, Integral) and int(value) >= least):
        raise InputError(f"{name} must be a whole number, {least} or more, not {value!r}")


@dataclass(eq=False, repr=False)
class Model:
    """What `mine` and `load` give. Modules that only one question needs are imported by it."""

    run: Run

    @property
    def facts(self) -> dict[str, Any]:
        """The options, checks and cautions, as facts.json holds them."""
        return asdict(self.run.facts)

    @property
    def clusters(self) -> pd.DataFrame:
        """Every item, the most played first: the table of clusters.csv."""
        return self.run.clusters

    @property
    def genres(self) -> pd.DataFrame:
        """Every cluster, by number: the table of genres.csv."""
        return self.run.filled_genres

    @property
    def neighbours(self) -> pd.DataFrame:
        """The table of neighbours.csv."""
        return self.run.neighbours

    @property
    def linkage(self) -> np.ndarray:
        """The tree in SciPy's format. Leaf i is row `leaves[i]` of `clusters`."""
        return self.run.linkage

    @property
    def leaves(self) -> np.ndarray:
        """The row of `clusters` for each leaf of the tree."""
        return self.run.leaves

    @property
    def vectors(self) -> pd.DataFrame:
        """The embedding of the tree's leaves, in their order, indexed by name.

        Rows have length 1, so that a product is a cosine. Every measure's run has them.
        """
        names = display(self.run.items.iloc[self.leaves]).rename("name")
        return pd.DataFrame(self.run.vectors, pd.Index(names))

    @public
    def similar(
        self,
        name: str,
        count: int = 10,
        *,
        per_artist: int = 1,
        other_artists: bool = False,
        least: bool = False,
    ) -> pd.DataFrame:
        """The items most like the named one or, with `least`, the most unlike.

        Args:
            name: "Artist" or "Artist - Title", however it is spelt.
            count: How many to list.
            per_artist: At most this many by one artist, and none by the item's own; 0 for no limit.
            other_artists: Leave out the item's own artist even where there is no limit.
            least: List the least similar.

        Returns:
            Rank, artist, title, similarity, plays, cluster_name, genre and style.
        """
        from miner.similarity.neighbours import within_limit

        check_count("per_artist", per_artist, 0)
        row = self.run.find(name)
        values, by = self.run.likeness(row), self.run.items.by.to_numpy()
        allowed = by[self.leaves] != by[row] if other_artists else self.leaves != row
        if isinstance(self.run.similarity, Links) and not least:
            allowed &= values > 0
        order = np.argsort(values if least else -values, kind="stable")
        order = order[allowed[order]]
        if (by[self.leaves] != by[row]).any():  # One artist's catalogue has only its own titles.
            order = order[within_limit(by[self.leaves[order]][None], by[[row]], per_artist)[0]]
        order = order[: max(count, 0)]
        columns = ["artist", "title", "plays", "cluster_name", "genre", "style"]
        table = without_categories(self.run.items.iloc[self.leaves[order]][columns])
        table.insert(0, "rank", np.arange(1, len(order) + 1))
        table.insert(3, "similarity", values[order].astype(float).round(5))
        table.attrs["name"] = self.run.name(row)
        return table.reset_index(drop=True)

    @public
    def why(self, first: str, second: str) -> Explanation:
        """The plays, discs, pages and shared neighbours that link two items.

        Args:
            first: "Artist" or "Artist - Title".
            second: The other item.

        Returns:
            An explanation that prints as text, and has the tables `links`, `pages` and `shared`.
        """
        from miner.results.explanation import explain

        return explain(self.run, self.run.find(first), self.run.find(second))

    @public
    def dendrogram(self, name_or_cluster: str | int | None = None, most: int = 30) -> str:
        """SVG of the branch around a name, or of a cluster's most played items.

        Args:
            name_or_cluster: An item's name or a cluster's number. By default, the whole tree.
            most: The most leaves to draw.

        Returns:
            The picture, as text.
        """
        from miner.report.dendrogram import dendrogram_svg

        return dendrogram_svg(self.run, name_or_cluster, most)

    @public
    def distances(self, names: Iterable[str] | None = None) -> pd.DataFrame:
        """The square matrix among the named items, or among all leaves.

        Args:
            names: Items of the tree.

        Returns:
            Distances from 0 to 1, with the names as index and columns.
        """
        names = [names] if isinstance(names, str) else names
        rows = (
            self.leaves if names is None else np.array([self.run.find(name) for name in names], int)
        )
        memory.check_matrix(len(rows))
        items = self.run.items.iloc[rows]
        shown = display(items).tolist()
        if items.leaf.hasnans:
            raise InputError(
                f"{shown[items.leaf.isna().argmax()]} is not in this run's tree; lower --min-plays"
            )
        return pd.DataFrame(
            square(self.run.similarity, items.leaf.to_numpy(int)), shown, shown, copy=False
        )

    @public
    def classify(
        self, inputs: Any, corrections: Path | None = None, **read_options: Any
    ) -> pd.DataFrame:
        """Place the items of new plays into this run's clusters, which stay as they are.

        Args:
            inputs: A path, several paths, or a DataFrame.
            corrections: A file or table of corrections to names and genres.

        Returns:
            The columns of `clusters`, and `new` for an item that this run does not know.
        """
        from miner.api.classify import classify

        options = ReadOptions(**read_options)
        return classify(self.run, inputs, corrections, options)

    @public
    def playlist(
        self,
        *seeds: str | Sequence[str],
        tracks: int | None = None,
        minutes: float | None = None,
        to: str | None = None,
        prefer: str | None = None,
        rest: int | None = None,
        draw: int = 0,
        out: str | os.PathLike[str] | None = None,
    ) -> pd.DataFrame:
        """A playlist in which each track follows well from the last and stays near the seeds.

        Args:
            seeds: Titles, artists or genres. The list passes through them in order.
            tracks: How many tracks; 15 by default.
            minutes: How long, in place of `tracks`.
            to: A title, artist or genre to travel to in even steps.
            prefer: "familiar" for much played tracks, or "deep" for deep cuts.
            rest: Leave out what was played in this many days before the log's end.
            draw: Another number gives another list.
            out: Also write the list to this .m3u8, .xspf or table file.

        Returns:
            A row for each track, with its `reason`.
        """
        from miner.playlists.export import is_for_a_player, write_playlist
        from miner.playlists.playlist import make_playlist

        names = [name for seed in seeds for name in ([seed] if isinstance(seed, str) else seed)]
        path = None if out is None else Path(out)
        table = make_playlist(
            self.run,
            names,
            tracks=tracks,
            minutes=minutes,
            to=to,
            prefer=prefer,
            rest=rest,
            draw=draw,
            playable=is_for_a_player(path),
        )
        if path:
            write_playlist(table, path)
        return table

    @public
    def save(self, folder: str | os.PathLike[str], report: bool = True) -> None:
        """Write the files of `miner run`.

        Args:
            folder: Where. An earlier run's files there are replaced.
            report: Whether to write report.html.
        """
        from miner.report.output_folder import write_results

        write_results(self.run, Path(folder), report)

    def __repr__(self) -> str:
        return in_keywords("\n".join(summarise(self.run)))

    def _repr_html_(self) -> str:
        return summarise_html(self.run)


@public
def load(folder: str | os.PathLike[str]) -> Model:
    """Open the folder that `miner run` or `Model.save` wrote.

    Args:
        folder: The folder that holds model.zip.

    Returns:
        The finished run.
    """
    return Model(SavedRun(Path(folder)))
