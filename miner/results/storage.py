"""The saved model: one zip of Arrow tables, NumPy arrays and JSON, read a member at a time."""

import json
import zipfile
from dataclasses import asdict, fields
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from miner.core.codes import steps
from miner.core.strings import is_coded
from miner.results.migration import from_format_1
from miner.results.run import Checks, Facts, Run
from miner.similarity.kernels import Links, Products, Similarity
from parsers.errors import InputError
from parsers.files import RUN_MARK

FILE_NAME = RUN_MARK
FORMAT = 3
FACTS = "facts.json"
_MEMBERS = [field.name for field in fields(Run) if field.name not in ("facts", "similarity")]
_SPARSE_ARRAYS = ("data", "indices", "indptr")


# Vectors of more cells than this are saved to three digits, which halves the largest members.
EXACT_CELLS = 1_000_000
_VECTORS = ("vectors", "artist_vectors")


def _parts(similarity: Similarity) -> dict[str, np.ndarray | None]:
    if isinstance(similarity, Products) and similarity.is_dense:
        return {"vectors": similarity.vectors}
    matrix = similarity.matrix if isinstance(similarity, Links) else similarity.vectors
    offsets = None if isinstance(similarity, Links) else similarity.offsets
    arrays = {name: getattr(matrix, name) for name in _SPARSE_ARRAYS}
    return arrays | {"shape": np.array(matrix.shape), "offsets": offsets}


def _has_plain_lines(plays: pd.DataFrame) -> bool:
    """In a table that the user has edited a line may be missing, and no step leads past it."""
    return isinstance(plays.line.dtype, np.dtype) and plays.line.dtype.kind == "i"


def _in_steps(plays: pd.DataFrame) -> pd.DataFrame:
    """Times and lines mostly rise by little, and pack best as steps from the row before.

    Whole numbers wrap around, so a missing time also comes back as it was.
    """
    columns = {"played_at": plays.played_at.to_numpy("datetime64[us]").view(np.int64)}
    if _has_plain_lines(plays):
        columns["line"] = plays.line.to_numpy()
    for name, values in columns.items():
        columns[name] = steps(values)
        columns[name][:1] = values[:1]
    return plays.assign(**{name: pd.Series(v, copy=False) for name, v in columns.items()})


def _from_steps(plays: pd.DataFrame) -> pd.DataFrame:
    if _has_plain_lines(plays):
        plays = plays.assign(line=plays.line.cumsum().astype(plays.line.dtype))
    return plays.assign(played_at=plays.played_at.to_numpy().cumsum().view("datetime64[us]"))


def _members(run: Run) -> dict[str, pd.DataFrame | np.ndarray]:
    members = {name: getattr(run, name) for name in _MEMBERS}
    members["plays"] = _in_steps(run.plays)
    for name in _VECTORS:
        if members[name].size > EXACT_CELLS:
            members[name] = members[name].astype(np.float16)
    if not run.is_embedded:
        members |= {f"similarity_{name}": part for name, part in _parts(run.similarity).items()}
    return {name: value for name, value in members.items() if value is not None}


def _as_arrow(table: pd.DataFrame) -> pa.Table:
    """Coded text is left out of what pandas notes of the types, and so comes back categorical."""
    coded = [name for name in table if is_coded(table[name])]
    found = pa.Table.from_pandas(table.drop(columns=coded), preserve_index=False)
    for name in coded:
        found = found.append_column(name, pa.array(table[name]))
    return found.select(list(table))


def write(path: Path, run: Run, files: list[str]) -> None:
    """Save a run. `files` are the names written beside it, which a later run may replace."""
    facts = asdict(run.facts) | {"files": files, "format": FORMAT}
    with zipfile.ZipFile(path, "w") as archive:
        # A bare ZipInfo carries a fixed date, so the same run gives the same bytes.
        archive.writestr(zipfile.ZipInfo(FACTS), json.dumps(facts, indent=1))
        for name, value in sorted(_members(run).items()):
            suffix = ".arrow" if isinstance(value, pd.DataFrame) else ".npy"
            with archive.open(zipfile.ZipInfo(name + suffix), "w", force_zip64=True) as stream:
                if suffix == ".npy":
                    np.save(stream, value, allow_pickle=False)
                    continue
                table = _as_arrow(value)
                options = pa.ipc.IpcWriteOptions(compression="zstd")
                with pa.ipc.new_stream(stream, table.schema, options=options) as writer:
                    writer.write_table(table, max_chunksize=1_000_000)


class SavedRun(Run):
    """A run whose members are read when first used. It keeps to the file that it first opened."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME
        if not self._path.is_file():
            raise InputError(f"{folder}: holds no finished run; make one with `miner run --out`")
        try:
            self._archive = zipfile.ZipFile(self._path)
            saved = json.loads(self._archive.read(FACTS))
            self._format = saved.pop("format")
            if self._format > FORMAT:
                raise InputError(
                    f"{self._path}: was saved by a newer playlist-miner; upgrade to open it"
                )
            self.facts = Facts(**saved | {"checks": Checks(**saved["checks"])})
        except InputError:
            raise
        except (zipfile.BadZipFile, KeyError, TypeError, ValueError) as error:
            raise InputError(
                f"{self._path}: is not a model, or is damaged; move it away and run again"
            ) from error
        self._files = {PurePosixPath(name).stem: name for name in self._archive.namelist()}

    def __getattr__(self, name: str) -> Any:
        if name != "similarity" and name not in _MEMBERS:
            raise AttributeError(name)
        value: Any = self._similarity() if name == "similarity" else self._member(name)
        if name in _VECTORS:
            value = value.astype(np.float32, copy=False)
        if name == "plays" and self._format >= 3:
            value = _from_steps(value)
        if self._format == 1:
            value = from_format_1(name, value, self)
        setattr(self, name, value)
        return value

    def _member(self, name: str) -> Any:
        """A table or an array; None where this run has no such member."""
        if name not in self._files:
            return None
        try:
            with self._archive.open(self._files[name]) as stream:
                if self._files[name].endswith(".npy"):
                    return np.lib.format.read_array(stream, allow_pickle=False)
                return pa.ipc.open_stream(stream.read()).read_pandas()
        except zipfile.BadZipFile as error:
            raise InputError(f"{self._path}: is damaged; run again") from error

    def _similarity(self) -> Similarity:
        if self.is_embedded:
            return Products(self.vectors)
        if (vectors := self._member("similarity_vectors")) is not None:
            return Products(vectors)
        from scipy.sparse import csr_array

        arrays = tuple(self._member(f"similarity_{name}") for name in _SPARSE_ARRAYS)
        shape = self._member("similarity_shape")  # In format 1 it was always square.
        matrix = csr_array(arrays, shape=(len(self.leaves),) * 2 if shape is None else tuple(shape))
        offsets = self._member("similarity_offsets")
        return Links(matrix) if offsets is None else Products(matrix, offsets)
