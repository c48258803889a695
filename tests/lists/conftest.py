import pytest

from miner.api.read import gather
from miner.options import ReadOptions


@pytest.fixture
def load(tmp_path):
    """Write files, given as name=text with _ for the dot, and gather them in that order."""

    def write_and_gather(options=None, **files):
        paths = [tmp_path / ".".join(name.rsplit("_", 1)) for name in files]
        for path, content in zip(paths, files.values(), strict=True):
            path.write_text(content, encoding="utf-8")
        return gather(paths, ReadOptions(**options or {}))

    return write_and_gather
