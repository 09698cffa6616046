"""The data page: what was understood of a table, and the means to correct or edit it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from dtlearn.draw.folding import folded
from dtlearn.explain.blocks import Heading, Text
from dtlearn.formats import listing, plural
from dtlearn.reading.delimited import SEPARATORS
from dtlearn.reading.options import KINDS, ReadOptions
from dtlearn.recipes.table import Table, kind_of
from dtlearn.ui import upload
from dtlearn.ui.controls import attempt, bound, kept, row
from dtlearn.ui.desk import built, desk
from dtlearn.ui.display import aside, literal, notice, say, show
from dtlearn.ui.shell import PAGES
from dtlearn.ui.tree_view import tree_view

MOST_EDITABLE = 30_000  # cells
_COLUMNS_A_PAGE = 24

_KIND_NAMES = dict(
    zip(KINDS, ["Number", "Date", "Category", "Ordered category", "Ignore"], strict=True)
)
_ENCODINGS = [
    "utf-8",
    "utf-16",
    "cp1252",
    "cp1250",
    "cp1251",
    "cp1253",
    "cp1254",
    "cp1256",
    "mac-roman",
    "gb18030",
    "big5",
    "shift_jis",
    "euc-kr",
]
_FILE_OPTIONS: dict[str, tuple[str, Mapping[Any, str]]] = {
    "header": ("First row", {True: "Column names", False: "Data"}),
    "separator": ("Separator", {key: name.capitalize() for key, name in SEPARATORS.items()}),
    "encoding": ("Encoding", {name: name for name in _ENCODINGS}),
    "decimal": ("Decimal mark", {".": "Point: 1.5", ",": "Comma: 1,5"}),
    "day_first": ("Dates", {True: "Day first", False: "Month first"}),
}
_EXAMPLE = "Weather,Hungry,Picnic\nSunny,Yes,Yes\nSunny,No,No\nRainy,Yes,No"


def correct(**changes: Any) -> None:
    desk().revise(desk().table.corrected(**changes))


def paste_box() -> None:
    text = kept(
        st.text_area, "Paste from a spreadsheet, or type a table", placeholder=_EXAMPLE, height=140
    )
    if st.button("Read this table") and text:
        upload.read(desk().unused_title("Typed table"), text.encode("utf-8-sig"), ReadOptions())


def second_chance() -> None:
    """A refused file, with the guesses that may have caused the refusal."""
    if not (file := upload.refused()):
        return

    def retry(**changes: Any) -> None:
        upload.read(file.title, file.content, replace(file.options, **changes))

    with st.container(border=True):
        notice(f"{file.title} was not opened. {file.reason}", "problem")
        aside(f"You are still on {desk().table.title}. Correct a guess to try the file again.")
        with row():
            _file_options(file.options, retry, "retry")
            if text := file.text:
                _select(
                    "Target",
                    file.options.target,
                    {n: n for n in text.cells.columns},
                    lambda name: retry(target=name),
                    "retry",
                )
                if text.source.sheets:
                    _select(
                        "Sheet",
                        file.options.sheet,
                        {n: n for n in text.source.sheets},
                        lambda name: retry(sheet=name),
                        "retry",
                    )
            st.button("Dismiss", on_click=upload.dismiss)


def _select(
    label: str, value: Any, names: Mapping[Any, str], change: Callable[[Any], object], key: str
) -> None:
    """A choice that starts as the reader's guess."""
    options = ["guess", *range(len(names))]
    values = list(names)
    bound(
        st.selectbox,
        label,
        values.index(value) if value in names else "guess",
        lambda at: change(None if at == "guess" else values[int(at)]),
        options=options,
        format_func=lambda at: "Automatic" if at == "guess" else names[values[at]],
        key=f"{key} {label}",
        width=165,
    )


def _file_options(
    options: ReadOptions, change: Callable[..., object], key: str, skip: tuple[str, ...] = ()
) -> None:
    def set_option(name: str, value: Any) -> None:
        change(**{name: value})

    for name, (label, names) in _FILE_OPTIONS.items():
        if name not in skip:
            _select(label, getattr(options, name), names, partial(set_option, name), key)


def understood() -> None:
    table = desk().table
    data = table.data
    task = f"one of {plural(len(data.classes), 'class', 'classes')}" if data.classes else "a number"
    say(
        f"{table.title} has {plural(len(data), 'row')}. The tree will predict {data.target}, "
        f"{task}, from {plural(len(data.features), 'feature')}."
    )
    blocks = [Text(note) for note in data.notes[:12]]
    if more := len(data.notes) - len(blocks):
        blocks.append(Text(f"There are {more} more notes like these."))
    if entry := table.entry:
        blocks += [Text(entry.story), Text(f"Source: {entry.source}. {entry.licence}.", "aside")]
    elif table.content:
        blocks.insert(0, Text(_how_it_was_read(table)))
    if gaps := [column.name for column in map(data.column, data.features) if column.has_missing]:
        blocks.append(Text(f"Some values are missing in {listing(gaps)}. Those rows are kept."))
    show(*blocks)
    with row():
        st.page_link(PAGES["Builder"], label="**Open it in the builder →**")
        st.page_link(PAGES["Walkthroughs"], label="**Walk through it →**")
        for name in table.merged[:6]:
            undo = partial(correct, keep_case=(*table.options.keep_case, name))
            st.button(
                f"Undo the merge in {literal(name)}",
                f"unmerge {name}",
                on_click=attempt,
                args=(undo,),
            )


def _how_it_was_read(table: Table) -> str:
    source = table.text.source
    names = "with names in its first row" if table.text.header else "with no row of names"
    if source.format == "Excel":
        return f"It was read from the sheet “{source.sheet}”, {names}."
    if source.format == "ARFF":
        return "It was read as Weka's ARFF, which declares its own columns."
    separator = SEPARATORS.get(source.separator or "", f"“{source.separator}”")
    return f"It was read as {source.encoding} text, separated by {separator}, {names}."


def target_controls() -> None:
    data = desk().table.data
    bound(
        st.selectbox,
        "Target",
        data.target,
        lambda name: correct(target=name),
        options=data.names,
        width=200,
    )
    tasks = {"classification": "Classification", "regression": "Regression"}
    bound(
        st.selectbox,
        "Task",
        data.task,
        lambda task: correct(task=task),
        options=list(tasks),
        format_func=tasks.get,
        width=170,
    )


def corrections() -> None:
    table = desk().table
    source = table.text.source if table.content else None
    with row():
        target_controls()
        if source and len(source.sheets) > 1:
            bound(
                st.selectbox,
                "Sheet",
                source.sheet,
                lambda name: correct(sheet=name),
                options=source.sheets,
                width=165,
            )
        if source:
            skip = {"text": (), "Excel": ("separator", "encoding"), "ARFF": ("separator", "header")}
            _file_options(table.options, correct, "file", skip[source.format])
    if not (source or table.bundled):
        aside("This table was edited or restored, so it has no separator or encoding to correct.")
    show(Heading("What each column holds", 3))
    _column_kinds(table)


def _column_kinds(table: Table) -> None:
    data, options = table.data, table.options
    columns = [column for column in data.columns if column is not data.y]
    if len(columns) > _COLUMNS_A_PAGE:
        starts = range(0, len(columns), _COLUMNS_A_PAGE)
        first = st.selectbox(
            "Columns", starts, format_func=lambda i: f"From {columns[i].name}", width=300
        )
        columns = columns[first : first + _COLUMNS_A_PAGE]

    def set_kind(name: str, kind: str) -> None:
        orders = {other: order for other, order in options.orders.items() if other != name}
        correct(kinds={**options.kinds, name: kind}, orders=orders)

    def set_order(name: str, order: list[str]) -> None:
        correct(orders={**options.orders, name: order})

    with row():
        for column in columns:
            kind = kind_of(column) if column.name in data.features else "ignore"
            bound(
                st.selectbox,
                literal(column.name),
                kind,
                partial(set_kind, column.name),
                options=KINDS,
                format_func=_KIND_NAMES.get,
                key=f"kind {column.name}",
                width=185,
            )
    for column in columns:
        if column.kind == "ordinal" and column.name in data.features and len(column.labels) <= 50:
            given = [
                label
                for label in options.orders.get(column.name, column.labels)
                if label in column.labels
            ]
            bound(
                st.multiselect,
                f"Order of {literal(column.name)}, lowest first",
                given,
                partial(set_order, column.name),
                options=sorted(column.labels),
                key=f"order {column.name}",
            )
            aside(f"Now: {' < '.join(column.labels)}")


def cells() -> None:
    """The table beside its tree. A small one can be edited."""
    mine = desk()
    table, data = mine.table, mine.table.data
    left, right = st.columns([3, 2], gap="medium")
    with left:
        if len(data) * len(data.columns) > MOST_EDITABLE:
            aside(
                f"The first 200 rows. Tables of up to {MOST_EDITABLE:,} cells can be edited here."
            )
            st.dataframe(data.take(np.arange(min(200, len(data)))).frame, hide_index=True)
        else:
            aside("Double-click a cell to change it, and watch the tree. The last line adds a row.")
            _editor(table)
    with right:
        tree = built(mine.recipe).tree
        tree_view(tree, folded(tree, 6), "data tree", height=400)


def _editor(table: Table) -> None:
    """The editor stays on the table that it started from, so it never loses its place."""
    state = st.session_state
    start, latest, number = state.get("editor", (None, None, 0))
    if latest is not table or f"editor {number}" not in state:
        start, _, number = state["editor"] = table, table, number + 1
    before = start.text.cells.reset_index(drop=True)
    after = st.data_editor(
        before, key=f"editor {number}", num_rows="dynamic", hide_index=True, height=420
    )
    after = after.astype("str").fillna("").apply(lambda column: column.str.strip())
    if after.to_numpy().tolist() != table.text.cells.to_numpy().tolist():
        edited = table.edited(after)
        desk().revise(edited)
        state["editor"] = start, edited, number
        st.rerun()
