"""Logs of players, bots and streams, which announce each track among other messages."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from parsers.contract import Document, Options, Sheet
from parsers.shared.headings import STAMP
from parsers.shared.paths import playlist_sheet
from parsers.shared.stream_titles import stream_track
from parsers.tracks import NOT_A_TRACK, Track, numbered_lines, opens_with
from parsers.vocabulary.separators import holds_two_names, two_names
from parsers.vocabulary.words import BUILT_IN, MEDIA_ENDING

_LEVEL = BUILT_IN.pattern("log_levels")
# Not the milliseconds of "02:01:00,123".
_STAMPED = re.compile(rf"[\[(]?(?P<time>{STAMP})(?:,\d{{3}}\b)?[\])]?[\s:|>–-]*")
# What a logger puts before its message: "[main]", "<nick>", "bot - INFO - ", "mpd[12]:".
_LOGGER = re.compile(
    rf"(?:\[[^\[\]]*\]\W*?\s|< ?\S+> |(?:[\w.]+ - )?(?=[A-Z]{{4}}){_LEVEL}\b(?::[\w.]+:)?[\s:|-]*"
    r"|(?:\S+ )?[\w.-]+\[\d+\]: )*\s*"
)
_SURE = BUILT_IN.pattern("announcements")
_HINT = re.compile(_SURE)
# The phrase is not a cell of a table: no comma, tab or bar follows it.
_ANNOUNCEMENT = re.compile(
    rf"(?:[^\w\"]*(?:\S+ is |\S+ (?=is ))?|[\w. ]{{1,30}}: ){_SURE}"
    r"(?: ?[:=>-]+ *| +(?![|;,\s]))(?=\S)"
)
_POSSIBLE = re.compile(BUILT_IN.whole("announcements", "possible_announcements"))
_ANNOUNCES = re.compile(rf"\b{BUILT_IN.pattern('announcements', 'possible_announcements')}\W*$")
_PATH = re.compile(r"(?:[/~]|\.\.?[/\\]|[A-Za-z]:[/\\]|\\\\|file:)")
_ENDING = re.compile(rf"\.{MEDIA_ENDING}$")
_QUOTED_FILE = re.compile(rf'"([^"]+\.{MEDIA_ENDING})"')
_ENCLOSED = re.compile(r"""(?<!\S)(?:"([^"]+)"|``(.+)''|'(.+)'(?!\w)|\[(.+)\]$)""")
_SAMPLE = 500
_FEWEST = 3
_SOME, _NEARLY_ALL = 0.2, 0.8
_SOUGHT = "lines such as 'Now playing: Artist - Title'"


def _entry(line: str) -> tuple[str, str]:
    """The time and the message."""
    line = line.strip()
    stamp = _STAMPED.match(line)
    message = line[stamp.end() :] if stamp else line
    return stamp["time"] if stamp else "", _LOGGER.sub("", message, count=1)


def _is_track(text: str) -> bool:
    return holds_two_names(text, strict=True) or bool(_ENDING.search(text))


def _inside(enclosed: re.Match[str]) -> str:
    return enclosed[enclosed.lastindex or 0]


def _track(text: str) -> Track:
    """The names in an announcement, which may quote them or give a file."""
    if file := _QUOTED_FILE.match(text):
        return {"location": file[1]}
    enclosed = _ENCLOSED.match(text)
    is_whole = enclosed and _is_track(_inside(enclosed)) and not _is_track(text[enclosed.end() :])
    track = stream_track(_inside(enclosed) if enclosed and is_whole and "';" not in text else text)
    if _ENDING.search(name := track.get("text", "")):
        is_file = _PATH.match(name) or not re.search(r"[/\\]", name)
        return {"location": name} if is_file else {"text": _ENDING.sub("", name)}
    return track


def recognises(document: Document) -> bool:
    if not opens_with(document, _HINT):
        return False
    messages = [_entry(line)[1] for _, line in islice(numbered_lines(document), _SAMPLE)]
    tracks = [message for message in messages if _is_track(message.replace("[", "", 1))]
    announced = sum(bool(_ANNOUNCEMENT.match(message)) for message in tracks)
    # A track list may have one such line at its head.
    return announced >= _FEWEST or 2 * announced > len(tracks)


def _shared_openings(messages: list[str]) -> list[str]:
    """The first word, the first two and so on, for as long as nearly all messages share them."""
    openings = [""]
    while True:
        longer = re.compile(rf"{re.escape(openings[-1])}\S+\s+")
        found = [match for match in map(longer.match, messages) if match]
        counts = Counter(match[0] for match in found if _is_track(match.string[match.end() :]))
        if max(counts.values(), default=0) < _NEARLY_ALL * len(messages):
            return openings[1:]
        openings.append(counts.most_common(1)[0][0])


def _known_after(opening: str, messages: list[str], options: Options) -> float:
    """The share of the messages that name a known artist once `opening` is taken off."""
    pairs = [two_names(message.removeprefix(opening)) or ("", "") for message in messages]
    if options.known_artists is None:
        return 0
    return float(options.known_artists([first for first, _ in pairs]).mean())


def _before_enclosed(messages: list[str]) -> str | None:
    """The words with which a program announces a track in quotation marks or brackets."""
    found = (each for each in map(_ENCLOSED.search, messages) if each and _is_track(_inside(each)))
    for words, count in Counter(each.string[: each.start()] for each in found).most_common():
        if count >= _FEWEST and _ANNOUNCES.search(words):
            return words
    return None


def _before_names(
    messages: list[str], lines: Sequence[tuple[int, str]], options: Options
) -> str | None:
    if len(messages) < _FEWEST:
        return None
    openings = _shared_openings(messages)
    announcing = [opening for opening in openings if _POSSIBLE.match(opening)]
    # In "Bach: Prelude - Gould" or "Can - Soon - Spoon", what repeats is a field of the track.
    unknown = [opening for opening in openings if not holds_two_names(f"{opening}x", strict=True)]
    choices = [*announcing[::-1], "", *unknown]
    known = {opening: _known_after(opening, messages, options) for opening in choices}
    best = max(known, key=known.__getitem__)
    is_log = best in announcing or (known[best] >= _SOME and (best or _has_loggers(lines)))
    return best if is_log else None


def shared_prefix(lines: Sequence[tuple[int, str]], options: Options) -> re.Pattern[str] | None:
    """The words that an unknown program writes between the time and the track.

    "Bob " before Dylan, Marley and Seger is no such prefix, so the words must be an announcement,
    or else hide known artists.
    """
    entries = [_entry(line) for _, line in islice(lines, _SAMPLE)]
    timed = [message for time, message in entries if time and _is_track(message)]
    words = _before_enclosed([message for _, message in entries])
    words = words or _before_names(timed, lines, options)
    return None if words is None else re.compile(re.escape(words))


def _has_loggers(lines: Sequence[tuple[int, str]]) -> bool:
    """Whether a level such as INFO stands between the time and the message."""
    stamps = filter(None, (_STAMPED.match(line.strip()) for _, line in islice(lines, _SAMPLE)))
    loggers = [_LOGGER.match(stamp.string, stamp.end()) for stamp in stamps]
    levels = sum(bool(logger and re.search(rf"\b{_LEVEL}\b", logger[0])) for logger in loggers)
    return levels >= _NEARLY_ALL * len(loggers)


def read_after(prefix: re.Pattern[str], document: Document) -> Sheet:
    """The tracks are the messages that start with `prefix`; the others get a note."""
    entries: list[Track] = []
    for number, line in numbered_lines(document):
        time, message = _entry(line)
        if (found := prefix.match(message)) and (found[0] or _is_track(message)):
            entries.append({"line": number, "time": time} | _track(message[found.end() :]))
        elif message:
            entries.append({"line": number, "time": time, "text": message, "note": NOT_A_TRACK})
    sheet = playlist_sheet(document, entries, _SOUGHT)
    # A message has no file, which is no fault in a log.
    notes = zip(entries, sheet["note"], strict=True)
    sheet["note"] = [note if "location" in row else row.get("note", "") for row, note in notes]
    return sheet


def read(document: Document, options: Options) -> Sheet:
    return read_after(_ANNOUNCEMENT, document)
