"""The input's other columns, kept few.

Every column spans the rows of all files. If each file brought one of its own, such as
"Exported 2024-03-31", the table would grow with the square of their number.
"""

import pyarrow as pa
import pyarrow.compute as pc

from parsers.contract import FIELDS, Sheet
from parsers.stack import TEXT, as_text

ROOM = 100
OVERFLOW = "other_columns"
# Later stages read these back from a table that `miner` wrote.
_ALWAYS = {*FIELDS, "line", "raw", "input_corpus", "input_list", "input_position"}


class OtherColumns:
    def __init__(self) -> None:
        self._names: set[str] = set()

    def bounded(self, sheet: Sheet) -> Sheet:
        """Once there is no room, a file's new columns go into one, as "name: value; …"."""
        new = [name for name in sheet if name not in _ALWAYS and name not in self._names]
        if len(self._names) < ROOM or not new:
            self._names.update(new)
            return sheet
        length, nothing = len(sheet["line"]), pa.scalar("", TEXT)
        pieces = []
        for name in new:
            cells = as_text(sheet.pop(name), length)
            said = pc.binary_join_element_wise(pa.scalar(f"; {name}: ", TEXT), cells, nothing)
            pieces.append(pc.if_else(pc.equal(cells, ""), nothing, said))
        return sheet | {
            OVERFLOW: pc.utf8_ltrim(pc.binary_join_element_wise(*pieces, nothing), "; ")
        }
