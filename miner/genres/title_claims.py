"""Where a title differs from its artist: by its remixer, its guests or its own company."""

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from miner.core import strings
from miner.genres.claims import no_claims
from miner.genres.places import end_to_end, neighbours_of
from miner.genres.referenced import SURE_ODDS, known_claims
from miner.similarity.evidence import Evidence, plays_by_code

# Beside the artist's own weight of 1: a remixer remakes a track, and a guest only colours it.
REMIXER, GUEST = 2.0, 0.15
# A guest from one of the artist's own genres shows which of them the title is in.
CONFIRMING_GUEST = 0.7
# A rock band's remix is seldom rock, and a pop or soul singer is a guest on anything.
TELLING = {
    "remixer": ["Electronic", "Hip hop", "Reggae"],
    "guest": ["Hip hop", "Reggae", "Latin", "World", "Jazz", "Blues", "Country", "Gospel"],
}
_REMIX = (
    r"(?i)^(?:.*, )?(?P<name>.+?)(?:'s)?(?: (?:club|radio|extended|vocal|dub))* "
    r"(?:remix|rmx|mix|rework|dub|refix|bootleg|flip)\b"
)
# A title's own company is heard from this many plays on.
FEWEST_PLAYS = 5
# It is compared with the company of the artist's other titles, each doubted as by so many plays.
DOUBTED_NEIGHBOURS = 10
# A genre that has this much more of it makes a claim, with this weight for each unit of the lead.
# So the least lead tips an artist of two genres, and one of a half outweighs the reference.
LEAST_LEAD, LEAD_WEIGHT = 0.3, 2.0


def _credited(evidence: Evidence, column: str, basis: str, weight: float) -> pd.DataFrame:
    """Claims from the known artists that a column of the credits names."""
    texts = strings.array(evidence.credits[column])
    item = np.flatnonzero(strings.filled(texts))
    if not len(item):
        return no_claims()
    texts = texts.take(item)
    if basis == "remixer":
        texts = strings.capture(texts, _REMIX)[0]
    codes, names = strings.encode(pc.utf8_trim_whitespace(texts))
    claims = known_claims(names, evidence.reference)
    claims = claims[(claims.odds >= SURE_ODDS) & claims.genre.isin(TELLING[basis])]
    claims = claims.drop(columns=["odds", "is_whole"]).rename(columns={"subject": "code"})
    claims = pd.DataFrame({"subject": item, "code": codes}).merge(claims, on="code")
    return claims.drop(columns="code").assign(weight=claims.weight * weight, basis=basis)


def credit_claims(evidence: Evidence) -> pd.DataFrame:
    remixers = _credited(evidence, "version", "remixer", REMIXER)
    return pd.concat([remixers, _credited(evidence, "featuring", "guest", GUEST)])


def company_claims(evidence: Evidence, taught: np.ndarray, genres: pd.Index) -> pd.DataFrame:
    """For titles that keep clearly other company than the rest of their artist's do."""
    item, artist, lists = (
        end_to_end(evidence, name, "sequence") for name in ("item", "artist", "list")
    )
    size, by = len(evidence.items), evidence.items.by.to_numpy()
    often = np.flatnonzero(plays_by_code(item, size) >= FEWEST_PLAYS)
    if not len(often):
        return no_claims()
    place = np.full(size + 1, -1, np.int32)
    place[often] = np.arange(len(often))
    own = neighbours_of(place[item], artist, lists, (len(often), len(taught))) @ taught
    group = pd.factorize(by[often])[0]
    others = pd.DataFrame(own).groupby(group).transform("sum").to_numpy() - own
    heard, heard_of_others = own.sum(1, keepdims=True), others.sum(1, keepdims=True)
    least = np.minimum(heard, heard_of_others)
    lead = own / heard.clip(1) - others / heard_of_others.clip(1)
    lead *= least / (least + DOUBTED_NEIGHBOURS)
    is_usual = taught[by[often], lead.argmax(1)] > 0.5
    apart = np.flatnonzero((lead.max(1) >= LEAST_LEAD) & ~is_usual)
    claims = {
        "subject": often[apart],
        "genre": genres.take(lead[apart].argmax(1)),
        "style": "",
        "weight": LEAD_WEIGHT * lead[apart].max(1),
        "basis": "company",
    }
    return pd.DataFrame(claims)


def with_artists(own: pd.DataFrame, of_artists: pd.DataFrame, by: np.ndarray) -> pd.DataFrame:
    """Titles' own claims, after their artists'. A title's tag stands in for its artist's tags."""
    titles = own.subject.unique()
    inherited = pd.DataFrame({"subject": titles, "by": by[titles]}).merge(
        of_artists.rename(columns={"subject": "by"}), on="by"
    )
    is_tagged = inherited.subject.isin(own.subject[own.basis == "input"])
    inherited = inherited[~(is_tagged & inherited.basis.isin(["input", "company"]))]
    # A tag is about this very track, and so has already taken its remixer into account.
    guessed = own.subject.isin(own.subject[own.basis == "input"]) & own.basis.isin(
        ["remixer", "company"]
    )
    pairs = [pd.MultiIndex.from_frame(table[["subject", "genre"]]) for table in (own, inherited)]
    confirms = (own.basis == "guest") & pairs[0].isin(pairs[1][inherited.basis == "reference"])
    own = own.assign(weight=own.weight.mask(confirms, own.weight * CONFIRMING_GUEST / GUEST))
    return pd.concat([inherited.drop(columns="by"), own[~guessed]], ignore_index=True)
