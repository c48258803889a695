import pandas as pd
import pytest

from miner.identify.lookup import find_item
from parsers.errors import InputError

ITEMS = pd.DataFrame(
    [
        ("Bob Marley & The Wailers", "Jamming"),
        ("Bob Marley & The Wailers", "Exodus"),
        ("Neil Young & Crazy Horse", "Cortez the Killer"),
        ("Neil Young", "Harvest"),
    ],
    columns=["artist", "title"],
    dtype="str",
)


def find(name):
    return find_item(name, ITEMS, lambda: ITEMS.assign(item=ITEMS.index))


@pytest.mark.parametrize(
    ("name", "row"), [("bob marley", 0), ("Bob Marley - Exodus", 1), ("Neil Young", 3)]
)
def test_a_leader_stands_for_the_band_unless_the_run_has_the_name_alone(name, row):
    assert find(name) == row


def test_part_of_a_leader_s_name_is_only_a_hint():
    with pytest.raises(InputError, match="did you mean Bob Marley & The Wailers"):
        find("Bob")
