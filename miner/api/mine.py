"""The stages in order: entries, evidence, similarity and genres, tree, clusters, model."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from miner.api.correction_files import Source
from miner.api.identification import look_up_options
from miner.api.interface import public
from miner.api.label_files import Names, Table, natural_level, read_labels, read_names
from miner.api.model import Model, check_count, load
from miner.api.taking_in import Taken, take_in
from miner.cluster import checks
from miner.cluster.grouping import Grouping, group_items
from miner.cluster.keeping import keep_clusters
from miner.cluster.placing import Placed, describe, place
from miner.cluster.ranges import distance_ranges
from miner.cluster.tree import check_linkage
from miner.core import memory
from miner.core.parallel import own_cores, side_by_side
from miner.core.progress import stages
from miner.core.spilling import give_back
from miner.genres.assigning import Verdicts, assign
from miner.genres.clusters import name_clusters
from miner.genres.stated import Stated, unmatched_rules
from miner.identify.cleaned import matched_nothing
from miner.identify.lookup import display, locate
from miner.options import Location, ReadOptions
from miner.results.run import Checks, Facts, Run
from miner.similarity.cooccurrence import renumber
from miner.similarity.counts import Counts
from miner.similarity.evidence import Evidence, Weights
from miner.similarity.kernels import Products
from miner.similarity.measures import Embedded, GivenMeasure, measure_for
from miner.similarity.neighbours import Wish
from miner.similarity.selection import select_items
from parsers.errors import InputError

NAMES_SHOWN = 5


def _earlier_run(
    given: Location | Model | None, level: str | None, clusters: int | None
) -> Run | None:
    if given is None:
        return None
    run = (given if isinstance(given, Model) else load(given)).run
    if clusters is not None:
        raise InputError("an earlier run's clusters are being kept, so leave --clusters out")
    if level not in (None, run.facts.level):
        raise InputError(
            f"the earlier run compared {run.facts.level}s; use --level {run.facts.level}"
        )
    return run


def _clusters_before(evidence: Evidence, shown: np.ndarray, earlier: Run) -> np.ndarray:
    """Each shown item's row in the earlier run's table of clusters, or -1."""
    row = locate(evidence.items.iloc[shown], earlier.items, lambda: earlier.spellings)
    before = np.full(len(evidence.items), -1)
    before[shown] = np.append(earlier.items.cluster.to_numpy(int, na_value=0), 0)[row] - 1
    return before


def _item_table(
    taken: Taken, grouping: Grouping, placed: Placed, genres: pd.DataFrame, verdicts: Verdicts
) -> pd.DataFrame:
    items = taken.evidence.items
    leaf = pd.Series(np.arange(len(grouping.leaves)), grouping.leaves, "Int64")
    columns = [
        items[["artist", "title", "plays"]],
        describe(placed.cluster, placed.clustered, genres).assign(leaf=leaf),
        verdicts.items,
        items[["artist_id", "song_id", "by"]],
        taken.details,
    ]
    return pd.concat(columns, axis=1)


def _renumbered(table: pd.DataFrame, shown: np.ndarray, size: int) -> pd.DataFrame:
    """With `item` as a row of the shown items, or -1."""
    return table.assign(item=renumber(shown, size)[table["item"]])


def _unmet_wishes(
    wanted: pd.DataFrame | None, listed: np.ndarray | None, clusters: int | None, found: int
) -> list[str]:
    lines = []
    if wanted is not None and listed is not None and (listed < 0).any():
        unseen = display(wanted[listed < 0])
        lines.append(
            f"Not in the input: {len(unseen):,} of --items ({'; '.join(unseen[:NAMES_SHOWN])})."
        )
    if clusters and found < clusters:
        lines.append(f"The evidence holds only {found} of the {clusters} clusters asked for.")
    return lines


@public
def mine(
    inputs: Any,
    *,
    level: str | None = None,
    measure: GivenMeasure = "embedding",
    linkage: str = "average",
    min_plays: int | None = None,
    clusters: int | None = None,
    neighbours: int = 10,
    per_artist: int = 1,
    items: Names | None = None,
    labels: Table | None = None,
    weights: Weights = None,
    corrections: Source | None = None,
    earlier: Location | Model | None = None,
    musicbrainz: bool = False,
    contact: str | None = None,
    lookups: int | None = None,
    cache: str | Path | None = None,
    musicbrainz_url: str | None = None,
    **read_options: Any,
) -> Model:
    """Give titles or artists their genres, and cluster them, as `miner run` does.

    Args:
        inputs: A path, several paths, or a DataFrame.
        level: "title" or "artist". By default titles, where the input has them.
        measure: "embedding", or the papers' "cooccurrence", "correlation" or "overlap"; or your
            own, as a function of the `Counts` or as a matrix of similarities or of vectors.
        linkage: "average", "single", "complete" or "ward".
        min_plays: Items with fewer plays stay out of the tree, and are placed afterwards.
        clusters: How many to make. By default the data decides.
        neighbours: How many to list for each item.
        per_artist: At most this many of a title's neighbours are by one artist, and none by its
            own. 0 sets no limit.
        items: Only these: a file, a table, or names written "Artist" or "Artist - Title".
        labels: Your own genres: a file or table of artist, genre and perhaps title.
        weights: Each corpus's say, as {"discs": 2}. The default is 1.
        corrections: A file or table of corrections to names and genres.
        earlier: A run, or its folder, whose cluster numbers and names are kept (`--from`).
        musicbrainz: Look artists up for their spelling and genre. This sends names to the service.
        contact: Your address, which MusicBrainz asks for.
        lookups: Ask about at most this many artists.
        cache: The folder that keeps MusicBrainz's replies.
        musicbrainz_url: A mirror of the service.

    Returns:
        The finished run.
    """
    chosen = measure_for(measure)
    check_linkage(linkage, 0)
    check_count("min_plays", min_plays)
    check_count("clusters", clusters)
    check_count("neighbours", neighbours)
    check_count("per_artist", per_artist, 0)
    look_up = look_up_options(
        musicbrainz, contact=contact, lookups=lookups, cache=cache, musicbrainz_url=musicbrainz_url
    )
    wanted = None if items is None else read_names(items)
    labelled = None if labels is None else read_labels(labels)
    before = _earlier_run(earlier, level, clusters)
    level = before.facts.level if before else level or natural_level(wanted)

    with stages("Reading", "Learning", "Clustering", "Naming") as next_stage, own_cores():
        taken = take_in(inputs, level, corrections, look_up, ReadOptions(**read_options))
        give_back(taken.intake.rows)
        evidence, size = taken.evidence, len(taken.evidence.items)
        rules = pd.concat([before.rules, taken.rules]) if before else taken.rules
        rules = rules.drop_duplicates(keep="last", ignore_index=True)
        listed = None if wanted is None else evidence.locate(wanted)
        kept, min_plays = select_items(evidence, min_plays, listed)
        shown = np.arange(size) if listed is None else np.unique(listed[listed >= 0])
        check_linkage(linkage, len(kept))
        memory.check_run(len(evidence.plays), size, len(kept), neighbours)

        next_stage()
        counts = Counts(evidence, kept, weights)
        embedding = counts.embedding
        give_back(taken.intake.rows)

        next_stage()
        grouping, verdicts = side_by_side(
            lambda: group_items(counts, chosen, linkage, clusters, Wish(neighbours, per_artist)),
            lambda: assign(evidence, taken.album, embedding.mined_artists, Stated(labelled, rules)),
        )

        next_stage()
        played = evidence.items.plays.to_numpy()
        placed, ranges, follows = side_by_side(
            lambda: place(played, embedding, grouping.leaves, grouping.cut, shown),
            lambda: distance_ranges(grouping.tree, grouping.similarity),
            lambda: checks.follows_schedule(evidence, grouping),
        )
        if before:
            previous = _clusters_before(evidence, shown, before)
            placed = keep_clusters(placed, previous, before.genres, embedding.items)
        placed, genres, names = name_clusters(
            evidence, embedding.items, placed, verdicts.items, rules
        )

    scores = {"foresight": embedding.foresight, **follows}
    from_reference = embedding.from_reference if isinstance(chosen, Embedded) else 0.0
    cautions = checks.cautions(scores, evidence.level, from_reference)
    cautions += _unmet_wishes(wanted, listed, clusters, len(genres))
    # A name that the earlier run replaced is gone, though its correction still holds.
    names += list(before.rules["name"]) if before else []
    idle = unmatched_rules(evidence, Stated(labelled, taken.rules), names)
    cautions += map(matched_nothing, idle.itertuples())
    facts = Facts(
        **asdict(taken.intake),
        level=evidence.level,
        measure=chosen.name,
        linkage=linkage,
        min_plays=int(min_plays),
        checks=Checks(**scores),
        cautions=cautions,
        from_reference=from_reference,
    )
    table = _item_table(taken, grouping, placed, genres, verdicts)
    plays, spellings = evidence.plays.drop(columns="genre"), evidence.spellings
    if listed is not None:
        table = table.take(shown).reset_index(drop=True)
        plays, spellings = _renumbered(plays, shown, size), _renumbered(spellings, shown, size)
        spellings = spellings[spellings["item"] >= 0].reset_index(drop=True)
    vectors = embedding.items[grouping.leaves]
    give_back(taken.intake.rows)
    run = Run(
        facts=facts,
        items=table,
        artists=evidence.artists.join(verdicts.artists),
        genres=genres,
        merges=taken.merges,
        plays=plays,
        spellings=spellings,
        page_counts=taken.page_counts,
        notes=taken.notes,
        syntaxes=taken.syntaxes,
        linkage=grouping.tree,
        ranges=ranges,
        neighbour_index=grouping.neighbours.index,
        neighbour_similarity=grouping.neighbours.similarity,
        vectors=vectors,
        artist_vectors=embedding.artists,
        centres=placed.centres,
        rules=rules,
        similarity=Products(vectors) if isinstance(chosen, Embedded) else grouping.similarity,
    )
    return Model(run)
