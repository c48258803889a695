"""The evaluations end to end, on inputs whose right answers are known."""

import io

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import miner

SCENES = {
    "jazz": ["Ada Brass", "Ben Reed", "Cleo Keys", "Dov Bass", "Eli Horn"],
    "punk": ["Fast Rats", "Grim Yell", "Hot Nails", "Iron Spit", "Junk Mob"],
}
LABELS = pd.DataFrame(
    [(artist, genre) for genre, artists in SCENES.items() for artist in artists],
    columns=["artist", "genre"],
)
ADA, BEN, CLEO, DOV, ELI = SCENES["jazz"]
RATS, YELL, *_ = SCENES["punk"]


def page_counts(setting, own, pairs):
    rows = [(name, name, pages) for name, pages in own.items()]
    rows += [(a, b, pages) for (a, b), pages in pairs.items()]
    return pd.DataFrame(rows, columns=["a", "b", "pages"]).assign(setting=setting)


def scenes(setting="music", genres=SCENES):
    """Within a scene, the first two share most pages, and each later one fewer."""
    pairs = {
        (a, b): 90 - 10 * later
        for genre in genres
        for later, b in enumerate(SCENES[genre])
        for a in SCENES[genre][:later]
    }
    return page_counts(setting, dict.fromkeys(LABELS.artist, 100), pairs)


@pytest.fixture
def saved(tmp_path):
    def save(name, table):
        text = table if isinstance(table, str) else table.to_csv(index=False)
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return save


@pytest.fixture
def assess(saved):
    def run(counts=None, **options):
        path = saved("counts.csv", scenes() if counts is None else counts)
        return miner.assess(path, **{"measures": "cooccurrence", "runs": 50} | options)

    return run


def test_separate_scenes_score_in_full_under_every_measure(assess):
    result = assess(labels=LABELS, measures=(), clusters=2, k=3)
    summary = result.summary.set_index("method")
    assert list(summary.index[:4]) == ["embedding", "cooccurrence", "correlation", "overlap"]
    scores = summary.iloc[:4][["t2", "t4", "ami", "purity", "level1_good", "level2_good"]]
    assert scores.to_numpy() == approx(1)
    confusion = result.tables["confusion"].query("method == 'overlap'")
    assert confusion.trials.tolist() == [50, 0, 0, 50]


def test_ratios_use_the_asymmetric_p_and_skip_unknown_pairs(assess):
    own = {ADA: 10, BEN: 20, RATS: 40, YELL: 100}
    pairs = {(ADA, BEN): 4, (RATS, YELL): 20, (ADA, RATS): 2, (BEN, YELL): None}
    result = assess(
        page_counts("music", own, pairs), labels=LABELS, measures=("cooccurrence", "overlap")
    )
    table = result.tables["ratios"]
    assert table.genre.tolist() == ["jazz", "punk"] * 2
    assert table.intra.tolist() == approx([(0.4 + 0.2) / 2, (0.5 + 0.2) / 2, 0.4, 0.5])
    assert table.inter.tolist() == approx([0.2 / 3, 0.05 / 3, 0.2 / 3, 0.2 / 3])


def test_titles_fall_back_on_the_music_setting(assess):
    result = assess(pd.concat([scenes("title", ["jazz"]), scenes()]), labels=LABELS, k=3, runs=400)
    table = result.tables["holdout"].query("training == 4").set_index(["method", "max_zeros"])
    scores = table[["accuracy", "prediction_rate"]]
    assert scores.loc["title:cooccurrence", 2].tolist() == [1, 0.5]
    assert scores.loc["title:cooccurrence", 3].tolist() == approx([0.75, 1], abs=0.04)
    assert scores.loc["title:cooccurrence > music:cooccurrence", 2].tolist() == [1, 1]


def test_two_sources_are_compared_by_their_links(assess):
    swapped = scenes("review").replace({ADA: RATS, RATS: ADA})
    table = assess(pd.concat([scenes(), swapped]), k=4).tables["source_consistency"]
    assert table.shared.tolist() == approx([12 / 20])


def test_listed_names_that_the_input_lacks_are_guessed(assess):
    labels = pd.concat([LABELS, pd.DataFrame({"artist": ["Nobody Here"], "genre": "jazz"})])
    assert assess(labels=labels).summary.labelled[0] == 10
    summary = assess(labels=labels, items=labels.artist.tolist(), runs=500).summary
    assert summary.labelled[0] == 11
    assert summary.t4[0] == approx(1 - (2 / 6) * 0.5 / 3, abs=0.02)


def test_an_artists_label_covers_its_titles():
    plays = pd.DataFrame(
        [(genre, a, title) for a, genre in LABELS.to_numpy() for title in ("Morning", "Evening")],
        columns=["compilation", "artist", "title"],
    )
    for level, labelled in ((None, 10), ("title", 20)):
        summary = miner.assess(
            plays, labels=LABELS, level=level, measures="overlap", runs=5
        ).summary
        assert summary[["labelled", "t2"]].to_numpy().tolist() == [[labelled, 1]]


def test_tfidf_finds_genres_from_words_alone(assess, tmp_path):
    (tmp_path / "site").mkdir()
    for artist, genre in LABELS.to_numpy():
        (tmp_path / "site" / f"{artist}.txt").write_text(f"{artist} plays {genre}.")
    nothing_shared = scenes(genres=[])
    summary = assess(nothing_shared, labels=LABELS, folder=tmp_path / "site", runs=300).summary
    assert summary.set_index("method").t4.to_dict() == approx(
        {"cooccurrence": 0.5, "tfidf": 1}, abs=0.06
    )


def test_a_sheet_is_filled_in_by_two_judges_and_never_overwritten(assess, saved, tmp_path):
    assess().save(tmp_path)
    sheet = pd.read_csv(tmp_path / "sheet.csv")
    assert sheet.members[sheet.level == 1].tolist() == [f"{ADA} | {BEN}", f"{RATS} | {YELL}"]
    first = saved("sheet.csv", sheet.assign(verdict=np.where(sheet.level == 1, "Good", "")))
    second = saved("b.csv", f"Members;Verdict\n{ADA} | {BEN};yes\n{RATS} | {YELL};wrong\n")
    result = assess(judgements=[first, second])
    [row] = result.tables["levels"].itertuples()
    assert (row.level, row.clusters, row.good, row.wrong, row.unknown) == (1, 2, 0.75, 0.25, 0)
    assert result.tables["judge_consistency"].agreement.tolist() == [0.5]
    written = first.read_text()
    with pytest.warns(UserWarning, match="left as it is"):
        result.save(tmp_path)
    assert first.read_text() == written


def test_triplets_and_pairs(assess, saved):
    triplets = [
        (ADA, BEN, RATS),
        (ADA.lower(), RATS, BEN),
        ("brass ada", RATS, YELL),
        (ADA, BEN, "Nobody"),
    ]
    files = [
        saved("t.csv", pd.DataFrame(triplets, columns=["target", "chosen", "other"])),
        saved(
            "p.csv",
            f"a,b,similar\n{ADA},{BEN},1\n{ADA},{RATS},1\n{RATS},{YELL},0\n{BEN},{YELL},1\n",
        ),
    ]
    tables = assess(judgements=files).tables
    scores = tables["soundness"][["coverage", "soundness", "completeness"]].to_numpy()
    assert scores == approx(np.array([[3 / 4, 1 / 2, 1 / 3], [1, 1 / 2, 1 / 3]]))
    assert tables["judge_consistency"][["questions", "agreement"]].to_numpy().tolist() == [[1, 0]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("members,verdict\nA | B,good\nC | D,maybe\n", "line 3: 'maybe' is no verdict"),
        ("members,verdict\nA | B,\n", "holds no judgement"),
        ("members,verdict\nA | B,good\n", "none of these clusters"),
        ("target,chosen\nA,B\n", "need the columns"),
        ("a,b\nNobody,No one\n", "none of the pairs"),
    ],
)
def test_mistakes_in_judgements_are_named(assess, saved, text, message):
    with pytest.raises(miner.InputError, match=message):
        assess(judgements=saved("judged.csv", text))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"labels": LABELS.assign(genre="jazz")}, "two genres"),
        ({"labels": LABELS.assign(artist="Nobody")}, "names no artist"),
        ({"labels": LABELS, "fallback": "title,music"}, "two or more of these"),
        ({"labels": LABELS, "measures": "tfidf"}, "folder="),
    ],
)
def test_mistakes_in_options_are_named(assess, options, message):
    with pytest.raises(miner.InputError, match=message):
        assess(**options)


def test_the_command_prints_the_summary_and_writes_tables_and_figures(cli, saved, tmp_path):
    labels = saved("labels.csv", LABELS.replace("jazz", "<img src=x onerror=boom()>"))
    out = tmp_path / "scores"
    done = cli("evaluate", saved("c.csv", scenes()), "--labels", labels, "--out", out)
    assert done.returncode == 0, done.stderr
    assert pd.read_csv(io.StringIO(done.stdout)).t4.tolist() == [1] * 5
    assert {path.stem for path in out.iterdir()} == {
        *("summary", "ratios", "holdout", "confusion", "levels", "sheet", "figures")
    }
    page = (out / "figures.html").read_text(encoding="utf-8")
    assert "Accuracy against prediction rate" in page
    assert "&lt;img src=x" in page
    assert "<img src=x" not in page
