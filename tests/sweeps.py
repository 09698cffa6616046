"""Tests that repeat one check over every table, page or seed. See Checks in the architecture."""

import pytest


def sweep(cases, *, quick):
    """Parameters for all the cases. `run.py test` runs those in `quick`, and CI the rest too."""
    cases = list(cases)
    assert quick and all(case in cases for case in quick), f"{quick} are not all among {cases}"
    return [
        pytest.param(
            *(case if isinstance(case, tuple) else [case]),
            marks=() if case in quick else pytest.mark.slow,
        )
        for case in cases
    ]
