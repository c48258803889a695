import numpy as np
import pandas as pd
import pytest

from miner.core import codes


@pytest.mark.parametrize("distinct", [5, 10_000], ids=["hashed", "sorted"])
def test_wide_numbers_are_numbered_by_appearance(monkeypatch, distinct):
    monkeypatch.setattr(codes, "_SAMPLE", 100)
    generator = np.random.default_rng(0)
    values = generator.choice(generator.integers(2**62, size=distinct), 3000)
    for found, expected in zip(codes.by_appearance(values), pd.factorize(values), strict=True):
        assert found.tolist() == expected.tolist()
