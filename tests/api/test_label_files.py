import pandas as pd
import pytest

from miner.api.label_files import read_labels, read_names


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "Björk - Jóga\n\nEarth, Wind & Fire - September\n"),
        ("a.txt", "1. Björk – Jóga\r\n2. Earth, Wind & Fire — September"),
        ("a.csv", 'Björk - Jóga\n"Earth, Wind & Fire - September"\n'),
        ("a.csv", "My list\nTitle;ARTIST\nJóga;Björk\nSeptember;Earth, Wind & Fire\n"),
    ],
)
def test_names_as_people_save_them(tmp_path, name, text):
    (tmp_path / name).write_text(text, "utf-8")
    expected = [["Björk", "Jóga"], ["Earth, Wind & Fire", "September"]]
    assert read_names(tmp_path / name).to_numpy().tolist() == expected


@pytest.mark.parametrize("make", [dict, pd.Series])
def test_labels_from_a_mapping(make):
    table = read_labels(make({"Can": "Rock", "Neu!": "rock "}))
    assert table.to_numpy().tolist() == [["Can", "", "Rock"], ["Neu!", "", "Rock"]]
