"""A recipe and its whole table as one JSON file, which is gzipped if it is large."""

import gzip
import zlib
from dataclasses import replace
from typing import Literal

import msgspec
import numpy as np

from dtlearn.data.column import Column, Kind
from dtlearn.data.dataset import Dataset
from dtlearn.data.files import MAX_BYTES, ReadOptions
from dtlearn.data.files.grid import MAX_COLUMNS, MAX_ROWS
from dtlearn.errors import DataError
from dtlearn.recipes.cover import BLANK, Cover
from dtlearn.recipes.recipe import Recipe
from dtlearn.recipes.schema import NodePath, Steps, check_version, opening
from dtlearn.recipes.table import ChosenTable, bundled_table
from dtlearn.tree import Path

VERSION = 3

_FORMAT, _GZIP, _BYTE_ORDER_MARK = "dtlearn tree", b"\x1f\x8b", b"\xef\xbb\xbf"
_LARGE = 2**20  # bytes
_GZIP_WINDOW = 16 + zlib.MAX_WBITS


class _Header(msgspec.Struct):
    format: Literal["dtlearn tree"]
    version: int


class _Saved(Steps, kw_only=True):
    title: str
    bundled: str | None
    selected: NodePath
    table: msgspec.Raw  # its shape depends on the version
    cover: Cover = BLANK  # since version 3


class _Table(msgspec.Struct, omit_defaults=True):
    """Every row as CSV or, where that would be too large to read, the file that it came from."""

    options: ReadOptions
    csv: str = ""
    file: bytes = b""


def file_name(recipe: Recipe) -> str:
    return "tree.dtlearn.json.gz" if _is_large(recipe) else "tree.dtlearn.json"


def to_file(recipe: Recipe, selected: Path) -> bytes:
    text = to_json(recipe, selected)
    return _gzipped(text) if _is_large(recipe) else text


def to_json(recipe: Recipe, selected: Path) -> bytes:
    chosen = recipe.table
    content, options = chosen.as_csv()
    if len(content) <= MAX_BYTES:
        table = _Table(options, csv=content.decode())
    else:
        table = _Table(chosen.reading.used, file=chosen.file.content)
    raw = msgspec.Raw(msgspec.json.encode(table))
    saved = _Saved.of(
        recipe,
        title=chosen.name,
        bundled=chosen.bundled,
        selected=selected,
        table=raw,
        cover=chosen.cover,
    )
    header = {"format": _FORMAT, "version": VERSION}
    return msgspec.json.encode(header | msgspec.structs.asdict(saved), enc_hook=_plain)


def _plain(number: np.generic) -> object:
    """Settings that come from a grid search may be NumPy's numbers."""
    return number.item()


def is_saved_tree(content: bytes) -> bool:
    try:
        start = _unpacked(content[:1000], 100) if content.startswith(_GZIP) else content[:100]
    except zlib.error:
        return False
    return _FORMAT.encode() in start and start.lstrip(_BYTE_ORDER_MARK + b" \r\n")[:1] == b"{"


def from_file(content: bytes, *, is_limited: bool = True) -> tuple[Recipe, Path]:
    with opening("file"):
        text = _gunzipped(content) if content.startswith(_GZIP) else content
        version, saved = _decoded(text.removeprefix(_BYTE_ORDER_MARK), "file")
        table = _typed_table(saved) if version == 1 else _table(saved)
        table = table if saved.snapshot else _bundled_if_same(table, saved.bundled)
        return saved.on(table, is_limited=is_limited), saved.selected


def from_small_json(text: bytes) -> Recipe:
    """For a link, whose table must be plain CSV, as any other file might unpack further."""
    _, saved = _decoded(text, "link")
    table = msgspec.json.decode(saved.table, type=_Table)
    if table.file or not table.options.plain:
        raise ValueError
    return saved.on(_table(saved))


def _decoded(text: bytes, what: str) -> tuple[int, _Saved]:
    version = msgspec.json.decode(text, type=_Header).version
    check_version(version, VERSION, what)
    return version, msgspec.json.decode(text, type=_Saved)


def _table(saved: _Saved) -> ChosenTable:
    table = msgspec.json.decode(saved.table, type=_Table)
    content = table.file or table.csv.encode()
    chosen = ChosenTable.read(saved.title, content, table.options, is_upload=False)
    return replace(chosen, cover=saved.cover)


def _bundled_if_same(table: ChosenTable, name: str | None) -> ChosenTable:
    """If it still is the bundled table, the tree can have a link again."""
    if name:
        bundled = bundled_table(name, table.data.target, table.data.task)
        if bundled.data.frame.equals(table.data.frame):
            return bundled
    return table


def _is_large(recipe: Recipe) -> bool:
    steps = len(recipe.edits) + (len(recipe.snapshot.decisions) if recipe.snapshot else 0)
    return max(recipe.table.file.size, recipe.table.size) + 100 * steps > _LARGE


def _most_unpacked(packed: bytes) -> int:
    """So that a small file cannot fill the server's memory."""
    return min(max(32 * _LARGE, 20 * len(packed)), 3 * MAX_BYTES)


def _gzipped(text: bytes) -> bytes:
    packed = gzip.compress(text, 4, mtime=0)
    if len(text) <= _most_unpacked(packed):
        return packed
    loosely = zlib.compressobj(wbits=_GZIP_WINDOW, strategy=zlib.Z_HUFFMAN_ONLY)  # at most 8 to 1
    return loosely.compress(text) + loosely.flush()


def _gunzipped(packed: bytes) -> bytes:
    try:
        text = _unpacked(packed, _most_unpacked(packed) + 1)
    except zlib.error:
        raise ValueError from None
    if len(text) > _most_unpacked(packed):
        raise DataError("It unpacks to far more than any tree that dtlearn saves.")
    return text


def _unpacked(packed: bytes, most: int) -> bytes:
    return zlib.decompressobj(_GZIP_WINDOW).decompress(packed, most)


# Version 1 holds the typed columns, and only the rows that have a target.


class _TypedColumn(msgspec.Struct):
    name: str
    kind: Kind
    date: bool
    labels: tuple[str, ...]
    values: msgspec.Raw  # read one column at a time, as a list takes four times an array's room


class _TypedTable(msgspec.Struct):
    target: str
    features: tuple[str, ...]
    notes: tuple[str, ...]
    columns: tuple[_TypedColumn, ...]


def _typed_table(saved: _Saved) -> ChosenTable:
    table = msgspec.json.decode(saved.table, type=_TypedTable)
    if len(table.columns) > MAX_COLUMNS:
        raise ValueError
    data = Dataset(tuple(map(_column, table.columns)), table.target, table.features, table.notes)
    lengths = {len(column.values) for column in data.columns}
    if len(lengths) > 1 or len(data.names) < len(data.columns) or data.y.has_missing:
        raise ValueError
    return ChosenTable.of(saved.title, replace(data, target=data.y.name))


def _column(typed: _TypedColumn) -> Column:
    values = np.array(msgspec.json.decode(typed.values, type=list[float | None]), dtype=float)
    column = Column(typed.name, typed.kind, values, typed.labels, typed.date)
    if column.kind == "numeric":
        largest = 3e6 if column.is_date else np.finfo(float).max  # days, to the year 9999
        is_sound = not typed.labels and (np.abs(column.distinct) <= largest).all()
    else:
        is_sound = not typed.date and np.isin(column.distinct, range(len(typed.labels))).all()
    if not (is_sound and 0 < len(values) <= MAX_ROWS and len({*typed.labels}) == len(typed.labels)):
        raise ValueError
    return column
