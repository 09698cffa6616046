"""What a column's values suggest about its part in the table. The user has the last word."""

import re

import numpy as np
import pandas as pd

from dtlearn.data.column import Column
from dtlearn.data.dataset import Dataset, are_few_whole_numbers

_CALLED_ID = re.compile(r"(?i:(?:.*[\W_])?(?:uu)?id|name|id[\W_].*)|.*[a-z]I[Dd]")


def looks_like_identifier(data: Dataset, name: str) -> bool:
    """Whether a tree that asks about this column only learns its rows by heart.

    Give it the whole table: a sample of the rows no longer counts 1, 2, 3.
    """
    return why_unfit(data.column(name), is_first=name == data.names[0]) is not None


def is_few_whole_numbers(column: Column) -> bool:
    """Whether a number column may well hold codes for categories."""
    return column.is_number and len(column.distinct) > 1 and are_few_whole_numbers(column.known)


def is_categorical(column: Column) -> bool:
    return bool(column.levels) or is_few_whole_numbers(column)


def why_unfit(column: Column, is_first: bool) -> str | None:
    """Why a column would only let the tree memorise its rows, if it would."""
    if is_free_text(column):
        return "it looks like free text"
    if is_identifier(column, is_first, least=4 if is_first else 8):
        return "it only numbers or names the rows"
    if column.kind == "nominal" and len(column.distinct) > max(20, len(column.known) / 2):
        return f"most of its {len(column.distinct):,} values occur only once or twice"
    return None


def is_identifier(column: Column, is_first: bool, least: int) -> bool:
    """Row numbers, a column called an id, or at least so many labels that all differ."""
    n, distinct = len(column.known), len(column.distinct)
    if n < 3 or column.is_date or column.kind == "ordinal" or (column.known % 1).any():
        return False
    if distinct >= 0.9 * n and _CALLED_ID.fullmatch(column.name):
        return True
    if column.is_number:
        # 1, 2, 3 from any start, perhaps with rows taken out or copied
        return bool(is_first and np.mean(np.diff(column.known) == 1) > 0.6 and distinct > n / 2)
    # Labels such as D1, D2 and D3 need not be so many.
    stems = {re.sub(r"\d+", "", label) for label in column.labels[:least]}
    return distinct == n and (n >= least or len(stems) == 1)


def is_free_text(column: Column) -> bool:
    """Sentences, most of them different."""
    if column.kind != "nominal" or len(column.distinct) <= max(7, len(column.known) / 2):
        return False
    some = column.labels[:: max(1, len(column.labels) // 200)]
    return sum(label.count(" ") for label in some) >= 3 * len(some)


def combinations(columns: list[Column]) -> int:
    """How many different rows these columns have."""
    return len(pd.DataFrame({c.name: c.values for c in columns}).drop_duplicates())
