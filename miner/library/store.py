"""A library's files: immutable parts, and the manifest that says which of them count.

Replacing the manifest is the only step that changes what readers see. So they need no lock, and a
writer that dies at any point leaves at most unlisted files. It names them beforehand, and the next
writer sweeps away those alone: any other unlisted part is somebody's data.
"""

import json
import os
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from miner.library.schema import FEW_VALUES, GIVEN, SCHEMAS, VERSION
from parsers.errors import InputError

MANIFEST = "miner-library.json"
CORRECTIONS = "corrections.csv"
DRAFT, IN_HAND = ".draft", ".in-hand"
PART = re.compile(r"part-\d{8,}\.parquet")
# Opening a file costs as much as reading thousands of rows, so small parts are packed together.
SMALL_PART_ROWS = 50_000
MOST_SMALL_PARTS = 8

_REMEDY = "restore it, or add its files again; `miner library` shows which imports they were"

Manifest = dict[str, Any]
Part = dict[str, Any]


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
        raise InputError(f"{file}: damaged; {_REMEDY}") from None


def _read_listed(path: Path, folder: str, part: Part, coded: bool = False) -> pa.Table:
    table = _read_part(path / folder / part["file"], coded)
    if part.get("partly"):  # An import was removed while the part could not be rewritten.
        return table.filter(np.isin(table["import_id"].to_numpy(), part["imports"]))
    return table


def _if_sound(path: Path, folder: str, part: Part) -> pa.Table | None:
    try:
        return _read_listed(path, folder, part)
    except (InputError, FileNotFoundError):
        return None


def damaged_imports(path: Path, manifest: Manifest, among: Collection[int]) -> set[int]:
    """Those of these imports that have rows in a part that is missing or cannot be read."""
    return {
        number
        for folder, parts in manifest["parts"].items()
        for part in parts
        if (wanted := set(part["imports"]) & set(among)) and _if_sound(path, folder, part) is None
        for number in wanted
    }


def snapshot(path: Path) -> tuple[Manifest, dict[str, pa.Table]]:
    """The manifest and its tables as they were at one moment, whatever writers are doing."""
    manifest = read_manifest(path)
    while True:
        try:
            return manifest, {
                folder: pa.concat_tables(
                    [_read_listed(path, folder, part, coded=True) for part in parts]
                    or [SCHEMAS[folder].empty_table()]
                )
                for folder, parts in manifest["parts"].items()
            }
        except FileNotFoundError as error:
            stale, manifest = manifest, read_manifest(path)
            if manifest == stale:
                raise InputError(f"{path}: a part is missing ({error}); {_REMEDY}") from None


def _not_written(library: Path, error: OSError) -> InputError:
    return InputError(f"{library}: {error.strerror or error}; nothing was changed")


def _publish(library: Path, file: Path, write: Callable[[BinaryIO], object]) -> None:
    """Make `file` appear whole and durable, or not at all."""
    draft = library / DRAFT
    try:
        with draft.open("wb") as stream:
            write(stream)
            stream.flush()
            os.fsync(stream.fileno())
    except OSError as error:
        raise _not_written(library, error) from None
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


def _in_hand(path: Path) -> set[str]:
    """The parts that a writer is making or replacing, or was when it died."""
    try:
        return set((path / IN_HAND).read_text(encoding="ascii").split())
    except FileNotFoundError:
        return set()


def _unlisted(path: Path) -> list[Path]:
    files = [file for folder in SCHEMAS for file in sorted((path / folder).glob("part-*"))]
    listed = {part["file"] for parts in read_manifest(path)["parts"].values() for part in parts}
    return [file for file in files if PART.fullmatch(file.name) and file.name not in listed]


def strays(path: Path) -> list[Path]:
    """Parts that no writer left unlisted, as when an older manifest has been put back."""
    in_hand = _in_hand(path)
    return [file for file in _unlisted(path) if file.name not in in_hand and file.exists()]


def strays_found(path: Path) -> list[str]:
    """A sentence about the strays, if there are any."""
    count = len(strays(path))
    sentence = (
        f"Parts of the library that its manifest does not list, kept but not read: {count:,}"
        " (is the manifest an old one? `miner library DIR --recover` lists them again)."
    )
    return [sentence] if count else []


def _sweep(path: Path) -> None:
    in_hand = _in_hand(path)
    # Windows keeps a file that is open; a later writer tries again.
    with suppress(PermissionError):
        for file in [file for file in _unlisted(path) if file.name in in_hand]:
            file.unlink(missing_ok=True)
        for name in (DRAFT, IN_HAND):
            (path / name).unlink(missing_ok=True)


def _listing(name: str, table: pa.Table) -> Part:
    return {"file": name, "rows": len(table), "imports": table["import_id"].unique().to_pylist()}


class Change:
    """One all-or-nothing change; `changing` gives it."""

    def __init__(self, path: Path) -> None:
        self.path, self.manifest = path, read_manifest(path)
        for file in strays(path):
            self._step_past(file)

    def _step_past(self, stray: Path) -> None:
        """An old manifest would give out a stray's numbers again, and overwrite it."""
        used = {"part": int(stray.stem.removeprefix("part-"))}
        with suppress(pa.ArrowInvalid, OSError):
            origin = pq.read_table(stray, columns=["import_id", "batch"]).to_pandas().max()
            used |= {"import": int(origin["import_id"]), "batch": int(origin["batch"])}
        for counter, number in used.items():
            self.manifest["last"][counter] = max(self.manifest["last"][counter], number)

    def next(self, counter: str) -> int:
        """Numbers are never used twice, so a name always means the same content."""
        self.manifest["last"][counter] += 1
        return self.manifest["last"][counter]

    def _take_in_hand(self, *names: str) -> None:
        """Say that these parts may be deleted, if the manifest turns out not to list them."""
        try:
            with (self.path / IN_HAND).open("a", encoding="ascii") as stream:
                stream.write("".join(f"{name}\n" for name in names))
        except OSError as error:
            raise _not_written(self.path, error) from None

    def _write(self, folder: str, table: pa.Table) -> Part:
        name = f"part-{self.next('part'):08}.parquet"
        self._take_in_hand(name)
        _publish(
            self.path,
            self.path / folder / name,
            lambda out: pq.write_table(table, out, compression="zstd", write_page_checksum=True),
        )
        return _listing(name, table)

    def _take_small_parts(self, folder: str) -> list[pa.Table]:
        """The rows of the latest small parts, once they are enough to pack; those are unlisted."""
        parts = self.manifest["parts"][folder]
        small = list(takewhile(lambda part: part["rows"] < SMALL_PART_ROWS, reversed(parts)))
        if len(small) < MOST_SMALL_PARTS:
            return []
        tables = (_if_sound(self.path, folder, part) for part in small)
        sound = list(takewhile(lambda table: table is not None, tables))
        self._take_in_hand(*(part["file"] for part in small[: len(sound)]))
        del parts[len(parts) - len(sound) :]
        return sound[::-1]

    def append(self, import_id: int, tables: dict[str, pa.Table]) -> None:
        origin = {"import_id": import_id, "batch": self.next("batch")}
        for folder, table in tables.items():
            if not len(table):
                continue
            for name, number in origin.items():
                table = table.append_column(
                    SCHEMAS[folder].field(name), pa.repeat(number, len(table))
                )
            table = pa.concat_tables([*self._take_small_parts(folder), table])
            self.manifest["parts"][folder].append(self._write(folder, table))

    def _without(self, folder: str, part: Part, import_id: int) -> list[Part]:
        self._take_in_hand(part["file"])
        others = [number for number in part["imports"] if number != import_id]
        if not others:
            return []
        if (table := _if_sound(self.path, folder, part)) is None:
            return [part | {"imports": others, "partly": True}]
        return [self._write(folder, table.filter(table["import_id"].to_numpy() != import_id))]

    def drop(self, import_id: int) -> None:
        """Take an import's rows and its record out."""
        for folder, parts in self.manifest["parts"].items():
            parts[:] = [
                kept
                for part in parts
                for kept in (
                    self._without(folder, part, import_id)
                    if import_id in part["imports"]
                    else [part]
                )
            ]
        imports = self.manifest["imports"]
        imports[:] = [each for each in imports if each["id"] != import_id]

    def adopt(self, stray: Path) -> Counter[int]:
        """List a stray part. Gives its rows for each import."""
        table, parts = _read_part(stray), self.manifest["parts"][stray.parent.name]
        part = _listing(stray.name, table)
        # The stray may have been packed from parts that the old manifest still waits for.
        parts[:] = [
            each
            for each in parts
            if stray.with_name(each["file"]).exists() or set(each["imports"]) - set(part["imports"])
        ]
        parts.append(part)
        parts.sort(key=lambda each: min(each["imports"]))
        return Counter(table["import_id"].to_pylist())


@contextmanager
def changing(path: Path) -> Iterator[Change]:
    """Wait for other writers, and commit the change if the block succeeds."""
    from filelock import FileLock  # slow to import, and readers do without it

    read_manifest(path)
    path.mkdir(parents=True, exist_ok=True)
    with FileLock(path / ".lock"):
        _sweep(path)
        change = Change(path)
        try:
            if not (path / MANIFEST).exists():
                _write_manifest(path, change.manifest)
            yield change
            _write_manifest(path, change.manifest)
        finally:
            _sweep(path)
