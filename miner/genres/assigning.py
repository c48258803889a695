"""From the evidence to a genre for every artist and item. docs/genres.md gives the reasons."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from miner.core import strings
from miner.genres import title_claims
from miner.genres.artist_claims import OTHER, artist_claims, usual_shares
from miner.genres.claims import for_all, no_claims, verdicts_of
from miner.genres.places import company_in
from miner.genres.referenced import known_claims
from miner.genres.stated import Stated, renamed, stated_claims
from miner.genres.tags import tag_claims
from miner.genres.wording import reworded, wording
from miner.similarity.evidence import Evidence


@dataclass(frozen=True)
class Verdicts:
    """Genre, style, confidence and genre_basis, for each row of the evidence's two tables.

    The items' texts are categorical.
    """

    artists: pd.DataFrame
    items: pd.DataFrame


@dataclass(frozen=True)
class Earlier:
    """What a finished run found: claims that replace the reference's, and its words for styles."""

    claims: pd.DataFrame
    words: dict[str, str]


def artist_of_plays(items: pd.DataFrame, plays: pd.DataFrame) -> np.ndarray:
    """-1 for a play without an item."""
    return np.append(items.by.to_numpy(), -1)[plays["item"].to_numpy()]


def assign(
    evidence: Evidence,
    album: np.ndarray,
    vectors: np.ndarray,
    stated: Stated,
    earlier: Earlier | None = None,
) -> Verdicts:
    """`album` has a code for each play; `vectors` are the artists', mined from the input alone."""
    by, artist = evidence.items.by.to_numpy(), artist_of_plays(evidence.items, evidence.plays)
    of_artists, of_titles = stated_claims(evidence, stated)
    tagged = tag_claims(artist, evidence.plays.genre)
    known = known_claims(strings.array(evidence.artists.artist), evidence.reference)
    # What the user says of a title also speaks for its artist, as a claim of ordinary weight.
    through_titles = of_titles[of_titles.basis == "label"]
    through_titles = through_titles.assign(subject=by[through_titles.subject], weight=1.0)
    labelled = pd.concat([of_artists[of_artists.basis == "label"], through_titles])
    words = earlier.words if earlier else wording(labelled, pd.concat([tagged, known]))
    said = reworded(pd.concat([of_artists, tagged, through_titles], ignore_index=True), words)
    known = reworded(known, words)
    if earlier is not None:
        said = pd.concat([said, earlier.claims], ignore_index=True)
        known = known[~known.subject.isin(earlier.claims.subject)]

    genres = pd.Index(sorted({OTHER, *said.genre.unique(), *known.genre.unique()}), dtype="str")
    claims, own = no_claims(), [of_titles]
    if len(genres) > 1:
        usual = usual_shares(evidence.reference, words, genres)
        company = company_in(evidence, artist, album, vectors)
        claims, taught = artist_claims(said, known, company, usual)
        if evidence.level == "title":
            own.append(title_claims.company_claims(evidence, taught, genres))
    artists = for_all(verdicts_of(claims), len(evidence.artists))
    table, place = artists, by
    if evidence.level == "title":
        own += [tag_claims(evidence.plays["item"].to_numpy(), evidence.plays.genre)]
        own += [title_claims.credit_claims(evidence)]
        apart = verdicts_of(
            title_claims.with_artists(
                reworded(pd.concat(own, ignore_index=True), words), claims, by
            )
        )
        table, place = pd.concat([artists, apart], ignore_index=True), by.copy()
        place[apart.index] = len(artists) + np.arange(len(apart))
    table = renamed(table.assign(confidence=table.confidence.round(3)), stated.rules)
    words_once = table.astype(dict.fromkeys(("genre", "style", "genre_basis"), "category"))
    return Verdicts(table[: len(artists)], words_once.take(place).reset_index(drop=True))
