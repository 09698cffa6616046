"""Builder: grow a tree on any table, inspect every node, and overrule the algorithm."""

from functools import partial

import streamlit as st

from dtlearn.ui.builder import bench, node, settings, take_away, threshold, views
from dtlearn.ui.controls import lazy_tabs, show_refusal
from dtlearn.ui.shell import page

PANELS = {
    "Node": node.node_panel,
    "Threshold": threshold.threshold_panel,
    "Regions": views.regions_panel,
    "Predict": views.predict_panel,
    "What if": views.compare_panel,
    "Rules": views.rules_panel,
    "Score": views.score_panel,
    "Export": take_away.export_panel,
}

with page("Builder"):
    top, messages = st.container(), st.container()
    with messages:
        now = bench.bench()
    with top:
        settings.controls(now.desk)
    with messages:
        show_refusal()
        bench.notices(now)
    bench.headline(now)

    left, right = st.columns(2, gap="medium")
    with right, st.container(key="panel"):
        lazy_tabs("builder view", {name: partial(panel, now) for name, panel in PANELS.items()})
    with left, st.container(key="sticky"):
        bench.picture(now)
        bench.hand_tools(now)
