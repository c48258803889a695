"""What was passed over, assumed and merged. The page is passed round, so it holds no folders."""

from __future__ import annotations

import re
from dataclasses import asdict
from typing import Any

import pandas as pd

from miner.report.page.catalogue import LONGEST_TEXT, texts
from miner.results.run import Run

MOST_ROWS = 200
MOST_MERGES = 50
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
        texts(column) if column.dtype.kind == "O" else column.fillna(-1).round(2).tolist()
        for _, column in table[:most].items()
    ]
    return {"rows": list(zip(*columns, strict=True)), "of": len(table)}


def _merges(merges: pd.DataFrame) -> dict[str, Any]:
    merges = merges.astype({"plays": int, "into_plays": int, "score": float})
    merged, plays, score = merges.decision == "merged", merges.plays, merges.score
    columns = ["level", "artist", "name", "into", "plays", "into_plays", "reason", "score"]
    by_doubt = pd.DataFrame({"score": -score, "plays": plays})[merged & (score < 100)]
    chosen = {
        "largest": (plays[merged].nlargest(MOST_MERGES), merged.sum()),
        "doubtful": (by_doubt.nlargest(MOST_MERGES, ["score", "plays"]), len(by_doubt)),
        "apart": (plays[~merged].nlargest(MOST_MERGES), (~merged).sum()),
    }
    return {
        name: _part(merges.loc[top.index, columns], MOST_MERGES) | {"of": int(count)}
        for name, (top, count) in chosen.items()
    }


def findings(run: Run) -> dict[str, Any]:
    facts = run.facts
    sources = run.syntaxes.sort_values("confidence", kind="stable")
    names = sources.source.astype("str").str.rstrip("/").str.replace(_FOLDERS, "", regex=True)
    sources = sources.assign(source=names)[["source", "corpus", "syntax", "rows", "confidence"]]
    problems = [[_without_folders(line)[: 2 * LONGEST_TEXT]] for line in facts.problems]
    return {
        "notes": _part(run.notes[["note", "rows"]], MOST_ROWS),
        "passedOver": int(run.notes.rows.sum()),
        "sources": _part(sources, MOST_ROWS),
        "problems": {"rows": problems[:MOST_ROWS], "of": len(problems)},
        "filesPassedOver": facts.files_passed_over,
        "assumptions": facts.assumptions,
        "checks": asdict(facts.checks),
        **_merges(run.merges),
    }
