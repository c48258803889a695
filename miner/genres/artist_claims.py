"""Claims about every artist: what is said of it, checked and completed by its company."""

import numpy as np
import pandas as pd
import scipy.sparse as sp

from miner.core import strings
from miner.core.codes import total_by_row
from miner.genres.claims import DOUBT, KIN, LEAST_CONFIDENCE, NEAR_MISS, weight_for
from miner.genres.company import Company, suggest
from miner.genres.referenced import SURE_ODDS
from miner.reference.artists import Reference
from miner.reference.styles import genre_names, plain_styles
from miner.similarity.cooccurrence import sparse

# Company chooses among an artist's genres, to this power: a station favours one side of an artist.
CHOICE_POWER = 0.5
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
    counts[OTHER] += max(len(reference.table) - counts.sum(), len(genre_names()) - len(genres), 0)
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


def _with_kin(chances: np.ndarray, genres: pd.Index) -> np.ndarray:
    """Each genre's chance, with those of its kin counted as near misses."""
    is_kin = genres.isin(KIN)
    return chances + NEAR_MISS * is_kin * (chances[..., is_kin].sum(-1, keepdims=True) - chances)


def _believed(known: pd.DataFrame, chance: np.ndarray, usual: np.ndarray) -> pd.DataFrame:
    """The claims whose artist is more likely meant than not, with their confidence cut to match.

    Bayes' rule. A namesake could be of any genre, so a match gains as far as the `chance` that the
    data gives each claim's genre is above its `usual` share of all artists.
    """
    subject = known.subject.to_numpy()
    total = total_by_row(subject, known.weight.to_numpy())
    share = known.weight.to_numpy() / total
    odds = known.odds.to_numpy() * total_by_row(subject, share * chance / usual)
    meant = odds / (1 + odds)
    # A namesake may well be of the same genre.
    right = meant + (1 - meant) * total_by_row(subject, share * chance)
    return known.assign(weight=share * weight_for(right * total / (total + DOUBT)))[odds > 1]


def _tilted(known: pd.DataFrame, lift: np.ndarray) -> pd.DataFrame:
    """Each artist's weight, moved toward those of its genres that its company favours."""
    subject, weight = known.subject.to_numpy(), known.weight.to_numpy()
    tilted = weight * lift.clip(1e-6) ** CHOICE_POWER
    return known.assign(
        weight=tilted * total_by_row(subject, weight) / total_by_row(subject, tilted)
    )


def _familiarity(company: Company, is_known: np.ndarray) -> np.ndarray:
    """Under 1 in a scene of unknown artists, of which a few known visitors say little."""
    share = company.known_share(is_known)
    typical = share[is_known].mean() if is_known.any() else 0
    return (share / (FAMILIAR_SHARE * typical or np.inf)).clip(max=1)


def _suggested(
    chances: np.ndarray, genres: pd.Index, company: Company, sure: pd.DataFrame, claimed: pd.Series
) -> pd.DataFrame:
    """Claims from company alone, for the artists that are not `claimed`."""
    best = np.where(genres == OTHER, -1, chances).argmax(1)
    chance = _with_kin(chances, genres)[np.arange(len(best)), best]
    # The known artists, from whom all this was learned, are themselves in some doubt.
    confidence = chance * _familiarity(company, np.isin(np.arange(len(best)), sure.subject))
    weights = sure.groupby("subject").weight.sum()
    confidence *= (weights / (weights + DOUBT)).mean()
    confidence[claimed] = 0
    unknown = np.flatnonzero(confidence >= LEAST_CONFIDENCE)
    genre = genres.take(best[unknown])
    claims = {
        "subject": unknown,
        "genre": genre,
        "style": _company_styles(company.neighbours, sure, unknown, genre),
        "weight": weight_for(confidence[unknown]),
        "basis": "company",
    }
    return pd.DataFrame(claims)


def artist_claims(
    said: pd.DataFrame, known: pd.DataFrame, company: Company, usual: pd.Series
) -> tuple[pd.DataFrame, np.ndarray]:
    """All claims that stand, and the shares of the genres in `usual` that taught the company.

    `said` is by the user or the input, and `known` by the reference.
    """
    size, genres = len(company.vectors), usual.index
    # A joint credit would teach nothing new, and would vouch for its own members.
    sure = pd.concat([said, known[(known.odds >= SURE_ODDS) & known.is_whole]], join="inner")
    taught = shares_of(sure, genres, size)
    prior = taught.sum(0) + USUAL_ARTISTS * usual.to_numpy()
    prior /= prior.sum()
    chances = suggest(company, taught, prior)

    subject, genre = known.subject.to_numpy(), genres.get_indexer(known.genre)
    data, heard = chances[subject], shares_of(said, genres, size)[subject]
    data = _with_kin(np.where(heard.any(1, keepdims=True), (heard + data) / 2, data), genres)
    known = _tilted(known, chances[subject, genre] / prior[genre])
    usual_with_kin = _with_kin(usual.to_numpy(), genres)
    known = _believed(known, data[np.arange(len(genre)), genre], usual_with_kin[genre])
    claims = pd.concat([said, known], join="inner")
    suggested = _suggested(chances, genres, company, sure, claims.subject)
    return pd.concat([claims, suggested], ignore_index=True), taught
