"""Widgets that several pages use, and the handling of what they refuse."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dtlearn.data.catalogue import catalogue
from dtlearn.data.files.options import unused_name
from dtlearn.errors import DataError
from dtlearn.ui.state.address import address
from dtlearn.ui.state.workspace import OWN, own_key, table_key, workspace
from dtlearn.ui.widgets.display import notice

T = TypeVar("T")


def bound(
    widget: Callable[..., Any],
    label: str,
    value: T,
    change: Callable[[T], object],
    /,
    *,
    key: str,
    **options: Any,
) -> None:
    """A widget that always shows `value`, which lives elsewhere, and reports changes to it."""
    state = st.session_state
    # Setting a box again would wipe what is being typed in it.
    is_typed_in = widget in (st.text_input, st.text_area, st.number_input)
    if not is_typed_in or state.get(key, value) != value:
        state[key] = value
    # A widget that loads late starts from its default, and would report that as a change.
    options |= _as_default(widget, value, options)

    def report() -> None:
        new, offered = state[key], options.get("options")
        # A browser that is behind can send a choice that is no longer on offer.
        if offered is None or all(v in offered for v in (new if isinstance(new, list) else [new])):
            change(new)

    widget(label, key=key, on_change=attempt, args=(report,), **options)


def _as_default(
    widget: Callable[..., Any], value: object, options: Mapping[str, Any]
) -> dict[str, object]:
    if widget in (st.selectbox, st.radio):
        offered = list(options["options"])
        return {"index": offered.index(value) if value in offered else None}
    return {
        "default" if widget in (st.multiselect, st.pills, st.segmented_control) else "value": value
    }


def dropdown(
    label: str,
    names: Mapping[T, str] | Sequence[T],
    value: T,
    change: Callable[[T], object],
    **options: Any,
) -> None:
    """A bound choice. A mapping gives each option the name that is shown."""
    shown = names.get if isinstance(names, Mapping) else str
    bound(st.selectbox, label, value, change, options=list(names), format_func=shown, **options)


def kept(widget: Callable[..., Any], label: str, *arguments: Any, key: str, **options: Any) -> Any:
    """A widget for what is no setting, such as an answer. It lasts while another page is open."""
    return widget(label, *arguments, key=key, persist_state="session", **options)


def attempt(action: Callable[..., object], *arguments: Any) -> None:
    """Run a callback. A refusal changes nothing, and waits for `show_refusal`."""
    try:
        action(*arguments)
    except DataError as error:
        st.session_state["refusal"] = str(error)


def has_refusal() -> bool:
    return "refusal" in st.session_state


def show_refusal() -> None:
    place = st.empty()  # always there, so that what follows keeps its place and its focus
    if message := st.session_state.pop("refusal", None):
        with place:
            notice(message, "problem")


@contextmanager
def refusals() -> Iterator[None]:
    """Show a refusal in place, and let the rest of the page go on."""
    try:
        yield
    except DataError as error:
        notice(str(error), "problem")


def row(key: str | None = None, **options: Any) -> DeltaGenerator:
    """Controls side by side, wrapping on a phone."""
    return st.container(key=key, horizontal=True, vertical_alignment="bottom", **options)


def control_and_sentence(share: int = 4) -> Sequence[DeltaGenerator]:
    """Room for one control, and beside it for the sentence that says what it did."""
    return st.columns([1, share], vertical_alignment="center", gap="medium")


def table_names() -> dict[str, str]:
    return own_names() | {name: entry.title for name, entry in catalogue().items()}


def own_names() -> dict[str, str]:
    """By key. No two are alike, as a dropdown tells its choices apart by their names."""
    work = workspace()
    names: dict[str, str] = {}
    for key in sorted(work.own_tables()):
        table = work.shelf[key].table
        if table.link_key:
            name = f"From a link: {table.heading}"
        elif table.cover.title:
            name = f"Yours: {table.heading} ({table.name})"
        else:
            name = f"Yours: {table.name}"
        names[key] = unused_name(name, names.values())
    return dict(sorted(names.items(), key=lambda item: item[1]))


def linked_table(name: str, among: Collection[str]) -> str | None:
    """The table that a link has just asked for, if this tab has it. If not, the page says so."""
    here = address()
    key = here.new_link().get(name)
    if key is None or key in among:
        return key
    if not key.startswith(OWN):
        here.drop(name)
        return None
    here.settings.pop(name, None)
    if key not in map(own_key, workspace().awaited):
        here.faults.append(
            "This link is to a table that was uploaded in another tab or browser, so another "
            "table is open. Ask for a link made with “Copy link”, which holds the table, or "
            "upload the table here."
        )
    return None


def table_picker(*, in_address: bool = False) -> None:
    names, work, here = table_names(), workspace(), address()
    if in_address:
        if linked := linked_table("table", names):
            work.open(work.recipe_for(linked), work.selected)
        here.in_use["table"] = table_key(work.table)
    names = table_names()
    dropdown(
        "Table",
        names,
        table_key(work.table),
        lambda key: work.open(work.recipe_for(key)),
        key="table",
        width=210,
    )


def undo_and_redo() -> None:
    work = workspace()
    with row(horizontal_alignment="right", gap="xsmall", wrap=False):
        st.button("Undo", on_click=work.undo, disabled=not work.past)
        st.button("Redo", on_click=work.redo, disabled=not work.future)
