"""Practice: questions that name your mistake, a homework checker, and worksheets."""

from dtlearn.ui.controls import lazy_tabs
from dtlearn.ui.homework import homework
from dtlearn.ui.practice import practise
from dtlearn.ui.shell import page
from dtlearn.ui.worksheets import worksheets

with page("Practice"):
    lazy_tabs(
        "practice view",
        {"Questions": practise, "Check my homework": homework, "For lecturers": worksheets},
    )
