"""Opening the table that a link carries, before the page that asks for it runs."""

from dataclasses import dataclass

import streamlit as st

from dtlearn.errors import DataError
from dtlearn.recipes import table_link
from dtlearn.recipes.recipe import Recipe
from dtlearn.recipes.table_link import TableLink
from dtlearn.ui.state.address import address
from dtlearn.ui.state.arrivals import take_in_link
from dtlearn.ui.state.workspace import table_key, workspace
from dtlearn.ui.widgets.components import mount
from dtlearn.ui.widgets.display import notice

_MISSING = (
    "This link was cut short, or copied from the address bar, so its table is missing. Open the "
    "whole link that you were sent, or ask for one made with “Copy link”."
)


@dataclass
class Arrival:
    key: str = ""  # of the latest link whose fragment the browser was asked for
    fragment: str | None = None  # until it has answered
    opened: Recipe | None = None


def wait_for_the_table() -> None:
    """The page goes no further without its table, so that no other is shown in its place."""
    named = (key for key in address().new_link().values() if key.startswith(table_link.PREFIX))
    key = next(named, None)
    is_first_page = "arrival" not in st.session_state
    arrival: Arrival = st.session_state.setdefault("arrival", Arrival())
    if key is None:
        return
    # Back within the app leads to the work as it is now. A link from outside opens as it was sent.
    if key != arrival.key and (is_first_page or key not in workspace().shelf):
        arrival = st.session_state["arrival"] = Arrival(key)
    if key != arrival.key:
        return
    if arrival.fragment is None:
        _mount(key, is_asking=True)
        st.stop()
    try:
        _open(arrival)
    except DataError as error:
        notice(str(error), "problem")
        st.button("Go on without it", on_click=_give_up)
        _mount(key, is_asking=False)
        st.stop()


def keep_in_the_address() -> None:
    """Once the work has been changed the fragment goes, or a reload would undo the change."""
    opened = st.session_state["arrival"].opened
    key = table_key(opened.table) if opened else ""
    _mount(key if workspace().shelf.get(key) == opened else "", is_asking=False)


def _open(arrival: Arrival) -> None:
    if arrival.fragment and not arrival.opened:
        arrival.opened = take_in_link(workspace(), TableLink(arrival.key, arrival.fragment))
    if arrival.key not in workspace().shelf:
        raise DataError(_MISSING)


def _give_up() -> None:
    st.session_state["arrival"] = Arrival()
    address().link = {}
    address().settings.clear()


def _mount(key: str, *, is_asking: bool) -> None:
    def take() -> None:
        match st.session_state["fragment"].get("read"):
            case {"fragment": str(fragment)}:
                st.session_state["arrival"].fragment = fragment

    data = {"isAsking": is_asking, "longest": table_link.LONGEST, "key": key}
    mount("fragment", "fragment", data, on_read_change=take)
