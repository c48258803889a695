"""`miner evaluate`: measures and sources scored against labels and people's judgements."""

from __future__ import annotations

import os
import warnings
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from miner.api.correction_files import Source
from miner.api.interface import public
from miner.api.judgement_files import is_filled_in, read_judgements
from miner.api.label_files import Names, Table, natural_level, read_labels, read_names
from miner.api.observe import observe
from miner.cluster.tree import check_linkage
from miner.core import memory
from miner.core.progress import bar
from miner.core.writing import replacing, write_table
from miner.evaluate.cases import Labelled, judged_names, match_judgements, match_labels
from miner.evaluate.comparison import Comparison
from miner.evaluate.contenders import Contenders, fallback_chains
from miner.evaluate.experiments import Method, draw_all_splits, judge_table
from miner.evaluate.tfidf import tfidf_similarity
from miner.identify.lookup import display
from miner.options import MEASURE_NAMES, Location, ReadOptions
from miner.reference.artists import Reference
from miner.similarity.counts import Counts
from miner.similarity.evidence import Evidence, Weights
from miner.similarity.kernels import Links
from miner.similarity.measures import GivenMeasure, Measure, measure_for
from miner.similarity.selection import select_items
from parsers.errors import InputError
from parsers.files import Paths

TFIDF = "tfidf"
MOST_FOR_TFIDF = 2_000
BYTES_PER_LABELLED_PAIR = 20
BYTES_PER_RUN_AND_METHOD = 20_000

Measures: TypeAlias = GivenMeasure | Sequence[GivenMeasure] | Mapping[str, GivenMeasure]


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


def _tfidf(contenders: Contenders, folder: Paths) -> Method:
    from miner.sources.pages.folder import Folder, read_pages, word_counts
    from miner.sources.pages.search import Search, names_of

    counts = contenders.counts
    pages = list(read_pages(folder, Counter()))
    mentions = Folder(pages, names_of(counts.items), Search((), False)).mentions
    links = Links(tfidf_similarity(mentions, word_counts(pages)))
    return contenders.method(counts, Measure(TFIDF, lambda _: links))


def _one_or_many(given: Any) -> list[Any]:
    return [given] if isinstance(given, str | os.PathLike) else list(given)


def _by_name(measures: Measures, folder: Paths | None) -> dict[str, Measure]:
    """The measures of the counts. tfidf is none, and is added wherever there is a `folder`."""
    if isinstance(measures, dict):
        return {str(name): measure_for(given) for name, given in measures.items()}
    listed = measures if isinstance(measures, list | tuple | set) else [measures]
    named: dict[str, Measure] = {}
    for given in listed or MEASURE_NAMES:
        if isinstance(given, str) and given == TFIDF:
            if folder is None:
                raise InputError("tfidf compares the words of saved pages; give them with --folder")
            continue
        measure = measure_for(given)
        if named.setdefault(measure.name, measure) != measure:
            raise InputError(f"two measures are called {measure.name!r}; name them in a dict")
    return named


def _evidence(
    inputs: Any, level: str | None, corrections: Source | None, options: ReadOptions
) -> Evidence:
    """A reference would tell the embedding the answer, so it must be asked for."""
    asked = options.reference
    # True asks only for what reading does anyway, and so suits an input that is already read.
    reading = replace(options, reference=None) if asked is True else options
    evidence = observe(inputs, level, corrections, reading)
    return evidence if asked else replace(evidence, reference=Reference(built_in=False))


def _check_size(counts: Counts, labelled: Labelled | None, trials: int, tfidf: bool) -> None:
    if tfidf and len(counts) > MOST_FOR_TFIDF:
        raise InputError(
            f"tfidf takes at most {MOST_FOR_TFIDF:,} names, not {len(counts):,}; give --items"
        )
    if labelled:
        needed = BYTES_PER_LABELLED_PAIR * len(labelled.items) ** 2
        needed += BYTES_PER_RUN_AND_METHOD * trials
        memory.check_memory(needed, "this evaluation", "raise --min-plays, or lower --runs")


def _compare(
    comparison: Comparison, contenders: Contenders, folder: Paths | None, chains: list[list[str]]
) -> None:
    for name in bar(list(contenders.measures), "Evaluating"):
        contenders.enter(name, comparison)
    if folder is not None:
        comparison.add(TFIDF, _tfidf(contenders, folder))
    for steps in chains:
        comparison.add_chain(steps)


def _notes(counts: Counts, comparison: Comparison, scored: bool) -> list[str]:
    notes = [f"Compared {len(counts):,} {counts.evidence.level}s.", *comparison.notes()]
    if counts.evidence.reference != Reference(built_in=False):
        notes.append("The embedding used the reference, which may know the answers.")
    if not scored:
        notes.append("No scores without labels or judgements; the sheet is there to fill in.")
    return notes


@public
def assess(
    inputs: Any,
    *,
    labels: Table | None = None,
    judgements: Paths = (),
    measures: Measures = (),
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
    corrections: Source | None = None,
    reference: bool | Location | Sequence[bool | Location] | None = None,
    **read_options: Any,
) -> Assessment:
    """Score measures on all the input and on each corpus, as `miner evaluate` does.

    Args:
        inputs: A path, several paths, or a DataFrame.
        labels: The right genres: a file or table of artist, genre and perhaps title.
        judgements: Files of people's pairs or triplets, or filled-in sheets.
        measures: One, a list, or a dict by name, each as `mine` takes it. By default the four.
        folder: Saved pages, whose words give the measure "tfidf".
        k: The neighbours that vote.
        runs: The number of hold-out runs.
        seed: Seeds the runs.
        max_zeros: A vote is left out if more of its neighbours than this are unrelated.
        fallback: Methods joined by commas; each is asked where the one before is unsure.
        level: "title" or "artist". By default that of the labels or judgements.
        linkage: "average", "single", "complete" or "ward".
        min_plays: Items with fewer plays are left out. By default the data decides.
        clusters: How many to make. By default the data decides.
        items: Only these: a file, a table, or names written "Artist" or "Artist - Title".
        weights: Each corpus's say, as {"discs": 2}. The default is 1.
        corrections: A file or table of corrections to names.
        reference: True, or a file, lets the embedding use the reference. Otherwise it only helps
            to read and clean the input, and with False not even that.

    Returns:
        The tables, with `summary` first, and notes on what could be used.
    """
    chosen = _by_name(measures, folder)
    if min(k, runs) < 1 or min(seed, max_zeros or 0) < 0:
        raise InputError("k and runs must be 1 or more; seed and max_zeros, 0 or more")
    label_table = None if labels is None else read_labels(labels)
    listed = None if items is None else read_names(items)
    said = read_judgements(_one_or_many(judgements))
    compared = {form: table for form, table in said.items() if form != "sheet"}
    named = [listed, label_table, *(judged_names(*entry)[1] for entry in compared.items())]

    options = ReadOptions(reference=reference, **read_options)
    evidence = _evidence(inputs, level or natural_level(*named), corrections, options)
    kept, _ = select_items(evidence, min_plays, None if listed is None else evidence.locate(listed))
    check_linkage(linkage, len(kept))
    contenders = Contenders(Counts(evidence, kept, weights), chosen, linkage, clusters)
    methods = contenders.names + [TFIDF] * (folder is not None)
    chains = list(fallback_chains(_one_or_many(fallback), methods))
    labelled = None if label_table is None else match_labels(evidence, kept, label_table, listed)
    _check_size(contenders.counts, labelled, runs * len(methods), folder is not None)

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
    _compare(comparison, contenders, folder, chains)
    for form, table in said.items():
        comparison.record("judge_consistency", judge_table(form, table), form=form)
    return Assessment(
        comparison.tables(), _notes(contenders.counts, comparison, bool(labelled or said))
    )
