"""Your data: bring a table, check what was understood, and correct or edit it."""

import streamlit as st

from dtlearn.ui.pages import data
from dtlearn.ui.state.workspace import workspace
from dtlearn.ui.widgets import corrections, cover, upload
from dtlearn.ui.widgets.choices import lazy_tabs
from dtlearn.ui.widgets.controls import row, show_refusal, table_picker, undo_and_redo
from dtlearn.ui.widgets.page_frame import page

with page("data"):
    sources, preview = st.columns([1, 2], gap="large")
    with sources:
        upload.uploader()
        with st.expander("Paste or type a table"):
            data.paste_box()
        if not workspace().table.bundled:
            with st.expander("Title and story"):
                cover.boxes(workspace().table)
    with preview:
        corrections.second_chance()
        with row():
            table_picker(in_address=True)
            data.tidy_up()
            undo_and_redo()
        show_refusal()
        cover.show(workspace().table)
        data.understood()
    lazy_tabs(
        {
            "table_and_tree": ("Table and tree", data.cells),
            "correct_the_reading": ("Correct the reading", corrections.panel),
        }
    )
