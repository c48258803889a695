"""Every document through its reader, and the sheets into one table of rows."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from parsers import files, own_outputs, registry
from parsers.account import Account, Layout, Outcome
from parsers.contract import FIELDS, Document, Options, Sheet
from parsers.decoding import check_encoding
from parsers.errors import InputError, Unrelated
from parsers.stack import Stack
from parsers.table import tabular
from parsers.table.typed import frame_grid
from parsers.values.dates import ORDERS
from parsers.values.durations import parse_durations
from parsers.values.file_times import times_of_files
from parsers.vocabulary.fields import OCCASIONAL

# Arrow works outside the interpreter's lock, so large tables are read while the next is unpacked.
_WORTH_A_THREAD = 2**18
_THREADS = 3


@dataclass
class Parsed:
    """Rows in file order, page counts, a line for each unreadable file, and files passed over."""

    rows: pd.DataFrame
    page_counts: pd.DataFrame
    problems: list[str] = field(default_factory=list)
    passed_over: Counter[str] = field(default_factory=Counter)
    # Sentences for the summary: legacy encodings, and readings that go against a header.
    assumptions: list[str] = field(default_factory=list)
    layouts: list[Layout] = field(default_factory=list)


def _attempt(document: Document, options: Options) -> Outcome | InputError:
    try:
        name, chosen = registry.choose(document, options)
        return Outcome(
            document.source, name, chosen.sheet, chosen.assumption, document.legacy_encoding
        )
    except InputError as error:
        return error


def _outcomes(documents: Iterable[Document], options: Options) -> Iterator[Outcome | InputError]:
    waiting: deque[Future[Outcome | InputError]] = deque()
    with ThreadPoolExecutor(_THREADS) as pool:
        for document in documents:
            large = len(document.data) > _WORTH_A_THREAD and registry.is_table(document)
            while len(waiting) > (_THREADS - 1 if large else 0):
                yield waiting.popleft().result()
            if large:
                waiting.append(pool.submit(_attempt, document, options))
            else:
                yield _attempt(document, options)
        yield from (future.result() for future in waiting)


def _series(column: pa.ChunkedArray) -> pd.Series:
    return pd.Series(column, dtype="str", copy=False)


def _repeated(values: list[str], lengths: np.ndarray) -> pd.Categorical:
    codes, names = pd.factorize(pd.array(values, dtype="str"))
    return pd.Categorical(pd.Categorical.from_codes(codes, names)).repeat(lengths)


def _is_filled(column: pa.ChunkedArray) -> np.ndarray:
    return pc.binary_length(column).to_numpy() > 0


def _rows(
    sheet: Sheet, about: pd.DataFrame, order: str | None, problems: list[str]
) -> tuple[pd.DataFrame, list[str]]:
    found = times_of_files(sheet["date"], sheet["time"], about, order)
    times, wrong = found.table, found.wrong
    dates, clocks = sheet.pop("date"), sheet.pop("time")
    lengths = sheet["duration"]
    known = _is_filled(lengths).any()
    rows = {"source": about["source"], "line": sheet.pop("line")}
    rows |= {"format": about["format"], "shape": about["shape"]}
    rows |= {name: _series(sheet.pop(name)) for name in FIELDS if name in sheet}
    rows["duration"] = parse_durations(lengths) if known else np.full(len(about), np.nan)
    rows |= dict(times.items()) | {name: _series(column) for name, column in sheet.items()}
    precision = times["time_precision"]
    for name, column, read in (("date", dates, "date"), ("time", clocks, "clock")):
        unread = _is_filled(column) & ~precision.isin(["full", read, "date"]).to_numpy()
        if unread.any():
            rows[f"unread_{name}"] = _series(pc.if_else(unread, column, ""))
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


def _collect(
    outcomes: Iterable[Outcome | InputError],
    options: Options,
    problems: list[str],
    passed_over: Counter[str],
) -> Parsed:
    _check(options)
    plays, counts = Stack(), Stack()
    about: dict[str, list[str]] = {"source": [], "format": [], "shape": []}
    lengths = []
    unrelated: list[str] = []
    account = Account()
    for outcome in outcomes:
        if isinstance(outcome, InputError):
            (unrelated if isinstance(outcome, Unrelated) else problems).append(str(outcome))
            continue
        account.add(outcome)
        source, format_name, sheet = outcome.source, outcome.format, outcome.sheet
        shape = sheet.pop("shape", "")
        if shape == tabular.PAGE_COUNTS:
            counts.add(sheet | {"source": source})
        elif length := len(sheet["line"]):
            plays.add(sheet)
            lengths.append(length)
            about["source"].append(source)
            about["format"].append(format_name)
            about["shape"].append(f"{format_name}:{shape}" if shape else format_name)
        else:
            passed_over["no tracks"] += 1
    if lengths and unrelated:
        passed_over["no tracks"] += len(unrelated)
    else:
        problems += unrelated
    always = [name for name in FIELDS if name not in OCCASIONAL]
    repeats = np.array(lengths, np.int64)
    origins = pd.DataFrame({name: _repeated(values, repeats) for name, values in about.items()})
    rows, assumed = _rows(plays.joined(always), origins, options.columns.get("dates"), problems)
    return Parsed(
        rows,
        _page_counts(counts),
        problems,
        passed_over,
        account.assumptions() + assumed,
        account.layouts(),
    )


def parse_documents(documents: Iterable[Document], options: Options | None = None) -> Parsed:
    options = options or Options()
    return _collect(_outcomes(documents, options), options, [], Counter())


def parse_paths(paths: files.Paths, options: Options | None = None) -> Parsed:
    """Read files, folders, archives and `-`. Only a path that does not exist raises InputError."""
    options = options or Options()
    problems: list[str] = []
    passed_over: Counter[str] = Counter()
    documents = own_outputs.left_out(files.documents(paths, problems, passed_over), passed_over)
    return _collect(_outcomes(documents, options), options, problems, passed_over)


def parse_frame(frame: pd.DataFrame, options: Options | None = None) -> Parsed:
    """Read a DataFrame as if it were a table in a file."""
    options = options or Options()
    _check(options)
    try:
        sheet = tabular.to_sheet(frame_grid(frame), options)
    except InputError as error:
        raise InputError(f"DataFrame: {error}") from error
    return _collect([Outcome("DataFrame", "frame", sheet)], options, [], Counter())
