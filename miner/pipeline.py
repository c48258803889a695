"""The stages in order: entries, evidence, similarity, tree, clusters, model."""

from __future__ import annotations

import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from miner import limits
from miner.cleaning import Cleaned, identify
from miner.cluster import checks
from miner.cluster.cut import Cut, cut_tree
from miner.cluster.naming import genre_shares
from miner.cluster.placing import describe, place
from miner.cluster.ranges import distance_ranges
from miner.cluster.tree import GRAPH_RANKS, build_tree, check_linkage
from miner.cluster.voting import Voters, vote
from miner.identify.lookup import display
from miner.labels import Names, Table, read_labels, read_names
from miner.model import Model
from miner.progress import bar
from miner.reading import Reading, gather
from miner.similarity import measures
from miner.similarity.counts import renumber, unknown_pairs
from miner.similarity.embedding import Embedding, embed, parts_of
from miner.similarity.evidence import Evidence, Pages, Weights, choose_level, collect
from miner.similarity.kernels import Products, Similarity, square
from miner.similarity.neighbours import Neighbours, nearest
from parsers.errors import InputError


@dataclass(frozen=True)
class Grouping:
    """A tree over `leaves`, which are item numbers, and its cut."""

    leaves: np.ndarray
    similarity: Similarity
    neighbours: Neighbours
    tree: np.ndarray
    cut: Cut


def _evidence(reading: Reading, cleaned: Cleaned, level: str | None) -> Evidence:
    if level not in (None, "title", "artist"):
        raise InputError(f"no level {level!r}; choose title or artist")
    entries, pages = cleaned.entries, reading.page_counts
    evidence = collect(entries, pages, level or choose_level(entries, pages))
    if evidence.artists.empty:
        reasons = ", ".join(map(str, entries.note.value_counts().index[:3]))
        raise InputError(
            f"no row names music that counts ({reasons}); `miner parse` shows each row's note"
        )
    if evidence.items.empty:
        raise InputError("the input names no titles; use --level artist")
    return evidence


def observe(
    inputs: Any, level: str | None = None, corrections: Path | None = None, **read_options: Any
) -> Evidence:
    """Read and identify the inputs, and number their items."""
    reading = gather(inputs, **read_options)
    return _evidence(reading, identify(reading, corrections), level)


def suitable_min_plays(plays: np.ndarray) -> int:
    """The highest of 5, 3 and 2 that keeps half of the plays; else 2, if enough items have it."""
    for least in (5, 3, 2):
        if plays[plays >= least].sum() >= plays.sum() / 2:
            return least
    return 2 if (plays >= 2).sum() >= 200 else 1


def choose(
    evidence: Evidence, min_plays: int | None = None, listed: np.ndarray | None = None
) -> tuple[np.ndarray, int]:
    """The items to compare, and the plays that it took. Names with page counts always qualify."""
    plays = evidence.items.plays.to_numpy()
    least = min_plays or (suitable_min_plays(plays) if listed is None else 1)
    enough = plays >= least
    for corpus in evidence.corpora:
        if isinstance(corpus, Pages):
            enough[corpus.item[corpus.item >= 0]] = True
    candidates = np.arange(len(plays)) if listed is None else np.unique(listed[listed >= 0])
    if not len(candidates):
        raise InputError(f"--items names no {evidence.level} of the input; check --level")
    if not enough[candidates].any():
        raise InputError(
            f"no {evidence.level} has {least} plays (the most is {plays[candidates].max()});"
            " lower --min-plays"
        )
    return candidates[enough[candidates]], least


def group(
    evidence: Evidence,
    kept: np.ndarray,
    measure: str = "embedding",
    linkage: str = "average",
    clusters: int | None = None,
    neighbours: int = GRAPH_RANKS,
    weights: Weights = None,
    embedding: Embedding | None = None,
) -> Grouping:
    """Build the tree over the kept items and cut it."""
    check_linkage(linkage, len(kept))
    if measure == "embedding":
        embedding = embedding or embed(evidence, weights)
        linked = embedding.items[kept].any(1)
        kept = kept[linked] if linked.any() else kept
        similarity: Similarity = Products(embedding.items[kept])
        parts = embedding.parts[kept] if linked.any() else np.arange(len(kept))
    else:
        similarity = measures.measure(evidence, measure, kept, weights)
        parts = parts_of(measures.cooccurrence(evidence, kept, weights).matrix)
    near = nearest(similarity, max(neighbours, GRAPH_RANKS))
    near.index[parts[near.index] != parts[:, None]] = -1
    tree = build_tree(similarity, linkage, near)
    return Grouping(kept, similarity, near, tree, cut_tree(tree, similarity, parts, near, clusters))


def _label(
    evidence: Evidence, embedding: Embedding, labels: pd.DataFrame
) -> tuple[pd.Series, Voters]:
    """Each item's given genre, and the labelled vectors. An artist's label covers its titles."""
    titled = (labels.title != "").to_numpy() & (evidence.level == "title")
    given = []
    for table, found, size in (
        (labels[titled], evidence.locate(labels[titled]), len(evidence.items)),
        (labels[~titled], evidence.locate_artists(labels[~titled]), len(evidence.artists)),
    ):
        genres = table.genre.set_axis(found)
        given.append(genres[~genres.index.duplicated()].reindex(range(size), fill_value=""))
    of_items, of_artists = given
    voting = [(genres != "").to_numpy() for genres in given]
    if not any(mask.any() for mask in voting):
        raise InputError("--labels names nothing in the input; check its artist column")
    voters = Voters(
        np.vstack([embedding.items[voting[0]], embedding.artists[voting[1]]]),
        pd.concat([of_items[voting[0]], of_artists[voting[1]]], ignore_index=True),
    )
    return of_items.where(voting[0], of_artists.array.take(evidence.items.by)), voters


def _origins(reading: Reading, entries: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """What the report says of the input."""
    notes = entries.note.value_counts().rename("rows").reset_index().astype({"note": "str"})
    syntaxes = entries.groupby(["corpus", "source", "syntax"], observed=True).syntax_confidence
    return {
        "notes": notes[(notes.note != "") & (notes.rows > 0)].reset_index(drop=True),
        "syntaxes": syntaxes.agg(rows="size", confidence="mean").reset_index(),
        "page_counts": reading.page_counts,
    }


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
    measures.check_measure(measure)
    check_linkage(linkage, 0)
    for name, value in (
        ("min_plays", min_plays),
        ("clusters", clusters),
        ("neighbours", neighbours),
    ):
        if value is not None and value < 1:
            raise InputError(f"{name} must be 1 or more, not {value}")
    wanted = None if items is None else read_names(items)
    labelled = None if labels is None else read_labels(labels)
    reading = gather(inputs, **read_options)
    if reading is not inputs:
        for problem in reading.problems:
            warnings.warn(problem, stacklevel=2)

    with bar(None, "Identifying", total=4) as progress:
        cleaned = identify(reading, corrections)
        evidence = _evidence(reading, cleaned, level)
        tables = {**_origins(reading, cleaned.entries), "merges": cleaned.merges}
        rows = len(cleaned.entries)
        del cleaned
        listed = None if wanted is None else evidence.locate(wanted)
        kept, min_plays = choose(evidence, min_plays, listed)
        shown = np.arange(len(evidence.items)) if listed is None else np.unique(listed[listed >= 0])
        check_linkage(linkage, len(kept))
        limits.check_run(evidence, len(kept), neighbours)

        progress.update()
        progress.set_description("Learning")
        embedding = embed(evidence, weights)
        progress.update()
        progress.set_description("Clustering")
        grouping = group(evidence, kept, measure, linkage, clusters, neighbours, weights, embedding)
        progress.update()
        progress.set_description("Naming")

        plays, arrays = evidence.plays, {}
        shares = genre_shares(plays["item"].to_numpy(), plays.genre)
        votes = pd.DataFrame(index=evidence.items.index)
        if labelled is not None:
            given, voters = _label(evidence, embedding, labelled)
            shares = genre_shares(np.arange(len(given)), given)
            votes = vote(
                embedding.items, evidence.artists.plays.to_numpy()[evidence.items.by], voters
            )
            votes = votes.assign(
                genre=given.where(given != "", votes.genre),
                confidence=votes.confidence.mask(given != "", 1.0),
            )
            tables["voters"], arrays["voter_vectors"] = (
                voters.genres.to_frame("genre"),
                voters.vectors,
            )
        placement = place(evidence, embedding, grouping.leaves, grouping.cut, shown, shares)
        scores = checks.check(evidence, np.where(placement.clustered, placement.cluster, -1))

    table = pd.concat(
        [evidence.items, describe(placement.cluster, placement.clustered, placement.genres), votes],
        axis=1,
    )
    table["leaf"] = pd.Series(np.arange(len(grouping.leaves)), grouping.leaves, "Int64")
    table = table.take(shown).reset_index(drop=True)
    cautions = checks.cautions(scores, evidence.level)
    if wanted is not None and listed is not None and (listed < 0).any():
        unseen = display(wanted[listed < 0])
        cautions.append(f"Not in the input: {len(unseen):,} of --items ({'; '.join(unseen[:5])}).")
    if clusters and len(placement.genres) < clusters:
        cautions.append(
            f"The evidence holds only {len(placement.genres)} of the {clusters} clusters asked for."
        )
    row_of = renumber(shown, len(evidence.items))
    spellings = evidence.spellings.assign(item=row_of[evidence.spellings["item"]])
    tables |= {
        "items": table,
        "genres": placement.genres,
        "artists": evidence.artists,
        "spellings": spellings[spellings["item"] >= 0].reset_index(drop=True),
        "plays": plays.drop(columns="genre").assign(item=row_of[plays["item"]]),
    }
    arrays |= {
        "linkage": grouping.tree,
        "ranges": distance_ranges(grouping.tree, grouping.similarity),
        "neighbour_index": grouping.neighbours.index[:, :neighbours],
        "neighbour_similarity": grouping.neighbours.similarity[:, :neighbours],
        "vectors": embedding.items[grouping.leaves],
        "artist_vectors": embedding.artists,
        "centres": placement.centres,
    }
    facts = {
        "level": evidence.level,
        "measure": measure,
        "linkage": linkage,
        "min_plays": min_plays,
        "rows": rows,
        "corpora": evidence.names,
        "assumptions": reading.assumptions,
        "problems": reading.problems,
        "files_passed_over": dict(reading.passed_over),
        "checks": scores,
        "cautions": cautions,
    }
    return Model.of(facts, tables | arrays, grouping.similarity)


def distances(
    inputs: Any,
    *,
    level: str | None = None,
    measure: str = "embedding",
    min_plays: int | None = None,
    items: Names | None = None,
    weights: Weights = None,
    corrections: Path | None = None,
    **read_options: Any,
) -> pd.DataFrame:
    """The square matrix of `miner distances`. NaN stands for a distance that nothing tells."""
    measures.check_measure(measure)
    wanted = None if items is None else read_names(items).drop_duplicates()
    if wanted is not None:
        level = level or ("title" if (wanted.title != "").any() else "artist")
    evidence = observe(inputs, level, corrections, **read_options)
    listed = None if wanted is None else evidence.locate(wanted)
    kept, _ = choose(evidence, min_plays, listed)
    limits.check_matrix(len(kept) if wanted is None else len(wanted))
    similarity = measures.measure(evidence, measure, kept, weights)
    values = square(similarity, np.arange(len(kept)))
    if measure != "embedding":
        values[unknown_pairs(evidence, kept)] = np.nan
    names = display(evidence.items.iloc[kept] if wanted is None else wanted)
    table = pd.DataFrame(values, copy=False)
    if listed is not None:
        places = renumber(kept, len(evidence.items))[listed]
        table = table.reindex(index=places, columns=places)
    return table.set_axis(names.tolist(), axis=0).set_axis(names.tolist(), axis=1)
