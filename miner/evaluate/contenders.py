"""What an evaluation compares: each measure, on all the input and on each corpus alone."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from miner.cluster.grouping import group_items
from miner.evaluate.cases import Labelled
from miner.evaluate.comparison import Comparison
from miner.evaluate.experiments import Method
from miner.similarity.counts import Counts
from miner.similarity.evidence import Evidence, Pages, mentions
from miner.similarity.measures import Measure, conditional, cooccurrence
from parsers.errors import InputError

# The 2005 paper's combinations, and one for lists.
USUAL_FALLBACKS = ("title,music", "title,review", "cooccurrence,embedding")
ALL_INPUT = ""


def fallback_chains(fallback: Sequence[str], methods: Sequence[str]) -> Iterator[list[str]]:
    """The methods of each chain. A corpus's name alone stands for its co-occurrence."""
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


def _not_counted(counts: Counts, labelled: Labelled | None) -> np.ndarray | None:
    if labelled is None or not any(isinstance(c, Pages) for c in counts.evidence.corpora):
        return None
    present = labelled.items[labelled.items >= 0]  # the absent ones come last
    return np.pad(replace(counts, kept=present).unknown(), (0, len(labelled.items) - len(present)))


def _method_name(source: str, measure: str) -> str:
    return measure if source == ALL_INPUT else f"{source}:{measure}"


@dataclass(frozen=True)
class Contenders:
    counts: Counts
    measures: Mapping[str, Measure]
    linkage: str
    clusters: int | None

    @cached_property
    def _heard(self) -> dict[str, np.ndarray]:
        """The compared items that each corpus holds, where there are several corpora."""
        evidence = self.counts.evidence
        names = evidence.names if len(evidence.names) > 1 else []
        return {name: _heard_of(evidence.only(name), self.counts.kept) for name in names}

    def _sources(self, measure: Measure) -> list[str]:
        alone = [name for name, heard in self._heard.items() if len(heard) > 1]
        return [ALL_INPUT] if measure.is_fixed else [ALL_INPUT, *alone]

    @property
    def names(self) -> list[str]:
        measures = self.measures.items()
        return [_method_name(source, name) for name, m in measures for source in self._sources(m)]

    def method(self, counts: Counts, measure: Measure) -> Method:
        made = group_items(counts, measure, self.linkage, self.clusters)
        directed = conditional(counts) if measure.function is cooccurrence else None
        return Method(made.leaves, made.similarity, made.tree, made.cut.cluster, directed)

    def enter(self, name: str, comparison: Comparison) -> None:
        """Add one measure's methods to the comparison."""
        whole, measure, by_corpus = self.counts, self.measures[name], {}
        for source in self._sources(measure):
            alone = source != ALL_INPUT
            counts = Counts(whole.evidence.only(source), whole.kept) if alone else whole
            method = self.method(counts, measure)
            unknown = _not_counted(counts, comparison.labelled)
            comparison.add(_method_name(source, name), method, unknown)
            if alone:
                by_corpus[source] = method
        comparison.add_sources(name, by_corpus, self._heard)
