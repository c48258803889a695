"""Long columns, compressed for the page's JSON. assets/data.js unpacks them."""

import json
import zlib
from base64 import b64encode

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from miner.core import strings

LONGEST_TEXT = 200
# The fastest. isal is faster still, but does not always give the same bytes.
LEVEL = 1


def _lines(column: pd.Series) -> bytes:
    texts = pc.utf8_slice_codeunits(strings.array(column), 0, LONGEST_TEXT)
    texts = pc.replace_substring(texts, "\n", " ")
    one_list = pa.LargeListArray.from_arrays([0, len(texts)], texts)
    return pc.binary_join(one_list, pa.scalar("\n", texts.type))[0].as_buffer().to_pybytes()


def _byte_planes(numbers: np.ndarray) -> bytes:
    """Every number's lowest byte, then every second byte, and so on: like with like packs best."""
    numbers = numbers.astype(np.int64)
    planes = (int(numbers.max(initial=0)).bit_length() + 7) // 8
    return b"".join((numbers >> 8 * plane).astype(np.uint8).tobytes() for plane in range(planes))


def _pack(column: pd.Series | np.ndarray) -> dict[str, int | str]:
    """A Series holds texts, and an array whole numbers from 0 up."""
    is_text = isinstance(column, pd.Series)
    content = _lines(column) if is_text else _byte_planes(column)
    return {
        "packed": "texts" if is_text else "numbers",
        "length": len(column),
        "base64": b64encode(zlib.compress(content, LEVEL)).decode(),
    }


def to_json(contents: dict[str, object]) -> str:
    text = json.dumps(contents, default=_pack, separators=(",", ":"), allow_nan=False)
    # Without "<", no name can end the script element that holds it.
    return text.replace("<", "\\u003c")
