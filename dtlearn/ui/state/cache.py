"""Bounded caches. What comes from a visitor's own table is kept in that visitor's session.

Streamlit's own caches would not serve: they hash what they are given, which for a table is slow.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import streamlit as st

from dtlearn.recipes.table import ChosenTable
from dtlearn.ui.state import circle

T = TypeVar("T")


class _Slot:
    """Thirty students who ask for the same forest wait for one of them to grow it."""

    def __init__(self) -> None:
        self.lock = Lock()
        self.value: list[Any] = []


_Slots = OrderedDict[Hashable, _Slot]

_LOCK = Lock()  # held only while slots are found, added or dropped
_ALL: WeakValueDictionary[int, _Slots] = WeakValueDictionary()


class Cache:
    """Keeps the latest results: `shared` for all visitors together, and `private` for each.

    If a result is `about` the table of a link, those who opened that link pool their private room.
    """

    def __init__(self, name: str, *, shared: int, private: int) -> None:
        self._name, self._most_shared, self._most_private = name, shared, private
        self._shared: _Slots = OrderedDict()

    def get(
        self,
        key: Hashable,
        compute: Callable[[], T],
        *,
        public: bool,
        about: ChosenTable | None = None,
    ) -> T:
        slots, most = self._slots(public, about)
        with _LOCK:
            _ALL[id(slots)] = slots
            slot = slots.setdefault(key, _Slot())
            slots.move_to_end(key)
            while len(slots) > most:
                slots.popitem(last=False)
        with slot.lock:
            if not slot.value:
                slot.value.append(compute())
            return slot.value[0]

    def peek(self, key: Hashable, *, public: bool, about: ChosenTable | None = None) -> Any:
        slot = self._slots(public, about)[0].get(key)
        return slot.value[0] if slot and slot.value else None

    def _slots(self, public: bool, about: ChosenTable | None) -> tuple[_Slots, int]:
        if public:
            return self._shared, self._most_shared
        if others := circle.around(about):
            most = min(self._most_shared, self._most_private * len(others.members))
            return others.caches.setdefault(self._name, OrderedDict()), most
        mine = st.session_state.setdefault("caches", {})
        return mine.setdefault(self._name, OrderedDict()), self._most_private


def empty_mine() -> None:
    st.session_state.pop("caches", None)


def empty_all() -> None:
    with _LOCK:
        for slots in list(_ALL.values()):
            slots.clear()
