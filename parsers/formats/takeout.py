"""YouTube's watch history, as Google Takeout exports it in JSON or in HTML.

Each entry is a sentence in the account's language ("Watched So What"), a channel and a time. Most
videos are not music, so one counts only where something says that it is.
"""

import html
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from parsers.contract import Document, Options, Sheet
from parsers.errors import NoTracks
from parsers.shared.json_values import top_values
from parsers.table.videos import TOPIC
from parsers.tracks import Track, opens_with, to_sheet
from parsers.vocabulary.separators import two_names
from parsers.vocabulary.words import BUILT_IN

_JSON_START = re.compile(r'(?s)\A\s*\[\s*\{.*?"header":\s*"YouTube( Music)?"')
_ENTRY = '<div class="outer-cell mdl-cell'
_STYLE_SHEET = 2**18  # The page opens with one, of less than this many bytes.
_HEADER = re.compile(r'mdl-typography--title">([^<]*)')
_VIDEO = re.compile(r'<a href="[^"]*/watch\?[^"]*">([^<]*)</a>([^<]*+(?:<(?!/div>)[^<]*+)*+)')
_LINK = re.compile(r"<a [^<>]*>([^<]*)</a>")
_TOPIC = re.compile(TOPIC)
_NO_ONE = "Release"  # The channel of releases whose artist has none.
_ARTISTS_CHANNEL = re.compile(BUILT_IN.pattern("channel_suffixes") + "$").search
_MUSIC_TAG = re.compile(rf"\b{BUILT_IN.pattern('bare_noise')}\b").search
_DASH = re.compile(r" [-–—] ").search
_LONGEST_VERB = 3  # Words: "Vous avez regardé".
_ENOUGH_TITLES = 5  # Fewer may begin alike by chance.
_NEARLY_ALL = 0.8
_FIELDS = ("artist", "title", "text", "time", "note", "channel")


@dataclass
class _Video:
    title: str
    channel: str
    time: str
    product: str
    is_advert: bool


def _is_page(document: Document) -> bool:
    start = document.data.find(_ENTRY.encode(), 0, _STYLE_SHEET)
    return start >= 0 and b'--title">YouTube' in document.data[start : start + _STYLE_SHEET]


def recognises(document: Document) -> bool:
    if document.data[:1] == b"<":
        return _is_page(document)
    return opens_with(document, _JSON_START)


def _plain(markup: str) -> str:
    return " ".join(html.unescape(markup).split())


def _in_page(text: str) -> Iterator[_Video]:
    for entry in text.split(_ENTRY)[1:]:
        if (video := _VIDEO.search(entry)) and (header := _HEADER.search(entry)):
            channel = _LINK.search(video[2])
            time = next(filter(str.strip, reversed(video[2].split("<br>"))), "")
            texts = video[1], channel[1] if channel else "", time, header[1]
            title, name, when, product = map(_plain, texts)
            yield _Video(title, name, when, product, "Google Ads" in entry[video.end() :])


def _shared_words(titles: set[str], at_start: bool) -> str:
    """The words with which nearly all titles begin, or end."""
    split = [title.split(" ") for title in titles]
    for count in range(_LONGEST_VERB, 0, -1):
        ends = Counter(" ".join(words[:count] if at_start else words[-count:]) for words in split)
        words, times = ends.most_common(1)[0]
        if times >= _NEARLY_ALL * len(titles):
            return words
    return ""


def _without_verb(videos: list[_Video]) -> list[_Video]:
    titles = {video.title for video in videos}
    before, after = "Watched", ""
    if len(titles) >= _ENOUGH_TITLES and not any(t.startswith("Watched ") for t in titles):
        before = _shared_words(titles, at_start=True)
        after = "" if before else _shared_words(titles, at_start=False)
    for video in videos:
        video.title = video.title.removeprefix(f"{before} ").removesuffix(f" {after}")
    return videos


def _channel(entry: dict[str, Any]) -> str:
    match entry.get("subtitles"):
        case [{"name": str(channel)}, *_]:
            return channel
    return ""


def _in_json(text: str) -> Iterator[_Video]:
    entries = (entry for _, value in top_values(text) if isinstance(value, list) for entry in value)
    for entry in entries:
        if isinstance(entry, dict) and "/results?" not in str(entry.get("titleUrl")):  # a search
            title, time, product = (
                str(entry.get(key) or "") for key in ("title", "time", "header")
            )
            is_advert = "Google Ads" in str(entry.get("details"))
            yield _Video(" ".join(title.split()), _channel(entry), time, product, is_advert)


def _names(video: _Video, has_known_artist: bool) -> Track:
    if video.is_advert:
        return {"text": video.title, "note": "advert"}
    if not video.channel:
        return {"text": video.title, "note": "removed video"}
    if topic := _TOPIC.search(video.channel):
        artist = video.channel[: topic.start()]
        return {"artist": "" if artist == _NO_ONE else artist, "title": video.title}
    is_music = video.product == "YouTube Music" or _ARTISTS_CHANNEL(video.channel)
    if not two_names(video.title, strict=True):
        if is_music:
            return {"artist": video.channel, "title": video.title}
    elif is_music or has_known_artist or _MUSIC_TAG(video.title):
        return {"text": video.title}
    return {"text": video.title, "note": "not known to be music"}


def _by_known_artists(titles: set[str], options: Options) -> set[str]:
    dashed = filter(_DASH, titles)  # "Olympics | Final" is not by The Olympics.
    leads = {title: pair[0] for title in dashed if (pair := two_names(title, strict=True))}
    if not (leads and options.known_artists):
        return set()
    weights = options.known_artists(list(leads.values()))
    return {title for title, weight in zip(leads, weights, strict=True) if weight == 1}


def read(document: Document, options: Options) -> Sheet:
    if _is_page(document):
        videos = list(_in_page(document.text))
    else:
        videos = _without_verb(list(_in_json(document.text)))
    if not videos:
        raise NoTracks("no tracks; this history holds no watched videos")
    known = _by_known_artists({video.title for video in videos}, options)
    tracks = [
        {"line": number, "time": video.time, "channel": video.channel}
        | _names(video, video.title in known)
        for number, video in enumerate(videos, 1)
    ]
    return to_sheet(document, tracks, "watched videos", _FIELDS)
