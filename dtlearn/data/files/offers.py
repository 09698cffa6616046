"""Columns that may count the rows. They may also be numbers to predict, so the user chooses."""

from dataclasses import dataclass

import numpy as np

from dtlearn.data.column import Column
from dtlearn.data.hints import combinations, is_categorical
from dtlearn.data.notation import listing

_MOST_SUMMARY_ROWS = 10_000


@dataclass(frozen=True)
class Offer:
    """Another way to read the table, which setting this option to this value chooses."""

    option: str  # "counts" or "class_counts"
    value: str | tuple[str, ...]
    sentence: str

    @property
    def names(self) -> tuple[str, ...]:
        return (self.value,) if isinstance(self.value, str) else self.value

    @property
    def note(self) -> str:
        """For someone who reads the table in Python, and so has no button to press."""
        return f"{self.sentence} The option is {self.option}=."


def offers(columns: list[Column]) -> tuple[Offer, ...]:
    """What these columns may be instead of features and a target."""
    if answers := _one_hot(columns):
        sentence = (
            f"{_quoted(answers)} look like one answer, because each row has a 1 in exactly one of "
            "them. They can be joined into one target."
        )
        return (Offer("class_counts", answers, sentence),)
    counts = _counts(columns)
    if len(counts) == 1 and len(columns) > 2:
        sentence = (
            f"“{counts[0]}” may say how many cases each row stands for. If it does, choose it as "
            "the count column."
        )
        return (Offer("counts", counts[0], sentence),)
    if len(counts) > 1 and counts == tuple(column.name for column in columns[-len(counts) :]):
        sentence = (
            f"{_quoted(counts)} may count the cases of each class. If they do, choose them as the "
            "class counts."
        )
        return (Offer("class_counts", counts, sentence),)
    return ()


def _one_hot(columns: list[Column]) -> tuple[str, ...]:
    """The last three or more columns, if each row has a 1 in exactly one of them."""
    total = np.zeros(len(columns[0].values))
    for n, column in enumerate(reversed(columns[1:]), 1):
        if not column.is_number or column.distinct.tolist() != [0, 1]:
            break
        total = total + column.values
        if (total == 1).all():
            return tuple(column.name for column in columns[-n:]) if n > 2 else ()
    return ()


def _counts(columns: list[Column]) -> tuple[str, ...]:
    """A summary table has only counts and categories, and no two rows alike in the categories."""
    others = [column for column in columns if not _could_count(column)]
    is_summary = len(others) < len(columns) and all(map(is_categorical, others))
    if is_summary and combinations(others) == len(columns[0].values):
        return tuple(column.name for column in columns if _could_count(column))
    return ()


def _could_count(column: Column) -> bool:
    """Whole numbers that are not just the codes 0, 1, 2."""
    if not column.is_number or len(column.values) > _MOST_SUMMARY_ROWS:
        return False
    is_whole = ((column.values >= 0) & (column.values % 1 == 0)).all()
    return bool(is_whole and column.distinct[-1] > len(column.distinct) > 1)


def _quoted(names: tuple[str, ...]) -> str:
    return listing([f"“{name}”" for name in names])
