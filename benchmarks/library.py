"""How a library stands kills and growth: python benchmarks/library.py DATA

DATA holds kcrw/, a station's log as one compressed CSV file a year.
"""

import argparse
import random
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

import miner
from miner.api.library import add
from miner.library.contents import load_rows


def fastest(*jobs: Callable[[], object], runs: int = 5) -> list[float]:
    """Each job's least processor time, taking turns so that a busy spell hits all alike."""

    def timed(job: Callable[[], object]) -> float:
        start = time.process_time()
        job()
        return time.process_time() - start

    rounds = [[timed(job) for job in jobs] for _ in range(runs)]
    return [min(times) for times in zip(*rounds, strict=True)]


def compare(title: str, base: float, other: float, limit: float) -> None:
    print(f"{title}: {other:.3f} s against {base:.3f} s, {other / base:.2f}x (at most {limit}x)")


def split_by_day(year: Path, folder: Path) -> list[Path]:
    folder.mkdir()
    log = pd.read_csv(year, dtype="str", keep_default_na=False)
    for day, rows in log.groupby(log.datetime.str[:10].replace("", None).ffill().bfill()):
        rows.to_csv(folder / f"{day}.csv", index=False)
    return sorted(folder.iterdir())


def growth(years: list[Path], work: Path) -> None:
    *earlier, nightly, last = years
    days = split_by_day(nightly, work / "days")
    add(days, work / "year at once")
    add(earlier, work / "all nightly")
    add(years[:-1], work / "all at once")
    for day in days:
        add(day, work / "year nightly")
        add(day, work / "all nightly")
    for size, runs in (("year", 7), ("all", 2)):
        readings = (partial(miner.read, work / f"{size} {how}") for how in ("at once", "nightly"))
        base, grown = fastest(*readings, runs=runs)
        compare(f"Reading {size}, {len(days)} nightly imports against one", base, grown, 1.5)

    add(last, work / "all nightly")
    new_days = split_by_day(last, work / "new")[:27]
    into_empty, into_full = fastest(
        lambda: [add(day, work / f"empty {day.stem}") for day in new_days],
        lambda: [add(day, work / "all nightly") for day in new_days],
        runs=1,
    )
    count = len(new_days)
    compare("Adding a day to it all, against to nothing", into_empty / count, into_full / count, 2)


def kills(first: Path, second: Path, work: Path, times: int) -> None:
    """Most of a run is start-up, so every other kill is aimed at the writing itself."""
    base, library = work / "base", work / "killed"
    command = [sys.executable, "-m", "miner", "add", str(second), "--library", str(library)]
    add(first, base)

    def start() -> subprocess.Popen:
        shutil.rmtree(library, ignore_errors=True)
        shutil.copytree(base, library)
        return subprocess.Popen(command, stderr=subprocess.DEVNULL)

    def wait_for_writing(process: subprocess.Popen) -> None:
        while process.poll() is None and not (library / ".draft").exists():
            time.sleep(0.001)

    began, process = time.monotonic(), start()
    wait_for_writing(process)
    starting = time.monotonic() - began
    process.wait()
    writing = time.monotonic() - began - starting
    before, after = load_rows(base).rows, load_rows(library).rows
    chance, killed, opened, completed, committed = random.Random(0), 0, 0, 0, 0
    while killed < times:
        process = start()
        if killed % 2:
            wait_for_writing(process)
        time.sleep(chance.uniform(0, writing if killed % 2 else starting + writing))
        process.kill()
        if process.wait() == 0:
            continue
        killed += 1
        found = load_rows(library).rows
        opened += found.equals(before) or found.equals(after)
        committed += found.equals(after)
        add(second, library)
        completed += load_rows(library).rows.equals(after)
    print(f"{killed} kills ({committed} after the commit): {opened} whole, {completed} completed")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--kills", type=int, default=50)
    arguments = parser.parse_args()
    years = sorted((arguments.data / "kcrw").glob("*.csv.gz"))
    with TemporaryDirectory() as work:
        growth(years, Path(work))
        kills(years[-3], years[-2], Path(work), arguments.kills)


if __name__ == "__main__":
    main()
