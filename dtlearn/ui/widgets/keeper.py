"""Leaving a visitor's work with their browser tab, and taking it back in a new session."""

from base64 import b64decode, b64encode
from contextlib import suppress
from dataclasses import dataclass, field
from uuid import uuid4

import msgspec
import streamlit as st

from dtlearn.ui.state.address import address
from dtlearn.ui.state.keepsake import Keepsake, files_to_keep
from dtlearn.ui.state.workspace import OWN, workspace
from dtlearn.ui.widgets.components import mount
from dtlearn.ui.widgets.controls import attempt


@dataclass
class _Tab:
    session: str = field(default_factory=lambda: uuid4().hex)
    has_answered: bool = False
    files: set[str] = field(default_factory=set)  # the digests of those that it has been sent


class _Returned(msgspec.Struct):
    work: str = ""
    files: dict[str, str] = {}


def wait_for_the_tab() -> None:
    """A cookie says that this browser may hold work. Other visitors get their page at once."""
    if st.context.cookies.get("dtlearn_kept") == "1" and not _tab().has_answered:
        _mount({"isWaiting": True})
        st.stop()


def keep() -> None:
    work, tab = workspace(), _tab()
    keepsake = Keepsake.of(work, st.session_state.get("student"), address().remembered)
    files = files_to_keep(work.shelf.values())
    tab.files &= files.keys()
    unsent = {d: b64encode(packed).decode() for d, packed in files.items() if d not in tab.files}
    _mount({"work": keepsake.write(), "digests": list(files), "files": unsent})


def forget_everything() -> None:
    """Start afresh. The next run then gives the tab nothing to keep."""
    st.session_state.clear()
    for name, text in st.query_params.to_dict().items():
        if text.startswith(OWN):  # or a link that is still in the address would open again
            del st.query_params[name]
    st.session_state["tab"] = _Tab(has_answered=True)
    st.session_state["tab was forgotten"] = True


def _tab() -> _Tab:
    return st.session_state.setdefault("tab", _Tab())


def _mount(data: dict[str, object]) -> None:
    tab = _tab()
    data |= {"session": tab.session, "hasAnswered": tab.has_answered}
    data["forget"] = st.session_state.pop("tab was forgotten", False)
    mount("keeper", "keeper", data, on_returned_change=_take_back, on_stored_change=_note_stored)


def _note_stored() -> None:
    _tab().files.update(map(str, st.session_state["keeper"].get("stored") or ()))


def _take_back() -> None:
    if not _tab().has_answered:
        _tab().has_answered = True
        with suppress(ValueError):
            attempt(
                _restore, msgspec.convert(st.session_state["keeper"].get("returned"), _Returned)
            )


def _restore(returned: _Returned) -> None:
    if not returned.work:
        return
    keepsake = Keepsake.read(returned.work)
    keepsake.restore(workspace(), {d: b64decode(text) for d, text in returned.files.items()})
    _tab().files = set(returned.files)
    if keepsake.student:
        st.session_state["student"] = keepsake.student
    address().remembered = keepsake.settings
    address().follow_link()
