import pytest


@pytest.fixture(autouse=True)
def nowhere_but_here(monkeypatch, tmp_path):
    """No test reaches the real Wikipedia, or the user's own cache or contact."""
    monkeypatch.setenv("MINER_WIKIPEDIA_URL", "unset://")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "caches"))
    monkeypatch.delenv("MINER_CONTACT", raising=False)


@pytest.fixture
def site(tmp_path):
    """Save pages, given as file name -> text, and give their folder."""

    def save(pages):
        (tmp_path / "site").mkdir(exist_ok=True)
        for name, text in pages.items():
            (tmp_path / "site" / name).write_text(text, encoding="utf-8")
        return tmp_path / "site"

    return save
