"""The table and test split that the overfitting and forest pages experiment on."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import streamlit as st
from numpy.typing import ArrayLike

from dtlearn.api import grow
from dtlearn.draw import charts
from dtlearn.evaluate import Progress
from dtlearn.explain.scores import score_noun
from dtlearn.lab.experiments import FEWEST_ROWS, TOYS, Lab, toy
from dtlearn.tree import Tree
from dtlearn.ui import panels
from dtlearn.ui.controls import dropdown, kept, row, table_names
from dtlearn.ui.desk import desk, table_key
from dtlearn.ui.display import aside, notice, plot, progress
from dtlearn.ui.memo import Memo
from dtlearn.ui.shell import just_arrived

T = TypeVar("T")

RESULTS = Memo("results", shared=200, private=30)
FORESTS = Memo("forests", shared=8, private=3)


@dataclass(frozen=True)
class Session:
    lab: Lab
    public: bool

    def run(self, key: Hashable, compute: Callable[[Progress], T], memo: Memo = RESULTS) -> T:
        """Compute once for this table and split, with a bar if the work reports progress."""
        with progress("Working it out") as report:
            return memo.get((self.lab, key), lambda: compute(report), public=self.public)

    @property
    def full_tree(self) -> Tree:
        return self.result("full tree", lambda: grow(self.lab.train))

    def score_chart(
        self, x: Sequence[int], series: Mapping[str, ArrayLike], across: str, **options: Any
    ) -> None:
        data = self.lab.data
        axis = {"tickformat": ".0%"} if data.classes else {}
        titles = across, score_noun(data).capitalize()
        plot(
            charts.curves(x, series, titles, yaxis=axis, **options), " against ".join(titles[::-1])
        )

    def result(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Compute once for this table and split, with a spinner if it takes a while."""

        def spinning() -> T:
            with st.spinner("Working it out"):
                return compute()

        return RESULTS.get((self.lab, key), spinning, public=self.public)


def choose_table(
    default: str, more_controls: Callable[[], None] = lambda: None, *, unused: bool = False
) -> Session:
    """The visitor's table if they have chosen one, else the one that shows this page best.

    The controls are greyed out if the open experiment leaves the table `unused`.
    """
    state, mine, names = st.session_state, desk(), TOYS | table_names()
    slot, chosen = f"{state['page']} table", table_key(mine.table) if mine.has_chosen else None
    followed, name = state.get(slot, (None, default))
    if chosen != followed:
        name = chosen
    if just_arrived() and st.query_params.get("table") in names:
        name = st.query_params["table"]
    too_small = None
    if name in names and name not in TOYS and len(mine.recipe_for(name).table.data) < FEWEST_ROWS:
        too_small = names[name]
    state[slot] = chosen, name
    name = default if too_small or name not in names else name

    def choose(name: str) -> None:
        if name not in TOYS:
            mine.open(mine.recipe_for(name))
        state[slot] = table_key(mine.table) if mine.has_chosen else None, name

    with row():
        dropdown("Table", names, name, choose, width=210, disabled=unused)
        if name in TOYS:
            noise = kept(st.slider, "Noise", 0.0, 0.6, 0.3, 0.05, width=200, disabled=unused)
            table = toy(name, noise)
            features = table.data.features
        else:
            recipe = mine.recipe_for(name)
            table, features = recipe.table, recipe.features
        share = kept(
            st.selectbox,
            "Test rows",
            [0.1, 0.2, 0.25, 0.3, 0.4, 0.5],
            2,
            "{:.0%}".format,
            key="test rows",
            width=110,
            disabled=unused,
        )
        seed = kept(
            st.number_input, "Seed", 0, 2**31, 42, key="lab seed", width=140, disabled=unused
        )
        more_controls()
        public = name in TOYS or bool(table.bundled)
        fresh = Lab(table, features, share, seed)
        lab = RESULTS.get(fresh, lambda: fresh, public=public)
        text = f"{len(lab.train):,} rows to train on, and {len(lab.test):,} to test."
        if len(lab.data) < len(table.data):
            text += f" To answer quickly, they are a sample of the {len(table.data):,}."
        if len(lab.data) < 50:
            text += " With so few, expect the scores to jump about."
        aside("This experiment has a table of its own." if unused else text)
    if too_small and not unused:
        notice(
            f"{too_small} has fewer than {FEWEST_ROWS} rows, too few to test on, so this shows "
            f"{names[name]}."
        )
    return Session(lab, public)


def picture_axes(tree: Tree) -> list[str]:
    """The best two numeric features, or one for a step function, or none."""
    axes = panels.best_axes(tree)[:2]
    return axes if len(axes) == 2 or not tree.data.classes else []
