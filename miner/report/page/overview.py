"""What was read, and how it was mined."""

from __future__ import annotations

from typing import Any

from miner.lists.entries import is_dated
from miner.report.summary import qualification
from miner.results.run import Run

FACTS = ("level", "measure", "linkage", "min_plays", "rows", "corpora", "cautions")


def totals(run: Run) -> dict[str, Any]:
    plays, items = run.plays, run.items
    times = plays.played_at.to_numpy()[is_dated(plays)]
    sources = {*run.syntaxes.source, *run.page_counts.source.unique()}
    return {name: getattr(run.facts, name) for name in FACTS} | {
        "files": run.facts.files_read or len(sources),
        "plays": int(items.plays.sum()),
        "qualification": qualification(run),
        "pageCounts": len(run.page_counts),
        "items": len(items),
        "basis": {name: n for name, n in items.basis.value_counts().items() if n},
        "span": [str(time)[:10] for time in (times.min(), times.max())] if len(times) else None,
    }
