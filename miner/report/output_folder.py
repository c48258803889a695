"""The folder that `miner run` writes."""

from __future__ import annotations

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from miner.core.spilling import within_memory
from miner.core.writing import write_table
from miner.identify.lookup import display
from miner.report.tree_text import tree_lines
from miner.results import storage
from miner.results.run import DETAILS, Run
from parsers.errors import InputError

REPORT = "report.html"
_SLOW = (REPORT, "neighbours.csv", storage.FILE_NAME)


def _write_linkage(run: Run, path: Path) -> None:
    table = pd.DataFrame(run.linkage, columns=["left", "right", "distance", "size"])
    write_table(table.astype({"left": int, "right": int, "size": int}), path)


def _write_tree(run: Run, path: Path) -> None:
    names = display(run.items[["artist", "title"]].take(run.leaves)).tolist()
    with path.open("w", encoding="utf-8") as stream:
        stream.writelines(tree_lines(run.linkage, run.ranges, names))


def _write_report(run: Run, path: Path) -> None:
    from miner.report.page import render

    path.write_text(render(run), encoding="utf-8")


WRITERS: dict[str, Callable[[Run, Path], None]] = {
    REPORT: _write_report,
    "neighbours.csv": lambda run, path: write_table(run.neighbours, path),
    "clusters.csv": lambda run, path: write_table(run.items.drop(columns=DETAILS), path),
    "genres.csv": lambda run, path: write_table(run.filled_genres, path),
    "merges.csv": lambda run, path: write_table(run.merges, path),
    "linkage.csv": _write_linkage,
    "tree.txt": _write_tree,
}


def _names(report: bool) -> list[str]:
    return [name for name in WRITERS if report or name != REPORT]


def check_folder(folder: Path, report: bool = True) -> list[str]:
    """Refuse to replace a file that miner did not write. Gives the last run's files."""
    existing = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if not existing.is_dir() or not os.access(existing, os.W_OK | os.X_OK):
        raise InputError(
            f"{existing}: is not a folder that can be written to; choose another --out"
        )
    ours = storage.SavedRun(folder).facts.files if (folder / storage.FILE_NAME).exists() else []
    for name in _names(report):
        if (folder / name).exists() and name not in ours:
            raise InputError(
                f"{folder / name}: was not written by miner; move it or choose another --out"
            )
    return [name for name in WRITERS if name in ours]


def write_results(run: Run, folder: Path, report: bool = True) -> None:
    """Everything is written aside first, so an interrupted run leaves the last results whole."""
    previous, names = check_folder(folder, report), _names(report)
    folder.mkdir(parents=True, exist_ok=True)
    writers = {name: WRITERS[name] for name in names}
    writers[storage.FILE_NAME] = lambda run, path: storage.write(path, run, names)
    slowest_first = sorted(writers, key=lambda name: name not in _SLOW)
    with TemporaryDirectory(dir=folder, prefix=".miner-") as drafts:
        jobs = (partial(writers[name], run, Path(drafts, name)) for name in slowest_first)
        within_memory(len(run.items), *jobs)

        def publish() -> None:
            for name in set(previous) - set(names):
                (folder / name).unlink(missing_ok=True)
            # The model goes first, because it lists the files that a later run may replace.
            for name in (storage.FILE_NAME, *names):
                Path(drafts, name).replace(folder / name)

        # Ctrl-C reaches only the main thread, so it cannot stop the renames half way.
        with ThreadPoolExecutor(1) as aside:
            aside.submit(publish).result()
