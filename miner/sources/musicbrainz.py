"""MusicBrainz's compilations and searches. This is the only module that uses musicbrainzngs.

musicbrainzngs checks and escapes queries and parses replies. It would also send them: over plain
HTTP once a host is set, with no timeout, ignoring Retry-After and retrying refusals for a minute.
So its requests are taken before they leave and go through our own HTTP layer.
"""

import io
import os
import re
from collections.abc import Callable, Sequence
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

Ask = Callable[[Request], bytes]


def require_contact(client: Client) -> None:
    if not client.contact:
        raise InputError("MusicBrainz asks who is calling; give --contact or set MINER_CONTACT")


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
    root = url or os.environ.get("MINER_MUSICBRAINZ_URL") or "https://musicbrainz.org"
    return Request(root.rstrip("/").removesuffix("/ws/2") + path)


def _metadata(data: bytes) -> etree._Element:
    try:
        root = root_of(Document("", data))
    except InputError:
        raise TryAgain("the reply is not XML") from None
    if not root.tag.endswith("}metadata"):
        raise TryAgain("the reply is not MusicBrainz's XML")
    return root


def checked(reply: Reply) -> bytes:
    _metadata(reply.data)
    return reply.data


class Catalogue:
    """Questions to MusicBrainz. `ask` fetches a request's body, perhaps from a cache."""

    def __init__(self, ask: Ask, url: str | None = None) -> None:
        self.ask, self.url = ask, url

    def _search(self, call: Callable[..., str], kind: str, **fields: Any) -> list[dict[str, Any]]:
        data = self.ask(_request(self.url, call, limit=25, **fields))
        return mbxml.parse_message(io.BytesIO(data)).get(f"{kind}-list", [])

    def artists_named(self, name: str) -> list[dict[str, Any]]:
        """Those who bear the name or have it as an alias, best first. Scores prove nothing."""

        def bears_it(artist: dict[str, Any]) -> bool:
            aliases = [alias.get("alias", "") for alias in artist.get("alias-list", [])]
            return name_key(name) in map(name_key, [artist["name"], *aliases])

        hits = self._search(musicbrainzngs.search_artists, "artist", artist=name, alias=name)
        # MusicBrainz writes its placeholders in brackets: [unknown], [traditional].
        real = (hit for hit in hits if not re.fullmatch(r"\[[a-z ]+\]", hit["name"]))
        return [hit for hit in real if hit["id"] != VARIOUS_ARTISTS and bears_it(hit)]

    def performers(self, artist: str, title: str) -> set[str]:
        """The ids of all who are credited on a recording of this title, under this name."""
        search = musicbrainzngs.search_recordings
        hits = self._search(search, "recording", artist=artist, recording=title, strict=True)
        return {
            credit["artist"]["id"]
            for hit in hits
            if name_key(hit.get("title", "")) == name_key(title)
            for credit in hit.get("artist-credit", [])
            if isinstance(credit, dict)  # the words that join names are bare strings
        }

    def genre(self, mbid: str) -> str:
        """The genre with most votes; failing that, the best tag that two people agree on."""
        # musicbrainzngs neither asks for genres nor reads them.
        plain = _request(self.url, musicbrainzngs.get_artist_by_id, id=mbid)
        root = _metadata(self.ask(Request(plain.url, {"inc": "genres tags"})))
        for kind, least in (("genre", 1), ("tag", 2)):
            votes = [
                (-int(tag.get("count", 0)), tag.findtext("{*}name", ""))
                for tag in root.iterfind(f"{{*}}artist/{{*}}{kind}-list/{{*}}{kind}")
            ]
            if votes and -min(votes)[0] >= least:
                return min(votes)[1]
        return ""

    def artist_id(self, name: str) -> str:
        if MBID.fullmatch(name.lower()):
            return name.lower()
        hits = self.artists_named(name) if name.strip() else []
        if not hits:
            raise InputError(f"{name}: MusicBrainz has no artist of this name; give an artist id")
        tied = [hit for hit in hits if hit.get("ext:score") == hits[0].get("ext:score")]
        if len(tied) > 1:
            ids = ", ".join(f"{hit['id']} ({hit.get('disambiguation', name)})" for hit in tied[:5])
            raise InputError(f"{name}: several artists have this name; give one id: {ids}")
        return hits[0]["id"]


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
            limit=100,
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
    catalogue = Catalogue(lambda request: client.ask(request, checked), url)
    each = [Compilations(catalogue.artist_id(artist), url) for artist in artists]
    return each or [Compilations(url=url)]
