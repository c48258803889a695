"""Several methods put through the same evaluations, side by side."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np
import pandas as pd

from miner.evaluate import experiments, holdout, judgements, levels
from miner.evaluate.cases import Judged, Labelled
from miner.evaluate.experiments import Method
from parsers.errors import InputError

MEMBER_SEPARATOR = " | "


@dataclass
class Comparison:
    """Collects each method's results. `names` and `plays` are by item number.

    `sheet` holds people's verdicts on clusters. Every method meets the same `splits`.
    """

    names: np.ndarray
    plays: np.ndarray
    labelled: Labelled | None
    splits: Mapping[int, holdout.Splits]
    judged: Mapping[str, Judged]
    sheet: pd.DataFrame | None
    k: int
    max_zeros: int | None
    _parts: dict[str, list[pd.DataFrame]] = field(default_factory=lambda: defaultdict(list))
    _summary: dict[str, dict[str, float]] = field(default_factory=lambda: defaultdict(dict))
    _votes: dict[str, dict[int, holdout.Votes]] = field(default_factory=dict)

    def record(self, table_name: str, table: pd.DataFrame, **about: str) -> None:
        if len(table):
            self._parts[table_name].append(table.assign(**about)[[*about, *table]])

    def add(self, name: str, method: Method, unknown: np.ndarray | None = None) -> None:
        """`unknown` masks the pairs of labelled items that were not counted."""
        summary = self._summary[name]
        if labelled := self.labelled:
            ratios = experiments.ratio_table(labelled, method, unknown)
            self.record("ratios", ratios, method=name)
            values = experiments.dense(method.among(labelled.items))
            self._votes[name] = {
                size: holdout.classify_held_out(labelled.genres, values, splits, self.k)
                for size, splits in self.splits.items()
            }
            self.add_chain([name])
            summary |= {"ratio": ratios.ratio.mean(), **experiments.agreement(labelled, method)}
        self._add_levels(name, method)
        for row in experiments.soundness_rows(method, self.judged, self.k):
            self.record("soundness", pd.DataFrame([row]), method=name)
            summary |= {f"{row['form']}_{s}": row[s] for s in ("soundness", "completeness")}

    def add_chain(self, steps: Sequence[str]) -> None:
        """The hold-out results of methods already added, each falling back on the next."""
        if self.labelled is None:
            return
        name, chain = " > ".join(steps), [self._votes[step] for step in steps]
        scores, confusion = experiments.holdout_tables(
            self.labelled, self.splits, chain, self.k, self.max_zeros
        )
        self.record("holdout", scores, method=name)
        self.record("confusion", confusion, method=name)
        self._summary[name]["labelled"] = len(self.labelled.items)
        headline = scores[scores.headline]
        self._summary[name] |= {f"t{row.training}": row.accuracy for row in headline.itertuples()}
        if self.max_zeros is not None:
            self._summary[name]["prediction_rate"] = headline.prediction_rate.iloc[-1]

    def _add_levels(self, name: str, method: Method) -> None:
        clusters = method.small_clusters()
        if not clusters:
            return
        table = pd.DataFrame(
            {
                "level": [levels.level(cluster) for cluster in clusters],
                "members": [MEMBER_SEPARATOR.join(sorted(self.names[c])) for c in clusters],
                "plays": [self.plays[cluster].min() for cluster in clusters],
            }
        )
        self.record("sheet", table)
        verdicts = []
        if self.labelled:
            genres = np.full(len(self.names) + 1, -1)
            genres[self.labelled.items] = self.labelled.genres
            said = [levels.genre_verdict(genres[cluster]) for cluster in clusters]
            verdicts.append(table.assign(verdict=said, judged_by="labels"))
        if self.sheet is not None:
            verdicts.append(table.merge(self.sheet, on="members").assign(judged_by="sheet"))
        if verdicts:
            shares = experiments.level_table(pd.concat(verdicts))
            self.record("levels", shares, method=name)
            # People's verdicts come last, and so stand in the summary where there are any.
            self._summary[name] |= {
                f"level{row.level}_good": row.good_of_decided for row in shares.itertuples()
            }

    def add_sources(
        self, measure: str, methods: Mapping[str, Method], heard: Mapping[str, np.ndarray]
    ) -> None:
        """Consistency between each two sources, on the items that both have `heard` of."""
        for first, second in combinations(methods, 2):
            shared = np.intersect1d(heard[first], heard[second])
            if len(shared) > 2:
                graphs = (methods[source].links(shared, self.k) for source in (first, second))
                row = pd.DataFrame([judgements.source_agreement(*graphs)])
                self.record("source_consistency", row, measure=measure, first=first, second=second)

    def notes(self) -> Iterator[str]:
        """How much of the labels and judgements could be used."""
        if self.labelled:
            sizes, largest = np.bincount(self.labelled.genres), max(self.splits)
            absent = (self.labelled.items < 0).sum()
            yield f"{sizes.sum() - absent:,} of them are labelled, in {len(sizes):,} genres."
            if absent:
                yield f"{absent:,} more are listed but not in the input, and can only be guessed."
            if small := (sizes <= largest).sum():
                yield f"Genres too small for t{largest}, which train on all but one: {small:,}."
        for form, cases in self.judged.items():
            yield f"Used {len(cases.items):,} judged {form} ({cases.coverage:.0%} of them)."

    def tables(self) -> dict[str, pd.DataFrame]:
        summary = pd.DataFrame([{"method": name, **row} for name, row in self._summary.items()])
        tables = {name: pd.concat(parts, ignore_index=True) for name, parts in self._parts.items()}
        if "sheet" in tables:
            # The best known come first, and nothing shows a judge which method made a cluster.
            sheet = tables["sheet"].drop_duplicates("members")
            sheet = sheet.sort_values(
                ["plays", "members"], ascending=[False, True], ignore_index=True
            )
            tables["sheet"] = sheet.drop(columns="plays").assign(verdict="")
        if self.sheet is not None and not (
            "sheet" in tables and self.sheet.members.isin(tables["sheet"].members).any()
        ):
            raise InputError(
                "--judgements: the sheet holds none of these clusters; "
                "give the input and options that wrote it"
            )
        return {"summary": summary, **tables}
