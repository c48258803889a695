"""The stages in order: entries, evidence, similarity, tree, clusters, model."""

from numbers import Integral
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from miner.api.identification import identify
from miner.api.interface import public
from miner.api.label_files import Names, Table, natural_level, read_labels, read_names
from miner.api.model import Model
from miner.api.observe import evidence_of
from miner.api.read import gather
from miner.cluster import checks
from miner.cluster.grouping import Grouping, group
from miner.cluster.naming import genre_shares
from miner.cluster.placing import describe, place
from miner.cluster.ranges import distance_ranges
from miner.cluster.tree import check_linkage
from miner.cluster.voting import given_genres, label_items
from miner.core import memory
from miner.core.parallel import side_by_side
from miner.core.progress import stages
from miner.identify.lookup import display
from miner.options import ReadOptions
from miner.results.run import Checks, Facts, Run
from miner.similarity.cooccurrence import renumber
from miner.similarity.embedding import Embedding, embed
from miner.similarity.evidence import Evidence, Weights
from miner.similarity.measures import check_measure
from miner.similarity.selection import choose
from parsers.errors import InputError

# A model's facts, or its tables and arrays, by name; docs/results.md lists them.
Parts = dict[str, Any]


def _take_in(
    inputs: Any, level: str | None, corrections: Path | None, options: ReadOptions
) -> tuple[Evidence, Parts, Parts]:
    """The evidence, and what a model says of its input. The entries themselves are let go."""
    reading = gather(inputs, options)
    cleaned = identify(reading, corrections, artists_only=level == "artist")
    entries = cleaned.entries
    evidence, merges = side_by_side(
        lambda: evidence_of(reading, cleaned, level), lambda: cleaned.merges
    )
    notes = entries.note.value_counts().rename("rows").reset_index().astype({"note": "str"})
    syntaxes = entries.groupby(["corpus", "source", "syntax"], observed=True).syntax_confidence
    facts = {
        "rows": len(entries),
        "corpora": evidence.names,
        "reading": reading.summary(entries),
        "assumptions": reading.assumptions,
        "problems": reading.problems,
        "files_passed_over": dict(reading.passed_over),
    }
    parts = {
        "merges": merges,
        "notes": notes[(notes.note != "") & (notes.rows > 0)].reset_index(drop=True),
        "syntaxes": syntaxes.agg(rows="size", confidence="mean").reset_index(),
        "page_counts": reading.page_counts,
    }
    return evidence, facts, parts


def _evidence_parts(evidence: Evidence, shown: np.ndarray) -> Parts:
    row_of = renumber(shown, len(evidence.items))
    spellings = evidence.spellings.assign(item=row_of[evidence.spellings["item"]])
    return {
        "artists": evidence.artists,
        "spellings": spellings[spellings["item"] >= 0].reset_index(drop=True),
        "plays": evidence.plays.drop(columns="genre").assign(item=row_of[evidence.plays["item"]]),
    }


def _tree_parts(grouping: Grouping, embedding: Embedding, neighbours: int) -> Parts:
    return {
        "linkage": grouping.tree,
        "ranges": distance_ranges(grouping.tree, grouping.similarity),
        "neighbour_index": grouping.neighbours.index[:, :neighbours],
        "neighbour_similarity": grouping.neighbours.similarity[:, :neighbours],
        "vectors": embedding.items[grouping.leaves],
        "artist_vectors": embedding.artists,
    }


def _genre_parts(
    evidence: Evidence,
    embedding: Embedding,
    grouping: Grouping,
    shown: np.ndarray,
    labels: pd.DataFrame | None,
) -> Parts:
    parts: Parts = {"voters": None, "voter_vectors": None}
    items = evidence.items
    if labels is None:
        shares = genre_shares(evidence.plays["item"].to_numpy(), evidence.plays.genre)
        votes = pd.DataFrame(index=items.index)
    else:
        given, voters = given_genres(evidence, embedding, labels)
        shares = genre_shares(np.arange(len(items)), given)
        votes = label_items(evidence, embedding, given, voters)
        parts = {"voters": voters.genres.to_frame("genre"), "voter_vectors": voters.vectors}
    placed = place(evidence, embedding, grouping.leaves, grouping.cut, shown, shares)
    items = pd.concat(
        [items, describe(placed.cluster, placed.clustered, placed.genres), votes], axis=1
    )
    items["leaf"] = pd.Series(np.arange(len(grouping.leaves)), grouping.leaves, "Int64")
    return parts | {
        "items": items.take(shown).reset_index(drop=True),
        "genres": placed.genres,
        "centres": placed.centres,
    }


@public
def mine(
    inputs: Any,
    *,
    level: str | None = None,
    measure: str = "embedding",
    linkage: str = "average",
    min_plays: int | None = None,
    clusters: int | None = None,
    neighbours: int = 10,
    items: Names | None = None,
    labels: Table | None = None,
    weights: Weights = None,
    corrections: Path | None = None,
    **read_options: Any,
) -> Model:
    """Cluster the titles or artists of paths or entries. The options are those of `miner run`."""
    check_measure(measure)
    check_linkage(linkage, 0)
    counts = {"min_plays": min_plays, "clusters": clusters, "neighbours": neighbours}
    for name, value in counts.items():
        if value is not None and not (isinstance(value, Integral) and int(value) >= 1):
            raise InputError(f"{name} must be a whole number, 1 or more, not {value!r}")
    wanted = None if items is None else read_names(items)
    labelled = None if labels is None else read_labels(labels)

    with stages("Reading", "Learning", "Clustering", "Naming") as next_stage:
        evidence, facts, parts = _take_in(
            inputs, level or natural_level(wanted), corrections, ReadOptions(**read_options)
        )
        pa.default_memory_pool().release_unused()
        listed = None if wanted is None else evidence.locate(wanted)
        kept, min_plays = choose(evidence, min_plays, listed)
        shown = np.arange(len(evidence.items)) if listed is None else np.unique(listed[listed >= 0])
        check_linkage(linkage, len(kept))
        memory.check_run(len(evidence.plays), len(evidence.items), len(kept), neighbours)

        next_stage()
        embedding, (foresight, described) = side_by_side(
            lambda: embed(evidence, weights),
            lambda: (checks.foresight(evidence), _evidence_parts(evidence, shown)),
        )
        next_stage()
        grouping = group(evidence, kept, measure, linkage, clusters, neighbours, weights, embedding)
        next_stage()
        named, (tree, follows) = side_by_side(
            lambda: _genre_parts(evidence, embedding, grouping, shown, labelled),
            lambda: (
                _tree_parts(grouping, embedding, neighbours),
                checks.follows_schedule(evidence, grouping),
            ),
        )

    scores = {"foresight": foresight, **follows}
    cautions = checks.cautions(scores, evidence.level)
    if wanted is not None and listed is not None and (listed < 0).any():
        unseen = display(wanted[listed < 0])
        cautions.append(f"Not in the input: {len(unseen):,} of --items ({'; '.join(unseen[:5])}).")
    if clusters and (found := len(named["genres"])) < clusters:
        cautions.append(f"The evidence holds only {found} of the {clusters} clusters asked for.")
    facts |= {"level": evidence.level, "measure": measure, "linkage": linkage}
    facts |= {"min_plays": int(min_plays), "checks": Checks(**scores), "cautions": cautions}
    return Model(
        Run(Facts(**facts), similarity=grouping.similarity, **parts | described | named | tree)
    )
