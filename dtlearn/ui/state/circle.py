"""Those who open the same link share its table, so a hall does not read and grow it 300 times.

That tells nobody anything, because each of them has brought the whole table. It leaves the
server's memory with the last of them.
"""

from collections.abc import Callable
from threading import Lock
from typing import Any
from weakref import WeakSet, WeakValueDictionary

import streamlit as st

from dtlearn.recipes.recipe import Recipe
from dtlearn.recipes.table import ChosenTable
from dtlearn.recipes.table_link import TableLink


class Circle:
    def __init__(self) -> None:
        self.recipe: Recipe | None = None
        self.caches: dict[str, Any] = {}
        self.members: WeakSet[_Member] = WeakSet()
        self.lock = Lock()


class _Member:
    """A visitor's session holds this, and nothing else holds the circle."""

    def __init__(self, circle: Circle) -> None:
        self.circle = circle


_CIRCLES: WeakValueDictionary[TableLink, Circle] = WeakValueDictionary()
_LOCK = Lock()


def join(link: TableLink, unpack: Callable[[], Recipe]) -> Recipe:
    with _LOCK:
        circle = _CIRCLES.setdefault(link, Circle())
    with circle.lock:
        circle.recipe = circle.recipe or unpack()
        circle.members.add(member := _Member(circle))
    st.session_state["circle"] = member
    return circle.recipe


def around(table: ChosenTable | None) -> Circle | None:
    """This visitor's circle, if that is its very table and not one that they have changed."""
    member = st.session_state.get("circle")
    return member.circle if member and member.circle.recipe.table is table else None
