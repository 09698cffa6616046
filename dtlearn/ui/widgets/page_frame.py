"""What every page shares: its style, the menu, Present, and its address."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import NamedTuple

import streamlit as st

from dtlearn.export.html import STYLE
from dtlearn.ui.state import door, first_file, memory, reach
from dtlearn.ui.state.address import address
from dtlearn.ui.state.workspace import workspace
from dtlearn.ui.widgets import fragment, keeper, upload
from dtlearn.ui.widgets.components import mount, source
from dtlearn.ui.widgets.controls import bound, refusals
from dtlearn.ui.widgets.display import notice


class Page(NamedTuple):
    title: str
    script: str


PAGES = {
    "home": Page("dtlearn", "home.py"),
    "calculators": Page("Calculators", "pages/calculators.py"),
    "walkthroughs": Page("Walkthroughs", "pages/walkthroughs.py"),
    "data": Page("Your data", "pages/data.py"),
    "builder": Page("Builder", "pages/builder.py"),
    "overfitting": Page("Overfitting", "pages/overfitting.py"),
    "forests": Page("Forests", "pages/forests.py"),
    "practice": Page("Practice", "pages/practice.py"),
}
_UNDERLINED = "{ box-shadow: inset 0 -3px var(--accent); }"


@contextmanager
def page(name: str) -> Iterator[None]:
    is_newcomer = not address().page
    with door.in_turn() if is_newcomer else nullcontext(), _frame(name):
        yield


@contextmanager
def _frame(name: str) -> Iterator[None]:
    title = "dtlearn" if name == "home" else f"{PAGES[name].title} · dtlearn"
    st.set_page_config(title, "🌳", layout="wide")
    here = address()
    if here.page != name:
        _read_present()
        here.arrive(name, st.query_params.to_dict())
    here.in_use, here.is_drawn = {}, False
    underline = f".st-key-menu > :nth-child({list(PAGES).index(name) + 1}) a {_UNDERLINED}"
    st.html(f"<style>{STYLE}{source('app.css')}{underline}</style>")
    _menu()
    keeper.wait_for_the_tab()
    fragment.wait_for_the_table()
    notes = st.empty()
    with refusals():
        if first_file.open_once() and name == "home":
            st.switch_page(PAGES["builder"].script)
        yield
    if here.faults or workspace().awaited:
        with notes.container():
            for fault in here.faults:
                notice(fault, "problem")
            upload.ask_for_awaited()
    keeper.keep()
    fragment.keep_in_the_address()
    memory.check()
    first_query = here.query() if here.is_new else None
    site = {"root": reach.root_path(), "shared": reach.shared_addresses()}
    told = {"presenting": presenting(), "name": name, "query": first_query, "site": site}
    mount("page", "page", told)
    here.write()


def presenting() -> bool:
    return st.session_state.get("presenting", False)


def _read_present() -> None:
    """Present lasts across links: through a cookie, also into the browser's other tabs."""
    state, asked = st.session_state, st.query_params.get("present")
    if "presenting" not in state:
        in_cookie = st.context.cookies.get("dtlearn_present") if not st.context.is_embedded else "0"
        state["presenting"] = (asked or in_cookie) == "1"


def _menu() -> None:
    def present(is_on: bool) -> None:
        st.session_state["presenting"] = is_on

    with st.container(key="menu", horizontal=True, vertical_alignment="center", gap=None):
        if not st.context.is_embedded:
            for title, script in PAGES.values():
                st.page_link(script, label=title)
            st.html('<button class="room-button">Room</button>', width="content")
            bound(st.toggle, "Present", presenting(), present, key="present")


def page_link(name: str, label: str, **query: str) -> None:
    st.page_link(PAGES[name].script, label=label, query_params=query)
