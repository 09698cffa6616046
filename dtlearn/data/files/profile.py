"""What a column's cells usually look like, and so which rows do not belong among them."""

import re
from collections import Counter
from collections.abc import Sequence

from dtlearn.data.files.dates import is_date
from dtlearn.data.files.numbers import BLANK, NOT_A_NUMBER, is_number

Row = list[str]

# A cell's vote on whether its row is out of place. The rules about rows count these votes.
FITS, SILENT, NEW_LABEL, WRONG_KIND = -1, 0, 1, 3

_GAP = re.compile(NOT_A_NUMBER)


class Profile:
    def __init__(self, cells: Sequence[str]) -> None:
        self.seen = Counter(cell.casefold() for cell in cells if cell)
        stated = [cell for cell in cells[:40] if not is_gap(cell)]
        self.holds_values = sum(map(is_value, stated)) >= len(stated) / 2
        # Where most labels occur only once, as names do, one more is no surprise.
        self.repeats = list(self.seen.values()).count(1) < self.seen.total() / 2

    def has(self, cell: str) -> bool:
        return cell.casefold() in self.seen

    def vote(self, cell: str) -> int:
        is_wrong_kind = is_value(cell) != self.holds_values
        if self.seen[cell.casefold()] >= (2 if is_wrong_kind else 1):
            return FITS
        if is_gap(cell) or not self.seen:
            return SILENT
        if is_wrong_kind:
            return WRONG_KIND
        if self.holds_values:
            return FITS
        return NEW_LABEL if self.repeats else SILENT


def profiles_of(rows: Sequence[Row]) -> list[Profile]:
    return [Profile(column) for column in zip(*rows, strict=True)]


def votes(row: Row, profiles: Sequence[Profile]) -> list[int]:
    return list(map(Profile.vote, profiles, row))


def is_value(cell: str) -> bool:
    return is_number(cell) or is_date(cell)


def is_gap(cell: str) -> bool:
    return cell in BLANK or (bool(_GAP.fullmatch(cell)) and cell.lower() != "none")


def filled(row: Row) -> int:
    return sum(map(bool, row))


def sample_size(width: int) -> int:
    """How many rows to judge a table by. A wide table says enough in a few."""
    return max(8, min(230, 10_000 // width))
