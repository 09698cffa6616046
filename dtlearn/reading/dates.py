"""Dates in their usual spellings, with or without a time of day."""

from __future__ import annotations

import re
import warnings
from typing import Any

import pandas as pd

_TIME = (
    r"((?:,? +|T)\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AaPp][Mm])?(?: ?(?:Z|UTC|[+-]\d\d:?\d\d))?|)"
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th|\.)?"
_YEAR_FIRST = rf"(\d{{4}})[-/.年] ?(\d{{1,2}})[-/.月] ?(\d{{1,2}})[日.]?{_TIME}"
_YEAR_LAST = rf"(\d{{1,2}})[-/.] ?(\d{{1,2}})[-/.] ?(\d{{4}}|\d\d){_TIME}"
_YEAR_MONTH = r"((?:19|20)\d\d)[-/](0[1-9]|1[0-2])"
_MONTH_YEAR = r"(0?[1-9]|1[0-2])/((?:19|20)\d\d)"
_NAMED = (
    rf"(?:[a-z]{{3,9}},? )?(?:{_DAY}[-/ ]?{_MONTH}|{_MONTH}[-/ ]{_DAY}),?[-/ "
    rf"]?(?:\d{{4}}|\d\d){_TIME}"
    rf"|{_MONTH}[- ]\d{{4}}|\d{{4}}[-/ ]{_MONTH}[-/ ]\d{{1,2}}"
)
_ANY_DATE = re.compile(
    "|".join([_YEAR_FIRST, _YEAR_LAST, _YEAR_MONTH, _MONTH_YEAR, _NAMED]), re.IGNORECASE
)


def is_date(cell: str) -> bool:
    return bool(_ANY_DATE.fullmatch(cell))


def read_dates(cells: pd.Series[Any], *, day_first: bool) -> pd.Series[Any]:
    """Each cell's moment, or NaT. `day_first` decides 01/02/2024 and nothing else."""
    codes, uniques = pd.factorize(cells)
    text = pd.Series(uniques, dtype="str")
    iso = text.str.replace(f"^{_YEAR_FIRST}$", r"\1-\2-\3\4", regex=True)
    order = r"\3-\2-\1\4" if day_first else r"\3-\1-\2\4"
    iso = iso.str.replace(f"^{_YEAR_LAST}$", order, regex=True)
    iso = iso.str.replace(f"^{_YEAR_MONTH}$", r"\1-\2-1", regex=True)
    iso = iso.str.replace(f"^{_MONTH_YEAR}$", r"\2-\1-1", regex=True)
    short = text.str.fullmatch(_YEAR_LAST) & iso.str.match(r"\d\d-")
    iso = iso.mask(short, iso.str.match("[0-6]").map({True: "20", False: "19"}).astype("str") + iso)

    numeric = iso.str.match(r"\d{4}-\d{1,2}-\d")
    moments = _parse(iso.where(numeric), "ISO8601")
    # The general parser is slow, so it gets only month names and times such as 3:30 PM.
    rest = text.str.fullmatch(_NAMED, case=False) | (numeric & iso.str.contains(r"(?i),|[ap]m|utc"))
    moments = moments.mask(rest, _parse(iso.where(rest), "mixed"))
    return pd.Series(moments.to_numpy()[codes], index=cells.index)


def _parse(text: pd.Series[Any], style: str) -> pd.Series[Any]:
    with warnings.catch_warnings(action="ignore"):
        moments = pd.to_datetime(text, format=style, errors="coerce", utc=True)
    return moments.dt.tz_localize(None).dt.as_unit("s")
