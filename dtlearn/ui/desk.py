"""One visitor's work: the current recipe, its history, and the work on their other tables."""

from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from dtlearn.recipes.recipe import Action, Built, Edit, Recipe, build
from dtlearn.recipes.table import Table, bundled_table
from dtlearn.record import Path
from dtlearn.ui.memo import Memo

_TREES = Memo("trees", shared=128, private=5)
_MOST_STEPS = 500
_MOST_CELLS = 40_000_000  # in the tables that only the history still needs


@dataclass
class Desk:
    recipe: Recipe
    selected: Path = ()
    has_chosen: bool = False  # until then, each page opens on the table that suits it best
    past: list[Recipe] = field(default_factory=list)
    future: list[Recipe] = field(default_factory=list)
    shelf: dict[str, Recipe] = field(default_factory=dict)  # the latest work on each table

    @property
    def table(self) -> Table:
        return self.recipe.table

    def change(self, recipe: Recipe) -> None:
        if recipe != self.recipe:
            self.past.append(self.recipe)
            self.future.clear()
            self._forget_the_oldest()
        self._show(recipe)

    def undo(self) -> None:
        if self.past:
            self.future.append(self.recipe)
            self._show(self.past.pop())

    def redo(self) -> None:
        if self.future:
            self.past.append(self.recipe)
            self._show(self.future.pop())

    def edit(self, path: Path, action: Action, *question: Any) -> None:
        edit = Edit.at(built(self.recipe).tree, path, action, *question)
        self.change(replace(self.recipe, edits=(*self.recipe.edits, edit)))

    def open(self, recipe: Recipe, selected: Path = ()) -> None:
        """Turn to a table. Hand-made work on one of the same name is put aside under another."""
        old = self.shelf.get(table_key(recipe.table))
        if old and old.edits and old.edits != recipe.edits[: len(old.edits)]:
            kept = replace(old.table, title=f"{old.table.title} (earlier work)", bundled=None)
            self.shelf[table_key(kept)] = replace(old, table=kept)
        self.change(recipe)
        self.selected, self.has_chosen = selected, True

    def recipe_for(self, key: str) -> Recipe:
        return self.shelf.get(key) or Recipe.usual(bundled_table(key))

    def own_tables(self) -> dict[str, str]:
        return {key: r.table.title for key, r in self.shelf.items() if not r.table.bundled}

    def _show(self, recipe: Recipe) -> None:
        self.recipe = self.shelf[table_key(recipe.table)] = recipe

    def _forget_the_oldest(self) -> None:
        del self.past[:-_MOST_STEPS]
        while len(self.past) > 1:
            tables = {recipe.table.data for recipe in self.past}
            if sum(len(data) * len(data.columns) for data in tables) <= _MOST_CELLS:
                break
            del self.past[0]


def desk() -> Desk:
    if "desk" not in st.session_state:
        st.session_state["desk"] = Desk(Recipe.usual(bundled_table("tennis")))
    return st.session_state["desk"]


def table_key(table: Table) -> str:
    return table.bundled or f"own:{table.title}"


def built(recipe: Recipe) -> Built:
    """A recipe's tree, replayed from the longest start of its edits that is still at hand."""
    public = bool(recipe.table.bundled)

    def replay() -> Built:
        if not recipe.edits:
            with st.spinner("Growing the tree", show_time=True):
                return build(recipe)
        result = _TREES.peek(replace(recipe, edits=recipe.edits[:-1]), public=public)
        result = result or built(replace(recipe, edits=()))
        with st.spinner("Growing the tree", show_time=True):
            for edit in recipe.edits[len(result.applied) :]:
                result = result.edited(edit)
        return result

    return _TREES.get(recipe, replay, public=public)
