"""The player inside the app. After this, stepping sends nothing to the server."""

from importlib.resources import files

import streamlit as st

from dtlearn.export.lesson import Lesson, page
from dtlearn.ui.state.address import address
from dtlearn.ui.widgets import room
from dtlearn.ui.widgets.components import Component

_HOST = files(__package__).joinpath("host.js").read_text(encoding="utf-8")
_SCRIPT = page.script() + page.without_imports(_HOST)
_STYLE = f"""{page.STYLE}
.host {{ --ink: var(--st-text-color); --paper: var(--st-background-color); }}
"""
_PLAYER = Component("player", _SCRIPT, _STYLE, '<div class="host"></div>', isolated=True)
_TO_THE_EDGES = """<style>
[data-testid="stMainBlockContainer"]:has(.st-key-lesson) { padding-bottom: 0; max-width: none; }
.st-key-lesson { width: 100vw !important; max-width: none; align-self: center; }
</style>"""


def play(lesson: Lesson, query: dict[str, str] | None = None, *, in_dialog: bool = False) -> None:
    """With a `query` the player writes the whole address. Without one, it only adds its step."""
    if not in_dialog:
        st.html(_TO_THE_EDGES)
    linked = address().new_link().get("step")
    offer = room.offer_guesses(lesson)
    _PLAYER("lesson", {"packed": lesson.packed, "query": query, "step": linked, "offer": offer})
