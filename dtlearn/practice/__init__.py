"""Questions, their marking, and worksheets."""

from dtlearn.practice.marking import (
    Verdict,
    check_choice,
    check_gain,
    check_gain_ratio,
    check_impurity,
)

__all__ = ["Verdict", "check_choice", "check_gain", "check_gain_ratio", "check_impurity"]
