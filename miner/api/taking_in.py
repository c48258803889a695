"""A run's first stage: from the input to all that the later ones need of it."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from miner.api.correction_files import Source
from miner.api.genres import album_codes
from miner.api.identification import identify
from miner.api.observe import evidence_of
from miner.api.read import gather
from miner.core import strings
from miner.core.codes import changes
from miner.core.spilling import give_back, spilled, within_memory
from miner.lists.entries import tally
from miner.options import ReadOptions
from miner.results.details import item_details
from miner.results.run import Intake
from miner.similarity.evidence import Evidence


@dataclass(frozen=True)
class Taken:
    """All that a run needs of its entries, so that they can be let go."""

    evidence: Evidence
    intake: Intake
    album: np.ndarray
    details: pd.DataFrame
    rules: pd.DataFrame
    merges: pd.DataFrame
    notes: pd.DataFrame
    syntaxes: pd.DataFrame
    page_counts: pd.DataFrame


def _syntaxes(entries: pd.DataFrame) -> pd.DataFrame:
    """The rows and the mean confidence of each syntax in each file."""
    keys = ["corpus", "source", "syntax"]
    starts = np.flatnonzero(changes(*(strings.encode(entries[key])[0] for key in keys)))
    runs = pd.DataFrame({key: strings.texts_at(entries[key], starts) for key in keys})
    confidence = entries.syntax_confidence.to_numpy()
    runs["rows"] = np.diff(starts, append=len(entries))
    runs["confidence"] = np.add.reduceat(confidence, starts) if len(starts) else 0.0
    table = runs.groupby(keys, as_index=False).sum(skipna=False)
    return table.assign(confidence=table.confidence / table.rows)


def take_in(
    inputs: Any,
    level: str | None,
    corrections: Source | None,
    look_up: dict[str, Any] | None,
    options: ReadOptions,
) -> Taken:
    """`look_up` holds the options for MusicBrainz, if it is to be asked."""
    reading = gather(inputs, options, corrections)
    reading.entries = spilled(reading.entries)
    # MusicBrainz tells namesakes apart by their titles.
    cleaned = identify(reading, corrections, artists_only=level == "artist" and look_up is None)
    if look_up is not None:
        cleaned = cleaned.looked_up(**look_up)
    rows, names, rules = cleaned.rows, cleaned.names, cleaned.genre_rules
    counts = tally(rows)
    merges, summary, syntaxes = within_memory(
        len(rows),
        partial(getattr, cleaned, "merges"),
        lambda: reading.summary(rows, counts),
        lambda: _syntaxes(rows),
    )
    del cleaned  # It is as large as the entries.
    give_back(len(rows))
    evidence = evidence_of(reading, rows, names, level)
    intake = Intake(
        rows=len(rows),
        corpora=evidence.names,
        reading=summary,
        assumptions=reading.assumptions,
        problems=reading.problems,
        files_read=reading.count_files(rows) + reading.page_counts.source.nunique(),
        files_passed_over=dict(reading.passed_over),
    )
    album, details = within_memory(
        len(rows), lambda: album_codes(rows, evidence), lambda: item_details(rows, names, evidence)
    )
    notes = pd.DataFrame(counts.noted.most_common(), columns=["note", "rows"])
    return Taken(
        evidence=replace(evidence, plays=spilled(evidence.plays)),
        intake=intake,
        album=album,
        details=details,
        rules=rules,
        merges=merges,
        notes=notes.astype({"note": "str", "rows": int}),
        syntaxes=syntaxes,
        page_counts=reading.page_counts,
    )
