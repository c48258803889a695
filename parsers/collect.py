"""Every document through its reader, and the sheets into one table of rows."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from parsers import files, own_outputs, registry
from parsers.account import Account, Layout, Outcome
from parsers.batches import Found, Spread, batched, read_batch
from parsers.coded import CODED, CodedStack, coded_column, constant, is_blank, spelt_out
from parsers.contract import FIELDS, Document, Options, Sheet
from parsers.decoding import check_encoding
from parsers.errors import InputError, Unrelated
from parsers.other_columns import OtherColumns
from parsers.stack import Stack
from parsers.table import tabular
from parsers.table.typed import frame_grid
from parsers.values.dates import ORDERS
from parsers.values.durations import parse_durations
from parsers.values.file_times import times_of_files
from parsers.vocabulary.fields import OCCASIONAL

_FLAGS = {"columns": ("--column", "tables, JSON and XML"), "select": ("--select", "web pages")}


@dataclass
class Parsed:
    """Rows in file order, page counts, a line for each unreadable file, and files passed over.

    The rows' text is coded as parsers/coded.py says, unless a function promises otherwise.
    """

    rows: pd.DataFrame
    page_counts: pd.DataFrame
    problems: list[str] = field(default_factory=list)
    passed_over: Counter[str] = field(default_factory=Counter)
    # Sentences for the summary: legacy encodings, and readings that go against a header.
    assumptions: list[str] = field(default_factory=list)
    layouts: list[Layout] = field(default_factory=list)


def _series(column: pa.ChunkedArray) -> pd.Series:
    return pd.Series(column, dtype="str", copy=False)


def _repeated(values: list[str], lengths: np.ndarray) -> pd.Categorical:
    codes, names = pd.factorize(pd.array(values, dtype="str"))
    return pd.Categorical(pd.Categorical.from_codes(codes, names)).repeat(lengths)


def _seconds(durations: pd.Series) -> np.ndarray:
    written = pa.array(durations)
    if len(written.dictionary) == 1:
        return constant(np.nan, len(written))
    return parse_durations(pa.chunked_array([written.dictionary]))[written.indices.to_numpy()]


def _unread(texts: pa.ChunkedArray, is_read: np.ndarray) -> pd.Series | None:
    if is_read.all() or is_blank(texts) or is_blank(texts.filter(~is_read)):
        return None
    return coded_column(pc.if_else(is_read, "", texts))


def _rows(
    sheet: Sheet, about: pd.DataFrame, order: str | None, problems: list[str]
) -> tuple[pd.DataFrame, list[str]]:
    found = times_of_files(sheet["date"], sheet["time"], about, order)
    times, wrong = found.table, found.wrong
    dates, clocks = sheet.pop("date"), sheet.pop("time")
    rows = {"source": about["source"], "line": sheet.pop("line")}
    rows |= {"format": about["format"], "shape": about["shape"]}
    rows |= {name: sheet.pop(name) for name in FIELDS if name in sheet}
    rows["duration"] = _seconds(rows["duration"])
    rows |= dict(times.items()) | sheet
    for name, column, read in (("date", dates, "date"), ("time", clocks, "clock")):
        is_read = times["time_precision"].isin(["full", read, "date"]).to_numpy()
        if (unread := _unread(column, is_read)) is not None:
            rows[f"unread_{name}"] = unread
    table = pd.DataFrame(rows, copy=False)
    problems += wrong.values()
    if wrong:
        table = table[~table["source"].isin(list(wrong))].reset_index(drop=True)
    return table, found.assumptions


def _page_counts(stack: Stack) -> pd.DataFrame:
    names = ("a", "b", "pages", "setting", "source")
    sheet = stack.joined(names)
    table = pd.DataFrame({name: _series(sheet[name]) for name in names})
    pages = pc.if_else(pc.equal(sheet["pages"], ""), None, sheet["pages"])
    return table.assign(pages=pages.cast(pa.float64()).to_numpy())


def _check(options: Options) -> None:
    for name in options.columns.keys() - {*FIELDS, "dates"}:
        raise InputError(f"--column {name}: no such field; choose from {', '.join(FIELDS)}")
    if options.columns.get("dates", ORDERS[0]) not in ORDERS:
        raise InputError(f"--column dates: write {' or '.join(ORDERS)}")
    check_encoding(options.encoding)


@dataclass
class _Gathered:
    """The sheets of all the files, and what became of each file."""

    problems: list[str] = field(default_factory=list)
    passed_over: Counter[str] = field(default_factory=Counter)
    plays: CodedStack = field(default_factory=CodedStack)
    counts: Stack = field(default_factory=Stack)
    account: Account = field(default_factory=Account)
    others: OtherColumns = field(default_factory=OtherColumns)
    origins: list[tuple[str, str, str]] = field(default_factory=list)  # Source, format and shape.
    lengths: list[int] = field(default_factory=list)
    unrelated: list[str] = field(default_factory=list)

    def add(self, outcome: Outcome | InputError) -> None:
        if isinstance(outcome, InputError):
            (self.unrelated if isinstance(outcome, Unrelated) else self.problems).append(
                str(outcome)
            )
            return
        self.account.add(outcome)
        sheet, name = outcome.sheet, outcome.format
        shape = sheet.pop("shape", "")
        if shape == tabular.PAGE_COUNTS:
            self.counts.add(sheet | {"source": outcome.source})
        elif length := len(sheet["line"]):
            self.plays.add(self.others.bounded(sheet))
            self.lengths.append(length)
            self.origins.append((outcome.source, name, f"{name}:{shape}" if shape else name))
        else:
            self.passed_over["no tracks"] += 1

    def read(self, found: Iterable[Found], options: Options, spread: Spread) -> None:
        for outcomes in spread(partial(read_batch, options=options), batched(found, options)):
            while outcomes:
                self.add(outcomes.pop(0))

    def check_applied(self, options: Options) -> None:
        """Refuse an option that the reader of no file heeded."""
        formats = sorted({name for _, name, _ in self.origins})
        heeded = {option for name in formats for option in registry.APPLIES.get(name, ())}
        said = {"columns": options.columns.keys() - {"dates"}, "select": options.select}
        for option, (flag, needed) in _FLAGS.items():
            if said[option] and option not in heeded and formats and not self.problems:
                raise InputError(
                    f"{flag} applies to {needed}, not to {', '.join(formats)}; leave it out"
                )

    def parsed(self, options: Options) -> Parsed:
        if self.lengths and self.unrelated:
            self.passed_over["no tracks"] += len(self.unrelated)
        else:
            self.problems += self.unrelated
        repeats = np.array(self.lengths, np.int64)
        origins = {
            name: _repeated([origin[place] for origin in self.origins], repeats)
            for place, name in enumerate(("source", "format", "shape"))
        }
        sheet = self.plays.drained([name for name in FIELDS if name not in OCCASIONAL])
        order = options.columns.get("dates")
        rows, of_times = _rows(sheet, pd.DataFrame(origins), order, self.problems)
        assumptions = self.account.assumptions() + of_times
        counts, layouts = _page_counts(self.counts), self.account.layouts()
        return Parsed(rows, counts, self.problems, self.passed_over, assumptions, layouts)


def parse_documents(documents: Iterable[Document], options: Options | None = None) -> Parsed:
    """Read a few documents, such as a site's replies, into rows of plain text."""
    options, gathered = options or Options(), _Gathered()
    _check(options)
    gathered.read(documents, options, map)
    parsed = gathered.parsed(options)
    coded = [name for name, dtype in parsed.rows.dtypes.items() if dtype == CODED]
    parsed.rows = parsed.rows.assign(**{name: spelt_out(parsed.rows[name]) for name in coded})
    return parsed


def _found(paths: files.Paths, passed_over: Counter[str]) -> Iterator[Found]:
    unopened: list[str] = []
    for found in own_outputs.left_out(files.contents(paths, unopened, passed_over), passed_over):
        yield from map(InputError, unopened)
        unopened.clear()
        yield found
    yield from map(InputError, unopened)


def parse_paths(paths: files.Paths, options: Options | None = None, spread: Spread = map) -> Parsed:
    """Read files, folders, archives and `-`.

    A path that does not exist raises InputError, and so does an option that fits no file.
    """
    options, gathered = options or Options(), _Gathered()
    _check(options)
    gathered.read(_found(paths, gathered.passed_over), options, spread)
    gathered.check_applied(options)
    return gathered.parsed(options)


def parse_frame(frame: pd.DataFrame, options: Options | None = None) -> Parsed:
    """Read a DataFrame as if it were a table in a file."""
    options, gathered = options or Options(), _Gathered()
    _check(options)
    if options.select:
        raise InputError("--select applies to web pages, not to a table; leave it out")
    with registry.naming("DataFrame"):
        best = tabular.judged(frame_grid(frame), options)
    gathered.add(Outcome("DataFrame", "frame", best.sheet, best.assumption))
    return gathered.parsed(options)
