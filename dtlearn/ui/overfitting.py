"""The experiments of the overfitting page: depth, scores, limits, pruning and the grid search."""

from typing import Any

import streamlit as st

from dtlearn import evaluate
from dtlearn.api import grow
from dtlearn.draw import charts
from dtlearn.draw.folding import folded
from dtlearn.evaluate import Report, score
from dtlearn.explain.arithmetic import CRITERIA
from dtlearn.explain.blocks import Explanation, Table, Text
from dtlearn.explain.scores import score_noun, score_text
from dtlearn.formats import figure, listing, plural
from dtlearn.lab import experiments, findings
from dtlearn.lab.experiments import Method
from dtlearn.prune import cut_at_depth
from dtlearn.recipes.recipe import Recipe
from dtlearn.tree import Tree
from dtlearn.ui import panels
from dtlearn.ui.builder.settings import LIMITS
from dtlearn.ui.controls import choice, control_and_sentence, kept, row
from dtlearn.ui.desk import desk
from dtlearn.ui.display import aside, plot, say, show
from dtlearn.ui.lab import Session, picture_axes
from dtlearn.ui.shell import PAGES
from dtlearn.ui.tree_view import tree_view

_DEPTHS = range(1, 16)
_METHODS: dict[Method, str] = {
    "cost_complexity": "Cost-complexity (CART)",
    "reduced_error": "Reduced-error",
    "estimate": "Error estimate (C4.5)",
}


def _full_tree(now: Session) -> Tree:
    return now.result("full tree", lambda: grow(now.lab.train))


def _score_axis(now: Session) -> dict[str, str]:
    return {"tickformat": ".0%"} if now.lab.data.classes else {}


def _depth_slider() -> int:
    return kept(st.slider, "Depth", _DEPTHS[0], _DEPTHS[-1], 3, width="stretch")


def depth(now: Session) -> None:
    lab, full = now.lab, _full_tree(now)
    curve = now.result(
        "depth curve", lambda: evaluate.depth_curve(lab.train, _DEPTHS, seed=lab.seed)
    )
    control, sentence = control_and_sentence()
    with control:
        chosen = _depth_slider()
    with sentence:
        say(findings.at_depth(lab.data, curve, chosen), steady=True)
    tree, axes = cut_at_depth(full, chosen), picture_axes(full)
    columns = st.columns([4, 3, 3] if axes else 2)
    with columns[0]:
        tree_view(tree, folded(tree, 8), "depth tree", height=400)
    if axes:
        with columns[1]:
            panels.plane(tree, axes)
    with columns[-1]:
        series = {"unseen rows": curve.validation, "training rows": curve.training}
        titles = "Depth", score_noun(lab.data).capitalize()
        plot(
            charts.curves(_DEPTHS, series, titles, chosen, 380, yaxis=_score_axis(now)),
            "Scores against depth",
        )
        aside(
            "By cross-validation: the training rows are cut into folds, and each fold in turn is "
            "left unseen."
        )


def scores(now: Session) -> None:
    lab = now.lab
    control, sentence = control_and_sentence()
    with control:
        chosen = _depth_slider()
        tree = cut_at_depth(_full_tree(now), chosen)
        training, test = Report.of(tree, lab.train), Report.of(tree, lab.test)
        verb = "beats" if test.score > test.baseline else "does not beat"
        guess = f"always guessing the training rows' {'majority' if lab.data.classes else 'mean'}"
    with sentence:
        say(
            f"On the test rows its {score_noun(lab.data)} is {score_text(lab.data, test.score)}. "
            f"That {verb} {guess}, which gets {score_text(lab.data, test.baseline)}.",
            steady=True,
        )
    by_fold = now.result(
        ("folds", chosen),
        lambda: evaluate.cross_validate(
            lambda rows: grow(rows, max_depth=chosen), lab.train, seed=lab.seed
        ),
    )
    left, right = st.columns([3, 2], gap="large")
    with left:
        panels.score_report(training, test)
    with right:
        rows = [[f"Fold {i}", score_text(lab.data, value)] for i, value in enumerate(by_fold, 1)]
        show(
            Text("Cross-validation", "lead"),
            Text(
                "One test can be lucky. So the training rows are cut into folds, and each in turn "
                "scores a tree grown on the others."
            ),
            Table(
                ["Left out", score_noun(lab.data).capitalize()],
                [*rows, ["Mean", score_text(lab.data, by_fold.mean())]],
                len(rows),
            ),
        )


def limits(now: Session) -> None:
    """Pre-pruning: stop the tree while it grows."""
    lab, full = now.lab, _full_tree(now)
    names = {"max_depth": "Max depth"} | {
        n: LIMITS[n][0] for n in ("min_samples_split", "min_samples_leaf", "min_impurity_decrease")
    }
    with row():
        name = choice("Limit", names, index=2, width=190)
        ranges: dict[str, list[Any]] = {
            "max_depth": [12, 10, 8, 6, 5, 4, 3, 2, 1],
            "min_samples_split": [2, 4, 8, 15, 25, 40, 60, 100, 200],
            "min_samples_leaf": [1, 2, 3, 5, 8, 12, 20, 35, 60],
            "min_impurity_decrease": sorted(
                {
                    float(f"{full.root.impurity * share:.1g}")
                    for share in (0, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.3)
                }
            ),
        }
        values = ranges[name]
        value = kept(
            st.select_slider,
            "From loose to strict",
            values,
            values[len(values) // 2],
            key=f"limit {name} {values}",
            width=420,
        )
    trees = now.result(("limit", name), lambda: [grow(lab.train, **{name: v}) for v in values])
    tested = [score(tree, lab.test) for tree in trees]
    at = values.index(value)
    tree = trees[at]
    say(
        f"The tree has {plural(tree.n_leaves, 'leaf', 'leaves')} instead of {full.n_leaves}. Its "
        f"test {score_noun(lab.data)} is "
        f"{findings.against(lab.data, tested[at], score(full, lab.test), 'the unlimited tree')}."
    )
    left, right = st.columns([3, 2])
    with left:
        tree_view(tree, folded(tree, 8), "limited tree", height=430)
    with right:
        series = {"test rows": tested, "training rows": [score(tree, lab.train) for tree in trees]}
        ticks = {"tickvals": list(range(len(values))), "ticktext": [figure(v) for v in values]}
        chart = charts.curves(
            range(len(values)),
            series,
            (names[name], score_noun(lab.data).capitalize()),
            at,
            340,
            xaxis=ticks,
            yaxis=_score_axis(now),
        )
        plot(chart, "Scores against the limit")
        aside(
            "This curve is for looking. To choose a limit, use the grid search, which never sees "
            "the test rows."
        )


def pruning(now: Session) -> None:
    """Post-pruning: grow first, then cut back."""
    lab, state = now.lab, st.session_state
    methods = {m: name for m, name in _METHODS.items() if lab.data.classes or m != "estimate"}
    with row(gap="xsmall"):
        method = choice("Method", methods, width=240, label_visibility="collapsed")
        run = now.result(
            ("pruning", method), lambda: experiments.pruning(lab.train, method, lab.seed)
        )
        if state.get("pruning of") != (lab, method):
            state["pruning of"], state["pruned"] = (lab, method), 0
        number = state["pruned"] = max(0, min(state["pruned"], len(run.steps)))

        def move(by: int) -> None:
            state["pruned"] += by

        st.button("← Back", on_click=move, args=(-1,), disabled=number == 0, key="go-back")
        st.button(
            "Prune a step →",
            on_click=move,
            args=(1,),
            disabled=number == len(run.steps),
            key="go-next",
            type="primary",
        )
        st.button(
            "Go to where it stops",
            on_click=move,
            args=(run.chosen - number,),
            disabled=number == run.chosen,
        )
        aside(f"{number} of {plural(len(run.steps), 'step')} taken")

    tree = run.trees[number]
    training, tested = now.result(
        ("pruning scores", method),
        lambda: [[score(t, rows) for t in run.trees] for rows in (run.trees[0].data, lab.test)],
    )
    sentence, marked = "There is nothing more to prune.", None
    working: Explanation = []
    if number < len(run.steps):
        sentence, working = findings.pruning_step(run, method, number)
        marked = run.steps[number].path
    if number == run.chosen and run.steps:
        by = (
            "Cross-validation on the training rows" if method == "cost_complexity" else "The method"
        )
        sentence = (
            f"{by} stops here, at {plural(tree.n_leaves, 'leaf', 'leaves')} from "
            f"{run.trees[0].n_leaves}. Test {score_noun(lab.data)} is "
            f"{findings.against(lab.data, tested[number], tested[0], 'the unpruned tree')}."
        )
    say(sentence, steady=True)
    left, right = st.columns(2, gap="medium")
    with left:
        keep = [] if marked is None else [marked]
        tag = "weakest link" if method == "cost_complexity" else "next"
        tree_view(
            tree,
            folded(tree, 6, keep),
            "pruned tree",
            height=470,
            selected=marked,
            tags=dict.fromkeys(keep, tag),
        )
    with right:
        show(*working)
        series = {"test rows": tested, "training rows": training}
        chart = charts.curves(
            range(len(tested)),
            series,
            ("Steps taken", score_noun(lab.data).capitalize()),
            number,
            240,
            yaxis=_score_axis(now),
        )
        plot(chart, "Scores as the tree is pruned")
        aside(
            f"It has {plural(tree.n_leaves, 'leaf', 'leaves')} now. It was first grown to a depth "
            f"of at most {tree.settings.max_depth}."
        )


def grid(now: Session) -> None:
    lab = now.lab
    search = now.run(
        "grid", lambda report: evaluate.grid_search(lab.train, seed=lab.seed, progress=report)
    )
    best, axes = search.best, search.axes
    winner = now.result("winner", lambda: grow(lab.train, **best))
    tested = score(winner, lab.test), score(_full_tree(now), lab.test)
    described = [
        CRITERIA[best["criterion"]],
        f"depth {best['max_depth']}",
        f"{best['min_samples_split']} rows to split",
        f"{best['min_samples_leaf']} in a branch",
    ]
    say(
        f"Of {search.scores.size} settings, cross-validation picks {listing(described)}, at "
        f"{score_text(lab.data, search.scores.max())}. Only then are the test rows scored: "
        f"{findings.against(lab.data, *tested, 'an unlimited tree')}."
    )
    with row():
        criterion = st.selectbox(
            "Criterion",
            axes["criterion"],
            axes["criterion"].index(best["criterion"]),
            CRITERIA.__getitem__,
            width=180,
        )
        split = st.selectbox(
            "Rows to split",
            axes["min_samples_split"],
            axes["min_samples_split"].index(best["min_samples_split"]),
            width=140,
        )
        if st.button("Open the winner in the builder", type="primary"):
            desk().open(Recipe(lab.table, lab.features, winner.settings, lab.test_share, lab.seed))
            st.switch_page(PAGES["Builder"])
    values = search.scores[
        axes["criterion"].index(criterion), :, :, axes["min_samples_split"].index(split)
    ]
    cells = [[score_text(lab.data, value) for value in line] for line in values]
    if (criterion, split) == (best["criterion"], best["min_samples_split"]):
        cells[axes["min_samples_leaf"].index(best["min_samples_leaf"])][
            axes["max_depth"].index(best["max_depth"])
        ] += " ★"
    plot(
        charts.heat_map(
            values,
            cells,
            axes["max_depth"],
            axes["min_samples_leaf"],
            ("Max depth", "Rows in a branch"),
        ),
        "Cross-validated score of each setting",
    )
