"""For lecturers: fresh worksheets, their key, a question bank and a link for the class."""

from random import randrange

import streamlit as st

from dtlearn.explain.blocks import Exercise
from dtlearn.export import html, latex
from dtlearn.practice.moodle import question_bank
from dtlearn.practice.plan import MOST_SEED, MOST_VARIANTS, VERSION, Plan
from dtlearn.practice.questions import ROWS
from dtlearn.practice.worksheet import Worksheet
from dtlearn.ui.pages.practice import tables
from dtlearn.ui.pages.practice.questions import MEASURES, show_with_trees
from dtlearn.ui.state.address import address
from dtlearn.ui.widgets import choices
from dtlearn.ui.widgets.controls import row
from dtlearn.ui.widgets.copy_link import copy_link
from dtlearn.ui.widgets.display import caveat, heading
from dtlearn.ui.widgets.hand_over import File, matching_downloads

_USUAL_TOPICS = ["impurity", "gain", "attribute", "tree"]


def worksheets() -> None:
    left, right = st.columns(2, gap="large")
    with left:
        sheet = _settings()
        _class_link(sheet)
        heading(f"Download set {sheet.plan.code}", 3)
        _downloads(sheet)
        preview = Worksheet(sheet.plan, 1, sheet.table).sheets()
        caveat(*_notes(sheet), latex.needs(latex.document(preview) if sheet.table else "") or "")
    with right, st.container(border=True):
        for i, block in enumerate(preview):
            blocks = block.blocks if isinstance(block, Exercise) else [block]
            show_with_trees(blocks, f"preview tree {i}")


def _settings() -> Worksheet:
    here = address()
    if "sheet_seed" not in here.settings:  # an address with a seed and no version is version 1
        here.settings.update(sheet_seed=str(randrange(1, MOST_SEED)), seed_version=str(VERSION))
    with row():
        key = choices.choice("sheet_table", "Table", tables.sources(), width=230)
        table = tables.own_table(key)
        as_it_stands = bool(table and table.is_small) and choices.switch(
            "as_it_stands", "As it stands", help="Ask about this very table, not variants of it."
        )
    tables.explain_barred(key, as_it_stands)
    topics = _topics(tables.topics_for(key, as_it_stands))
    with row():
        rows = choices.choice("sheet_rows", "Rows", ROWS, 10, width=85, disabled=as_it_stands)
        criterion = choices.choice("sheet_measure", "Measure", MEASURES, width=120)
        variants = choices.choice("variants", "Variants", range(1, MOST_VARIANTS + 1), 2, width=85)
        seed = choices.number("sheet_seed", "Seed", 0, 0, MOST_SEED, width=145)
        here.in_use["sheet_seed"] = str(seed)
    near_ties = choices.switch("near_ties", "Allow near ties", disabled=as_it_stands)
    version = _version(is_ours=not table)
    plan = Plan(tuple(topics), rows, criterion, seed, near_ties, version, key, as_it_stands)
    return Worksheet(tables.fitted(plan), variants, table)


def _version(is_ours: bool) -> int:
    """Folded away, unless an old one is in use. Only our stories have old versions."""
    here = address()
    chosen = here.settings.get("seed_version")
    if not is_ours:
        here.in_use |= {"seed_version": chosen} if chosen else {}  # for the way back to them
        return VERSION
    with st.expander("Make old sheets again", expanded=chosen != str(VERSION)):
        caveat("Choose version 1 if their key names no version.")
        return choices.choice("seed_version", "Version", range(VERSION, 0, -1), 1, width=85)


def _topics(possible: dict[str, str]) -> list[str]:
    """Those that another table allowed are let go."""
    settings = address().settings
    if settings.get("sheet_topics") and not address().is_new:
        chosen = settings.pop("sheet_topics").split(".")
        if kept := [topic for topic in chosen if topic in possible]:
            settings["sheet_topics"] = ".".join(kept)
    usual = [topic for topic in _USUAL_TOPICS if topic in possible] or list(possible)
    return choices.several("sheet_topics", "Topics", possible, usual)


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


def _class_link(sheet: Worksheet) -> None:
    n, total = len(sheet.plan.topics), len(sheet.plan.topics) * sheet.n_variants
    sets = {letter: (v * n, n) for v, letter in enumerate(sheet.letters)}
    names = {letter: f"Worksheet {letter}" for letter in sets}
    if sheet.n_variants > 1:
        sets["all"], names["all"] = (0, total), f"All {total} questions"
    if address().settings.get("linked") not in names:
        address().settings.pop("linked", None)
    with row():
        position, size = sets[
            choices.choice("linked", "The same questions on screen", names, width=230)
        ]
        link = sheet.plan.to_link(position, size)
        copy_link("practice", link, tables.chosen_table(sheet.plan.table))


def _notes(sheet: Worksheet) -> list[str]:
    plan = sheet.plan
    notes = [
        "The link and this page's address hold the seed, which gives the answers. For an exam, "
        "keep them to yourself."
    ]
    if plan.as_it_stands and sheet.n_variants > 1:
        notes.append(
            "The table as it stands has few questions, and only one best attribute and one tree, "
            "so its variants share some answers."
        )
    return notes
