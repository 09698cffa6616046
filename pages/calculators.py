"""Calculators: the impurity of one group, and the gain of one split."""

from dtlearn.ui import calculators
from dtlearn.ui.controls import lazy_tabs
from dtlearn.ui.shell import page

with page("Calculators"):
    lazy_tabs("calculator", {"Impurity": calculators.impurity, "Split": calculators.split})
