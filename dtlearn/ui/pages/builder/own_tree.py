"""The rarer hand tools: your own answer, a question or tree that you type, and pruning."""

from typing import Any

import streamlit as st

from dtlearn.errors import DataError
from dtlearn.explain.reasons import place
from dtlearn.recipes.recipe import Action, Edit
from dtlearn.tree.tree import DecisionTree
from dtlearn.ui.state.workspace import Workspace, built
from dtlearn.ui.widgets.controls import bound, dropdown, kept
from dtlearn.ui.widgets.display import aside, notice
from dtlearn.ui.widgets.page_frame import PAGES

HOW_TO_TYPE = (
    "Write one branch on each line, indented under the branch that it continues. End a leaf with "
    "a colon and its answer. Ask with <, <=, >, >= or =, and write “else” for all the rest."
)


def menu(work: Workspace, tree: DecisionTree) -> None:
    more = st.popover("Type a tree", key="type by hand", on_change="rerun")
    with more, st.container(height=410, border=False):  # its size says which way it must open
        if more.open:
            aside(f"At the selected node: {place(tree, work.selected)}.")
            _typed(work, tree)
            _answer(work, tree)
    if st.button("Prune…", disabled=not tree.root.children and work.recipe is work.recipe.unpruned):
        work.has_chosen = True
        st.session_state.pop("overfitting table", None)  # so that the page follows this table
        st.switch_page(PAGES["overfitting"].script, query_params={"view": "prune"})


def _answer(work: Workspace, tree: DecisionTree) -> None:
    label, given, classes = (
        "Or make it a leaf that answers",
        tree.node(work.selected).given,
        tree.data.classes,
    )

    def answer(value: object) -> None:
        if value is not None:
            _try(work, "label", answer=value)

    if classes:
        said = None if given is None else classes[int(given)]
        dropdown(label, classes, said, answer, key="own answer", index=None)
    else:
        bound(st.number_input, label, given, answer, key="own number", value=None, format="%g")


def _typed(work: Workspace, tree: DecisionTree) -> None:
    def enter() -> None:
        st.session_state.pop("mistyped", None)
        try:
            _try(work, "enter", text=st.session_state["typed tree"])
        except DataError as error:  # shown here, as the popover hides the page's own place
            st.session_state["mistyped"] = str(error)

    with st.form("type a tree", border=False):
        label = "Type a question, or a whole tree"
        kept(st.text_area, label, key="typed tree", placeholder=_example(tree), height=130)
        aside(HOW_TO_TYPE)
        if problem := st.session_state.pop("mistyped", None):
            notice(problem, "problem")
        st.form_submit_button("Put it at this node", on_click=enter, type="primary")


def _try(work: Workspace, action: Action, **options: Any) -> None:
    """Make the edit, unless it is refused."""
    tree = built(work.recipe).tree
    Edit.at(tree, work.selected, action, **options).apply(tree)
    work.edit(work.selected, action, **options)


def _example(tree: DecisionTree) -> str:
    """In the table's own words."""
    data = tree.data
    column = data.column(data.features[0])
    value = column.show(column.distinct[len(column.distinct) // 2]) if len(column.distinct) else "1"
    first, last = map(data.y.show, data.y.distinct[[0, -1]])
    return f"{column.name} {'=' if column.levels else '<'} {value}: {first}\nelse: {last}"
