"""The title and the story of a visitor's own table: showing them, and writing them."""

from functools import partial
from html import escape

import msgspec
import streamlit as st

from dtlearn.recipes.cover import LONGEST_STORY, LONGEST_TITLE, Cover
from dtlearn.recipes.table import ChosenTable
from dtlearn.ui.state.workspace import table_key, workspace
from dtlearn.ui.widgets.controls import bound


def show(table: ChosenTable) -> None:
    if table.cover:
        title, story = escape(table.cover.title), escape(table.cover.story)
        st.html(f'<p class="cover"><b>{title}</b> {story}</p>')


def boxes(table: ChosenTable) -> None:
    """Each is saved as soon as it is left."""
    key, cover = table_key(table), table.cover

    def write(part: str, text: str) -> None:
        parts = msgspec.structs.asdict(workspace().shelf[key].table.cover)
        workspace().introduce(key, Cover.typed(**parts | {part: text}))

    bound(
        st.text_input,
        "Title",
        cover.title,
        partial(write, "title"),
        key=f"title of {key}",
        max_chars=LONGEST_TITLE,
        placeholder=table.name,
    )
    bound(
        st.text_area,
        "Story",
        cover.story,
        partial(write, "story"),
        key=f"story of {key}",
        max_chars=LONGEST_STORY,
        placeholder="Who wants to predict what, and why? The lesson opens with this.",
    )
