"""The top of a table: which row names the columns, and which rows only describe them."""

import re
from itertools import pairwise

from dtlearn.data.files.profile import (
    FITS,
    NEW_LABEL,
    WRONG_KIND,
    Profile,
    Row,
    filled,
    is_gap,
    profiles_of,
    votes,
)

MOST_TITLE_ROWS = 30


def first_row(rows: list[Row], lines: list[int]) -> int:
    """Skip titles, export details and group names."""
    usual = sorted(map(filled, rows[len(rows) // 2 :]))[len(rows) // 4]
    full = [i for i, row in enumerate(rows[:MOST_TITLE_ROWS]) if filled(row) >= usual]
    after_blank = [i for i in full if 0 < i < len(rows) / 2 and lines[i] > lines[i - 1] + 1]
    for i in after_blank[:3] + full[:1]:
        cast = votes(rows[i], _below(rows, i))
        if FITS not in cast and sum(cast) > 1 and rows[i] not in rows[:i]:
            return i  # a full row of nothing but names
    # A thin row may be a header with blank names, or data with gaps. A title stops halfway.
    return next(i for i, row in enumerate(rows) if any(row[usual // 2 :]))


def is_header(rows: list[Row]) -> bool:
    """The first row holds names unless it looks like the rows below."""
    row = ["" if cell.isdigit() else cell for cell in rows[0]] if _counts_up(rows[0]) else rows[0]
    *cast, last = votes(row, _below(rows, 0)) or [0]
    # A class that never comes back says as much as a word among numbers.
    return sum(cast) + (WRONG_KIND if last == NEW_LABEL else last) >= 0


def _below(rows: list[Row], i: int) -> list[Profile]:
    """Files that were joined repeat their header now and then, which does not make it data."""
    is_common = rows.count(rows[i]) > len(rows) / 4
    return profiles_of([row for row in rows[i + 1 :] if is_common or row != rows[i]])


def _counts_up(row: Row) -> bool:
    """Numbers that are names: 2019 and 2020, or a longer even series such as pandas' 0, 1, 2, 3."""
    whole = [int(cell) for cell in row if re.fullmatch("[0-9]{1,4}", cell)]
    steps = {b - a for a, b in pairwise(whole)}
    if len(whole) > 3:
        return len(steps) == 1 and min(steps) > 0
    return steps == {1} and whole[0] > 1900


def stacked_headings(rows: list[Row], target: str | int | None) -> tuple[int, int]:
    """How many rows head the table, and which of them holds the names.

    A title may be as wide as the table, and a unit, type or question may stand under each name.
    """
    n = 1
    while n < min(3, len(rows) - 2) and _is_heading(rows[n], profiles_of(rows[n + 1 :])):
        n += 1

    def unlike_names(i: int) -> tuple[bool, int, int]:
        names = {cell for cell in rows[i] if re.match(r"[^\W\d]", cell)}
        return target not in rows[i], -len(names), len(" ".join(rows[i]).split())

    return n, min(range(n), key=unlike_names)


def _is_heading(row: Row, profiles: list[Profile]) -> bool:
    """The bar is high, because a row of data with a slip in it must stay."""
    cast = [p.vote(cell) for cell, p in zip(row, profiles, strict=True) if not is_gap(cell)]
    strange = sum(vote > 0 for vote in cast)
    return FITS not in cast and (strange >= 4 or (strange == len(cast) and WRONG_KIND in cast))
