"""Claims about every artist: what is said of it, checked and completed by its company."""

import numpy as np
import pandas as pd
import scipy.sparse as sp

from miner.core import strings
from miner.genres.claims import DOUBT, weight_for
from miner.genres.company import Company, suggest
from miner.genres.known import PLAIN_ODDS
from miner.reference.artists import Reference
from miner.reference.styles import plain_styles
from miner.similarity.cooccurrence import sparse

# Company names a genre only where it is more likely right than wrong.
LEAST_CONFIDENCE = 0.5
# The input's mix of genres starts from the reference's, which counts as this many artists.
USUAL_ARTISTS = 3
# Company counts in full where it is at least this well known, beside that of the known artists.
FAMILIAR_SHARE = 0.6
# Stands for the genres that nothing in the input is known to have.
OTHER = ""
# Company names a style where it has this share of the neighbours in the genre, and this weight.
STYLE_SHARE, STYLE_WEIGHT = 0.5, 2.0


def shares_of(claims: pd.DataFrame, genres: pd.Index, size: int) -> np.ndarray:
    """Subjects x genres. A row sums to 1, or to 0 without claims."""
    subject = claims.subject.to_numpy()
    share = (claims.weight / np.bincount(subject, claims.weight, size)[subject]).to_numpy(
        np.float32
    )
    return sparse(subject, genres.get_indexer(claims.genre), (size, len(genres)), share).toarray()


def usual_shares(reference: Reference, words: dict[str, str], genres: pd.Index) -> pd.Series:
    """Each genre's share of the reference's artists; never 0."""
    main = strings.series(strings.sub(strings.array(reference.table.styles), ";.*")).value_counts()
    counts = main.groupby(main.index.map(words)).sum().reindex(genres, fill_value=0) + 1
    counts[OTHER] += max(len(reference.table) - counts.sum(), 0)
    return (counts / counts.sum()).astype(np.float32)


def _company_styles(
    neighbours: sp.csr_array, claims: pd.DataFrame, unknown: np.ndarray, genre: pd.Index
) -> pd.Series:
    """For each unknown artist, the style that most of its neighbours in its genre have, or ""."""
    main = claims.sort_values("weight", ascending=False, kind="stable").drop_duplicates("subject")
    main = main[~main["style"].isin([*plain_styles(), ""])]
    codes, kinds = pd.MultiIndex.from_frame(main[["genre", "style"]]).factorize()
    if not len(kinds):
        return pd.Series("", range(len(unknown)), "str")
    has = sparse(main.subject.to_numpy(), codes, (neighbours.shape[0], len(kinds)))
    met = (neighbours[unknown] @ has).tocoo()
    genre_codes, names = pd.factorize(kinds.get_level_values(0))
    inside = genre_codes[met.col] == names.get_indexer(genre)[met.row]
    row, kind, weight = met.row[inside], met.col[inside], met.data[inside]
    total = np.bincount(row, weight, len(unknown))[row]
    clear = (weight > STYLE_SHARE * total) & (weight >= STYLE_WEIGHT)
    styles = pd.Series(kinds.get_level_values(1).take(kind[clear]), row[clear], "str")
    return styles.reindex(range(len(unknown)), fill_value="")


def _believed(known: pd.DataFrame, odds: np.ndarray) -> pd.DataFrame:
    """The claims whose artist is more likely meant than not, with their confidence cut to match."""
    belief = (odds / (1 + odds))[known.subject]
    total = known.groupby("subject").weight.transform("sum")
    weight = known.weight * belief * DOUBT / (DOUBT + total * (1 - belief))
    # The doubt about an ordinary name is already in DOUBT.
    weight = weight.where(odds[known.subject] < PLAIN_ODDS, known.weight)
    return known.assign(weight=weight)[belief > LEAST_CONFIDENCE]


def _familiarity(company: Company, is_known: np.ndarray) -> np.ndarray:
    """Under 1 in a scene of unknown artists, of which a few known visitors say little."""
    share = company.known_share(is_known)
    typical = share[is_known].mean() if is_known.any() else 0
    return (share / (FAMILIAR_SHARE * typical or np.inf)).clip(max=1)


def artist_claims(
    said: pd.DataFrame, known: pd.DataFrame, odds: np.ndarray, company: Company, usual: pd.Series
) -> tuple[pd.DataFrame, np.ndarray]:
    """All claims that stand, and the shares of the genres in `usual` that taught the company.

    `said` is by the user or the input, and `known` by the reference, with `odds` for each name.
    """
    size, genres = len(odds), usual.index
    sure = pd.concat([said, known[odds[known.subject] >= PLAIN_ODDS]])
    taught = shares_of(sure, genres, size)
    prior = taught.sum(0) + USUAL_ARTISTS * usual.to_numpy()
    chances = suggest(company, taught, prior / prior.sum())

    # Bayes' rule. A namesake could be of any genre, so a match gains as far as the data favours
    # the reference's genre more than it would favour that of an artist picked at random.
    heard = shares_of(said, genres, size)
    data = np.where(heard.any(1, keepdims=True), (heard + chances) / 2, chances)
    gain = (shares_of(known, genres, size) * data) @ (1 / usual.to_numpy())
    claims = pd.concat([said, _believed(known, odds * gain)], ignore_index=True)

    chances[:, genres.get_loc(OTHER)] = 0
    confidence = chances.max(1) * _familiarity(company, taught.sum(1) > 0)
    is_clear = confidence >= LEAST_CONFIDENCE
    is_clear[claims.subject] = False
    unknown = np.flatnonzero(is_clear)
    genre, confidence = genres.take(chances[unknown].argmax(1)), confidence[unknown].clip(max=0.99)
    suggested = {
        "subject": unknown,
        "genre": genre,
        "style": _company_styles(company.neighbours, sure, unknown, genre),
        "weight": weight_for(confidence),
        "basis": "company",
    }
    return pd.concat([claims, pd.DataFrame(suggested)], ignore_index=True), taught
