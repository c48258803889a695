"""What was passed over, assumed and merged. The page is passed round, so it holds no folders."""

from __future__ import annotations

import csv
import io
import re
from dataclasses import asdict
from typing import Any

import numpy as np
import pandas as pd

from miner.core.writing import FORMULA
from miner.identify.reasons import in_words
from miner.lists.entries import play_counts
from miner.results.run import Run

MOST_ROWS = 200
MOST_MERGES = 50
LONGEST_CELL = 400
SURE = 100
# The columns of a corrections file that merges.csv shares, after `decision`.
NAMES = ["level", "artist", "name", "into"]
_FOLDERS = r"^.*[/\\]"


def _without_folders(message: str) -> str:
    """A message begins with its file, and may name it again."""
    folders = re.match(_FOLDERS, message.partition(": ")[0])
    if not folders:
        return message
    return message[folders.end() :].replace(folders[0] if len(folders[0]) > 1 else "\0", "")


def _part(table: pd.DataFrame, most: int) -> dict[str, Any]:
    """The first rows of a table, and how many it has."""
    columns = [
        column.astype("str").str.slice(0, LONGEST_CELL).tolist()
        if column.dtype.kind == "O"
        else column.fillna(-1).round(2).tolist()
        for _, column in table[:most].items()
    ]
    return {"rows": list(zip(*columns, strict=True)), "of": len(table)}


def _correction(cells: list[str]) -> str:
    """A line of a corrections file, which a spreadsheet too takes as text."""
    line = io.StringIO()
    csv.writer(line).writerow(re.sub(FORMULA, r"'\1", cell) for cell in cells)
    return line.getvalue().removesuffix("\r\n")


def _review(merges: pd.DataFrame, weight: pd.Series, overruled_by: str) -> dict[str, Any]:
    """The weightiest of the merges that `weight` holds, each with the line that overrules it."""
    top = merges.loc[weight.index[np.argsort(-weight.to_numpy(), kind="stable")[:MOST_MERGES]]]
    top = top.assign(reason=top.reason.map(in_words))
    return _part(top[[*NAMES, "plays", "into_plays", "reason"]], MOST_MERGES) | {
        "of": len(weight),
        "corrections": [_correction([overruled_by, *row]) for row in top[NAMES].to_numpy()],
    }


def _merges(merges: pd.DataFrame) -> dict[str, Any]:
    merges = merges.astype({"plays": int, "into_plays": int, "score": float})
    merged = merges.decision == "merged"
    # The first release saved only a score.
    doubt = merges.get("doubt", SURE - merges.score)
    return {
        "doubtful": _review(merges, (merges.plays * doubt)[merged & (doubt > 0)], "apart"),
        "largest": _review(merges, merges.plays[merged], "apart"),
        "apart": _review(merges, merges.plays[~merged], "merge"),
        "correctionsHeader": _correction(["decision", *NAMES]),
    }


def quality_data(run: Run) -> dict[str, Any]:
    facts = run.facts
    sources = run.syntaxes.sort_values("confidence", kind="stable")
    names = sources.source.astype("str").str.rstrip("/").str.replace(_FOLDERS, "", regex=True)
    sources = sources.assign(source=names)[["source", "corpus", "syntax", "rows", "confidence"]]
    problems = [[_without_folders(line)[:LONGEST_CELL]] for line in facts.problems]
    return {
        "notes": _part(run.notes[["note", "rows"]], MOST_ROWS),
        "passedOver": int(run.notes.rows.sum()),
        "countedRows": len(run.plays),
        "countedPlays": int(play_counts(run.plays).sum()),
        "sources": _part(sources, MOST_ROWS),
        "problems": {"rows": problems[:MOST_ROWS], "of": len(problems)},
        "filesPassedOver": facts.files_passed_over,
        "assumptions": facts.assumptions,
        "checks": asdict(facts.checks),
        **_merges(run.merges),
    }
