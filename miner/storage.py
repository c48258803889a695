"""The saved model: one zip of Arrow tables, NumPy arrays and JSON, read a member at a time."""

import json
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from parsers.errors import InputError

FILE_NAME = "model.zip"
FORMAT = 1
FACTS = "facts.json"


def write(path: Path, facts: Mapping[str, Any], members: Mapping[str, Any]) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        # A bare ZipInfo carries a fixed date, so the same run gives the same bytes.
        archive.writestr(zipfile.ZipInfo(FACTS), json.dumps({**facts, "format": FORMAT}, indent=1))
        for name, value in sorted(members.items()):
            suffix = ".arrow" if isinstance(value, pd.DataFrame) else ".npy"
            with archive.open(zipfile.ZipInfo(name + suffix), "w", force_zip64=True) as stream:
                if suffix == ".npy":
                    np.save(stream, value, allow_pickle=False)
                    continue
                table = pa.Table.from_pandas(value, preserve_index=False)
                options = pa.ipc.IpcWriteOptions(compression="lz4")
                with pa.ipc.new_stream(stream, table.schema, options=options) as writer:
                    writer.write_table(table, max_chunksize=1_000_000)


class Saved(Mapping[str, Any]):
    """A saved model's tables and arrays by name. It keeps to the file that it first opened."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        if not self.path.is_file():
            raise InputError(f"{folder}: holds no finished run; make one with `miner run --out`")
        try:
            self.archive = zipfile.ZipFile(self.path)
            self.facts = json.loads(self.archive.read(FACTS))
        except (zipfile.BadZipFile, KeyError, ValueError) as error:
            raise InputError(
                f"{self.path}: is not a model, or is damaged; move it away and run again"
            ) from error
        if self.facts.get("format", 0) > FORMAT:
            raise InputError(
                f"{self.path}: was saved by a newer playlist-miner; upgrade to open it"
            )
        self.files = {PurePosixPath(n).stem: n for n in self.archive.namelist() if n != FACTS}
        self.loaded: dict[str, Any] = {}

    def _read(self, file: str) -> Any:
        with self.archive.open(file) as stream:
            if file.endswith(".npy"):
                return np.lib.format.read_array(stream, allow_pickle=False)
            return pa.ipc.open_stream(stream.read()).read_pandas()

    def __getitem__(self, name: str) -> Any:
        if name not in self.loaded:
            try:
                self.loaded[name] = self._read(self.files[name])
            except zipfile.BadZipFile as error:
                raise InputError(f"{self.path}: is damaged; run again") from error
        return self.loaded[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.files)

    def __len__(self) -> int:
        return len(self.files)
