"""The builder's views of the whole tree: regions, predictions, what-if, rules and scores."""

from dataclasses import replace

import streamlit as st

from dtlearn import regions
from dtlearn.algorithms import ALGORITHMS, algorithms_for
from dtlearn.draw.folding import folded
from dtlearn.explain.blocks import Table, Text
from dtlearn.explain.scores import importance_bars, score_noun, score_text
from dtlearn.explain.solution import difference, first_difference, rule_table
from dtlearn.export import spreadsheet
from dtlearn.formats import plural
from dtlearn.reading import read_rows
from dtlearn.recipes.recipe import Built
from dtlearn.ui import panels
from dtlearn.ui.builder.bench import Bench
from dtlearn.ui.classify import classify
from dtlearn.ui.controls import kept, row
from dtlearn.ui.desk import built, table_key
from dtlearn.ui.display import aside, heading, show
from dtlearn.ui.memo import Memo
from dtlearn.ui.tree_view import tree_view

_PREDICTIONS = Memo("predictions", shared=0, private=1)
_MOST_RULES = 200


def regions_panel(now: Bench) -> None:
    tree = now.tree
    features = panels.best_axes(tree)
    if len(features) < (2 if tree.data.classes else 1):
        show(Text("Regions need two numeric columns, or one for regression. Try the Iris table."))
        return
    with row():
        x = st.selectbox("Across", features, width=190)
        others = [name for name in features if name != x]
        options = others if tree.data.classes else ["", *others]
        y = st.selectbox(
            "Up", options, format_func=lambda name: name or tree.data.target, width=190
        )
        axes = [x, y] if y else [x]
        spans = {name: regions.span(tree.data, name) for name in axes}
        n = len(regions.cut_plane(tree, spans, regions.typical_values(tree.data, now.node), 400)[0])
        shown = st.slider("Splits made", 0, n, n) if n else 0
    panels.plane(tree, axes, now.path, shown)


def predict_panel(now: Bench) -> None:
    tree, data = now.tree, now.desk.table.data
    key = f"predict {table_key(now.desk.table)}"
    with row():
        number = (
            kept(
                st.number_input, "Start from row", 1, len(data), key=f"{key} {len(data)}", width=150
            )
            - 1
        )
        use = (
            "a training row" if number in now.built.train_rows else "a row that the tree never saw"
        )
        aside(
            f"Row {number + 1} is {use}. Its true {data.target} is "
            f"{data.y.show(data.y.values[number])}."
        )
    now.lit = classify(tree, {column.name: column.values[number] for column in data.columns}, key)

    heading("Many rows at once", 3)
    if file := st.file_uploader("Upload rows with the same column names"):
        predictions = _PREDICTIONS.get(
            (file.file_id, tree),
            lambda: spreadsheet.predictions(tree, read_rows(file.getvalue(), tree.data)),
            public=False,
        )
        st.download_button(
            "Download the predictions",
            lambda: spreadsheet.to_csv(predictions),
            "predictions.csv",
            on_click="ignore",
        )
        st.dataframe(predictions.head(200), hide_index=True)


def compare_panel(now: Bench) -> None:
    recipe = now.desk.recipe
    mine, choices = recipe.settings.algorithm, algorithms_for(now.tree.data.task)
    choices = sorted(choices, key=lambda name: name != mine)[0 if recipe.edits else 1 :]
    titles = {
        name: f"Compare with the tree that {ALGORITHMS[name].title} grows" for name in choices
    }
    other_name = st.selectbox(
        "Compare with", choices, format_func=titles.__getitem__, label_visibility="collapsed"
    )
    automatic = replace(recipe, edits=())
    other = built(automatic if other_name == mine else automatic.with_algorithm(other_name))
    names = "your tree" if recipe.edits else ALGORITHMS[mine].title, ALGORITHMS[other_name].title

    data = now.tree.data

    def results(name: str, result: Built) -> list[str]:
        held_out = score_text(data, result.held_out.score) if result.held_out else "none held out"
        sizes = str(result.tree.n_leaves), str(result.tree.depth)
        return [
            name[0].upper() + name[1:],
            *sizes,
            score_text(data, result.training.score),
            held_out,
        ]

    header = ["", "Leaves", "Depth", f"Training {score_noun(data)}", "Held-out"]
    lead, *why = difference(now.tree, other.tree, names)
    show(lead, Table(header, [results(names[0], now.built), results(names[1], other)]))
    parting = first_difference(now.tree, other.tree)
    now.lit = [parting[0]] if parting else []
    lit = [parting[1]] if parting else []
    tree_view(
        other.tree, folded(other.tree, 8, lit), "other tree", height=320, lit=lit, with_legend=False
    )
    show(*why)


def rules_panel(now: Bench) -> None:
    tree = now.tree
    more = f" These are the first {_MOST_RULES}; Export has them all." * (
        tree.n_leaves > _MOST_RULES
    )
    show(
        Text(
            f"{plural(tree.n_leaves, 'rule')}, one for each leaf, measured on the training "
            f"rows.{more}"
        ),
        rule_table(tree, _MOST_RULES),
        importance_bars("Feature importance", tree.importances()),
        Text("Each feature's share of all the impurity that the tree removes.", "aside"),
    )


def score_panel(now: Bench) -> None:
    panels.score_report(now.built.training, now.built.held_out)
