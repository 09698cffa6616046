"""Which walkthrough a visitor has asked for, and the lesson that tells it."""

from dataclasses import replace
from typing import NamedTuple

import streamlit as st

from dtlearn.data.catalogue import catalogue
from dtlearn.data.notation import plural
from dtlearn.explain.arithmetic import BASES, CRITERIA
from dtlearn.export.lesson import Lesson
from dtlearn.learn import ALGORITHMS, algorithms_for
from dtlearn.recipes.cover import Cover
from dtlearn.recipes.recipe import Built, Recipe
from dtlearn.recipes.table import bundled_table
from dtlearn.ui.pages.walkthroughs import other_lessons
from dtlearn.ui.state.address import address
from dtlearn.ui.state.cache import Cache
from dtlearn.ui.state.workspace import built, table_key, workspace
from dtlearn.ui.widgets.controls import dropdown, linked_table, own_names
from dtlearn.ui.widgets.copy_link import copy_link
from dtlearn.ui.widgets.hand_over import File

_LESSONS = Cache("lessons", shared=64, private=2)
_PLACE = ("step", "by_node", "guess")
_EDITS = {"with": "With the edits", "without": "Without the edits"}


class Chosen(NamedTuple):
    recipe: Recipe
    query: dict[str, str]  # the player writes it in the address, with its own step


def choose() -> Chosen:
    """The dropdowns. A bundled table opens as it is taught, and your own as the builder has it."""
    examples = _examples()
    _follow_the_chosen_table()
    linked_table("example", examples)
    example = _setting("example", "Example", examples, "tennis", width=250)
    is_own = example not in catalogue()
    usual = workspace().recipe_for(example) if is_own else Recipe.usual(bundled_table(example))
    recipe, task = replace(usual, test_share=0, edits=()), usual.table.data.task
    query = {"example": example}
    if usual.table.entry and usual.table.entry.shows:
        other_lessons.offer_more(usual.table)
        return Chosen(recipe, query)

    if is_own and usual.edits:
        if _setting("edits", "Edits", _EDITS, "with", width=185) == "with":
            recipe = usual  # with the builder's test rows too, as the edits were made without them
        else:
            query["edits"] = "without"

    titles = {name: ALGORITHMS[name].title for name in algorithms_for(task)}
    algorithm = _setting("algorithm", "Algorithm", titles, recipe.settings.algorithm, width=105)
    if algorithm != recipe.settings.algorithm:
        recipe, query["algorithm"] = recipe.with_algorithm(algorithm), algorithm

    criteria = {name: CRITERIA[name] for name in ALGORITHMS[algorithm].criteria[task]}
    measure = _setting("measure", "Measure", criteria, recipe.settings.criterion, width=165)
    if measure != recipe.settings.criterion:
        recipe, query["measure"] = recipe.with_options(criterion=measure), measure

    if "entropy" in criteria and measure in ("entropy", "gain_ratio"):
        bases = {name: f"base {name}" for name in BASES}
        base = _setting("base", "Log base", bases, "2", width=115)
        recipe = recipe.with_options(base=BASES[base])
        query |= {"base": base} if base != "2" else {}
    return Chosen(recipe, query)


def lesson_for(recipe: Recipe) -> Lesson:
    if recipe.table.entry and recipe.table.entry.shows:
        return other_lessons.as_taught(recipe.table)

    def make() -> Lesson:
        grown, entry = built(recipe), recipe.table.entry
        if entry is None:
            return own_lesson(grown, recipe.table.cover)
        as_taught = recipe.settings == Recipe.usual(recipe.table).settings
        notes = [*grown.notes, f"Source: {entry.source}."]
        return Lesson.of(
            grown.tree, entry.title, entry.story, entry.moral if as_taught else "", notes
        )

    return _LESSONS.get(recipe, make, public=bool(recipe.table.bundled), about=recipe.table)


def offer_to_share(chosen: Chosen, lesson: Lesson) -> None:
    """The link opens at the step that the player has written in the address."""
    place = {name: text for name, text in st.query_params.items() if name in _PLACE}
    file = File("lesson.html", lesson.to_html)
    copy_link("walkthroughs", chosen.query | place, chosen.recipe.table, lesson=file)
    st.download_button("Download this lesson", file.make, file.name, on_click="ignore")


def own_lesson(grown: Built, cover: Cover) -> Lesson:
    notes = list(grown.notes)
    if (held := grown.rows.test_numbers) is not None and len(held):
        notes.append(
            f"It leaves out the {plural(len(held), 'test row')}, and numbers the rest from 1."
        )
    if any(grown.applied):
        notes.append("Parts of this tree were set by hand in the builder.")
    if waiting := grown.applied.count(False):
        notes.append(f"{plural(waiting, 'edit')} had no place in this tree.")
    return Lesson.of(grown.tree, cover.title, cover.story, notes=notes, heading=cover.title)


def _examples() -> dict[str, str]:
    names = {name: f"{e.title}: {e.lesson}" for name, e in catalogue().items() if e.lesson}
    names |= {name: e.title for name, e in catalogue().items() if not e.lesson}
    return names | own_names()


def _follow_the_chosen_table() -> None:
    """Turn to a table that was chosen on another page, unless a link names one."""
    work, here = workspace(), address()
    key = table_key(work.table)
    if work.has_chosen and st.session_state.get("followed table") != key:
        st.session_state["followed table"] = key
        if "example" not in here.new_link():
            here.settings.clear()
            here.settings["example"] = key


def _setting(name: str, label: str, options: dict[str, str], usual: str, width: int) -> str:
    here = address()
    settings = here.settings
    if settings.get(name, usual) not in options:
        here.drop(name)

    def change(value: str) -> None:
        if name == "example":  # each table starts as it is taught
            settings.clear()
        settings[name] = value
        st.query_params.from_dict(settings)  # which the browser gives to a restarted server

    value = settings.get(name, usual)
    key = f"walkthroughs {name}"
    dropdown(label, options, value, change, key=key, width=width, label_visibility="collapsed")
    return value
