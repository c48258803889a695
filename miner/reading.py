"""From files to entries: read, split, put in order, cut into lists and narrow."""

from __future__ import annotations

import os
import warnings
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from miner.identify.notes import mark_not_music
from miner.identify.syntax import split_entries
from miner.lists import arrange
from parsers.collect import parse_frame, parse_paths
from parsers.contract import Options


@dataclass
class Reading:
    entries: pd.DataFrame
    page_counts: pd.DataFrame
    problems: list[str] = field(default_factory=list)
    passed_over: Counter[str] = field(default_factory=Counter)
    assumptions: list[str] = field(default_factory=list)
    corrections: list[Path] = field(default_factory=list)


def gather(
    inputs: Any,
    *,
    columns: Mapping[str, str] | None = None,
    select: Mapping[str, str] | None = None,
    kind: str | None = None,
    station: str | None = None,
    timezone: str | None = None,
    syntax: str | None = None,
    since: str | None = None,
    until: str | None = None,
    corpus: Sequence[str] = (),
) -> Reading:
    if isinstance(inputs, Reading):
        return inputs
    options = Options(columns or {}, select or {})
    if isinstance(inputs, pd.DataFrame):
        parsed = parse_frame(inputs, options)
    else:
        parsed = parse_paths([inputs] if isinstance(inputs, str | os.PathLike) else list(inputs), options)
    rows = mark_not_music(split_entries(parsed.rows, syntax))
    return Reading(arrange(rows), parsed.page_counts, parsed.problems, parsed.passed_over)


def read(inputs: Any, **options: Any) -> pd.DataFrame:
    reading = gather(inputs, **options)
    for problem in reading.problems:
        warnings.warn(problem, stacklevel=2)
    return reading.entries
