"""The title and the story of a visitor's own table: showing them, and writing them."""

from collections.abc import Callable
from html import escape

import msgspec
import streamlit as st

from dtlearn.recipes.cover import LONGEST_STORY, LONGEST_TITLE, Cover
from dtlearn.recipes.table import ChosenTable
from dtlearn.ui.state.workspace import table_key, workspace
from dtlearn.ui.widgets.components import mount
from dtlearn.ui.widgets.controls import bound


def show(table: ChosenTable) -> None:
    if table.cover:
        title, story = escape(table.cover.title), escape(table.cover.story)
        st.html(f'<p class="cover"><b>{title}</b> {story}</p>')


def boxes(table: ChosenTable) -> None:
    """Each is saved at a pause in the typing, and when it is left."""
    with st.container(key="cover-boxes"):
        _box(st.text_input, table, "title", max_chars=LONGEST_TITLE, placeholder=table.name)
        hint = "Who wants to predict what, and why? The lesson opens with this."
        _box(st.text_area, table, "story", max_chars=LONGEST_STORY, placeholder=hint)
        mount("cover", "cover-saver", None)


def _box(widget: Callable[..., object], table: ChosenTable, part: str, **options: object) -> None:
    shelved = table_key(table)
    key, saved = f"{part} of {shelved}", getattr(table.cover, part)

    def write(text: str) -> None:
        parts = msgspec.structs.asdict(workspace().shelf[shelved].table.cover)
        workspace().introduce(shelved, Cover.typed(**parts | {part: text}))

    # Saving tidies the spaces, but the box must keep the one that was just typed.
    typed = st.session_state.get(key, saved)
    shown = typed if typed.split() == saved.split() else saved
    bound(widget, part.capitalize(), shown, write, key=key, **options)
