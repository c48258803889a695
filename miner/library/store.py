"""A library's files: immutable parts, and the manifest that says which of them count.

Replacing the manifest is the only step that changes what readers see. So they need no lock, and a
writer that dies at any point leaves at most unlisted files, which the next writer sweeps away.
"""

import json
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from miner.library.schema import FEW_VALUES, GIVEN, SCHEMAS, VERSION
from parsers.errors import InputError

MANIFEST = "miner-library.json"
CORRECTIONS = "corrections.csv"
PART = re.compile(r"part-\d{8,}\.parquet")
# Opening a file costs as much as reading thousands of rows, so small parts are packed together.
SMALL_PART_ROWS = 50_000
MOST_SMALL_PARTS = 8

Manifest = dict[str, Any]


def read_manifest(path: Path) -> Manifest:
    """The library's state. A folder that is missing or holds nothing else is an empty library."""
    names = {child.name for child in path.glob("[!.]*")}
    if MANIFEST not in names and not (path / MANIFEST).exists():
        if path.is_file() or names - {CORRECTIONS}:
            raise InputError(f"{path}: not a library; name a library, or a new or empty folder")
        parts: dict[str, list] = {folder: [] for folder in SCHEMAS}
        last = {"import": 0, "batch": 0, "part": 0}
        return {"version": VERSION, "last": last, "parts": parts, "imports": []}
    try:
        manifest = json.loads((path / MANIFEST).read_bytes())
        newer = manifest["version"] > VERSION
        if not newer and not manifest.keys() >= {"last", "parts", "imports"}:
            raise KeyError
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{path / MANIFEST}: damaged; restore it from a backup") from None
    if newer:
        raise InputError(
            f"{path}: a library of format {manifest['version']}, but this release reads up to "
            f"format {VERSION}; upgrade playlist-miner"
        )
    return manifest


def _read_part(file: Path, coded: bool = False) -> pa.Table:
    names = SCHEMAS[file.parent.name].names
    few = [name for name in (*FEW_VALUES, *GIVEN) if coded and name in names]
    try:
        with pq.ParquetFile(file, read_dictionary=few, page_checksum_verification=True) as part:
            return part.read()
    except (FileNotFoundError, PermissionError):
        raise
    except (pa.ArrowInvalid, OSError):
        raise InputError(f"{file}: damaged; restore it from a backup") from None


def snapshot(path: Path) -> tuple[Manifest, dict[str, pa.Table]]:
    """The manifest and its tables as they were at one moment, whatever writers are doing."""
    manifest = read_manifest(path)
    while True:
        try:
            return manifest, {
                folder: pa.concat_tables(
                    [_read_part(path / folder / part["file"], coded=True) for part in parts]
                    or [SCHEMAS[folder].empty_table()]
                )
                for folder, parts in manifest["parts"].items()
            }
        except FileNotFoundError as error:
            stale, manifest = manifest, read_manifest(path)
            if manifest == stale:
                raise InputError(f"{path}: a part is missing; restore it ({error})") from None


def _publish(library: Path, file: Path, write: Callable[[BinaryIO], object]) -> None:
    """Make `file` appear whole and durable, or not at all."""
    draft = library / ".draft"
    try:
        with draft.open("wb") as stream:
            write(stream)
            stream.flush()
            os.fsync(stream.fileno())
    except OSError as error:
        raise InputError(f"{library}: {error.strerror or error}; nothing was changed") from None
    file.parent.mkdir(exist_ok=True)
    draft.replace(file)
    if os.name == "posix":
        folder = os.open(file.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _write_manifest(path: Path, manifest: Manifest) -> None:
    _publish(path, path / MANIFEST, lambda stream: stream.write(json.dumps(manifest).encode()))


def _sweep(path: Path) -> None:
    unlisted = [path / ".draft"]
    for folder, parts in read_manifest(path)["parts"].items():
        listed = {part["file"] for part in parts}
        files = (path / folder).glob("*")
        unlisted += [
            file for file in files if PART.fullmatch(file.name) and file.name not in listed
        ]
    for file in unlisted:
        with suppress(FileNotFoundError, PermissionError):  # Windows keeps a file that is open
            file.unlink()


class Change:
    """One all-or-nothing change; `changing` gives it."""

    def __init__(self, path: Path) -> None:
        self.path, self.manifest = path, read_manifest(path)

    def next(self, counter: str) -> int:
        """Numbers are never used twice, so a name always means the same content."""
        self.manifest["last"][counter] += 1
        return self.manifest["last"][counter]

    def _write(self, folder: str, table: pa.Table) -> dict[str, Any]:
        name = f"part-{self.next('part'):08}.parquet"
        _publish(
            self.path,
            self.path / folder / name,
            lambda out: pq.write_table(table, out, compression="zstd", write_page_checksum=True),
        )
        return {
            "file": name,
            "rows": len(table),
            "imports": table["import_id"].unique().to_pylist(),
        }

    def append(self, import_id: int, tables: dict[str, pa.Table]) -> None:
        origin = {"import_id": import_id, "batch": self.next("batch")}
        for folder, table in tables.items():
            if not len(table):
                continue
            for name, number in origin.items():
                table = table.append_column(
                    SCHEMAS[folder].field(name), pa.repeat(number, len(table))
                )
            parts = self.manifest["parts"][folder]
            small = list(takewhile(lambda part: part["rows"] < SMALL_PART_ROWS, reversed(parts)))
            if len(small) >= MOST_SMALL_PARTS:
                held = [_read_part(self.path / folder / part["file"]) for part in reversed(small)]
                table = pa.concat_tables([*held, table])
                del parts[-len(small) :]
            parts.append(self._write(folder, table))

    def drop(self, import_id: int) -> None:
        for folder, parts in self.manifest["parts"].items():
            kept = []
            for part in parts:
                if import_id not in part["imports"]:
                    kept.append(part)
                elif len(part["imports"]) > 1:
                    table = _read_part(self.path / folder / part["file"])
                    others = table["import_id"].to_numpy() != import_id
                    kept.append(self._write(folder, table.filter(others)))
            parts[:] = kept


@contextmanager
def changing(path: Path) -> Iterator[Change]:
    """Wait for other writers, and commit the change if the block succeeds."""
    from filelock import FileLock  # slow to import, and readers do without it

    read_manifest(path)
    path.mkdir(parents=True, exist_ok=True)
    with FileLock(path / ".lock"):
        change = Change(path)
        try:
            if not (path / MANIFEST).exists():
                _write_manifest(path, change.manifest)
            yield change
            _write_manifest(path, change.manifest)
        finally:
            _sweep(path)
