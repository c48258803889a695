import pytest

from parsers.collect import parse_documents
from parsers.contract import Document, Options


@pytest.fixture(scope="session")
def parse():
    """Read one document from text or bytes; keywords are `--column` choices."""

    def run(data, name="log.csv", **columns):
        data = data.encode() if isinstance(data, str) else data
        return parse_documents([Document(name, data)], Options(columns))

    return run


@pytest.fixture(scope="session")
def cells(parse):
    """The named columns of a document's rows as tuples, with times as text."""

    def run(data, names="artist title", name="log.csv", **columns):
        parsed = parse(data, name, **columns)
        assert parsed.problems == []
        rows = parsed.rows.assign(played_at=parsed.rows.played_at.map(str))
        return list(rows[names.split()].itertuples(index=False, name=None))

    return run
