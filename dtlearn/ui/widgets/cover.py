"""The title and the story of a visitor's own table: showing them, and writing them."""

from collections.abc import Callable
from html import escape

import streamlit as st

from dtlearn.recipes.cover import LONGEST_STORY, LONGEST_TITLE, Cover
from dtlearn.recipes.table import ChosenTable
from dtlearn.ui.state.workspace import table_key, workspace
from dtlearn.ui.widgets.controls import attempt


def show(table: ChosenTable) -> None:
    if table.cover:
        title, story = escape(table.cover.title), escape(table.cover.story)
        st.html(f'<p class="cover"><b>{title}</b> {story}</p>')


def form(table: ChosenTable, on_save: Callable[[], object] = lambda: None) -> None:
    key = table_key(table)
    # Boxes of their own for each cover, so that they follow Undo.
    title, story = (f"cover {box} {key} {hash(table.cover)}" for box in ("title", "story"))

    def save() -> None:
        cover = Cover.typed(st.session_state[title], st.session_state[story])
        workspace().introduce(key, cover)
        on_save()

    with st.form("cover", border=False):
        st.text_input("Title", table.cover.title, LONGEST_TITLE, title, placeholder=table.name)
        st.text_area(
            "Story",
            table.cover.story,
            max_chars=LONGEST_STORY,
            key=story,
            placeholder="Who wants to predict what, and why? The lesson opens with this.",
        )
        st.form_submit_button("Save", on_click=attempt, args=(save,), type="primary")
