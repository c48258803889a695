"""From files to entries: read, split, put in order, cut into lists and narrow."""

from __future__ import annotations

import os
import warnings
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from miner.api.interface import in_keywords, public
from miner.core import memory, strings
from miner.core.parallel import in_threads
from miner.library.contents import corrections_path, is_library, load_rows
from miner.lists import narrow
from miner.lists.arrange import arrange
from miner.lists.clock import check_zone
from miner.lists.entries import as_entries, is_arranged, no_entries, with_written_lists
from miner.lists.programmes import in_programmes
from miner.options import KINDS, ReadOptions
from miner.reference.artists import Reference
from miner.split.notes import mark_not_music
from miner.split.syntax import split_entries
from parsers.collect import Parsed, parse_frame, parse_paths
from parsers.contract import Options
from parsers.errors import InputError, InputWarning
from parsers.vocabulary.words import BUILT_IN, Vocabulary

NOTES_SHOWN = 12
_NAMES = ("artist", "title", "album")


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _by_reason(counts: dict[str, int]) -> str:
    ranked = sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))
    shown = [f"{reason}: {count:,}" for reason, count in ranked[:NOTES_SHOWN]]
    rest = sum(count for _, count in ranked[NOTES_SHOWN:])
    return "; ".join([*shown, f"other reasons: {rest:,}"] if rest else shown)


@dataclass
class Reading:
    """The `parse` table, with all else that reading the input found."""

    entries: pd.DataFrame
    page_counts: pd.DataFrame
    problems: list[str] = field(default_factory=list)
    passed_over: Counter[str] = field(default_factory=Counter)
    assumptions: list[str] = field(default_factory=list)
    corrections: list[Path] = field(default_factory=list)
    vocabulary: Vocabulary = BUILT_IN
    reference: Reference = field(default_factory=Reference)
    # Columns of `entries` as reading coded them, so that cleaning need not do it again.
    coded: dict[str, pd.Series] = field(default_factory=dict)
    # When each entry was played, also where only its neighbours tell; NaT if nothing does.
    when: np.ndarray = field(default_factory=lambda: np.empty(0, "datetime64[us]"))

    def summary(self, entries: pd.DataFrame) -> list[str]:
        """What was read and assumed. Cleaning may have added notes to `entries`."""
        lines = []
        if len(entries):
            files, lists = entries.source.nunique(), entries["list"].nunique()
            lines.append(
                f"Read {_counted(len(entries), 'row')} from {_counted(files, 'file')}"
                f" into {_counted(lists, 'list')}."
            )
        if len(self.page_counts):
            lines.append(f"Read {_counted(len(self.page_counts), 'page count')}.")
        notes = {str(note): n for note, n in entries.note.value_counts().items() if note and n}
        for noun, counts in (("row", notes), ("file", self.passed_over)):
            if counts:
                total = _counted(sum(counts.values()), noun)
                lines.append(f"Passed over {total} ({_by_reason(counts)}).")
        return lines + self.assumptions


def _joined(parts: list[Parsed]) -> Parsed:
    if len(parts) == 1:
        return parts[0]
    rows = pd.concat([part.rows for part in parts], ignore_index=True)
    for name, column in rows.items():
        if column.dtype.kind == "O":
            rows[name] = column.astype("str").fillna("")
    return Parsed(
        rows=rows,
        page_counts=pd.concat([part.page_counts for part in parts], ignore_index=True),
        problems=[problem for part in parts for problem in part.problems],
        passed_over=sum((part.passed_over for part in parts), Counter()),
    )


def _vocabulary(options: ReadOptions) -> Vocabulary:
    given = options.vocabulary or BUILT_IN
    return given if isinstance(given, Vocabulary) else Vocabulary.read(given)


def parser_options(options: ReadOptions) -> Options:
    """What the readers are told."""
    columns, select = options.columns or {}, options.select or {}
    known = Reference.of(options.reference).knows
    return Options(columns, select, options.encoding, _vocabulary(options), known)


def _parse(inputs: Any, options: Options) -> tuple[Parsed, list[Path]]:
    """The rows of files and libraries, and the libraries' corrections."""
    if isinstance(inputs, pd.DataFrame):
        return parse_frame(inputs, options), []
    paths = [inputs] if isinstance(inputs, str | os.PathLike) else list(inputs)
    libraries = [Path(path) for path in paths if is_library(Path(path))]
    files = [path for path in paths if Path(path) not in libraries]
    parts = [load_rows(path) for path in libraries]
    if files or not parts:
        parts.append(parse_paths(files, options))
    return _joined(parts), list(filter(None, map(corrections_path, libraries)))


def _nothing_read(parsed: Parsed) -> InputError:
    if parsed.problems:
        more = len(parsed.problems) - 1
        return InputError(parsed.problems[0] + (f" ({more:,} more files failed)" if more else ""))
    found = "; ".join(f"{reason}: {count:,}" for reason, count in parsed.passed_over.items())
    return InputError(
        f"no tracks in the input{f' ({found})' if found else ''};"
        " give logs, playlists, track listings or page counts"
    )


def _with_names(rows: pd.DataFrame, change: Callable[[pd.Series], pd.Series]) -> pd.DataFrame:
    columns = in_threads(change, [rows[name] for name in _NAMES])
    return rows.assign(**dict(zip(_NAMES, columns, strict=True)))


def _keep(reading: Reading, rows: np.ndarray, option: str) -> None:
    if not rows.all():
        reading.coded, reading.when = {}, reading.when[rows]
        reading.entries = reading.entries[rows].reset_index(drop=True)
        reading.entries["corpus"] = reading.entries.corpus.cat.remove_unused_categories()
        reading.assumptions.append(f"Rows left out by {option}: {(~rows).sum():,}.")


def _keep_corpora(reading: Reading, wanted: Sequence[str]) -> np.ndarray:
    """Marks the rows that stay."""
    counts, corpus = reading.page_counts, reading.entries.corpus
    names = narrow.chosen(wanted, [*corpus.cat.categories, *counts.setting.unique()])
    reading.page_counts = counts[counts.setting.isin(names)].reset_index(drop=True)
    rows = corpus.isin(names).to_numpy()
    _keep(reading, rows, "--corpus")
    return rows


def _keep_dates(
    reading: Reading, when: np.ndarray, since: pd.Period | None, until: pd.Period | None
) -> None:
    rows = narrow.within(when, since, until)
    if len(rows) and not rows.any():
        dates = " to ".join(np.datetime_as_string([when.min(), when.max()], "D"))
        raise InputError(f"--since and --until leave no plays; the input runs from {dates}")
    _keep(reading, rows, "--since and --until")
    if undated := np.isnat(when).sum():
        reading.assumptions.append(f"Rows kept because they have no date: {undated:,}.")


def gather(inputs: Any, options: ReadOptions | None = None) -> Reading:
    """Read a path, several paths or a DataFrame. The options are those of `miner parse`.

    Each unreadable file among others gives a warning.
    """
    if isinstance(inputs, Reading):
        return inputs
    options = options or ReadOptions()
    kind, timezone, corpus = options.kind, options.timezone, options.corpus
    first, last = narrow.period("--since", options.since), narrow.period("--until", options.until)
    if timezone:
        check_zone(timezone)
    if kind not in (None, *KINDS):
        raise InputError(f"--as {kind}: choose sequence or set")
    vocabulary, reference = _vocabulary(options), Reference.of(options.reference)

    if isinstance(inputs, pd.DataFrame) and is_arranged(inputs):
        entries, when = as_entries(inputs, kind)
        reading = Reading(entries, pd.DataFrame(columns=["a", "b", "pages", "setting", "source"]))
    else:
        parsed, corrections = _parse(inputs, parser_options(options))
        coded = {}
        if len(parsed.rows):
            memory.check_rows(len(parsed.rows), int((parsed.rows.text != "").sum()))
            # Each step replaces the table, which frees the text that it has no more use for.
            parsed.rows = split_entries(
                with_written_lists(parsed.rows), options.syntax, reference, vocabulary
            )
            parsed.rows = mark_not_music(_with_names(parsed.rows, strings.coded), vocabulary)
            parsed.rows, when, assumptions = arrange(parsed.rows, kind, options.station, timezone)
            coded = {name: parsed.rows[name] for name in _NAMES}
            entries = _with_names(parsed.rows, lambda names: strings.series(strings.array(names)))
        elif len(parsed.page_counts):
            entries, when, assumptions = no_entries(), np.empty(0, "datetime64[us]"), []
        else:
            raise _nothing_read(parsed)
        reading = Reading(
            entries,
            parsed.page_counts,
            parsed.problems,
            parsed.passed_over,
            assumptions,
            corrections,
            coded=coded,
        )

    reading.vocabulary, reading.reference = vocabulary, reference
    reading.when = when
    if corpus:
        _keep_corpora(reading, [corpus] if isinstance(corpus, str) else corpus)
    if wanted := options.programme:
        wanted = [wanted] if isinstance(wanted, str) else wanted
        _keep(reading, in_programmes(reading.entries, wanted), "--programme")
    if first or last:
        _keep_dates(reading, reading.when, first, last)
    for problem in reading.problems:
        warnings.warn(InputWarning(in_keywords(problem), problem), stacklevel=4)
    return reading


@public
def read(inputs: Any, **read_options: Any) -> pd.DataFrame:
    """The table that `miner parse` writes."""
    return gather(inputs, ReadOptions(**read_options)).entries
