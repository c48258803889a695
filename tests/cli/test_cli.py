import os
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from miner.core.writing import write_table

CORPORA = Path(__file__).parents[2] / "corpora"


def test_help_imports_no_numerical_library():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "miner", "--help"],
        capture_output=True,
        text=True,
    )
    imported = {line.split("|")[-1].strip().split(".")[0] for line in done.stderr.splitlines()}
    assert "classify" in done.stdout
    assert "click" in imported
    assert not imported & {"numpy", "pandas", "pyarrow", "scipy", "sklearn"}


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ("run empty.csv", "empty.csv"),
        ("run missing.csv", "missing.csv"),
        ("run one.txt --clustres 3", "--clusters"),
        ("run one.txt --min-plays 9", "--min-plays"),
        ("run one.txt --out one.txt/results", "--out"),
        ("chart empty.csv --out ./empty.csv", "already reads"),
        ("similar Can", "miner run"),
    ],
)
def test_a_mistake_gets_one_line(cli, tmp_path, arguments, named):
    (tmp_path / "empty.csv").touch()
    (tmp_path / "one.txt").write_text("Can - Spoon\n")
    done = cli(*arguments.split(), cwd=tmp_path)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert named in done.stderr


def test_an_unreadable_file_is_named_and_the_rest_are_mined(cli, tmp_path):
    (tmp_path / "broken.csv.gz").write_bytes(b"\x1f\x8b\x08 cut short")
    done = cli("run", CORPORA, "broken.csv.gz", cwd=tmp_path)
    assert done.returncode == 2
    assert done.stderr.count("broken.csv.gz") == 1
    assert pd.read_csv(tmp_path / "out/clusters.csv").cluster.nunique() == 10


def test_a_closed_pipe_is_quiet():
    command = [sys.executable, "-m", "miner", "parse", CORPORA]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        assert child.stdout.read(8) == b'"source"'
        child.stdout.close()
        assert child.stderr.read() == b""


def test_non_ascii_paths_and_names_under_the_c_locale(cli, tmp_path):
    (tmp_path / "écoute.txt").write_text("Björk - Jóga\nSigur Rós - Glósóli\n", "utf-8")
    bare = os.environ | {"LC_ALL": "C"}
    assert cli("run", "écoute.txt", "--out", "résultats", cwd=tmp_path, env=bare).returncode == 0
    assert (
        "Sigur Rós" in cli("similar", "Björk", "--from", "résultats", cwd=tmp_path, env=bare).stdout
    )
    assert (
        "Glósóli"
        in cli("why", "Björk", "Sigur Ros", "--from", "résultats", cwd=tmp_path, env=bare).stdout
    )


def test_formulas_are_guarded_in_cells_and_headers(tmp_path):
    names = ["=1+1", "-", "@home", "'=x", "Can"]
    write_table(
        pd.DataFrame({"+a": names, "b": pd.Categorical(names), "n": -1}), tmp_path / "t.csv"
    )
    guarded = ["'=1+1", "'-", "'@home", "''=x", "Can"]
    assert pd.read_csv(tmp_path / "t.csv").to_dict("list") == {
        "'+a": guarded,
        "b": guarded,
        "n": [-1] * 5,
    }


def test_page_counts_alone_parse_to_no_rows_and_name_clusters_by_pages(cli, tmp_path):
    rows = ["Zebra,Zebra,90", "Aardvark,Aardvark,2", "Zebra,Aardvark,2"]
    (tmp_path / "p.csv").write_text("a,b,pages\n" + "\n".join(rows))
    assert cli("parse", "p.csv", cwd=tmp_path).stdout.count("\n") == 1
    summary = cli("run", "p.csv", "--clusters", 1, cwd=tmp_path).stderr
    assert "artists with page counts" in summary
    assert "Zebra, Aardvark" in summary


def test_output_to_a_file_is_utf8_whatever_the_locale(cli):
    done = cli("parse", "Dvořák.csv", env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "Dvořák.csv: no such" in done.stderr
