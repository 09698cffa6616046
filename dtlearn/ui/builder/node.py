"""The selected node: its candidates, its working and its rows, and its threshold scrubber."""

import numpy as np
import streamlit as st

from dtlearn import edit
from dtlearn.draw import charts, data_charts
from dtlearn.explain import reasons, working
from dtlearn.explain.arithmetic import Arithmetic
from dtlearn.explain.blocks import Heading, Text
from dtlearn.formats import score
from dtlearn.record import Origin
from dtlearn.rules import conditions
from dtlearn.ui import panels
from dtlearn.ui.builder.bench import Bench
from dtlearn.ui.controls import bound, row
from dtlearn.ui.display import aside, literal, plot, show
from dtlearn.ui.rows import show_rows

_MOST_STOPS = 300  # on the slider
_MANY_BRANCHES = 16


def node_panel(now: Bench) -> None:
    tree, path = now.tree, now.path
    node = edit.scored(tree, path)
    hint = " Click any node in the tree to see its sums." * (not path and bool(node.children))
    show(Text(reasons.introduce(tree, path) + hint))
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
    show(Heading("Its rows", 3))
    show_rows(tree, node, candidate, now.built.train_rows)


def threshold_panel(now: Bench) -> None:
    tree, path = now.tree, now.path
    node = edit.scored(tree, path)
    usable = [c for c in node.candidates if c.split and c.split.cuts]
    if not usable:
        show(
            Text(
                "No number varies among this node's rows, so there is no threshold to move. "
                "Select another node, or try the Loan or Iris table."
            )
        )
        return
    features = [candidate.feature for candidate in usable]
    start = (
        node.chosen
        if node.chosen and node.chosen.feature in features
        else max(usable, key=lambda c: c.score)
    )
    pickers = row()
    with pickers:
        feature = st.selectbox(
            "Column", features, features.index(start.feature), key=f"cut {path}", width=190
        )
    column, curve = tree.data.column(feature), tree.gain_curve(path, feature)
    best = int(np.where(curve.allowed | ~curve.allowed.any(), curve.gains, -1).argmax())
    stops = np.union1d(np.linspace(0, len(curve.gains) - 1, _MOST_STOPS).astype(int), best)
    key = f"threshold {path} {feature} {curve.thresholds[best]} {len(stops)}"
    with pickers:
        threshold = float(curve.thresholds[best])
        if len(stops) > 1:
            threshold = st.select_slider(
                "Threshold",
                curve.thresholds[stops].tolist(),
                threshold,
                lambda cut: literal(column.show_cut(cut)),
                key=key,
            )
    chart = st.container()
    with row():
        if column.kind == "numeric" and not column.is_date:
            typed = st.number_input(
                "Or type one",
                value=None,
                format="%g",
                key=f"{key} {threshold}",
                placeholder="Or type one",
                label_visibility="collapsed",
                width=190,
            )
            threshold = threshold if typed is None else typed
        candidate = edit.try_split(tree, path, feature, threshold)
        is_current = node.origin is Origin.HAND and candidate.split == node.split
        st.button(
            "Split here",
            on_click=now.desk.edit,
            args=(path, "split", feature, threshold),
            disabled=is_current,
            type="primary",
        )
    with chart:
        tallies = candidate.counts[:2].T
        low, high = (score(value) for value in tree.measure.impurity(tallies))
        sides = f"{Arithmetic(tree.measure).symbol} {low} on the left, {high} on the right"
        show(Text(f"{sides}: a gain of {score(candidate.gain)}.", "lead"))
        plot(
            data_charts.scrubber(tree, node, feature, curve, threshold),
            f"The node's rows along {feature}, above the gain of each threshold",
        )
    show(*working.candidate_working(tree, node, candidate))
    aside(
        f"The highest allowed point of the curve is {score(curve.gains[best])}, at "
        f"{column.show_cut(curve.thresholds[best])}.{charts.sample_note(len(node.rows))}"
    )
