import pandas as pd
import pytest

import miner
from miner.lists.programmes import programmes

SPELLINGS = ["SWINGSHIFT", "SWINGSHIFT", "Swing Shift", "swing-shift ", "", "Blueprint"]
LOG = pd.DataFrame({"programme": SPELLINGS, "artist": "Can", "title": list("ABCDEF")})


@pytest.mark.parametrize("dtype", ["str", "category"])
def test_spellings_are_one_programme_under_the_best(dtype):
    assert list(programmes(LOG.astype(dtype))) == [*["Swing Shift"] * 4, "", "Blueprint"]


def test_a_programme_narrows_the_input_in_any_spelling():
    assert list(miner.read(LOG, programme="swing shift").title) == list("ABCD")
    with pytest.raises(miner.InputError, match="include Blueprint"):
        miner.read(LOG, programme=["Swing Shift", "Bluprint"])
