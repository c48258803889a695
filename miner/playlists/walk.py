"""Choosing the tracks, one after another.

The list passes through its seeds in order, at even intervals. Each next track is the one with the
best score: a sum of how well it follows the last, how near it is to the place that the list has
reached between two seeds, and how familiar it is.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from miner.core import strings
from miner.core.keys import name_key
from miner.playlists.seeds import Seed
from miner.playlists.stock import likeness
from miner.results.run import Run
from miner.split.credits import members
from parsers.vocabulary.words import BUILT_IN

# The weights of a score, in units of similarity. The seeds outweigh the last track, or the list
# would drift away from them step by step.
FOLLOWING, NEARNESS = 0.35, 0.65
# For each whole journey by which a track is ahead of, or behind, the place reached.
PACE = 1.0
# Between two genres lie many artists who were merely played too seldom to be placed. A journey
# prefers those that are surely there; one with SURE_PLAYS plays is half sure.
SURENESS, SURE_PLAYS = 0.3, 20
OUT_OF_SEASON = 1.0
SAME_GENRE = 0.05
# Times the share of tracks that are played less: of all tracks, and of the artist's own. Unasked,
# an artist's best-known titles have an edge, but a much played artist has none.
FAMILIARITY = {None: (0, 0.04), "familiar": (0.5, 0.04), "deep": (-0.2, -0.04)}
CHANCE = 0.03
# Larger than any score, so that it settles the choice while another track will do.
LAST_RESORT = 100.0


@dataclass(frozen=True)
class Plan:
    """The list's length is counted in the unit of `lengths`: tracks or seconds."""

    seeds: list[Seed]
    ends_at_last: bool  # the last seed is a destination
    lengths: np.ndarray  # of each leaf
    total: float
    allowed: np.ndarray  # marks the leaves that may be chosen; a title that was named always may
    prefer: str | None
    draw: int


@dataclass
class _Heard:
    """What the list holds so far."""

    stock: pd.DataFrame
    penalty: np.ndarray  # of each leaf
    songs: set[str] = field(default_factory=set)
    artists: set[str] = field(default_factory=set)
    beginnings: set[str] = field(default_factory=set)  # of the artists' names

    def _keys(self, leaf: int) -> tuple[str, set[str]]:
        artist, title = self.stock.artist.iat[leaf], self.stock.title.iat[leaf]
        # By the title alone, so that a cover version is the same song too.
        song = name_key(title.partition(" (")[0] or title or artist)
        return song, {name_key(artist), *members(artist)}

    def _beginnings(self, leaf: int) -> set[str]:
        """So that "Bill Evans" is heard in "Bill Evans Trio". A false alarm costs little."""
        words = self.stock.artist.iat[leaf].split()
        return {name_key(" ".join(words[:end])) for end in range(1, len(words))}

    def _hold_back_artist(self, leaf: int) -> None:
        self.penalty[(self.stock.by == self.stock.by.iat[leaf]).to_numpy()] += LAST_RESORT

    def add(self, leaf: int) -> None:
        song, artists = self._keys(leaf)
        self.songs.add(song)
        self.artists |= artists
        self.beginnings |= self._beginnings(leaf)
        self._hold_back_artist(leaf)
        self.penalty[leaf] = np.inf

    def best(self, scores: np.ndarray) -> int | None:
        """Names are compared only for the tracks that would win, which are few."""
        while True:
            left = scores - self.penalty
            if not np.isfinite(left[leaf := int(left.argmax())]):
                return None
            song, artists = self._keys(leaf)
            heard = (artists | self._beginnings(leaf)) & self.artists or artists & self.beginnings
            if song in self.songs:
                self.penalty[leaf] = np.inf
            elif heard and self.penalty[leaf] < LAST_RESORT:
                self._hold_back_artist(leaf)  # heard under another credit
            else:
                return leaf


def _fit(seed: Seed, stock: pd.DataFrame) -> np.ndarray:
    same_genre = (stock.genre == seed.genre).to_numpy() & bool(seed.genre)
    return seed.nearness + SAME_GENRE * same_genre + seed.is_genre * seed.members


def _between(start: Seed, end: Seed, share: float) -> np.ndarray:
    """How well each leaf stands at this share of the way from one seed to the other."""
    lean = end.nearness - start.nearness
    first, last = lean[start.nearness.argmax()], lean[end.nearness.argmax()]
    gap = last - first
    # Scaled by the gap, since between two seeds that are alike there is no way to keep to.
    off_pace = np.abs(lean - (first + share * gap)) / 2
    return (1 - share) * start.nearness + share * end.nearness - PACE * off_pace


def _taste(plan: Plan, stock: pd.DataFrame) -> np.ndarray:
    overall, own = FAMILIARITY[plan.prefer]
    plays = stock.plays
    liking = overall * plays.rank(pct=True) + own * plays.groupby(stock.by).rank(pct=True)
    chance = np.random.default_rng(plan.draw).normal(0, CHANCE, len(stock)) if plan.draw else 0
    pattern = rf"\b{BUILT_IN.pattern('seasonal')}\b"
    if not any(re.search(pattern, seed.name) for seed in plan.seeds):
        liking -= OUT_OF_SEASON * strings.matches(strings.array(stock.title), pattern)
    return np.where(plan.allowed, liking + chance, -np.inf)


def _stops(plan: Plan, stock: pd.DataFrame, taste: np.ndarray, heard: _Heard) -> list[int | None]:
    """The track for each seed. They are set aside first, so that nothing else takes their place."""
    stops = []
    for seed in plan.seeds:
        scores = np.where(seed.members, seed.nearness + (0 if seed.is_title else taste), -np.inf)
        stops.append(leaf := heard.best(scores))
        if leaf is not None:
            heard.add(leaf)
    return stops


def walk(run: Run, stock: pd.DataFrame, plan: Plan) -> Iterator[tuple[int, str]]:
    """Each track's leaf, and why it is there."""
    heard, taste = _Heard(stock, np.zeros(len(stock))), _taste(plan, stock)
    stops = _stops(plan, stock, taste, heard)
    artist_plays = stock.plays.groupby(stock.by).transform("sum").to_numpy()
    sureness = SURENESS * artist_plays / (artist_plays + SURE_PLAYS)
    usual = float(np.median(plan.lengths))
    closing = stops[-1] if plan.ends_at_last else None
    span = plan.total - (0 if closing is None else plan.lengths[closing])
    stretch = span / (len(stops) - plan.ends_at_last)
    elapsed, last = 0.0, None
    for number, (seed, stop) in enumerate(zip(plan.seeds, stops, strict=True)):
        ahead = plan.seeds[number + 1] if number + 1 < len(stops) else None
        if stop is not None:
            arrived = plan.ends_at_last and ahead is None
            yield stop, f"{'Ends at' if arrived else 'From the seed'} {seed.name}"
            elapsed, last = elapsed + plan.lengths[stop], stop
        # A track is added while that brings the length nearer to what is due.
        while elapsed + usual / 2 <= min(stretch * (number + 1), span):
            share = max(elapsed / stretch - number, 0)
            near = _between(seed, ahead, share) + sureness if ahead else _fit(seed, stock)
            follows = near if last is None else likeness(run, np.array([last]))
            leaf = heard.best(NEARNESS * near + FOLLOWING * follows + taste)
            if leaf is None:
                break
            heard.add(leaf)
            reason = _place(leaf, seed, ahead, share)
            if last is not None:
                reason += f"; follows {stock.artist.iat[last]} (similarity {follows[leaf]:.2f})"
            yield leaf, reason
            elapsed, last = elapsed + plan.lengths[leaf], leaf


def _place(leaf: int, seed: Seed, ahead: Seed | None, share: float) -> str:
    if ahead:
        return f"{share:.0%} of the way from {seed.name} to {ahead.name}"
    if seed.is_genre and seed.members[leaf]:
        return f"In {seed.name}"
    return f"Near {seed.name} (similarity {seed.nearness[leaf]:.2f})"
