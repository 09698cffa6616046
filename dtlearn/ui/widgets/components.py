"""Pieces of JavaScript that run in the page, and report back to Python."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from importlib.resources import files
from typing import Any
from weakref import WeakKeyDictionary

import streamlit as st
from streamlit import runtime


@dataclass(frozen=True)
class Component:
    """Unless it is `isolated`, what it draws takes the page's own style."""

    name: str
    js: str
    css: str | None = None
    html: str | None = None
    isolated: bool = False

    def __call__(self, key: str, data: object, **callbacks: Any) -> None:
        known = _REGISTERED.setdefault(runtime.get_instance(), {})
        if self.name not in known:
            known[self.name] = st.components.v2.component(
                f"dtlearn_{self.name}",
                js=self.js,
                css=self.css,
                html=self.html,
                isolate_styles=self.isolated,
            )
        heard = {name: partial(_if_still_there, key, call) for name, call in callbacks.items()}
        known[self.name](key=key, data=data, **heard)


def _if_still_there(key: str, callback: Callable[[], object]) -> None:
    """A report that crosses a change of page arrives without what it had to say."""
    if key in st.session_state:
        callback()


# Each runtime must be told of a component once. A server has one runtime, and tests have many.
_REGISTERED: WeakKeyDictionary[object, dict[str, Callable[..., object]]] = WeakKeyDictionary()


@cache
def source(file: str) -> str:
    """The text of a file beside this one."""
    return files(__package__).joinpath(file).read_text(encoding="utf-8")


def mount(script: str, key: str, data: object, **callbacks: Any) -> None:
    """Run `script`.js with the `data`."""
    Component(script, source(f"{script}.js"))(key, data, **callbacks)
