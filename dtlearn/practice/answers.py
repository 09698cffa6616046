"""Reading a typed answer. It is matched against a pattern, and never evaluated."""

import re
import unicodedata
from math import isfinite
from typing import NamedTuple

from dtlearn.errors import DataError

_NUMBER = r"(\d{1,15}(?:\.\d{0,25})?|\.\d{1,25})(e[+-]?\d{1,2})?"
_ANSWER = re.compile(rf"=? ?([+-]?) ?{_NUMBER}(?: ?/ ?{_NUMBER})? ?(%|bits?)?", re.ASCII)


class Answer(NamedTuple):
    value: float
    decimals: int  # how exact it claims to be
    is_plain: bool = False  # neither a fraction nor a number with a unit

    def rounds_from(self, exact: float) -> bool:
        """0.3 counts as 0.30, or one decimal would be right for almost anything."""
        return abs(self.value - exact) <= 0.5 * 10 ** -max(2, self.decimals) + 1e-9


def parse(typed: str | float) -> Answer:
    """A decimal with a point or a comma, a fraction such as 3/14, or a percentage."""
    text = " ".join(unicodedata.normalize("NFKC", str(typed)).lower().split())
    match = _ANSWER.fullmatch(text.translate(str.maketrans(",−–⁄≈", ".--/=")))
    if not match:
        raise DataError("Type one number, such as 0.247 or 0,247, or a fraction such as 3/14.")
    sign, top, exponent, bottom, bottom_exponent, unit = match.groups("")
    value, decimals = (
        float(sign + top + exponent),
        len(top.partition(".")[2]) - int(exponent[1:] or 0),
    )
    if bottom:
        divisor = float(bottom + bottom_exponent)
        value, decimals = value / divisor if divisor else float("inf"), 3
    if not isfinite(value):
        raise DataError("A fraction cannot have 0 below the line.")
    if unit == "%":
        return Answer(value / 100, decimals + 2)
    return Answer(value, decimals, is_plain=not (bottom or unit))
