"""Time and peak memory of every command and its Python twin: python -m benchmarks.speed DATA"""

import os
import shlex
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

REPOSITORY = Path(__file__).parents[1]
WORD2VEC = shlex.join([sys.executable, str(REPOSITORY / "benchmarks/word2vec.py")])
PEER_JOB = "--level artist --min-plays 5 --clusters 30 --neighbours 100"
# Each command, and its Python twin. Later ones use what earlier ones wrote.
JOBS = {
    "run, artists": (
        f"run {{input}} {PEER_JOB} --out run",
        "mine({input!r}, level='artist', min_plays=5, clusters=30, neighbours=100).save('run')",
    ),
    "run, titles": ("run {input} --out titles", "mine({input!r}).save('titles')"),
    "parse": ("parse {input} --out rows.parquet", "read({input!r})"),
    "clean": ("clean {input} --out rows.parquet", "clean({input!r})"),
    "chart": ("chart {input} --by year --top 40", "chart({input!r}, by='year', top=40)"),
    "distances": ("distances {input} --items top.txt", "distances({input!r}, items='top.txt')"),
    "evaluate": (
        "evaluate {input} --labels labels.csv --items top.txt",
        "assess({input!r}, labels='labels.csv', items='top.txt')",
    ),
    "add": ("add {input} --library library", "add({input!r}, 'library-2')"),
    "library": ("library library", "Library('library').holdings()"),
    "similar": ("similar {a!r} --from run", "load('run').similar({a!r})"),
    "why": ("why {a!r} {b!r} --from run", "load('run').why({a!r}, {b!r})"),
    "playlist": ("playlist {a!r} --from titles", "load('titles').playlist({a!r})"),
    "tree": ("tree {a!r} --from run --out tree.svg", "load('run').dendrogram({a!r})"),
    "classify": ("classify {recent} --from run", "load('run').classify({recent!r})"),
    "pages": ("pages top.txt --folder {pages}", "pages('top.txt', folder={pages!r})"),
}


@dataclass(frozen=True)
class Cost:
    seconds: float
    gibibytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.{2 if self.seconds < 3 else 1}f} s, {self.gibibytes:.2f} GiB"


def cost(command: list[str], folder: Path, tries: int = 1) -> Cost:
    """The quickest try. This process stays small, since a child starts with its parent's peak."""
    costs = []
    for _ in range(tries):
        with (folder / "errors.txt").open("w+") as errors:
            start = time.perf_counter()
            child = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=errors)
            _, status, usage = os.wait4(child.pid, 0)
            costs.append(Cost(time.perf_counter() - start, usage.ru_maxrss / 2**20))
            if status:
                errors.seek(0)
                raise click.ClickException(f"{shlex.join(command)} failed: {errors.read()[-500:]}")
    return min(costs, key=lambda one: one.seconds)


def miner(arguments: str) -> list[str]:
    return [sys.executable, "-m", "miner", *shlex.split(arguments)]


def python(code: str) -> list[str]:
    return [sys.executable, "-c", code]


def generate(writer: str, path: Path, size: int) -> Path:
    if not path.exists():
        code = f"from benchmarks.generate import *; {writer}(Path({str(path)!r}), {size})"
        subprocess.run(python(code), cwd=REPOSITORY, check=True)
    return path


def row(*cells: Any) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def side_files(work: Path) -> list[str]:
    """Names and labels for the other commands: the run's 200 top artists, by broad genre."""
    code = (
        "import miner; top = miner.load('run').clusters[:200];"
        "top[['artist', 'broad_genre']].set_axis(['artist', 'genre'], axis=1).to_csv('labels.csv');"
        "open('top.txt', 'w', encoding='utf-8').write('\\n'.join(top.artist))"
    )
    subprocess.run(python(code), cwd=work, check=True)
    return (work / "top.txt").read_text(encoding="utf-8").splitlines()


def every_command(title: str, folder: Path, pages: Path, work: Path) -> None:
    heading(title, "Command", "Command line", "Python")
    names = {"input": str(folder), "recent": str(max(folder.iterdir())), "pages": str(pages)}
    for name, (arguments, call) in JOBS.items():
        commands = (
            miner(arguments.format(**names)),
            python(f"import miner; miner.{call}".format(**names)),
        )
        row(name, *(cost(command, work) for command in commands))
        if "a" not in names:
            names["a"], names["b"] = side_files(work)[:2]
    for library in work.glob("library*"):
        shutil.rmtree(library)


def compare(name: str, ours: Cost, other_name: str, other: Cost) -> None:
    ratios = ours.seconds / other.seconds, ours.gibibytes / other.gibibytes
    row(name, ours, other_name, other, *(f"{ratio:.2f}" for ratio in ratios))


COMPARISON = ("Job", "miner", "Against", "That takes", "Time ratio", "Memory ratio")


def against_peers(data: Path, peer: str, work: Path) -> None:
    heading("Against peers", *COMPARISON)
    logs = shlex.join(map(str, sorted((data / "kcrw").iterdir())))
    artists = cost(miner(f"run {logs} {PEER_JOB} --out run"), work, 3)
    word2vec = cost(shlex.split(f"{peer} {logs} {PEER_JOB} --out peer"), work, 2)
    compare("KCRW artists", artists, "word2vec", word2vec)
    compare("KCRW titles", cost(miner(f"run {logs} --out titles"), work), "word2vec", word2vec)
    job = f"run {logs} --level artist --measure correlation --clusters 30 --out paper"
    compare("KCRW artists, correlation", cost(miner(job), work), "the embedding", artists)
    for name, command, imports in (
        ("similar", f"similar {side_files(work)[0]!r} --from run", "pandas"),
        ("The demo", f"run {REPOSITORY / 'corpora'} --out demo", "pandas, scipy.sparse"),
    ):
        base = cost(python(f"import {imports}"), work, 5)
        compare(name, cost(miner(command), work, 5), f"`import {imports}`", base)
    files = f"files = {shlex.split(logs)}"
    plain = (
        "pd.to_datetime(pd.concat(pd.read_csv(file) for file in files).datetime,"
        " utc=True, format='ISO8601')"
    )
    reading = cost(python(f"import miner; {files}; miner.read(files)"), work, 3)
    compare(
        "Reading KCRW",
        reading,
        "`read_csv`, `to_datetime`",
        cost(python(f"import pandas as pd; {files}; {plain}"), work, 3),
    )


def growth(work: Path) -> None:
    heading("Growth", *COMPARISON)
    for writer, name, size, smaller, what in (
        ("write_log", "log-{}", 66_000_000, 1_500_000, "plays"),
        ("write_discs", "discs-{}.tar.bz2", 1_000_000, 100_000, "discs"),
        ("write_set", "set-{}.csv", 50_000, 5_000, "tracks in one set"),
    ):
        paths = (generate(writer, work / name.format(n), n) for n in (smaller, size))
        part, whole = (cost(miner(f"run {path} --out grown"), work) for path in paths)
        compare(f"{size:,} {what}", whole, f"{smaller:,}", part)


def tagging(work: Path) -> None:
    heading("miner tag, without writing", "Files", "Command line", "Python")
    for size in (100, 1_000, 10_000):
        folder = str(generate("write_audio", work / f"audio-{size}", size))
        commands = miner(f"tag {folder}"), python(f"import miner; miner.tag({folder!r})")
        row(f"{size:,}", *(cost(command, work) for command in commands))


PARTS = ("peers", "small", "usual", "large", "tag", "growth")


@click.command()
@click.argument("data", type=click.Path(exists=True, resolve_path=True, path_type=Path))
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option(
    "--peer",
    metavar="COMMAND",
    default=WORD2VEC,
    help="A rival that takes the options of `miner run`.",
)
@click.option(
    "--work", type=click.Path(resolve_path=True, path_type=Path), help="Keep generated inputs here."
)
def main(data: Path, parts: tuple[str, ...], peer: str, work: Path | None) -> None:
    with TemporaryDirectory() as scratch:
        work = work or Path(scratch)
        work.mkdir(exist_ok=True)
        for part in parts or PARTS:
            if part == "peers":
                against_peers(data, peer, work)
            elif part == "tag":
                tagging(work)
            elif part == "growth":
                growth(work)
            elif part == "large":
                log = generate("write_log", work / "log-4500000", 4_500_000)
                every_command("4.5 million generated plays", log, data / "pages", work)
            else:
                folder = REPOSITORY / "corpora" if part == "small" else data / "kcrw"
                every_command(folder.name, folder, data / "pages", work)


if __name__ == "__main__":
    main()
