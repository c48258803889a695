"""Names for clusters, from the styles and genres of their members, or else from their artists."""

from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np
import pandas as pd

from miner.reference.styles import as_heading, genre_of_style, in_a_sentence, plain_styles

ARTISTS_IN_NAME = 3
# A cluster is named by its music only if this many members, or half of them, have a genre,
# and they have this share of its weight.
FEWEST_KNOWN, KNOWN_SHARE = 3, 0.15
# One word is enough when it covers this share of a cluster. A second must cover the other share.
ENOUGH_SHARE, LEAST_SHARE = 0.45, 0.08
# A word scores its share of the cluster, times its lift over the whole run to this power. So
# "trip hop" beats "Electronic" where it covers much of it, and a rare style cannot win on lift.
LIFT_POWER = 0.5
# People would rather hear a style than a genre, though it covers less.
STYLE_BONUS = 1.6
WORDS_KEPT = 6


def _ranked_words(
    group: np.ndarray, members: pd.DataFrame, bonus: float
) -> dict[int, pd.DataFrame]:
    """For each group, its best words: word, genre, is_style, share; the best first."""
    table = members.assign(group=group)[(group >= 0) & (members.genre != "")]
    known, sizes = table.group.value_counts(), np.bincount(group[group >= 0])
    table = table[table.group.map(known) >= np.minimum(FEWEST_KNOWN, sizes[table.group] / 2)]
    weights = table.groupby("group").weight.sum() / members.weight.groupby(group).sum()
    table = table[table.group.map(weights) >= KNOWN_SHARE]
    table = table.groupby(["group", "genre", "style"], as_index=False).weight.sum()
    total = table.groupby("group").weight.sum()
    styled = table[~table["style"].isin([*plain_styles(), ""])]
    words = pd.concat(
        [
            table.assign(word=table.genre, is_style=False),
            styled.assign(word=styled["style"], is_style=True),
        ]
    )
    words = words.groupby(["group", "word", "genre", "is_style"], as_index=False).weight.sum()
    share = words.weight / words.group.map(total)
    overall = words.groupby("word").weight.transform("sum") / total.sum()
    score = share * (share / overall) ** LIFT_POWER * np.where(words.is_style, bonus, 1)
    words = words.assign(share=share, score=score).sort_values(
        "score", ascending=False, kind="stable"
    )
    is_best = ~words.group.duplicated()
    words = words[is_best | (words.share >= LEAST_SHARE)]
    return {int(number): rows.head(WORDS_KEPT) for number, rows in words.groupby("group")}


def _phrase(words: Sequence[str]) -> str:
    """ "Trip hop and downtempo". The user's own words keep their capitals."""
    built_in = {genre: genre.lower() for genre in genre_of_style().values()}
    first, *others = (in_a_sentence(built_in.get(word, word)) for word in words)
    first = as_heading(first) if words[0] in built_in or words[0] in genre_of_style() else first
    return " and ".join(filter(None, [", ".join([first, *others[:-1]]), *others[-1:]]))


def _by_music(words: pd.DataFrame) -> Iterator[tuple[str, ...]]:
    """Ever longer choices of words. A genre and its own style never stand together."""
    best, *rest = words.to_dict("records")
    beside = [
        other["word"]
        for other in rest
        if other["genre"] != best["genre"] or other["is_style"] == best["is_style"]
    ]
    if best["share"] >= ENOUGH_SHARE or not beside:
        yield (best["word"],)
    else:
        yield (best["word"], beside[0])
    if not best["is_style"]:
        finer = [row["word"] for row in rest if row["is_style"] and row["genre"] == best["genre"]]
        if finer:
            yield tuple(finer[:2])
    yield from ((best["word"], other) for other in beside[:2])


def _candidates(words: pd.DataFrame | None, artists: list[str]) -> Iterator[tuple[frozenset, str]]:
    """Names from the best to the last resort, each with what makes it the same as another."""
    name = ", ".join(artists[:ARTISTS_IN_NAME])
    if words is not None:
        choices = list(_by_music(words))
        yield from ((frozenset(map(str.casefold, each)), _phrase(each)) for each in choices)
        name = f"{_phrase(choices[0])} ({', '.join(artists[: ARTISTS_IN_NAME - 1])})"
    yield frozenset([name.casefold()]), name
    yield from ((frozenset([f"{name} {n}".casefold()]), f"{name} {n}") for n in count(2))


def name_groups(
    group: np.ndarray,
    members: pd.DataFrame,
    leading: list[list[str]],
    kept: dict[int, str],
    broad: bool = False,
) -> list[str]:
    """A distinct name for each group. `members` has genre, style and weight; `kept` names stay."""
    words = _ranked_words(group, members, 1 / STYLE_BONUS if broad else STYLE_BONUS)
    names = dict(kept)
    taken = {frozenset(name.casefold().split(" and ")) for name in kept.values()}
    taken |= {frozenset([name.casefold()]) for name in kept.values()}
    # The group that has the most of its best word gets the plain name.
    strength = {number: rows.weight.iloc[0] * rows.share.iloc[0] for number, rows in words.items()}
    for number in sorted(range(len(leading)), key=lambda number: -strength.get(number, 0)):
        if number not in names:
            choices = _candidates(words.get(number), leading[number])
            key, names[number] = next(pair for pair in choices if pair[0] not in taken)
            taken.add(key)
    return [names[number] for number in range(len(leading))]
