"""The selected node: its candidates, its working and its rows."""

import streamlit as st

from dtlearn import edit
from dtlearn.explain import reasons
from dtlearn.explain.blocks import Text
from dtlearn.rules import conditions
from dtlearn.ui import panels
from dtlearn.ui.builder.bench import Bench
from dtlearn.ui.controls import bound, row
from dtlearn.ui.display import heading, show
from dtlearn.ui.rows import show_rows

_MANY_BRANCHES = 16


def node_panel(now: Bench) -> None:
    tree, path = now.tree, now.path
    node = edit.scored(tree, path)
    show(Text(reasons.introduce(tree, path) + _hint(now)))
    summary = st.container()
    with row():
        candidate = panels.candidate_picker(node, f"candidate {path}")
        if candidate:
            is_current = candidate.split == node.split
            st.button(
                "Split on this",
                on_click=now.desk.edit,
                args=(path, "split", candidate.feature),
                disabled=is_current,
                type="primary",
            )
    with summary:
        panels.node_summary(tree, node, candidate)
    panels.node_working(tree, path, node, candidate)
    if node.split and len(node.children) > _MANY_BRANCHES:  # the picture shows only the largest
        names = [branch.words(3) for branch in conditions(tree.data, node.split)]
        bound(
            st.selectbox,
            "Go to a branch",
            None,
            lambda i: setattr(now.desk, "selected", (*path, i)),
            options=range(len(names)),
            format_func=names.__getitem__,
            index=None,
        )
    heading("Its rows", 3)
    show_rows(tree, node, candidate, now.built.train_rows)


def _hint(now: Bench) -> str:
    if edit.can_step(now.tree, now.path):
        return " Choose a question below and split on it, or let the algorithm grow one step."
    if edit.unfinished(now.tree):
        return " Click a node marked “?” to go on."
    return " Click any node to see its sums." if now.node.children and not now.path else ""
