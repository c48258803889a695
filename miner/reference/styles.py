"""The genres, and the finer styles under each. styles.tsv lists them."""

from functools import cache
from pathlib import Path


@cache
def genre_of_style() -> dict[str, str]:
    _, *lines = Path(__file__).with_name("styles.tsv").read_text(encoding="utf-8").splitlines()
    return dict(line.split("\t") for line in lines)


def genre_names() -> list[str]:
    return list(dict.fromkeys(genre_of_style().values()))
