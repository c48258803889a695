"""Names for clusters, from the styles and genres of their members, or else from their artists."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
import pandas as pd

from miner.reference.styles import as_heading, genre_of_style, in_a_sentence, plain_styles

ARTISTS_IN_NAME = 3
# A word needs this many artists, or half of the cluster's.
FEWEST_ARTISTS = 3
# A cluster is named by genres if this share of it has one, and by styles if this has a style.
KNOWN_FOR_GENRES, KNOWN_FOR_STYLES = 0.15, 0.3
# One word is enough when it covers this share of a cluster. Any word must cover the second share.
ENOUGH_SHARE, LEAST_SHARE = 0.45, 0.08
# A genre needs more, since the rest is then other genres, and not merely other styles.
ENOUGH_FOR_GENRE = 0.6
# No word is enough alone while another covers this much of what it does: "Gospel and blues".
RIVAL = 0.5
# A word scores its share of the cluster, times its lift over the whole run to this power. So
# "trip hop" beats "Electronic" where it covers much of it, and a rare style cannot win on lift.
LIFT_POWER = 0.4
# People would rather hear a style than a genre for a cluster, and the reverse for a broad one.
STYLE_BONUS = 1.6
# A cluster with less than this share of its genre is named by two styles, if they cover enough.
MOST_OF_GENRE, TWO_STYLES_SHARE = 0.5, 0.3
# A cluster whose two largest genres cover less than this is no kind of music.
MIXED, MIXED_SHARE = "Eclectic", 0.45


@dataclass(frozen=True)
class _Word:
    word: str
    genre: str
    is_style: bool
    share: float  # of the cluster's music that has a genre
    held: float  # the cluster's share of all the music that has this word


def _ranked_words(members: pd.DataFrame, bonus: float) -> dict[int, list[_Word]]:
    """Each group's words, the best first."""
    by_group = members.groupby("group")
    whole, artists = by_group.weight.sum(), by_group.artist.nunique()
    table = members[members.genre != ""]
    total = table.groupby("group").weight.sum()
    # Members without a style are taken to be like the others of their genre.
    in_genre, styled = table.groupby(["group", "genre"]).weight, table[table["style"] != ""]
    with_style = styled.groupby("group").weight.sum()
    scale = in_genre.transform("sum") / styled.groupby(["group", "genre"]).weight.transform("sum")
    styled = styled[~styled["style"].isin(plain_styles())]
    styled = styled.assign(weight=styled.weight * scale[styled.index])
    genres = table.assign(word=table.genre, is_style=False)
    words = pd.concat([genres, styled.assign(word=styled["style"], is_style=True)])
    words = words.groupby(["group", "word", "genre", "is_style"], as_index=False).agg(
        weight=("weight", "sum"), artists=("artist", "nunique")
    )
    words["share"] = words.weight / words.group.map(total)
    overall = words.groupby(["word", "is_style"]).weight.transform("sum")
    words["held"] = words.weight / overall
    lift = words.share / (overall / total.sum())
    words["score"] = words.share * lift**LIFT_POWER * np.where(words.is_style, bonus, 1)
    fits = (words.share >= LEAST_SHARE) & (words.group.map(total / whole) >= KNOWN_FOR_GENRES)
    fits &= ~words.is_style | (words.group.map(with_style / whole) >= KNOWN_FOR_STYLES)
    fits &= words.artists >= np.minimum(FEWEST_ARTISTS, words.group.map(artists) / 2)
    ranked = defaultdict(list)
    for row in words[fits].sort_values("score", ascending=False, kind="stable").itertuples():
        ranked[row.group].append(_Word(row.word, row.genre, row.is_style, row.share, row.held))
    return dict(ranked)


def _phrase(words: Sequence[str]) -> str:
    """ "Trip hop and downtempo", "Chicago and country blues". A user's word stays as written."""
    as_styles = {genre: genre.lower() for genre in genre_of_style().values()}
    first, *others = (as_styles.get(word, word) for word in words)
    is_built_in = words[0] in as_styles or first in genre_of_style()
    if others and is_built_in:
        endings = (e for e in plain_styles() if all(w.endswith(f" {e}") for w in (first, *others)))
        first = first.removesuffix(f" {next(endings, '')}")
    joiner = ", " if any(" and " in word for word in words) else " and "
    return joiner.join([as_heading(first) if is_built_in else first, *map(in_a_sentence, others)])


def _beside(word: _Word, words: list[_Word]) -> list[_Word]:
    """The words for other music. A genre and its own style never stand together."""
    return [
        w for w in words if w.genre != word.genre or (w.is_style == word.is_style and w != word)
    ]


def _pair(first: _Word, second: _Word) -> tuple[str, ...]:
    """Beside a whole genre, a minor style gives way to its own: not "Downtempo and rock"."""
    if first.is_style and second.is_style:
        return first.word, second.word
    return tuple(w.word if w.share >= ENOUGH_SHARE else w.genre for w in (first, second))


def _led_by(word: _Word, words: list[_Word]) -> tuple[str, ...]:
    """The word alone if it is enough, and otherwise with the next."""
    others = _beside(word, words)
    rivals = [other for other in others if other.share >= RIVAL * word.share]
    enough = ENOUGH_SHARE if word.is_style else ENOUGH_FOR_GENRE
    if not others or (word.share >= enough and not rivals):
        return (word.word,)
    return _pair(word, next((w for w in rivals if w.is_style == word.is_style), others[0]))


def _finer(word: _Word, words: list[_Word]) -> list[_Word]:
    """A genre's two best styles, if they cover enough to stand for it."""
    styles = [w for w in words if w.is_style and w.genre == word.genre][:2]
    is_enough = sum(style.share for style in styles) >= TWO_STYLES_SHARE
    return styles if is_enough and not word.is_style else []


def _is_mixed(words: list[_Word]) -> bool:
    return sum(sorted(word.share for word in words if not word.is_style)[-2:]) < MIXED_SHARE


def _by_music(words: list[_Word], prefer_styles: bool) -> Iterator[tuple[str, ...]]:
    """Choices of words, the best first."""
    if _is_mixed(words):
        yield (MIXED,)
        return
    best, finer = words[0], _finer(words[0], words)
    styles = tuple(style.word for style in finer)
    if prefer_styles and finer:
        if finer[0].share >= ENOUGH_SHARE:
            yield _led_by(finer[0], words)
        if best.held < MOST_OF_GENRE:
            yield styles
    yield _led_by(best, words)
    if finer:
        yield styles
    yield from (_pair(best, other) for other in _beside(best, words)[:2])


def _key(name: str) -> frozenset[str]:
    """Equal for "Rock and pop" and "Pop and rock"."""
    return frozenset(name.casefold().split(" and "))


def _candidates(by_music: list[str], artists: list[str]) -> Iterator[str]:
    """Names from the best to the last resort."""
    yield from by_music
    name = ", ".join(artists[:ARTISTS_IN_NAME])
    if by_music:
        name = f"{by_music[0]} ({', '.join(artists[: ARTISTS_IN_NAME - 1])})"
    yield name
    yield from (f"{name} {number}" for number in count(2))


def name_groups(
    members: pd.DataFrame, leading: list[list[str]], kept: dict[int, str], broad: bool = False
) -> list[str]:
    """A distinct name for each group, whose `leading` artists are given. `kept` names stay.

    `members` has the columns group, artist, genre, style and weight.
    """
    words = _ranked_words(members, 1 / STYLE_BONUS if broad else STYLE_BONUS)
    names, taken = dict(kept), set(map(_key, kept.values()))
    # The group that is most fully its best word gets the plain name.
    claim = {group: ranked[0].share * ranked[0].held for group, ranked in words.items()}
    for group in sorted(range(len(leading)), key=lambda group: -claim.get(group, 0)):
        if group not in names:
            choices = _by_music(words[group], not broad) if group in words else ()
            candidates = _candidates(list(map(_phrase, choices)), leading[group])
            names[group] = next(name for name in candidates if _key(name) not in taken)
            taken.add(_key(names[group]))
    return [names[group] for group in range(len(leading))]
