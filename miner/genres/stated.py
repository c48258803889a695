"""What the user says of genres: labels, and the corrections that pin, rename or join."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from miner.core.keys import name_key, name_keys
from miner.genres.claims import no_claims
from miner.reference.styles import genre_names, genre_of_style, plain_styles, style_named
from miner.similarity.evidence import Evidence
from parsers.errors import InputError

RULE_COLUMNS = ["decision", "level", "artist", "name", "into"]
# Each outweighs all that comes after it, so far that its confidence rounds to 1.
WEIGHTS = {"correction": 1e12, "label": 1e6}


def no_rules() -> pd.DataFrame:
    return pd.DataFrame(columns=RULE_COLUMNS, dtype="str")


@dataclass(frozen=True)
class Stated:
    labels: pd.DataFrame | None = None  # artist, title, genre
    rules: pd.DataFrame = field(default_factory=no_rules)  # rows of the corrections table


def _pins(rules: pd.DataFrame) -> pd.DataFrame:
    """Artist, title, genre and style. Of two pins on one name, the later holds."""
    pins = rules[rules.decision == "pin"][::-1]
    is_song = pins.level == "song"
    style = pins["into"].map(style_named).astype("str")
    table = {
        "artist": pins.artist.where(is_song, pins["name"]),
        "title": pins["name"].where(is_song, ""),
        "genre": style.map(genre_of_style()).fillna(pins["into"]),
        "style": style,
    }
    return pd.DataFrame(table).astype("str")


def _claims(table: pd.DataFrame, subject: np.ndarray, basis: str) -> pd.DataFrame:
    claims = table[["genre", "style"]].assign(subject=subject, weight=WEIGHTS[basis], basis=basis)
    return claims[subject >= 0].drop_duplicates("subject")


def stated_claims(evidence: Evidence, stated: Stated) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The user's claims about artists, and about titles."""
    of_artists, of_titles = [no_claims()], [no_claims()]
    tables = {"correction": _pins(stated.rules)}
    if (labels := stated.labels) is not None:
        styles = {word: style_named(word) for word in labels.genre.unique()}
        tables["label"] = labels.assign(style=labels.genre.map(styles))
    for basis, table in tables.items():
        if evidence.level == "artist" and basis == "correction":
            table = table[table.title == ""]
        if table.empty:
            continue
        titled = (table.title != "").to_numpy() & (evidence.level == "title")
        of_artists.append(_claims(table[~titled], evidence.locate_artists(table[~titled]), basis))
        of_titles.append(_claims(table[titled], evidence.locate(table[titled]), basis))
        if basis == "label" and of_artists[-1].empty and of_titles[-1].empty:
            raise InputError("--labels names nothing in the input; check its artist column")
    return pd.concat(of_artists, ignore_index=True), pd.concat(of_titles, ignore_index=True)


def renamings(rules: pd.DataFrame) -> list[tuple[str, str]]:
    """The old and the new name of each genre, style or cluster, in the order written."""
    rows = rules[rules.level == "genre"]
    return list(zip(rows["name"], rows["into"], strict=True))


def unmatched_rules(evidence: Evidence, stated: Stated, words: Iterable[str]) -> pd.DataFrame:
    """The pins on music that the input lacks, and the renamings of a word that nothing bears.

    `words` are the names in use besides the built-in ones and the user's own, such as clusters'.
    """
    rules, pins = stated.rules, _pins(stated.rules)
    is_song = (pins.title != "").to_numpy() & (evidence.level == "title")
    lost = [
        *pins.index[is_song][evidence.locate(pins[is_song]) < 0],
        *pins.index[~is_song][evidence.locate_artists(pins[~is_song]) < 0],
    ]
    labels = [] if stated.labels is None else stated.labels.genre.unique()
    known = {*map(name_key, [*genre_names(), *genre_of_style(), *labels, *rules["into"], *words])}
    is_unknown = (rules.level == "genre") & ~name_keys(rules["name"]).isin(known)
    return rules[rules.index.isin(lost) | is_unknown]


def renamed(verdicts: pd.DataFrame, rules: pd.DataFrame) -> pd.DataFrame:
    """Genres and styles under their new names. A style that joins a genre keeps its own name."""
    genres = {name_key(genre): genre for genre in genre_names()}
    for old, new in renamings(rules):
        in_genre = name_keys(verdicts.genre) == name_key(old)
        in_style = ~in_genre & (name_keys(verdicts["style"]) == name_key(old))
        style = style_named(new)
        is_genre = name_key(new) in genres or (verdicts.genre == new).any()
        word = genres.get(name_key(new), new)
        if is_genre:
            verdicts = verdicts.assign(genre=verdicts.genre.mask(in_genre | in_style, word))
            continue
        is_plain = verdicts["style"].isin(plain_styles())
        genre = verdicts.genre.mask(in_genre, word)
        verdicts = verdicts.assign(
            genre=genre.mask(in_style, genre_of_style()[style]) if style else genre,
            style=verdicts["style"].mask(in_style, new).mask(in_genre & is_plain, ""),
        )
    return verdicts
