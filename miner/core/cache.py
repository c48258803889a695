"""The one folder in which slow answers are kept between runs."""

import hashlib
import os
from pathlib import Path

from miner.options import Location


def cache_folder(given: Location | None = None) -> Path:
    home = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(given) if given else Path(home, "playlist-miner")


def digest(*about: object) -> str:
    """A name for what is cached that reveals nothing, since an address may hold a key."""
    return hashlib.sha256(repr(about).encode()).hexdigest()[:32]
