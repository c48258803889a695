"""The user's words for the built-in styles, so that one column does not mix two vocabularies."""

import pandas as pd

from miner.reference.styles import genre_of_style, plain_styles, read_styles, style_named

# Labels teach a word for a style or genre when this many of its artists have one, and most agree.
FEWEST_EXAMPLES = 3
AGREEMENT = 2 / 3


def _by_example(examples: pd.DataFrame, column: str) -> dict[str, str]:
    counts = examples.value_counts([column, "word"])
    shares = counts / counts.groupby(column).transform("sum")
    return dict(counts[(counts >= FEWEST_EXAMPLES) & (shares >= AGREEMENT)].index)


def _by_meaning(words: list[str]) -> dict[str, str]:
    """Style to word, for words that mean styles and nothing else: "Rap", "Pop/Rock"."""
    exact = [word for word in words if all(map(style_named, word.split("/"))) or style_named(word)]
    return {style: word for word in reversed(exact) for style in read_styles(word)}


def wording(labelled: pd.DataFrame, known: pd.DataFrame) -> dict[str, str]:
    """The genre of each style. Both tables are claims about artists: labels, and all others."""
    if labelled.empty:
        return genre_of_style()
    main = known.sort_values("weight", ascending=False, kind="stable").drop_duplicates("subject")
    examples = main.merge(labelled[["subject"]].assign(word=labelled.genre), on="subject")
    words = labelled.genre.value_counts().index.tolist()
    if len(words) < 2:  # One word, such as "Local", marks some artists and is no scheme for all.
        examples = examples[:0]
    meant, genres = _by_meaning(words), genre_of_style()
    of_style = _by_example(examples, "style") | {
        style: word for style, word in meant.items() if style not in plain_styles()
    }
    of_genre = _by_example(examples, "genre") | {
        genres[style]: word for style, word in meant.items() if style in plain_styles()
    }
    return {style: of_style.get(style, of_genre.get(g, g)) for style, g in genres.items()}


def reworded(claims: pd.DataFrame, words: dict[str, str]) -> pd.DataFrame:
    """Labels stay as they are written; other claims take the word for their style."""
    genre = claims["style"].map(words).where(claims.basis != "label").fillna(claims.genre)
    return claims.assign(genre=genre.astype("str"))
