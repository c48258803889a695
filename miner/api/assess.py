"""`miner evaluate`: measures and sources scored against labels and people's judgements."""

from __future__ import annotations

import os
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from miner.api.interface import public
from miner.api.judgement_files import is_filled_in, read_judgements
from miner.api.label_files import Names, Table, natural_level, read_labels, read_names
from miner.api.observe import observe
from miner.cluster.cut import cut_tree
from miner.cluster.grouping import group
from miner.cluster.tree import GRAPH_RANKS, build_tree, check_linkage
from miner.core import memory
from miner.core.progress import bar
from miner.core.writing import replacing, write_table
from miner.evaluate.cases import Labelled, judged_names, match_judgements, match_labels
from miner.evaluate.comparison import Comparison
from miner.evaluate.experiments import Method, draw_all_splits, judge_table
from miner.evaluate.tfidf import tfidf_similarity
from miner.identify.lookup import display
from miner.options import ReadOptions
from miner.similarity.cooccurrence import unknown_pairs
from miner.similarity.embedding import parts_of
from miner.similarity.evidence import Evidence, Pages, Weights, mentions
from miner.similarity.kernels import Links
from miner.similarity.measures import MEASURES, check_measure, conditional
from miner.similarity.neighbours import nearest
from miner.similarity.selection import choose
from parsers.errors import InputError
from parsers.files import Paths

MOST_FOR_TFIDF = 2_000
BYTES_PER_LABELLED_PAIR = 20
BYTES_PER_RUN_AND_METHOD = 20_000
# The 2005 paper's combinations, and one for lists.
USUAL_FALLBACKS = ("title,music", "title,review", "cooccurrence,embedding")


@dataclass(frozen=True, repr=False)
class Assessment:
    """`tables` maps names to the tables that docs/evaluation.md describes."""

    tables: dict[str, pd.DataFrame]
    notes: list[str]

    @property
    def summary(self) -> pd.DataFrame:
        return self.tables["summary"]

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write each table as CSV, and figures.html. A sheet that someone has written in stays."""
        from miner.report.figures import figures_page

        for name, table in self.tables.items():
            path = Path(folder, f"{name}.csv")
            if name == "sheet" and is_filled_in(path):
                warnings.warn(f"{path} has been filled in, so it was left as it is", stacklevel=2)
            else:
                write_table(table, path)
        with replacing(Path(folder, "figures.html")) as draft:
            draft.write_text(figures_page(self.tables), encoding="utf-8")

    def __repr__(self) -> str:
        return "\n".join([*self.notes, self.summary.round(3).to_string(index=False)])


def _chains(fallback: Sequence[str], methods: Sequence[str]) -> Iterator[list[str]]:
    """A corpus's name alone stands for its co-occurrence."""
    for chain in fallback or USUAL_FALLBACKS:
        steps = [step.strip() for step in chain.split(",")]
        steps = [step if step in methods else f"{step}:cooccurrence" for step in steps]
        if len(steps) > 1 and set(steps) <= set(methods):
            yield steps
        elif fallback:
            raise InputError(
                f"--fallback {chain}: join two or more of these with commas: {', '.join(methods)}"
            )


def _heard_of(evidence: Evidence, kept: np.ndarray) -> np.ndarray:
    heard = np.sum([mentions(c, c.item, len(evidence.items)) for c in evidence.corpora], axis=0)
    return kept[heard[kept] > 0]


def _unknown(evidence: Evidence, labelled: Labelled | None) -> np.ndarray | None:
    if labelled is None or not any(isinstance(corpus, Pages) for corpus in evidence.corpora):
        return None
    present = labelled.items[labelled.items >= 0]  # the absent ones come last
    return np.pad(unknown_pairs(evidence, present), (0, len(labelled.items) - len(present)))


def _method(
    evidence: Evidence,
    kept: np.ndarray,
    measure: str,
    linkage: str,
    clusters: int | None,
    weights: Weights,
) -> Method:
    made = group(evidence, kept, measure, linkage, clusters, weights=weights)
    directed = conditional(evidence, made.leaves, weights) if measure == "cooccurrence" else None
    return Method(made.leaves, made.similarity, made.tree, made.cut.cluster, directed)


def _tfidf(
    evidence: Evidence, kept: np.ndarray, folder: Paths, linkage: str, clusters: int | None
) -> Method:
    from miner.sources.pages.folder import Folder, read_pages, word_counts
    from miner.sources.pages.search import Search, names_of

    pages = list(read_pages(folder, Counter()))
    mentions = Folder(pages, names_of(evidence.items.iloc[kept]), Search((), False)).mentions
    links = Links(tfidf_similarity(mentions, word_counts(pages)))
    tree, near = build_tree(links, linkage), nearest(links, GRAPH_RANKS)
    cut = cut_tree(tree, links, parts_of(links.matrix), near, clusters)
    return Method(kept, links, tree, cut.cluster)


def _one_or_many(given: Any) -> list[Any]:
    return [given] if isinstance(given, str | os.PathLike) else list(given)


@public
def assess(
    inputs: Any,
    *,
    labels: Table | None = None,
    judgements: Paths = (),
    measures: str | Sequence[str] = (),
    folder: Paths | None = None,
    k: int = 9,
    runs: int = 1000,
    seed: int = 0,
    max_zeros: int | None = None,
    fallback: str | Sequence[str] = (),
    level: str | None = None,
    linkage: str = "average",
    min_plays: int | None = None,
    clusters: int | None = None,
    items: Names | None = None,
    weights: Weights = None,
    corrections: Path | None = None,
    **read_options: Any,
) -> Assessment:
    """Evaluate measures on all the input, and on each corpus. The options are the command's."""
    measures = list(dict.fromkeys(_one_or_many(measures) or MEASURES))
    if "tfidf" in measures and folder is None:
        raise InputError("tfidf compares the words of saved pages; give them with --folder")
    measures = [name for name in measures if name != "tfidf"]
    for name in measures:
        check_measure(name)
    if min(k, runs) < 1 or min(seed, max_zeros or 0) < 0:
        raise InputError("k and runs must be 1 or more; seed and max_zeros, 0 or more")
    label_table = None if labels is None else read_labels(labels)
    listed = None if items is None else read_names(items)
    said = read_judgements(_one_or_many(judgements))
    compared = {form: table for form, table in said.items() if form != "sheet"}
    named = [listed, label_table, *(judged_names(*entry)[1] for entry in compared.items())]

    evidence = observe(
        inputs, level or natural_level(*named), corrections, ReadOptions(**read_options)
    )
    kept, _ = choose(evidence, min_plays, None if listed is None else evidence.locate(listed))
    check_linkage(linkage, len(kept))
    if folder is not None and len(kept) > MOST_FOR_TFIDF:
        raise InputError(
            f"tfidf takes at most {MOST_FOR_TFIDF:,} names, not {len(kept):,}; give --items"
        )
    alone = {name: evidence.only(name) for name in evidence.names if len(evidence.names) > 1}
    heard = {name: _heard_of(source, kept) for name, source in alone.items()}
    sources = {"": evidence} | {name: alone[name] for name in alone if len(heard[name]) > 1}
    methods = {(s, m): f"{s}:{m}" if s else m for m in measures for s in sources}
    all_names = [*methods.values(), *(["tfidf"] if folder is not None else [])]
    chains = list(_chains(_one_or_many(fallback), all_names))

    labelled = None if label_table is None else match_labels(evidence, kept, label_table, listed)
    if labelled:
        needed = BYTES_PER_LABELLED_PAIR * len(labelled.items) ** 2
        needed += BYTES_PER_RUN_AND_METHOD * runs * len(all_names)
        memory.check_memory(needed, "this evaluation", "raise --min-plays, or lower --runs")
    comparison = Comparison(
        names=display(evidence.items).to_numpy(),
        plays=evidence.items.plays.to_numpy(),
        labelled=labelled,
        splits=draw_all_splits(labelled, runs, seed) if labelled else {},
        judged={form: match_judgements(evidence, kept, form, t) for form, t in compared.items()},
        sheet=said.get("sheet"),
        k=k,
        max_zeros=max_zeros,
    )
    for measure in bar(measures, "Evaluating"):
        by_corpus = {}
        for corpus, source in sources.items():
            method = _method(source, kept, measure, linkage, clusters, None if corpus else weights)
            comparison.add(methods[corpus, measure], method, _unknown(source, labelled))
            if corpus:
                by_corpus[corpus] = method
        comparison.add_sources(measure, by_corpus, heard)
    if folder is not None:
        comparison.add("tfidf", _tfidf(evidence, kept, folder, linkage, clusters))
    for steps in chains:
        comparison.add_chain(steps)
    for form, table in said.items():
        comparison.record("judge_consistency", judge_table(form, table), form=form)

    notes = [f"Compared {len(kept):,} {evidence.level}s.", *comparison.notes()]
    if labelled is None and not said:
        notes.append("No scores without labels or judgements; the sheet is there to fill in.")
    return Assessment(comparison.tables(), notes)
