import io
import re
import shutil
from itertools import combinations_with_replacement

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import miner
from miner.api import pages
from miner.sources.pages import folder as folder_module
from miner.sources.pages.folder import Folder, SavedPage, read_page, word_counts
from miner.sources.pages.search import Search
from parsers.contract import Document
from tests.sources.pages.counting import counts

WORDS = st.sampled_from(["al", "alf", "bo", "cy", "music"])


def holds(text, name):
    page = read_page(Document("page.html", text.encode()))
    return bool(Folder([page], [(name,)], Search((), False)).mentions[0, 0])


@given(
    texts=st.lists(st.lists(WORDS, max_size=8).map(" ".join), min_size=1, max_size=6),
    names=st.lists(
        st.lists(st.lists(WORDS, min_size=1, max_size=3).map(" ".join), min_size=1, max_size=2),
        min_size=1,
        max_size=6,
    ),
    keywords=st.sampled_from([(), ("music",), ("music", "bo cy")]),
)
def test_counts_equal_a_brute_force_search(texts, names, keywords):
    engine = Folder([SavedPage("", text) for text in texts], names, Search(keywords, False))
    for i, j in combinations_with_replacement(range(len(names)), 2):
        wanted = [*names[i], *names[j], *keywords]
        expected = sum(all(re.search(rf"\b{w}\b", text) for w in wanted) for text in texts)
        assert engine.count(np.array([[i, j]])) == expected


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("MILES\r\n   davis", "Miles Davis"),
        ("Bjork", "Björk"),
        ("Bjo\u0308rk", "BJÖRK"),
        ("MØ and Łona", "Mo and Lona"),
        ("Sigur&nbsp;R&oacute;s", "Sigur Ros"),
        ("Simon &amp; Garfunkel", "Simon and Garfunkel"),
        ("Jane’s Addiction", "Jane's Addiction"),
        ("(AC/DC)", "AC/DC"),
        ("Madonna's", "Madonna"),
        ("Radio&shy;head", "Radiohead"),
        ("<b>M</b>iles <!-- x --><a href=x>Davis</a><sup>1</sup>", "Miles Davis"),
        ("<td>Moby</td><td>Sade</td>", "Sade"),
        ("<script>x</script>Sade", "Sade"),
        ("<div>" * 400 + "Sade", "Sade"),
        ("группа КИНО играет сегодня", "Кино"),
        ("今日は坂本龍一の音楽を聴きました。", "坂本龍一"),
    ],
)
def test_a_name_is_found_however_it_is_written(text, name):
    assert holds(text, name)


@pytest.mark.parametrize(
    "text",
    [
        "Sadek, Crusade and Sadé2",
        "<script>Sade</script><style>Sade{}</style><!-- Sade -->",
        "<a href='/Sade' title='Sade'>x</a><img alt='Sade'><meta content='Sade'>",
        "<p hidden>Sade</p><p style='DISPLAY: none'><b>Sade</b></p><template>Sade</template>",
        "",
    ],
)
def test_parts_of_words_and_unseen_text_do_not_count(text):
    assert not holds(text, "Sade")


PAGES = {
    "one.html": "<title>Sade meets Moby</title><p>A music review.</p>",
    "Moby_and_Sade_(live).txt": "Moby plays music with Sade: Porcelain.",
    "Dr. Moby": "Moby alone, and a review of music.",
    "four.txt": "Sade and Moby go sailing.",
    "data.json": '["Sade", "Moby", "music"]',
}


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, [2, 2, 3]),
        ({"setting": "review"}, [1, 1, 2]),
        ({"setting": "title"}, [2, 2, 3]),
        ({"setting": "title", "keywords": "live"}, [1, 1, 1]),
        ({"keywords": '"go sailing"'}, [1, 1, 1]),
        ({"keywords": ""}, [3, 3, 4]),
    ],
)
def test_settings(site, options, expected):
    assert list(counts(["Sade", "Moby"], folder=site(PAGES), **options).values()) == expected


def test_a_title_line_needs_both_the_artist_and_the_title(site):
    found = counts(["Moby - Porcelain", "Sade - Paradise"], folder=site(PAGES))
    assert list(found.values()) == [1, 0, 0]


def test_archives_batches_and_long_lists_change_no_count(site, tmp_path, monkeypatch):
    names = ["Sade", "Eminem", "Moby", "sade "]
    expected = counts(names, folder=site(PAGES))
    archive = shutil.make_archive(tmp_path / "site", "gztar", site(PAGES))
    monkeypatch.setattr(folder_module, "CHARACTERS_AT_ONCE", 1)
    assert counts(names, folder=archive) == expected
    monkeypatch.setattr(pages, "EVERY_PAIR", 2)
    assert counts(names, folder=archive) == {
        (a, b): pages for (a, b), pages in expected.items() if pages or a == b
    }


def test_word_counts_share_one_vocabulary_across_batches(monkeypatch):
    monkeypatch.setattr(folder_module, "CHARACTERS_AT_ONCE", 1)
    words = word_counts([SavedPage("", "la La bo"), SavedPage("", "cy, bo")])
    assert words.toarray().tolist() == [[2, 1, 0], [0, 1, 1]]


def test_common_words_are_warned_of(site):
    with pytest.warns(UserWarning, match="common words.*: Kiss, Bush, The Who$"):
        counts(["Kiss", "Metallica", "Bush", "Kate Bush", "The Who"], folder=site(PAGES))


def test_a_name_without_words_is_unknown_rather_than_absent(site):
    with pytest.warns(UserWarning, match="no word.*!!!"):
        assert list(counts(["!!!", "Sade"], folder=site(PAGES)).values()) == [None, None, 2]


def test_a_folder_without_pages_is_refused(site):
    with pytest.raises(miner.InputError, match="no HTML or text pages"):
        counts(["Sade"], folder=site({"data.json": "[]"}))


def test_the_command_writes_a_table_that_other_commands_read(cli, site, tmp_path):
    (tmp_path / "names.txt").write_text("Sade\n\nMoby\n")
    done = cli("pages", "names.txt", "--folder", site(PAGES), "--out", "c.csv", cwd=tmp_path)
    assert "Searched 4 pages for 2 names. Passed over 1" in done.stderr
    done = cli("distances", "c.csv", "--measure", "cooccurrence", cwd=tmp_path)
    distances = pd.read_csv(io.StringIO(done.stdout), index_col=0)
    assert distances.loc["Sade", "Moby"] == pytest.approx(1 - (2 / 2 + 2 / 3) / 2, abs=1e-4)


def test_names_are_folded_as_their_keys_are(site):
    folder = site({"a.txt": "Ke$ha sang Мой music", "b.txt": "Kesha sang Мои music"})
    found = counts(["Kesha", "Мой"], folder=folder)
    assert (found["Kesha", "Kesha"], found["Мой", "Мой"]) == (2, 1)
