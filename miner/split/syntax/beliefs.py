"""Whether a list's lines name artists, and on which side. docs/methods.md numbers the equations.

All weights are log-odds. Those with four entries go by the list's origin: free text, a compilation,
a column of titles, one artist's disc.
"""

from typing import NamedTuple

import numpy as np

from miner.split.syntax import forms as marks
from miner.split.syntax.groups import FREE_TEXT, HABIT, ONE_ARTIST, LineGroups
from miner.split.syntax.marked import Marked
from miner.split.syntax.sides import OWN_ARTIST, Learner, Roles, repetition_scores

# Each round passes names one step on; more than these change almost nothing.
_LIST_ROUNDS, _LINE_ROUNDS = 3, 2

# Many a band looks like a title, so on a disc or in a long list looks alone turn no line.
_SHORT_LIST, _MOST_FROM_LOOKS = 30, 3
# A song may be named after an artist, so a line with two known names follows its list.
_MOST_FROM_NAMESAKES = 2
# The kinds of list: artist first, mostly so, mostly not, and title first. For each, the share of
# its lines that put the title first, and how common it is.
_TITLE_FIRST_SHARES = np.array([0.025, 0.2, 0.8, 0.975])
_KIND_PRIORS = np.array([0.8, 0.03, 0.01, 0.16])
_LOUDEST_VOTE = 3.2  # No single line outweighs several others.
_OWN_ORDER = 6.0  # What a run of lines must weigh to have been pasted in from another list.
_FEWEST_ALIKE = 4
# How fast repetition grows with its count. On a disc, a work repeats over its movements.
_REPEAT_GROWTH = np.array([1.0, 0.3, 0.3, 0.3])
# A disc or a long list by one hand keeps its order more strictly: one line in 500 deviates.
_STEADY_ORDER = 1.7
# Whoever used another separator may have used either order, this often.
_OTHER_HAND = 0.3

# That a list's lines name artists, before a look at the names.
_READINESS = np.array([3.0, 1.0, -1.0, -3.3])
# On one artist's disc, " / " is CDDB's mark for another, and brackets hold composers or guests.
_SLASH_ON_OWN_DISC, _BRACKET_ON_OWN_DISC = 3.0, -4.0
_COVER_WEIGHT = 8  # A form on every line is worth about 3, and on a fifth of them about -3.
_WORK_REPEATS = 0.6  # On one artist's disc, what repeats is more often a work than an artist.
_ARTIST_RANGE = (-4, 6)  # Bounds each line's part in its list's mean.
_MOST_WITNESSES = 2.7  # Lines of one list are not independent: beyond seven, they add nothing.

# What an artist must score, beyond the form's doubt, on a line that deviates from its list.
_BAR_IN_SPLIT_LIST = np.array([-2.0, -1.5, 0.0, -1.0])
_BAR_IN_WHOLE_LIST = np.array([-0.9, 0.6, 4.0, np.inf])
# Among many bare titles, a few with a dash are titles too, unless a name is known.
_BAR_AMONG_TITLES, _FEW_MARKED = 3.0, 0.2
_MOTLEY_RELIEF = 2  # Where many hands typed, any mark may be a separator.
_BAR_BEFORE_VERSION = 1.5


class Beliefs(NamedTuple):
    named: np.ndarray  # by list: the chance that its lines name artists
    list_turned: np.ndarray  # by list: the chance that it puts the title first
    turned: np.ndarray  # by line: whether the title is first
    split: np.ndarray  # by line


class _Weights(NamedTuple):
    artist: np.ndarray  # over sides: that it is an artist
    turn: np.ndarray  # by line: that the title is first


def _chance(log_odds: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


def _log_odds(chance: np.ndarray) -> np.ndarray:
    return np.log(chance / (1 - chance))


def _is_steady(lines: Marked) -> np.ndarray:
    return (lines.lists.sizes[lines.lists.of] > _SHORT_LIST) | (lines.origins != FREE_TEXT)


def _shared_sides(lines: Marked, repeats: np.ndarray) -> np.ndarray:
    """The sides that most lines of a free list have in common. Such lines all have one order."""
    most = np.maximum(_FEWEST_ALIKE, HABIT * lines.lists.sizes[lines.lists.of])
    free = lines.regular & (lines.built_in_turn == 0) & (lines.origins == FREE_TEXT)
    return (repeats >= most) & free


def _weigh(lines: Marked, learn: Learner, roles: Roles, shared: np.ndarray) -> _Weights:
    """Equations 1 and 2."""
    names, looks = (scores.reshape(2, -1) for scores in learn(roles))
    # One odd name is not as many signs as it has lines.
    names, looks = names + lines.owned, np.where(shared, looks.clip(min=0), looks) + lines.signs
    most = np.where(_is_steady(lines), _MOST_FROM_LOOKS, np.inf)
    turn = names[1] - names[0] + np.clip(looks[1] - looks[0], -most, most)
    namesakes = (lines.sides.listed.reshape(2, -1) > 0).all(0) & ~lines.owned.any(0)
    turn[namesakes] = turn[namesakes].clip(-_MOST_FROM_NAMESAKES, _MOST_FROM_NAMESAKES)
    return _Weights(names + looks, turn + lines.built_in_turn)


def _stretches(lists: LineGroups, odds: np.ndarray) -> LineGroups:
    """Each list in two parts: the run of lines that speaks most against its order, and the rest.

    The first part is empty unless that run is far too one-sided for chance.
    """
    low, high = (np.log1p(share * (odds - 1)) for share in _TITLE_FIRST_SHARES[[0, -1]])
    against = (high - low) * np.where(lists.sum(high - low) > 0, -1, 1)[lists.of]
    parts = 2 * lists.of
    heads = np.searchsorted(lists.of, np.arange(lists.count + 1))
    for number in np.flatnonzero(lists.sum(against.clip(min=0)) > _OWN_ORDER):
        sums = np.append(0, against[heads[number] : heads[number + 1]].cumsum())
        gains = sums - np.minimum.accumulate(sums)
        end = gains.argmax()
        if gains[end] > _OWN_ORDER + np.log(len(sums)):
            parts[heads[number] + sums[: end + 1].argmin() : heads[number] + end] += 1
    return LineGroups(parts, 2 * lists.count)


def _kinds(lines: Marked, turns: np.ndarray) -> np.ndarray:
    """Equation 3: for each line, the chance that its part of the list is of each kind."""
    voters = lines.regular | ((lines.built_in_turn == 0) & (lines.doubt <= marks.FIRM))
    odds = np.exp(np.clip(turns, -_LOUDEST_VOTE, _LOUDEST_VOTE) * voters)
    free = lines.origins == FREE_TEXT
    parts = _stretches(lines.lists, np.where(free & ~lines.motley, odds, 1))
    votes = np.stack([parts.sum(np.log1p(share * (odds - 1))) for share in _TITLE_FIRST_SHARES], 1)
    # The other lists of a text were most likely typed in the same order.
    leans = (votes[::2, -1] - votes[::2, 0]).clip(-_LOUDEST_VOTE, _LOUDEST_VOTE)
    leans *= lines.lists.sum(free & lines.regular & (lines.built_in_turn == 0)) > 0
    custom = (lines.lists.in_file(leans) - leans).clip(-_LOUDEST_VOTE, _LOUDEST_VOTE)
    votes[::2] += np.outer(custom * (lines.lists.sum(free) > 0), _TITLE_FIRST_SHARES > 0.5)
    fits = np.log(_KIND_PRIORS) + votes
    weights = np.exp(fits - fits.max(1, keepdims=True))
    return (weights / weights.sum(1, keepdims=True))[parts.of]


def _title_first(lines: Marked, turns: np.ndarray, kinds: np.ndarray) -> np.ndarray:
    """Equation 4: each line's chance of putting the title first."""
    chances = np.zeros(len(turns))
    firmness = np.where(_is_steady(lines) & ~lines.motley, _STEADY_ORDER, 1)
    for share, of_kind in zip(_TITLE_FIRST_SHARES, kinds.T, strict=True):
        expected = np.where(lines.regular, share, (1 - _OTHER_HAND) * share + _OTHER_HAND / 2)
        chances += of_kind * _chance(turns + firmness * _log_odds(expected))
    return chances


def _readiness(lines: Marked, usage: marks.Usage, origins: np.ndarray) -> np.ndarray:
    custom = _SLASH_ON_OWN_DISC * marks.is_form(usage.of_list, marks.SLASH)
    bracketed = marks.is_form(usage.of_list, *marks.BRACKETS)
    custom += bracketed * np.where(lines.real_owner, -marks.CERTAIN, _BRACKET_ON_OWN_DISC)
    readiness = _READINESS[origins] + custom * (origins == ONE_ARTIST)
    return readiness - marks.DOUBTS[usage.of_list] + _COVER_WEIGHT * (usage.cover - HABIT)


def _named(
    lines: Marked, artists: np.ndarray, readiness: np.ndarray, cover: np.ndarray
) -> np.ndarray:
    """Equation 5: each list's chance of naming artists. `artists` are the lines' scores."""
    regular = lines.lists[lines.regular]
    mean = regular.mean(np.clip(artists, *_ARTIST_RANGE)[lines.regular])
    witnesses = np.minimum(np.sqrt(regular.sizes), _MOST_WITNESSES)
    return _chance(readiness + cover * witnesses * mean) * (regular.sizes > 0)


def _among_titles(lines: Marked, cover: np.ndarray) -> np.ndarray:
    """The lines of lists in which few have a firm mark. `cover` tells how long each list is."""
    firm, regular = lines.lists.sum(lines.doubt <= marks.FIRM), lines.lists.sum(lines.regular)
    return (cover * firm < _FEW_MARKED * regular)[lines.lists.of]


def _split(
    lines: Marked, artist: np.ndarray, turned: np.ndarray, named: np.ndarray, cover: np.ndarray
) -> np.ndarray:
    """Equation 6: which lines are split."""
    named = (named > 0.5)[lines.lists.of]
    bar = np.where(named, _BAR_IN_SPLIT_LIST[lines.origins], _BAR_IN_WHOLE_LIST[lines.origins])
    bar[~named & (lines.origins == FREE_TEXT) & _among_titles(lines, cover)] = _BAR_AMONG_TITLES
    bar += lines.doubt - _MOTLEY_RELIEF * (named & lines.motley)
    split = named & (lines.regular | lines.common | (lines.doubt == 0))
    split |= np.choose(turned, artist) > bar
    split |= (np.choose(turned, lines.owned) == OWN_ARTIST) & (lines.doubt <= marks.FIRM)
    return split & ~(lines.version_only & (turned | (artist[0] < _BAR_BEFORE_VERSION)))


def _roles(title_first: np.ndarray, split: np.ndarray) -> Roles:
    """Equation 7: what each side teaches the others. A line in doubt teaches nothing."""
    lean = np.concatenate([1 - 2 * title_first, 2 * title_first - 1]).clip(-1, 1)
    teaches = np.tile(split, 2)
    return Roles(teaches * lean.clip(min=0) ** 2, teaches * lean.clip(max=0) ** 2)


def settle_beliefs(lines: Marked, usage: marks.Usage, origins: np.ndarray) -> Beliefs:
    """First the lists teach each other names; then the lines do, also within a list."""
    list_of_side, count = np.tile(lines.lists.of, 2), len(lines.doubt)
    roles, readiness = Roles(*np.zeros((2, 2 * count))), _readiness(lines, usage, origins)
    repeats = lines.sides.repeats(list_of_side, 2)
    repeated = repetition_scores(repeats, _REPEAT_GROWTH[lines.origins])
    shared = _shared_sides(lines, repeats)
    works = _WORK_REPEATS * repeated * (lines.origins == ONE_ARTIST)

    learn = lines.sides.learner(list_of_side)
    for _ in range(_LIST_ROUNDS):
        weights = _weigh(lines, learn, roles, shared)
        kinds = _kinds(lines, weights.turn + repeated[1] - repeated[0])
        title_first = _title_first(lines, weights.turn, kinds)
        artists = ((weights.artist - works) * [1 - title_first, title_first]).sum(0)
        named = _named(lines, artists, readiness, usage.cover)
        split = _split(lines, weights.artist, title_first > 0.5, named, usage.cover)
        roles = _roles(title_first, split)

    learn = lines.sides.learner(np.tile(np.arange(count), 2))
    part_turned = kinds @ (_TITLE_FIRST_SHARES > 0.5)
    alike = shared.any(0) | (lines.tabular & (lines.built_in_turn == 0))
    for _ in range(_LINE_ROUNDS):
        weights = _weigh(lines, learn, roles, shared)
        title_first = _title_first(lines, weights.turn, kinds)
        title_first[alike] = part_turned[alike]
        split = _split(lines, weights.artist, title_first > 0.5, named, usage.cover)
        roles = _roles(title_first, split)
    return Beliefs(named, lines.lists.mean(part_turned), title_first > 0.5, split)
