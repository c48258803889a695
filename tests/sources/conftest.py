import pytest

from tests.sources.services import KEY


@pytest.fixture(autouse=True)
def environment(monkeypatch, tmp_path_factory):
    for variable in ("RADIOFRANCE_KEY", "SPINITRON_KEY", "MINER_FETCH_KEY"):
        monkeypatch.setenv(variable, KEY)
    monkeypatch.setenv("MINER_CONTACT", "director@example.org")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
