"""A file's cells as text, before anything is known about headers or types, and the limits on it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice, zip_longest

import pandas as pd

from dtlearn.errors import DataError

MAX_BYTES = 200 * 1024**2
MAX_ROWS = 1_000_000
MAX_COLUMNS = 1_000
LIMITS = "200 MB, 1,000,000 rows and 1,000 columns"
MAX_LINES = MAX_ROWS + 100  # leaves room for titles and a header

_INVISIBLE = " \0\x1a\ufeff\u200b"
_ROWS_A_CHUNK = 10_000  # Python's strings take ten times the memory of a pandas column


@dataclass(frozen=True)
class Source:
    """How the bytes were understood."""

    format: str  # "text", "Excel" or "ARFF"
    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    kinds: Mapping[str, str] = field(default_factory=dict)  # if the file declares them


@dataclass(frozen=True)
class Grid:
    cells: pd.DataFrame  # non-blank rows, unpadded, indexed by line number
    widths: "pd.Series[int]"  # how many cells each line had
    source: Source


def too_large(cause: str) -> DataError:
    return DataError(f"The file {cause}. The limits are {LIMITS}. Upload a part of it.")


def collect(lines: Iterable[tuple[int, Sequence[str]]], source: Source) -> Grid:
    """Gather numbered rows, and stop as soon as they pass a limit."""
    rows = ((number, row) for number, row in lines if "".join(row).strip().strip(_INVISIBLE))
    chunks = []
    widths: list[int] = []
    while chunk := list(islice(rows, _ROWS_A_CHUNK)):
        numbers, cells = zip(*chunk, strict=True)
        widths += map(len, cells)
        if len(widths) > MAX_LINES:
            raise too_large("has more than 1,000,000 rows")
        if any(len(row) > MAX_COLUMNS and any(row[MAX_COLUMNS:]) for row in cells):
            raise too_large("has more than 1,000 columns")
        columns = islice(zip_longest(*cells, fillvalue=""), MAX_COLUMNS)
        cleaned = {i: _clean(pd.Series(column, dtype="str")) for i, column in enumerate(columns)}
        chunks.append(pd.DataFrame(cleaned).set_axis(list(numbers)))
        if len(widths) * max(chunk.shape[1] for chunk in chunks) > MAX_BYTES:
            raise too_large("spreads over more cells than 200 MB can hold")
    if not chunks:
        raise DataError("The file is empty. A table needs a row of names and some rows of data.")
    frame = pd.concat(chunks).astype("str").fillna("")
    return Grid(frame, pd.Series(widths, index=frame.index), source)


def _clean(cells: "pd.Series[str]") -> "pd.Series[str]":
    if not cells.str.isascii().all():
        cells = cells.str.normalize("NFC")
    return cells.str.strip().str.strip(_INVISIBLE)
