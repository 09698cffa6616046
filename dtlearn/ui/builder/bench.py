"""What the builder's panels work on, and the tree with its hand tools."""

from dataclasses import dataclass, field

import streamlit as st

from dtlearn import edit
from dtlearn.api import DecisionTree
from dtlearn.draw.folding import folded
from dtlearn.explain.scores import score_noun, score_text
from dtlearn.formats import plural
from dtlearn.recipes import sharing
from dtlearn.recipes.recipe import TINY, Built
from dtlearn.record import Node, Path
from dtlearn.ui import upload
from dtlearn.ui.controls import attempt, row
from dtlearn.ui.desk import Desk, built, desk
from dtlearn.ui.display import notice, say
from dtlearn.ui.shell import PAGES, set_address
from dtlearn.ui.tree_view import tree_view

_LONGEST_LINK = 2_000  # characters before URL encoding; proxies refuse links much over 8 kB


@dataclass
class Bench:
    desk: Desk
    built: Built
    lit: list[Path] = field(default_factory=list)  # a panel may light up a path in the tree

    @property
    def tree(self) -> DecisionTree:
        return self.built.tree

    @property
    def path(self) -> Path:
        return self.desk.selected

    @property
    def node(self) -> Node:
        return self.tree.node(self.path)

    @property
    def link(self) -> dict[str, str]:
        """Empty if the work needs a file instead."""
        link = sharing.to_link(self.desk.recipe, self.path) if self.desk.table.bundled else {}
        return link if sum(map(len, link.values())) < _LONGEST_LINK else {}


def bench() -> Bench:
    mine = desk()
    # Only a new visit reads the address. Later ones would find our own, perhaps stale, copy.
    if not st.session_state.get("link was read") and "table" in st.query_params:
        attempt(lambda: mine.open(*sharing.from_link(st.query_params.to_dict())))
    st.session_state["link was read"] = True
    now = Bench(mine, built(mine.recipe))
    while mine.selected not in now.tree.nodes:
        mine.selected = mine.selected[:-1]
    set_address(now.link)
    return now


def headline(now: Bench) -> None:
    tree, result = now.tree, now.built
    data = tree.data
    text = (
        f"Predicting {data.target}: {plural(tree.n_leaves, 'leaf', 'leaves')}, depth {tree.depth}. "
    )
    text += f"{score_noun(data).capitalize()}: {score_text(data, result.training.score)} on "
    if held_out := result.held_out:
        text += (
            f"{plural(len(data), 'training row')}, {score_text(data, held_out.score)} on "
            f"{len(held_out.data):,} held-out rows."
        )
    else:
        why = (
            "The table is too small to hold any out." if len(data) < TINY else "None are held out."
        )
        text += f"{'its 1 row' if len(data) == 1 else f'all {len(data):,} rows'}. {why}"
    say(text)


def notices(now: Bench) -> None:
    with st.container():
        if file := upload.refused():
            notice(f"{file.title} was not opened. {file.reason} Your work is unchanged.", "problem")
            with row():
                st.page_link(PAGES["Your data"], label="Correct how it is read →")
                st.button("Dismiss", on_click=upload.dismiss, type="tertiary")
        for note in now.built.notes:
            notice(note)
        if waiting := now.built.applied.count(False):
            notice(
                f"{plural(waiting, 'step')} of your hand-made work had no place in this tree. "
                "Nothing is lost: undo, or change the settings back."
            )


def picture(now: Bench) -> None:
    def select(path: Path) -> None:
        now.desk.selected = path

    width = st.session_state.get("Builder: Leaves to draw", 8)
    view = folded(now.tree, width, now.lit[-1:] if len(now.lit) > 20 else now.lit or [now.path])
    selected = None if now.lit else now.path
    tree_view(
        now.tree, view, "builder tree", height=450, selected=selected, lit=now.lit, on_select=select
    )


def hand_tools(now: Bench) -> None:
    mine, node = now.desk, now.node
    waiting = edit.unfinished(now.tree)
    finish_at = () if waiting else now.path
    can_finish = bool(waiting or edit.unfinished(now.tree, now.path))

    def bare_root() -> None:
        mine.edit((), "collapse")
        mine.selected = ()

    with row(gap="xsmall"):
        st.button("Start by hand", on_click=bare_root, disabled=not now.tree.root.children)
        st.button(
            "Collapse", on_click=mine.edit, args=(now.path, "collapse"), disabled=not node.children
        )
        st.button(
            "Grow one step",
            on_click=mine.edit,
            args=(now.path, "step"),
            disabled=not edit.can_step(now.tree, now.path),
        )
        st.button(
            "Finish the tree",
            on_click=mine.edit,
            args=(finish_at, "finish"),
            disabled=not can_finish,
        )
