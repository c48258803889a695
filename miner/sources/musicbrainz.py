"""MusicBrainz's compilations and searches. This is the only module that uses musicbrainzngs.

musicbrainzngs builds addresses and parses replies. It would also send them: over plain
HTTP once a host is set, with no timeout, ignoring Retry-After and retrying refusals for a minute.
So its requests are taken before they leave and go through our own HTTP layer.
"""

import io
import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import musicbrainzngs
from lxml import etree
from musicbrainzngs import mbxml
from musicbrainzngs import musicbrainz as internals

from miner.core.keys import name_key
from miner.sources.adapter import Adapter, Page
from miner.sources.http import PRODUCT, Client, Reply, Request, TryAgain
from parsers.contract import EDITIONS, Document
from parsers.errors import InputError
from parsers.shared.xmltree import root_of

MBID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
VARIOUS_ARTISTS = "89ad4ac3-39f7-470e-963a-56509c546377"
MOST_HITS = 100  # in one reply
# With their titles, this many keep an address under the 8 KB that servers take.
CLAIMS_A_SEARCH = 20
NAMESAKES_SHOWN = 5

Claim = tuple[str, str]  # that the artist with this id has recorded this title


def require_contact(client: Client) -> None:
    if not client.contact:
        raise InputError("MusicBrainz asks who is calling; give --contact or set MINER_CONTACT")


def _root(url: str | None) -> str:
    root = url or os.environ.get("MINER_MUSICBRAINZ_URL") or "https://musicbrainz.org"
    return root.rstrip("/").removesuffix("/ws/2")


def _request(url: str | None, call: Callable[..., str], **arguments: Any) -> Request:
    """The request that a musicbrainzngs call would send. Its globals are left as they were."""
    settings = vars(internals)
    ours = {
        "_safe_read": lambda _opener, request, _body: request.selector,
        "parser_fun": str,
        "do_rate_limit": False,
        "_useragent": PRODUCT,
        "ws_format": "xml",
    }
    theirs = {name: settings[name] for name in ours}
    settings.update(ours)
    try:
        path = call(**arguments)
    finally:
        settings.update(theirs)
    return Request(_root(url) + path)


def _metadata(data: bytes) -> etree._Element:
    try:
        root = root_of(Document("", data))
    except InputError:
        raise TryAgain("the reply is not XML") from None
    if not root.tag.endswith("}metadata"):
        raise TryAgain("the reply is not MusicBrainz's XML")
    return root


def _message(reply: Reply) -> dict[str, Any]:
    _metadata(reply.data)
    return mbxml.parse_message(io.BytesIO(reply.data))


def _lines(reply: Reply) -> list[str]:
    if reply.data.lstrip()[:1] in b"<{":
        raise TryAgain("the reply is not a list of genres")
    return reply.data.decode(errors="replace").splitlines()


def _phrase(text: str) -> str:
    """Between quotation marks, only they and the backslash mean anything to the search."""
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text) + '"'


@dataclass(frozen=True)
class Artist:
    mbid: str
    name: str
    keys: frozenset[str]  # of its name and its aliases
    tags: tuple[str, ...]  # most votes first
    score: str
    comment: str

    @classmethod
    def of(cls, hit: dict[str, Any]) -> "Artist":
        names = [hit["name"], *(alias.get("alias", "") for alias in hit.get("alias-list", []))]
        votes = sorted((-int(tag.get("count", 0)), tag["name"]) for tag in hit.get("tag-list", []))
        tags = tuple(tag for against, tag in votes if against < 0)
        about = hit.get("ext:score", ""), hit.get("disambiguation", hit["name"])
        return cls(hit["id"], hit["name"], frozenset(map(name_key, names)), tags, *about)

    def bears(self, name: str) -> bool:
        """MusicBrainz's placeholders, such as [unknown] and [traditional], bear no name."""
        is_placeholder = self.mbid == VARIOUS_ARTISTS or re.fullmatch(r"\[[a-z ]+\]", self.name)
        return not is_placeholder and name_key(name) in self.keys


class Catalogue:
    """Questions to MusicBrainz. One search answers many, as terms joined by OR."""

    def __init__(self, client: Client, url: str | None = None) -> None:
        self.client, self.root = client, _root(url)

    def _search(self, kind: str, terms: Sequence[str]) -> tuple[list[dict[str, Any]], bool]:
        """The hits, and whether they are all that there are."""
        if not terms:
            return [], True
        call = getattr(musicbrainzngs, f"search_{kind}s")
        request = _request(self.root, call, query=" OR ".join(terms), limit=MOST_HITS)
        found = self.client.ask(request, _message)
        hits = found.get(f"{kind}-list", [])
        return hits, len(hits) >= found.get(f"{kind}-count", 0)

    def artists(self, mbids: Sequence[str]) -> dict[str, Artist]:
        hits, _ = self._search("artist", [f"arid:{mbid}" for mbid in mbids if MBID.fullmatch(mbid)])
        return {hit["id"]: Artist.of(hit) for hit in hits}

    def artists_named(self, names: Sequence[str]) -> tuple[list[Artist], bool]:
        """Those who may bear these names, best first, and whether none was left out."""
        terms = [f"{field}:{_phrase(name)}" for name in names for field in ("artist", "alias")]
        if len(names) == 1:  # Its words in any order also find "Beatles, The".
            terms.append(f"artist:({' AND '.join(map(_phrase, names[0].split()))})")
        hits, is_whole = self._search("artist", terms)
        return [Artist.of(hit) for hit in hits], is_whole

    def recorded(self, claims: Sequence[Claim]) -> set[Claim]:
        """The claims that are true. The search is by id, since a credit may print any name."""
        if len(claims) > CLAIMS_A_SEARCH:
            return self._recorded_by_halves(claims)
        terms = [f"(arid:{mbid} AND recording:{_phrase(title)})" for mbid, title in claims]
        hits, is_whole = self._search("recording", terms)
        credited = {
            (credit["artist"]["id"], name_key(hit.get("title", "")))
            for hit in hits
            for credit in hit.get("artist-credit", [])
            if isinstance(credit, dict)  # the words that join names are bare strings
        }
        true = {(mbid, title) for mbid, title in claims if (mbid, name_key(title)) in credited}
        if is_whole or len(claims) == 1:
            return true
        # The many recordings of one hit may have crowded the others out.
        rest = [claim for claim in claims if claim not in true]
        return true | (self.recorded(rest) if true else self._recorded_by_halves(rest))

    def _recorded_by_halves(self, claims: Sequence[Claim]) -> set[Claim]:
        middle = len(claims) // 2
        return self.recorded(claims[:middle]) | self.recorded(claims[middle:])

    def genres(self) -> list[str]:
        return self.client.ask(Request(f"{self.root}/ws/2/genre/all", {"fmt": "txt"}), _lines)

    def artist_id(self, name: str) -> str:
        if MBID.fullmatch(name.lower()):
            return name.lower()
        found = self.artists_named([name])[0] if name.strip() else []
        hits = [hit for hit in found if hit.bears(name)]
        if not hits:
            raise InputError(f"{name}: MusicBrainz has no artist of this name; give an artist id")
        tied = [hit for hit in hits if hit.score == hits[0].score]
        if len(tied) > 1:
            ids = ", ".join(f"{hit.mbid} ({hit.comment})" for hit in tied[:NAMESAKES_SHOWN])
            raise InputError(f"{name}: several artists have this name; give one id: {ids}")
        return hits[0].mbid


class Compilations(Adapter):
    """The official compilations of various artists: all, or those with a track by one artist."""

    window = None

    def __init__(self, artist_id: str | None = None, url: str | None = None) -> None:
        self.name = f"musicbrainz {artist_id or 'all'}"
        self.url = url
        self.whose = {"track_artist": artist_id} if artist_id else {"artist": VARIOUS_ARTISTS}

    def request(self, start: datetime, end: datetime, page: int) -> Request:
        return _request(
            self.url,
            musicbrainzngs.browse_releases,
            release_type=["compilation"],
            release_status=["official"],
            includes=["recordings", "artist-credits", "release-groups"],
            limit=MOST_HITS,
            **self.whose,
        )

    def page(self, reply: Reply) -> Page:
        root = _metadata(reply.data)
        listing = root.find("{*}release-list")
        if listing is None:
            raise TryAgain("the reply has no release list")
        releases = listing.findall("{*}release")
        documents: dict[str, Document] = {}
        for release in releases:
            if release.find(".//{*}track") is not None:
                group = release.find("{*}release-group")
                source = f"{EDITIONS}{(release if group is None else group).get('id')}"
                root[:] = [release]
                documents.setdefault(
                    source, Document(source, etree.tostring(root, encoding="utf-8"))
                )
        # A page also ends at 500 tracks, so a short one is not the last.
        address = reply.request.address
        offset = int(address.params.get("offset", 0)) + len(releases)
        more = bool(releases) and offset < int(listing.get("count", offset + 1))
        return Page(
            list(documents.values()), more and str(address.copy_set_param("offset", offset))
        )


def featuring(artists: Sequence[str], client: Client, url: str | None) -> list[Compilations]:
    """An adapter for each artist, given by name or id; with no artists, the one for all."""
    require_contact(client)
    catalogue = Catalogue(client, url)
    each = [Compilations(catalogue.artist_id(artist), url) for artist in artists]
    return each or [Compilations(url=url)]
