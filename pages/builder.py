"""Builder: grow a tree on any table, inspect every node, and overrule the algorithm."""

import streamlit as st

from dtlearn.ui.pages.builder import (
    builder,
    node,
    remarks,
    score,
    settings,
    take_away,
    threshold,
    views,
)
from dtlearn.ui.state.workspace import workspace
from dtlearn.ui.widgets.choices import lazy_tabs
from dtlearn.ui.widgets.controls import show_refusal
from dtlearn.ui.widgets.page_frame import page

PANELS = {
    "node": ("Node", node.node_panel),
    "threshold": ("Threshold", threshold.threshold_panel),
    "regions": ("Regions", threshold.regions_panel),
    "predict": ("Predict", views.predict_panel),
    "what_if": ("What if", views.compare_panel),
    "rules": ("Rules", views.rules_panel),
    "score": ("Score", score.score_panel),
    "export": ("Export", take_away.export_panel),
}


def tree_and_panels(view: builder.Builder) -> None:
    left, right = st.columns(2, gap="medium")
    with right, st.container(key="panel"):
        lazy_tabs(PANELS, view)
    with left, st.container(key="sticky"):
        builder.picture(view)
        builder.hand_tools(view)
        remarks.codes(view)


with page("builder"):
    builder.follow_link()
    for_link = settings.controls(workspace())
    show_refusal()
    view = builder.open_builder()
    remarks.notices(view)
    remarks.headline(view)
    builder.workbench(view.workspace.recipe, tree_and_panels)
    with for_link:
        take_away.offer_link(view)
