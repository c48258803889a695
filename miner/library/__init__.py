"""A folder of stored rows that grows import by import."""

from miner.library.contents import Library, corrections_path, is_library, load_rows
from miner.library.imports import Addition, add

__all__ = ["Addition", "Library", "add", "corrections_path", "is_library", "load_rows"]
