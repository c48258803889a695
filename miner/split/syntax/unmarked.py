"""Lines without a separator, which only a name at one end can split: "Nina Simone Sinnerman"."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from miner.core import strings
from miner.split.syntax.cues import ENSEMBLE, LINKS, VERSION
from miner.split.syntax.cuts import take_trailer
from miner.split.syntax.groups import LineGroups
from miner.split.syntax.known import SURELY_LISTED, Known
from miner.split.syntax.sides import Sides

# Log-odds against an unknown name of one word, two words and so on. Most names have two.
_COST_OF_LENGTH = np.array([2.0, 0.0, 0.8, 1.2, 1.6, 2.0])
# Of two known names the longer is meant: "Nine Below Zero", and not "Nine Below".
_GAIN_A_WORD = 0.1
_CAPITALS_END = 1.5  # "DIANA ROSS corner of the sky"
# The rest should look like a title, but it says less than the name does.
_REST_WEIGHT, _MOST_FROM_REST = 0.3, 3
_SHORTEST_SURE = 6  # A shorter name opens many a title by chance.
_SHORT_WORD = rf"^(?:[Tt]he )?[A-Z][a-z']{{1,{_SHORTEST_SURE - 2}}}$"
_GOES_ON = rf"^(?:the|{LINKS}) (?:[a-z]+ )?[A-Z]"
_BY_CHANCE = 4.0
_SAMPLE = 100
_MOST = 0.5
_BROKEN_NAME = (
    r"(?i)^\w+['’](?:t|ve|m|re|ll|d)$|[()\[\]]|(?:^| )(?:the|and|&|of|-|presents)$|^(?:and|&|-) "
)
# The credit goes on, or the name is the object of a phrase: "Tribute to Nina Simone".
_BROKEN_REST = (
    rf"(?i)^(?:&|feat\b|ft\b|vs\b|and (?:the|his|her) |{ENSEMBLE}\b|{VERSION}$)",
    rf"(?i)(?:^| )(?:&|and|the|with|feat\.?|ft\.?|{LINKS})$",
)


class Ends(NamedTuple):
    """Every way to take a few words off each line. The arrays go by end, length and line."""

    names: pa.Array
    rests: pa.Array
    possible: np.ndarray
    trailers: pa.Array  # by line


def _ends(texts: pa.Array, known: Known) -> Ends:
    bodies, trailers = take_trailer(texts, known)
    names, rests, possible = [], [], []
    space = pa.scalar(" ", strings.TEXT)
    for at_end in (0, 1):
        for length in range(1, len(_COST_OF_LENGTH) + 1):
            words = pc.ascii_split_whitespace(bodies, max_splits=length, reverse=bool(at_end))
            name = pc.binary_join(pc.list_slice(words, at_end, length + at_end), space)
            rest = pc.list_slice(words, 0, 1) if at_end else pc.list_slice(words, length)
            names.append(pc.ascii_rtrim(name, ",.:"))
            rests.append(pc.ascii_rtrim(pc.binary_join(rest, space), ",:"))
            broken = strings.matches(name, _BROKEN_NAME)
            broken |= strings.matches(rests[-1], _BROKEN_REST[at_end])
            possible.append((pc.list_value_length(words).to_numpy() > length) & ~broken)
    shaped = np.reshape(possible, (2, len(_COST_OF_LENGTH), len(texts)))
    return Ends(pa.concat_arrays(names), pa.concat_arrays(rests), shaped, trailers)


def unmarked_habits(texts: pa.Array, lists: LineGroups, known: Known) -> np.ndarray:
    """Whether most lines of each list start with a known artist; and whether they end with one."""
    places = lists.sample(np.ones(len(texts), bool), _SAMPLE)
    texts, lists = texts.take(places), lists[places]
    ends = _ends(texts, known)
    listed = known.listed(ends.names).reshape(ends.possible.shape) * ends.possible
    # An everyday word counts half, and a line that is one artist's name does not count.
    found = np.minimum(listed.max(1) / SURELY_LISTED, 1) * (known.credited(texts) == 0)
    long = strings.lengths(ends.names).reshape(listed.shape) >= _SHORTEST_SURE
    sure = np.array(
        [lists.sum(end) for end in (long & (listed > SURELY_LISTED)).any(1) & (found > 0)]
    )
    shares = np.array([lists.mean(end) for end in found])
    return (sure > 1) & (shares >= _MOST) & ([shares[0] >= shares[1], shares[1] > shares[0]])


def cut_unmarked(
    texts: pa.Array, end_costs: np.ndarray, among_others: np.ndarray, known: Known
) -> tuple[pa.Array, pa.Array, np.ndarray]:
    """The likeliest artist, the rest, and a score. `end_costs` has a row for either end.

    `among_others` marks the lines of lists in which a separator is usual.
    """
    ends = _ends(texts, known)
    shape = ends.possible.shape
    both = Sides(pa.concat_arrays([ends.names, ends.rests]), known).scores()
    as_name, as_rest = both.reshape(2, *shape)
    listed = known.credited(ends.names).reshape(shape) > SURELY_LISTED
    gains = _GAIN_A_WORD * np.arange(shape[1])[:, None]
    scores = as_name + np.where(listed, gains, -_COST_OF_LENGTH[:, None]) - end_costs[:, None]
    scores -= _REST_WEIGHT * np.clip(as_rest, -_MOST_FROM_REST, _MOST_FROM_REST)
    capitals = strings.matches(ends.names, r"^\P{Ll}*\p{Lu}{3}\P{Ll}*$")
    capitals &= strings.matches(ends.rests, r"^(?:I )?\S*\p{Ll}")
    scores[0] += _CAPITALS_END * capitals.reshape(shape)[0]
    # A short word opens or ends many a title, and "The Shadow" goes on "of Your Smile".
    by_chance = strings.matches(ends.names, _SHORT_WORD).reshape(shape)
    goes_on = strings.matches(ends.rests, _GOES_ON).reshape(shape)
    goes_on[1] = strings.matches(ends.names, _GOES_ON).reshape(shape)[1]
    scores -= _BY_CHANCE * (by_chance * among_others + goes_on)
    scores = np.where(ends.possible, scores, -np.inf).reshape(-1, len(texts))
    best = scores.argmax(0) * len(texts) + np.arange(len(texts))
    return (
        ends.names.take(best),
        strings.join("", ends.rests.take(best), ends.trailers),
        scores.max(0),
    )
