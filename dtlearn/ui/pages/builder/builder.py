"""What the builder's panels work on, and the tree with its hand tools."""

from collections.abc import Callable
from dataclasses import dataclass, field

import streamlit as st

from dtlearn.api import DecisionTree
from dtlearn.export.folding import folded
from dtlearn.learn import by_hand
from dtlearn.recipes.recipe import Built, Recipe
from dtlearn.tree import Candidate, Node, Path
from dtlearn.ui.pages.builder import own_tree
from dtlearn.ui.pages.builder.trying import cached_preview
from dtlearn.ui.state import links
from dtlearn.ui.state.address import address
from dtlearn.ui.state.workspace import Workspace, built, table_key, workspace
from dtlearn.ui.widgets.controls import attempt, has_refusal, linked_table, row, table_names
from dtlearn.ui.widgets.display import legend
from dtlearn.ui.widgets.tree_view import tree_view


@dataclass
class Builder:
    workspace: Workspace
    built: Built
    lit: list[Path] = field(default_factory=list)  # a panel may light up a path in the tree
    tried: Candidate | None = None  # or show another question at the selected node

    def select(self, path: Path) -> None:
        self.workspace.selected = path

    @property
    def tree(self) -> DecisionTree:
        return self.built.tree

    @property
    def path(self) -> Path:
        return self.workspace.selected

    @property
    def node(self) -> Node:
        return self.tree.node(self.path)

    @property
    def link(self) -> dict[str, str]:
        """Empty if the work needs a file instead."""
        return links.if_short(self.workspace.recipe, self.path)


def follow_link() -> None:
    work, link = workspace(), address().new_link()
    if "table" in link:
        attempt(lambda: work.open(*links.from_link(link)))
    elif key := linked_table("work", table_names()):  # which only this tab has
        attempt(lambda: work.open(work.recipe_for(key), links.from_node(link)))
    elif link.get("v") == "1":
        address().faults.append("This link was cut short: it has no table. Ask for it again.")
    for name in (name for name, text in link.items() if not text and "table" in link):
        address().faults.append(f"This link may have been cut short: it ends at “{name[:40]}”.")


def open_builder() -> Builder:
    work = workspace()
    builder = Builder(work, built(work.recipe))
    while work.selected not in builder.tree.nodes:
        work.selected = work.selected[:-1]
    return builder


def leaves_to_draw() -> int:
    here = address()
    if here.settings.get("leaves") not in ("16", "40", "120"):
        return 8
    here.in_use["leaves"] = here.settings["leaves"]
    return int(here.settings["leaves"])


@st.fragment
def workbench(recipe: Recipe, lay_out: Callable[[Builder], None]) -> None:
    """The tree and its panels. Selecting a node or a tab redraws only these."""
    here = address()
    if here.is_drawn and (workspace().recipe is not recipe or has_refusal()):
        st.rerun()  # an edit changes the headline and Undo too
    builder = open_builder()
    kept_here = {"work": table_key(builder.workspace.table)} | links.to_node(builder.path)
    here.in_use = builder.link or kept_here
    lay_out(builder)
    if here.is_drawn:
        here.write()


def picture(builder: Builder) -> None:
    path, lit, tried = builder.path, builder.lit, builder.tried
    tree = cached_preview(builder.workspace, tried) if tried else builder.tree

    def select(clicked: Path) -> None:
        if not (tried and clicked[:-1] == path):  # the branches of a tried question are not real
            builder.select(clicked)

    tags = {path: "only trying"} if tried else {}
    if lit:  # its frame alone would not tell it from the lit nodes
        tags[path] = "selected"
    keep = lit[-1:] if len(lit) > 20 else [*lit, path]
    tree_view(
        tree,
        folded(tree, leaves_to_draw(), keep),
        "builder tree",
        height=450 if builder.workspace.table.bundled else 390,  # its features take a line above
        selected=path,
        lit=lit,
        tags=tags,
        on_select=select,
        with_legend=False,
    )


def hand_tools(builder: Builder) -> None:
    work, node = builder.workspace, builder.node
    waiting = by_hand.unfinished(builder.tree)
    finish_at = () if waiting else builder.path
    can_finish = bool(waiting or by_hand.unfinished(builder.tree, builder.path))

    def bare_root() -> None:
        work.edit((), "collapse")
        work.selected = ()

    with row("hand-tools", gap="xsmall"):
        st.button("Start by hand", on_click=bare_root, disabled=not builder.tree.root.children)
        st.button(
            "Collapse",
            on_click=work.edit,
            args=(builder.path, "collapse"),
            disabled=not node.children,
        )
        st.button(
            "Grow one step",
            on_click=work.edit,
            args=(builder.path, "step"),
            disabled=not by_hand.can_step(builder.tree, builder.path),
        )
        st.button(
            "Finish the tree",
            on_click=work.edit,
            args=(finish_at, "finish"),
            disabled=not can_finish,
        )
    with row("legend-and-tools", gap="xsmall"):
        st.html(legend(builder.tree.data))
        own_tree.menu(work, builder.tree)
