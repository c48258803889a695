"""Fields in several pieces, classical listings, a page's data, and the choice among its lists."""

import json
from html import escape

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from parsers.collect import parse_documents
from parsers.contract import Document, Options
from parsers.vocabulary.words import Vocabulary

SONGS = [
    ("Portishead", "Glory Box"),
    ("Fela Kuti", "Zombie"),
    ("Joni Mitchell", "Coyote"),
    ("The Specials", "Ghost Town"),
    ("Nick Drake", "Pink Moon"),
]
WORKS = [
    ("Maurice Ravel", "Pavane", "Orchestre de Paris"),
    ("Jean Sibelius", "Finlandia", "Lahti Symphony Orchestra"),
    ("Erik Satie", "Gnossienne No. 1", "Pascal Rogé"),
    ("Gustav Holst", "St Paul's Suite", "English Chamber Orchestra"),
]
RECORDS = [{"artist": artist, "title": title} for artist, title in SONGS]


def known(names):
    return np.array([float(name in dict(SONGS)) for name in names])


def parsed(body, **options):
    return parse_documents([Document("a.html", body.encode())], Options(**options))


def read(body, *fields, **options):
    rows = parsed(body, **options).rows.query("note == ''")
    return list(rows[list(fields or ("artist", "title"))].itertuples(index=False, name=None))


def each(template, songs=SONGS):
    return "".join(
        template.format(*song, n=n, at=f"9:{7 * n:02}") for n, song in enumerate(songs, 1)
    )


@pytest.mark.parametrize(
    ("credit", "expected"),
    [
        ("<a {0}>Queen</a> &amp; <a {0}>David Bowie</a>", "Queen & David Bowie"),
        ("<a {0}>Queen</a> ft. David Bowie", "Queen ft. David Bowie"),
        ("<a {0}>Queen</a> <i>and</i> <a {0}>David Bowie</a>", "Queen and David Bowie"),
    ],
)
@pytest.mark.parametrize("mark", ["class=artist", ""])
def test_a_credit_of_several_links(credit, expected, mark):
    songs = [(f"<a {mark}>{artist}</a>", title) for artist, title in SONGS]
    songs.append((credit.format(mark), "Under Pressure"))
    body = each("<li><time>{at}</time><h3>{}</h3><p>{}</p></li>", songs)
    assert read(body) == [*SONGS, (expected, "Under Pressure")]


def test_a_title_may_begin_like_a_joint():
    songs = [*SONGS, ("The Beatles", "And I Love Her"), ("U2", "With or Without You")]
    assert read(each("<p>{at} <b>{}</b> <i>{}</i></p>", songs)) == songs


def test_a_line_in_many_spans():
    songs = [("<b>Disclosure</b> ft. <b>Sam Smith</b>", "Latch"), *SONGS]
    songs.append(("Moloko", "<i>Sing It Back</i> <i>(<a>Boris Mix</a>)</i>"))
    lines = read(each("<p><span class=trackName>{}<b> - </b>{}</span></p>", songs), "text")
    assert lines[0] == ("Disclosure ft. Sam Smith - Latch",)
    assert lines[-1] == ("Moloko - Sing It Back (Boris Mix)",)


@pytest.mark.parametrize(
    ("row", "artist"),
    [
        ("<p>{at} <b>{0}:</b> <b><i>{1}</i></b><br>{2}</p>", 0),
        ("<div>{at}<p class=composer>{0}<p class=work>{1}</div>", 0),
        ("<div>{at}<p class=composer>{0}<p class=work>{1}<p class=performer>{2}</div>", 2),
        ("<div>{at}<p class=title>{0}: <i>{1}</i><p class=orchestra>{2}</div>", 2),
        ("<div>{at}<p>Composer: {0}<p>Title: {1}<p>Performer: {2}</div>", 2),
    ],
)
def test_a_classical_listing_gives_the_named_performer_or_else_the_composer(row, artist):
    body = each(row, WORKS)
    assert read(body, "artist", "title", "album") == [(w[artist], w[1], "") for w in WORKS]
    if artist:
        assert read(body, "composer") == [work[:1] for work in WORKS]


def test_a_soloist_stands_where_other_rows_have_their_ensemble():
    row = "<div>{at}<h3 class=title>{1}</h3><h4>{0}</h4><p><a href='/ensembles/1'>{2}</a></p></div>"
    body = each(row, WORKS).replace("/ensembles/1'>Pascal Rogé</a>", "/x/2'>Pascal Rogé</a>, piano")
    assert read(body) == [(performer, work) for _, work, performer in WORKS]


def test_a_programmes_row_among_plays_gets_a_note():
    show = "<tr><td>9:00<td><b>Morning Music</b><br>To wake up to"
    body = f"<table>{show}{each('<tr><td>{at}<td><b>{}:</b> <i>{}</i><br>Label {n}')}</table>"
    assert read(body) == SONGS
    assert parsed(body).rows.note[0] == "not a track"


def test_a_link_that_every_row_has_is_no_artist():
    body = each("<div>{at}<b>{}</b><i class=song>{}</i><a href='/artist/{n}/all'>Albums</a></div>")
    assert read(body) == SONGS


def test_known_artists_are_found_in_a_later_column():
    body = f"<table>{each('<tr><td>{at}<td>{1}<td>Album {n}<td>{0}')}</table>"
    assert read(body, known_artists=known) == SONGS


def test_a_header_in_the_users_own_words():
    body = f"<table><tr><th>Number<th>Turn{each('<tr><td>{1}<td>{0}')}</table>"
    words = Vocabulary(columns={"artist": ["Turn"], "title": ["Number"]})
    assert read(body, vocabulary=words) == SONGS


@pytest.mark.parametrize("holder", ["aside", "div class=sidebar", "div"])
def test_a_log_wins_over_a_longer_list_beside_it(holder):
    chart = each("<li><b class=artist>Band {n}</b><i class=title>Hit {n}</i>", [()] * 10)
    log = f"<table><tr><th>Time<th>Artist<th>Title{each('<tr><td>{at}<td>{}<td>{}')}</table>"
    assert read(f"<{holder}><ol>{chart}</ol></{holder.split()[0]}>{log}") == SONGS


def test_rows_of_codes_are_refused():
    body = each("<p><b class=artist>A1000{n}</b><i class=title>2000{n}</i></p>")
    assert "no credible tracks" in parsed(body).problems[0]


def test_tags_that_are_never_closed():
    lines = [f"{n}. Band {n} - Song {n}" for n in range(1, 3000)]
    body = "<html>" + "".join(f"<font size=2>{line}<br>\n" for line in lines)
    assert read(body, "text") == [(line,) for line in lines]


def test_a_page_too_deep_to_read_whole_is_refused():
    rows = each("<p><b class=artist>{}</b><i class=title>{}</i></p>")
    assert "cannot be read past here" in parsed(rows + "<div>" * 3000 + rows).problems[0]


@pytest.mark.parametrize("before", ["{", "Warning: no session\n", "<html><body></body></html>"])
def test_what_stands_before_the_page(before):
    assert read(before + "<html>" + each("<p><b class=artist>{}</b><i class=song>{}</i>")) == SONGS


def test_a_shops_address_is_no_date():
    row = "<tr><td>{at}<td>{}<td>{}<td><form action='//shop.example/?cat=Go%20190305'></form>"
    body = f"<h3>Playlist for March 19, 2022</h3><table>{each(row)}</table>"
    assert {str(at.date()) for (at,) in read(body, "played_at")} == {"2022-03-19"}


def pieces(text):
    halves = text[: len(text) // 2], text[len(text) // 2 :]
    return "".join(f"<script>self.f.push([1,{json.dumps(half)}])</script>" for half in halves)


@pytest.mark.parametrize(
    "body",
    [
        f"<script>window.state = {json.dumps({'plays': RECORDS})}; start();</script>",
        f"<script>x = JSON.parse({json.dumps(json.dumps(RECORDS))})</script>",
        "<script>new Player(["
        + each("{{artist: '{}', title: '{}', cover: undefined}},")
        + "])</script>",
        pieces(f"7:{json.dumps(['$', None, {'plays': RECORDS}])}\n"),
        f'<div data-page="{escape(json.dumps({"tracks": RECORDS}))}"></div>',
        "<div itemscope itemtype='https://schema.org/MusicPlaylist'>{}</div>".format(
            each(
                "<div itemprop=track itemscope itemtype='https://schema.org/MusicRecording'>"
                "<meta itemprop=byArtist content='{}'><meta itemprop=name content='{}'></div>"
            )
        ),
    ],
    ids=["assigned", "string", "javascript", "in pieces", "attribute", "microdata"],
)
def test_songs_in_a_pages_data(body):
    assert read(f"<html>{body}") == SONGS


def test_a_tracks_own_page_is_not_its_recommendations():
    track = {"@type": "MusicRecording", "name": "Spoon", "byArtist": {"name": "Can"}}
    others = each("<p><b class=artist>{}</b><i class=title>{}</i></p>", SONGS[:2])
    body = f'<script type="application/ld+json">{json.dumps(track)}</script>'
    assert read(f"<html>{body}<div class=recommended>{others}</div>") == [("Can", "Spoon")]


def test_a_merged_cell_holds_for_all_its_rows():
    merged = "<tr><td rowspan=2>Can<td>Spoon<tr><td>Mushroom"
    body = f"<table><tr><th>Artist<th>Title{merged}{each('<tr><td>{}<td>{}')}</table>"
    assert read(body) == [("Can", "Spoon"), ("Can", "Mushroom"), *SONGS]


def test_a_list_in_tables_at_different_depths():
    first, second = (
        f"<table><tr><th>Artist<th>Title{each('<tr><td>{}<td>{}', part)}</table>"
        for part in (SONGS[:3], SONGS[3:])
    )
    assert read(f"{first}<div>{second}</div>") == SONGS


def test_a_hidden_row_counts_but_not_a_hidden_copy_of_a_name():
    row = "<li hidden><b class=artist>{0}</b><b class=artist hidden>{0}, X</b><i class=song>{1}</i>"
    assert read(f"<ul>{each(row)}</ul>") == SONGS


@pytest.mark.parametrize("row", ["<tr><td>{}<td>{}", "<div><h3>{}</h3><p>{}</p></div>"])
def test_bare_pairs_are_songs_only_if_artists_are_known(row):
    body = f"<html><table>{each(row)}</table>"
    assert read(body, known_artists=known) == SONGS
    assert "no tracks" in parsed(body).problems[0]


def test_names_in_data_attributes():
    button = "<a data-artist='{0}' data-title='{1}'></a>"
    assert read(f"<ul>{each(f'<li>{button}{button}')}</ul>") == SONGS


def test_times_with_a_dot():
    times = read(f"<table>{each('<tr><td>14.0{n}<td>{}<td>{}')}</table>", "played_at")
    assert [f"{at:%H:%M}" for (at,) in times] == [f"14:0{n}" for n in range(1, 6)]


def test_a_guest_inside_the_titles_bracket():
    songs = [*SONGS, ("Disclosure", "Latch (feat. <a class=artist>Sam Smith</a>)")]
    body = each("<li><h3 class=artist>{}</h3><p class=title>{}</p></li>", songs)
    assert read(body)[-1] == ("Disclosure", "Latch (feat. Sam Smith)")


def test_no_song_is_given_up_for_a_fuller_cut_of_the_others():
    row = "<tr><td>{n}<td><div><p class=title>Hit {n}<p class=artist>Band {n}</div><tr class=buy>"
    assert len(read(f"<table>{each(row, [()] * 100)}</table>")) == 100


WORD = st.text("abcdeéñøжю", min_size=3, max_size=8).map(str.capitalize)
NAME = st.lists(WORD, min_size=1, max_size=3).flatmap(
    lambda words: st.sampled_from([" ", " & ", " <3 ", "'s "]).map(lambda joint: joint.join(words))
)


@given(
    st.lists(st.tuples(NAME, NAME), min_size=2, max_size=8, unique_by=(min, max)),
    st.sampled_from(["<li><b class=artist>{}</b> <i class=song>{}</i>", "<tr><td>{}<td>{}"]),
)
def test_named_fields_come_back_as_written(songs, row):
    rows = each(row, [map(escape, song) for song in songs])
    body = f"<table><tr><th>Artist<th>Title{rows}</table>" if "<tr>" in row else f"<ul>{rows}</ul>"
    assume(len({title for _, title in songs}) > 1)
    assert read(body) == songs


def test_a_badge_before_the_names_is_no_artist(cells):
    songs = [(f"Band Number {n}", f"Song Number {n}") for n in range(1, 13)]
    rows = "".join(
        f"<tr><td>{n}<td>{['Up', 'Down'][n % 2]}<td>{artist}<td>{title}"
        for n, (artist, title) in enumerate(songs, 1)
    )
    assert cells(f"<table>{rows}</table>", name="a.html") == songs


def test_the_header_of_an_empty_table_is_no_song(parse):
    head = '<th><a class="artists"><i>▽</i> Artist</a><th><a class="title"><i>▽</i> Title</a>'
    assert "no tracks" in parse(f"<table><tr>{head}</table>", "a.html").problems[0]


def test_a_word_after_the_newest_time(cells):
    rows = "<tr><td>03:36 (Now)<td>Can<td>Spoon<tr><td>03:30<td>Air<td>Run"
    page = f"<table><tr><th>Time<th>Artist<th>Song{rows}</table>"
    assert [time[11:16] for (time,) in cells(page, "played_at", "a.html")] == ["03:36", "03:30"]


@pytest.mark.parametrize(
    "template",
    [
        "<li>{at} <p class=title><span>{1}</span><span>{0}</span></p></li>",
        "<li>{at} <h4>「{1}」</h4><p class=artist>{0}</p></li>",
        "<li>{n}<h3 class=title>{1}</h3><p class=c-label>{0}</p><p>Writers:</p><p>W{n}</p></li>",
        "<li><p>{n}</p><p>+{n}</p><a href=/artist/{n}>{0}</a> - <a>{1}</a></li>",
        "<li><p>{n}</p><p>{0}</p><p>{1}</p><p>Last week: {n} | Peak: {n}</p></li>",
        "<li><div class=titleComposer><p class=title>{1}</p><p class=composer>W{n}</p></div>"
        "<p class=performer>{0}</p></li>",
        "<li>{at}<p>{0}</p><p>[197{n}] Hits</p><p>{1}</p></li>",
        "<li>{at}<p>{0}</p><p>Hits {n}</p><p>“{1}”</p></li>",
        "<li>{at} <b>{0}</b> “{1}” from <i>Hits {n}</i></li>",
        "<li>{at}<p>{1}</p><p>Artist: {0} / Album: Hits {n}</p></li>",
        "<li>{at}<p>{0} (197{n})</p><p>{1} (198{n})</p></li>",
        "<li>{at}<p>{0}</p><p>{n},000 views</p><p>{1}</p></li>",
        "<li>{at}<p>{1}</p><p>by {0} on Hits {n}</p></li>",
        "<tr><td>{at}<td>{0}<td>{1}</tr><tr><td colspan=3>for caller {n}</tr>",
    ],
)
def test_figures_captions_and_joining_words_are_no_names(template):
    assert read(f"<div>{each(template)}</div>", known_artists=known) == SONGS


def test_a_quoted_link_stays_in_its_line():
    items = each('<li>"<a>{1}</a>" (Trad.) – <a>{0}</a></li>')
    assert read(f"<ol>{items}</ol>", "text") == [(f'"{t}" (Trad.) – {a}',) for a, t in SONGS]


def test_a_clock_may_follow_a_day_but_not_the_word_for_a_length():
    row = "<li><p class=artist>{0}</p><p class=title>{1}</p><p>%s {at}</p></li>"
    assert read(f"<ul>{each(row % '25.03')}</ul>", "played_at")[0][0].strftime("%H:%M") == "09:07"
    assert parsed(f"<ul>{each(row % 'Duration')}</ul>").rows.played_at.isna().all()


def test_an_albums_artist_may_stand_in_a_byline():
    items = each("<li><p class=title>{1}</p><p class=duration>3:{n}0</p></li>")
    assert set(read(f"<h2>Covers</h2><h3>by Can</h3><ol>{items}</ol>", "album_artist")) == {
        ("Can",)
    }


def test_a_sidebars_chart_neither_joins_nor_replaces_the_main_list():
    chart = f"<div class=sidebar><ol>{each('<li>{0} - {1}</li>', SONGS[:3])}</ol></div>"
    main = f"<div><ol>{each('<li>{0} - {1}</li>', WORKS)}</ol></div>"
    assert read(main + chart, "text") == [(f"{a} - {t}",) for a, t, _ in WORKS]
    unread = "<p>The list of this show is only given as a picture.</p>" * 8
    assert "no tracks" in str(parsed(unread + chart, known_artists=known).problems)
    framed = f"<div class=right-sidebar>{unread}{main}</div>"
    assert len(read(framed, "text")) == len(WORKS)
