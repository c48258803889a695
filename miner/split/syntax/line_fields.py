"""From lines of text to fields: extra fields first, then artist and title, then the album."""

import numpy as np
import pyarrow as pa

from miner.core import strings
from miner.core.codes import combine, first_rows
from miner.core.keys import array_keys
from miner.core.strings import capture, choose, fill
from miner.split.syntax import extras, tidying
from miner.split.syntax.cues import DASH, YEAR
from miner.split.syntax.forms import FORMS
from miner.split.syntax.inference import FREE_TEXT, Verdict, infer
from miner.split.syntax.lines import Fields, Lists, pattern_of
from miner.split.syntax.sides import Known, judge

_FIELD_BREAK = rf"{DASH}|\s+[/|]\s+|\s*\t\s*|;\s+|\s\s+"
_RELEASE = rf"\s*[(\[]{YEAR}\b[^()\[\]]*[)\]]$"


def read_lines(
    texts: pa.Array,
    numbers: pa.Array,
    lists: Lists,
    origins: np.ndarray,
    owners: pa.Array,
    known: Known,
) -> tuple[Fields, pa.Array, np.ndarray]:
    """Each line's fields, and each list's syntax and confidence."""
    broken = strings.holds(texts, "\n")
    texts = strings.patch(texts, broken, lambda few: strings.sub(few, r"\s*\n\s*", " "))
    texts, early_time = extras.times(extras.bullets(texts), lists)
    texts, number = extras.numbers(texts, lists, numbers, alone=True)
    texts, time = extras.times(texts, lists)
    texts, duration = extras.durations(texts, lists)
    texts, year = extras.years(texts, lists)
    texts, album, reference = extras.track_references(texts)

    # A log repeats its lines, but each is evidence only once.
    codes = combine(lists.of, strings.encode(texts)[0])
    places = first_rows(codes)
    texts, distinct = texts.take(places), lists[places]
    free = (origins == FREE_TEXT)[distinct.of]
    texts, centred = _artist_out_of_middle(texts, distinct, free, known)
    verdict = infer(texts, distinct, origins, owners, known)
    named = strings.filled(verdict.artist)
    title, inner_album, album_first = _albums(verdict, distinct, free & named, centred)
    further = tidying.further_fields(choose(free & named, title, ""), distinct)
    title, album = fill(further["title"], title), fill(album, further["album"].take(codes))
    reference = fill(reference, further["number"].take(codes))
    title = strings.patch(title, named & verdict.motley[distinct.of], tidying.drop_remarks)
    title = strings.patch(title, free & named, tidying.unquote)
    artist, credited = tidying.performers(verdict.artist.filter(free), title.filter(free))
    artist, title = strings.put(verdict.artist, free, artist), strings.put(title, free, credited)
    title = title.take(codes)
    named = named[codes]
    bare, inner_number = extras.numbers(title.filter(named), lists[named], numbers.filter(named))

    # A disc whose lines mostly name other artists is a compilation, whoever is on its cover.
    others = strings.filled(artist)
    own = array_keys(owners).take(distinct.of[others])
    others[others] = ~strings.equal(array_keys(artist.filter(others)), own)
    alone = distinct.mean(others) < 0.6
    fields = {
        "artist": fill(artist, choose(alone, owners, "").take(distinct.of)).take(codes),
        "title": strings.put(title, named, bare),
        "album": fill(album, inner_album.take(codes)),
        "number": fill(fill(number, reference), strings.put(number, named, inner_number)),
        "time": fill(early_time, time),
        "duration": duration,
        "label": further["label"].take(codes),
    }

    def usual(field: pa.Array) -> np.ndarray:
        return lists.mean(strings.filled(field)) >= 0.5

    before = pattern_of(
        ["{time} ", "{number}. ", "{time} "], map(usual, (early_time, number, time))
    )
    after = pattern_of(
        [" [{label}]", " - {year}", " {duration}"], map(usual, (fields["label"], year, duration))
    )
    core = _core(verdict, usual(inner_album.take(codes)), album_first, centred)
    return fields, strings.join("", before, core, after), verdict.confidence


def find_rosters(found: Fields, lists: Lists, possible: np.ndarray, known: Known) -> np.ndarray:
    """The unsplit lists that hold artists: those whose lines do not look like titles."""
    possible = possible & (lists.sizes > 2) & (lists.mean(strings.filled(found["artist"])) < 0.1)
    possible &= lists.mean(strings.filled(found["duration"])) < 0.5
    lines = possible[lists.of]
    if not lines.any():
        return possible
    scores = np.clip(judge(found["title"].filter(lines), known)[1], -3, 3)
    # Numbered lines are more often tracks.
    bar = 0.5 * lists.mean(strings.filled(found["number"])) - 0.2
    return possible & (lists[lines].mean(scores) > bar)


def _artist_out_of_middle(
    texts: pa.Array, lists: Lists, free: np.ndarray, known: Known
) -> tuple[pa.Array, np.ndarray]:
    """Put the artist of "Title - Artist - Album" lists first, and say which lists those are."""
    centred = np.zeros(lists.count, bool)
    pattern = rf"^(?P<a>.+?)(?P<gap>{_FIELD_BREAK})(?P<b>.+?)(?:{_FIELD_BREAK})(?P<c>.+)$"
    three = free.copy()
    three[free] = strings.matches(texts.filter(free), pattern)
    three = lists.habit(three)
    if not three.any():
        return texts, centred
    first, _, middle, last = capture(texts.filter(three), pattern)
    sides, scores = judge(pa.concat_arrays([first, middle, last]), known)
    scores = scores.reshape(3, -1) + sides.repetition(np.tile(lists.of[three], 3), 3)
    means = [lists[three].mean(field) for field in scores]
    centred = (means[1] > means[0] + 1) & (means[1] > means[2] - 0.1)
    swap = three & centred[lists.of]
    turned = strings.sub(texts.filter(swap), pattern, r"\3\2\1\2\4")
    return strings.put(texts, swap, turned), centred


def _albums(
    verdict: Verdict, lists: Lists, eligible: np.ndarray, centred: np.ndarray
) -> tuple[pa.Array, pa.Array, np.ndarray]:
    """Titles and albums of the lists with a third field, and whether the album comes first."""
    title, album = verdict.title, strings.blanks(len(verdict.title))
    album_first = np.zeros(lists.count, bool)
    for number in np.unique(verdict.form[lists.of[eligible]]):
        form = FORMS[number]
        if number < 0 or not form.separator or form.doubt > 2:
            continue
        lines = eligible & (verdict.form == number)[lists.of]
        among = lists[lines]
        first, second, apart = extras.pairs(title.filter(lines), form.separator)
        habit = (among.mean(apart) >= 0.6) & (among.sum(apart) > 1)
        if not habit.any():
            continue
        # The album repeats, or bears the year. Failing that, dashes follow the file-name custom.
        votes = extras.repeats_more(first.filter(apart), second.filter(apart), among[apart])
        votes = votes + among.sum(strings.matches(first, _RELEASE))
        votes -= among.sum(strings.matches(second, _RELEASE))
        votes += 0.5 * (("-" in form.shown) & ~verdict.title_first & ~centred)
        album_first |= habit & (votes > 0)
        split, turn = habit[among.of] & strings.filled(second), album_first[among.of]
        lines[lines] = split
        title = strings.put(title, lines, choose(turn, second, first).filter(split))
        names = choose(turn, first, second).filter(split)
        album = strings.put(album, lines, strings.sub(names, _RELEASE))
    return title, album, album_first


def _core(verdict: Verdict, *traits: np.ndarray) -> pa.Array:
    """Each list's artist, title and album as `--syntax` would name them."""
    columns = np.stack([verdict.form, verdict.title_first, *traits], 1)
    codes = combine(*(columns + 1).T)
    return strings.array([_describe(*row) for row in columns[first_rows(codes)]]).take(codes)


def _describe(number: int, title_first: int, album: int, album_first: int, centred: int) -> str:
    if number < 0:
        return "{title}"
    shown = FORMS[number].shown
    fields = ["{album}", "{title}"] if album_first else ["{title}", "{album}"][: 1 + album]
    fields.insert(1 if centred else len(fields) * title_first, "{artist}")
    return shown.format(fields[0], shown.format("", "").join(fields[1:]))
