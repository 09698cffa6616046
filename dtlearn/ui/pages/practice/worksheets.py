"""For lecturers: fresh worksheets, their key, and a question bank."""

from random import randrange
from urllib.parse import urlencode

import streamlit as st

from dtlearn.explain.blocks import Exercise
from dtlearn.export import html, latex
from dtlearn.practice.moodle import question_bank
from dtlearn.practice.questions import ROWS
from dtlearn.practice.topics import TITLES
from dtlearn.practice.worksheet import MOST_SEED, MOST_VARIANTS, Plan, Worksheet
from dtlearn.ui.pages.practice.questions import MEASURES, show_with_trees
from dtlearn.ui.state.address import address
from dtlearn.ui.widgets import choices
from dtlearn.ui.widgets.controls import row
from dtlearn.ui.widgets.display import caveat, heading
from dtlearn.ui.widgets.hand_over import File, copyable, matching_downloads

_USUAL_TOPICS = ["impurity", "gain", "attribute", "tree"]


def worksheets() -> None:
    left, right = st.columns(2, gap="large")
    with left:
        sheet = _settings()
        heading(f"Download set {sheet.plan.code}", 3)
        _downloads(sheet)
        caveat("The set's code is printed on the worksheets and on their key.")
        heading("The same questions on screen", 3)
        copyable(f"{st.context.url or ''}?{urlencode(sheet.plan.to_link())}", "Copy link", "class")
        caveat(
            "This link and this page's address hold the seed, which gives the answers. For an "
            "exam, keep them to yourself."
        )
    with right, st.container(border=True):
        for block in Worksheet(sheet.plan).sheets():
            show_with_trees(
                block.blocks if isinstance(block, Exercise) else [block], "preview tree"
            )


def _settings() -> Worksheet:
    topics = choices.several("sheet_topics", "Topics", TITLES, _USUAL_TOPICS)
    with row():
        rows = choices.choice("sheet_rows", "Rows", ROWS, 10, width=100)
        criterion = choices.choice("sheet_measure", "Measure", MEASURES, width=130)
        address().settings.setdefault("sheet_seed", str(randrange(1, MOST_SEED)))
        seed = choices.number("sheet_seed", "Seed", 0, 0, MOST_SEED, width=160)
        address().in_use["sheet_seed"] = str(seed)
        variants = choices.choice("variants", "Variants", range(1, MOST_VARIANTS + 1), 2, width=100)
    near_ties = choices.switch("near_ties", "Allow near ties")
    return Worksheet(Plan(tuple(topics), rows, criterion, seed, near_ties), variants)


def _downloads(sheet: Worksheet) -> None:
    code = sheet.plan.code
    matching_downloads(
        {
            "Worksheets: HTML": File(
                f"worksheets-{code}.html", lambda: html.document(sheet.sheets())
            ),
            "Worksheets: LaTeX": File(
                f"worksheets-{code}.tex", lambda: latex.document(sheet.sheets())
            ),
        },
        {
            "Answer key: HTML": File(f"key-{code}.html", lambda: html.document(sheet.key())),
            "Answer key: LaTeX": File(f"key-{code}.tex", lambda: latex.document(sheet.key())),
            "Moodle XML": File(f"questions-{code}.xml", lambda: question_bank(sheet)),
        },
    )
