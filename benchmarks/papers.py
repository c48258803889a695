"""Repeat both papers' experiments, and print the tables of docs/papers.md.

python -m benchmarks.papers DATA [pages] [sources] [table1] [triplets] [budget] [speed]
"""

import os
import subprocess
import sys
import warnings
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd

from benchmarks.tables import show
from miner.api.assess import assess
from miner.api.chart import chart
from miner.api.label_files import read_labels
from miner.api.mine import mine
from miner.api.pages import pages
from miner.api.read import gather
from miner.core.writing import write_table
from miner.evaluate.cases import in_any_order
from miner.similarity.measures import MEASURES

LISTS = ("kcrw", "triplej", "yes-small", "cddb", "lists")
ARTISTS = "labels/c224a-genres.csv"
ALLMUSIC = "labels/allmusic-genres.csv"
HOLDOUT = ["t2", "t4", "t8", "t15"]


def counted(out: Path, names: Any, folder: Path, **options: Any) -> Path:
    write_table(pages(names, folder=folder, announce=lambda _: None, **options), out)
    return out


def by_source(table: pd.DataFrame, score: str) -> pd.DataFrame:
    """A row for each source and a column for each measure."""
    table = table[~table.method.str.contains(">")]
    parts = table.method.str.rpartition(":")
    table = table.assign(source=parts[0].replace("", "all"), measure=parts[2])
    return table.pivot_table(score, "source", "measure", sort=False).reset_index()


def on_pages(data: Path, scratch: Path) -> None:
    tables = [
        counted(scratch / f"{setting}.csv", data / ARTISTS, data / "pages", setting=setting)
        for setting in ("music", "review", "title")
    ]
    result = assess(tables, labels=data / ARTISTS, folder=data / "pages")
    rows = result.summary.query("method.str.contains('music|review:cooc|title:cooc|tfidf')")
    show("The 224 artists on the pages", rows[["method", "ratio", *HOLDOUT]])
    ratios = result.tables["ratios"].pivot(index="genre", columns="method", values="ratio")
    show("Ratios by genre", ratios[["music:cooccurrence", "review:cooccurrence"]].reset_index())
    found = pd.concat(map(pd.read_csv, tables)).query("pages > 0")
    found = found.assign(names=found.a == found.b, pairs=found.a != found.b)
    show("Counts above 0", found.groupby("setting")[["names", "pairs"]].sum().reset_index())


def on_all_sources(data: Path, scratch: Path) -> None:
    web = counted(scratch / "music.csv", data / ARTISTS, data / "pages")
    inputs = [*(data / name for name in LISTS), web]
    result = assess(inputs, labels=data / ARTISTS, items=data / ARTISTS)
    fused = result.summary[result.summary.method.isin(MEASURES)]
    show("The 224 artists on all sources", fused[["method", *HOLDOUT, "ami", "purity"]])
    show("t15 by source", by_source(result.summary, "t15"))
    consistency = result.tables["source_consistency"]
    show("Consistency", consistency.query("first == 'kcrw' and second == 'cddb'"))


def table_one(data: Path, _: Path) -> None:
    """As in the paper, the station's most played artists are the closed corpus of both sources."""
    readings = {name: gather(data / name) for name in ("kcrw", "cddb")}
    most_played = chart(readings["kcrw"], level="artist")[["artist"]]
    options: dict[str, Any] = {"labels": data / ALLMUSIC, "runs": 1}
    options["measures"] = ("cooccurrence", "correlation", "embedding")
    for size in (100, 1000):
        results = {n: assess(r, items=most_played[:size], **options) for n, r in readings.items()}
        table = pd.concat({name: result.tables["levels"] for name, result in results.items()})
        table = table.droplevel(1).reset_index(names="source").drop(columns="judged_by")
        show(f"Table 1 for {size:,} artists", table.sort_values("level", kind="stable"))
        for name, result in results.items():
            print(f"\n{name}:", *result.notes[:2])


def triplets(data: Path, _: Path) -> None:
    path = data / "labels/musicseer-triplets.csv"
    names = pd.read_csv(path, keep_default_na=False).stack().drop_duplicates()
    reading = gather([data / name for name in LISTS])
    known = chart(reading, level="artist").artist
    rows = in_any_order(names, known)
    artists = pd.concat([known.iloc[rows[rows >= 0]], names[rows < 0]]).to_frame("artist")
    result = assess(reading, judgements=path, items=artists)
    scores = result.tables["soundness"].drop(columns="form")
    show("MusicSeer triplets", scores[scores.method.isin(MEASURES)])
    show("Agreement by source", by_source(scores, "agreement"))
    show("Respondents", result.tables["judge_consistency"])


def budget(data: Path, scratch: Path) -> None:
    """Discs are text files, so they serve as a second corpus of pages."""
    labels = read_labels(data / ARTISTS)
    fifth = len(labels) * (len(labels) - 1) // 10
    guide = mine(data / "lists/lastfm-collections.csv.gz", items=labels)
    plans: dict[str, dict[str, Any]] = {
        "all": {},
        "a fifth": {"budget": fifth},
        "a fifth, guided": {"budget": fifth, "guide": guide},
    }
    for folder, keywords in (("pages", None), ("cddb", "")):
        scores = {}
        for plan, options in plans.items():
            path = counted(scratch / "b.csv", labels, data / folder, keywords=keywords, **options)
            summary = assess(path, labels=labels, measures=("cooccurrence", "embedding")).summary
            scores[plan] = summary.set_index("method")[["t8", "t15"]].iloc[:2]
        table = pd.concat(
            {plan: t.join((t / scores["all"]).add_suffix(" kept")) for plan, t in scores.items()}
        )
        show(f"{fifth:,} pair queries on {folder}", table.reset_index(names=["pairs", "measure"]))


def speed(data: Path, scratch: Path) -> None:
    def seconds(*arguments: object) -> float:
        start = sum(os.times()[2:4])
        command = [sys.executable, "-m", "miner", *map(str, arguments)]
        subprocess.run(command, check=True, capture_output=True)
        return sum(os.times()[2:4]) - start

    few, many, out = data / ARTISTS, scratch / "many.csv", scratch / "counts.csv"
    write_table(read_labels(data / ALLMUSIC)[:10_000], many)
    jobs = {
        "count 10,000 names": ("pages", many, "--folder", data / "pages", "--out", out),
        "count 224 names": ("pages", few, "--folder", data / "pages", "--out", out),
        "evaluate them": ("evaluate", out, "--labels", few, "--measure", "cooccurrence"),
    }
    times = [(job, min(seconds(*command) for _ in range(3))) for job, command in jobs.items()]
    show("Whole commands, best of three", pd.DataFrame(times, columns=["job", "processor seconds"]))


PARTS: dict[str, Callable[[Path, Path], None]] = {
    "pages": on_pages,
    "sources": on_all_sources,
    "table1": table_one,
    "triplets": triplets,
    "budget": budget,
    "speed": speed,
}

if __name__ == "__main__":
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(PARTS):
        sys.exit(__doc__)
    warnings.filterwarnings("ignore", "these names")
    with TemporaryDirectory() as scratch:
        for part in sys.argv[2:] or PARTS:
            PARTS[part](Path(sys.argv[1]), Path(scratch))
