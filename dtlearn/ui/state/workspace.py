"""One visitor's work: the current recipe, its history, and the work on their other tables."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from hashlib import sha256
from itertools import count
from typing import Any, NamedTuple

import msgspec
import streamlit as st

from dtlearn.data.files import ReadOptions
from dtlearn.recipes.cover import BLANK, Cover
from dtlearn.recipes.recipe import Action, Built, Edit, Recipe, build
from dtlearn.recipes.schema import Steps
from dtlearn.recipes.table import ChosenTable, bundled_table
from dtlearn.tree import Path
from dtlearn.ui.state import cache
from dtlearn.ui.state.cache import Cache

OWN = "own-"

_TREES = Cache("trees", shared=128, private=5)
_MOST_STEPS = 500
_MOST_SUPERSEDED = 20 * 2**20  # bytes, in tables that only Undo and Redo still lead to


class Awaited(NamedTuple):
    """The work on a table that was too big for the browser to keep, until its file comes again."""

    title: str
    digest: str
    options: ReadOptions
    steps: Steps
    cover: Cover = BLANK


@dataclass
class Workspace:
    recipe: Recipe
    selected: Path = ()
    has_chosen: bool = False  # until then, each page opens on the table that suits it best
    past: list[Recipe] = field(default_factory=list)
    future: list[Recipe] = field(default_factory=list)
    shelf: dict[str, Recipe] = field(default_factory=dict)  # the latest work on each table
    awaited: dict[str, Awaited] = field(default_factory=dict)  # by the table's name

    @property
    def table(self) -> ChosenTable:
        return self.recipe.table

    def change(self, recipe: Recipe) -> None:
        if recipe != self.recipe:
            self.past.append(self.recipe)
            self.future.clear()
        self._show(recipe)
        self._forget_the_oldest()

    def undo(self) -> None:
        if self.past:
            self.future.append(self.recipe)
            self._show(self.past.pop())

    def redo(self) -> None:
        if self.future:
            self.past.append(self.recipe)
            self._show(self.future.pop())

    def edit(self, path: Path, action: Action, /, *question: Any, **options: Any) -> None:
        edit = Edit.at(built(self.recipe).tree, path, action, *question, **options)
        self.change(replace(self.recipe, edits=(*self.recipe.edits, edit)))

    def open(self, recipe: Recipe, selected: Path = ()) -> None:
        """Turn to a table. Other work under the same name is put aside under a new one."""
        old = self.shelf.get(table_key(recipe.table))
        if old and _would_lose_work(old, recipe):
            self._put_aside(old)
        self.change(recipe)
        self.selected, self.has_chosen = selected, True

    def introduce(self, key: str, cover: Cover) -> None:
        """Give a table its title and story."""
        recipe = self.shelf[key]
        if cover != recipe.table.cover:
            selected = self.selected if recipe is self.recipe else ()
            self.change(replace(recipe, table=replace(recipe.table, cover=cover)))
            self.selected = selected

    def revise(self, table: ChosenTable) -> None:
        """Carry the work over to a corrected or edited version of the table."""
        self.rework(self.recipe.with_table(table))

    def turn_to_sheet(self, sheet: str) -> None:
        """Each sheet keeps its own work. A new one starts with the corrections that fit it."""
        earlier = self.shelf.get(own_key(f"{self.table.title}: {sheet}"))
        if earlier and earlier.table.file.digest == self.table.file.digest:
            self.open(earlier)
        elif earlier:
            self.open(
                earlier.with_table(
                    replace(earlier.table, file=self.table.file).corrected(sheet=sheet)
                )
            )
        else:
            self.open(Recipe.usual(self.table.corrected(sheet=sheet)))

    def rework(self, recipe: Recipe) -> None:
        """A change that may give the table another name, as editing a bundled one does."""
        if table_key(recipe.table) != table_key(self.table):
            self.open(recipe, self.selected)
        self.change(recipe)
        self.has_chosen = True

    def remove(self, key: str) -> None:
        """Take a table away for good, with all its history."""
        del self.shelf[key]
        self.past = [recipe for recipe in self.past if table_key(recipe.table) != key]
        self.future = [recipe for recipe in self.future if table_key(recipe.table) != key]
        if table_key(self.table) == key:
            self.selected = ()
            self._show(self.recipe_for(next(reversed(self.shelf), "tennis")))
        cache.empty_mine()

    def let_go(self, name: str) -> None:
        self.awaited.pop(name, None)

    def unused_title(self, title: str) -> str:
        taken = {recipe.table.title for recipe in self.shelf.values()}
        numbered = (f"{title} {n}" if n > 1 else title for n in count(1))
        return next(name for name in numbered if name not in taken)

    def recipe_for(self, key: str) -> Recipe:
        return self.shelf.get(key) or Recipe.usual(bundled_table(key))

    def own_tables(self) -> dict[str, str]:
        return {key: r.table.name for key, r in self.shelf.items() if not r.table.bundled}

    def _put_aside(self, old: Recipe) -> None:
        """Work that a copy already holds needs no other, and a longer one takes its place."""
        name = f"{old.table.title}, earlier work"
        copies = [r for r in self.shelf.values() if r.table.title.startswith(name)]
        if any(_holds(copy, old) for copy in copies):
            return
        outgrown = (copy.table.title for copy in copies if _holds(old, copy))
        title = next(outgrown, self.unused_title(name))
        kept = replace(old.table, title=title, bundled=None, is_upload=False, link_key=None)
        self.shelf[table_key(kept)] = replace(old, table=kept)

    def _show(self, recipe: Recipe) -> None:
        if recipe.table is not self.table and self.table.size > _MOST_SUPERSEDED:
            cache.empty_mine()  # its trees hold copies of it
        self.shelf.pop(table_key(recipe.table), None)  # the latest comes last
        self.recipe = self.shelf[table_key(recipe.table)] = recipe

    def _forget_the_oldest(self) -> None:
        del self.past[:-_MOST_STEPS]
        current = {recipe.table for recipe in self.shelf.values()}
        while (
            _size(recipe.table for recipe in self.past if recipe.table not in current)
            > _MOST_SUPERSEDED
        ):
            del self.past[0]


def _size(tables: Iterable[ChosenTable]) -> int:
    return sum(table.size for table in set(tables) if not table.bundled)


def _holds(whole: Recipe, part: Recipe) -> bool:
    """Whether they are the same work, but for further edits at the end of the `whole`."""
    start = replace(whole, edits=whole.edits[: len(part.edits)])
    return _as_text(start) == _as_text(part)


def _as_text(recipe: Recipe) -> bytes:
    """A recipe that has been through a reload is a new object, but it is written the same."""
    table = recipe.table
    parts = table.file.digest, table.source.sheet, table.options, table.cover, Steps.of(recipe)
    return msgspec.json.encode(parts)


def _would_lose_work(old: Recipe, new: Recipe) -> bool:
    if old.table.link_key:
        return not _holds(new, old)
    if old.table.cover and old.table.cover != new.table.cover:
        return True
    if old.snapshot and old.snapshot != new.snapshot:
        return True
    if old.table.file.digest == new.table.file.digest:
        return old.edits != new.edits[: len(old.edits)]
    return bool(old.edits or old.held_out) or not (old.table.bundled or old.table.is_upload)


def workspace() -> Workspace:
    if "workspace" not in st.session_state:
        st.session_state["workspace"] = Workspace(Recipe.usual(bundled_table("tennis")))
    return st.session_state["workspace"]


def own_key(name: str) -> str:
    """Addresses hold these keys, and a browser's history keeps them, so they hide the name."""
    return OWN + sha256(name.encode(errors="replace")).hexdigest()[:8]


def table_key(table: ChosenTable) -> str:
    return table.bundled or table.link_key or own_key(table.name)


def built(recipe: Recipe) -> Built:
    """A recipe's tree, replayed from the longest start of its edits that is still at hand."""
    public, table = recipe.is_public, recipe.table

    def replay() -> Built:
        if not recipe.edits:
            with st.spinner("Growing the tree", show_time=True):
                return build(recipe)
        result = _TREES.peek(replace(recipe, edits=recipe.edits[:-1]), public=public, about=table)
        result = result or built(replace(recipe, edits=()))
        with st.spinner("Growing the tree", show_time=True):
            for edit in recipe.edits[len(result.applied) :]:
                result = result.edited(edit)
        return result

    return _TREES.get(recipe, replay, public=public, about=table)
