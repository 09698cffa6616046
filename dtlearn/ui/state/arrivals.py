"""A file arrives. If the visitor has worked on it before, whatever still applies is kept."""

from contextlib import suppress
from dataclasses import replace

import msgspec

from dtlearn.data.files import ReadOptions, TextTable, open_table
from dtlearn.errors import DataError
from dtlearn.evaluate import Progress, ignore
from dtlearn.recipes import saved_tree, table_link
from dtlearn.recipes.recipe import Recipe
from dtlearn.recipes.table import ChosenTable
from dtlearn.tree import Path
from dtlearn.ui.state import circle, memory
from dtlearn.ui.state.workspace import Awaited, Workspace, table_key


class UnreadError(DataError):
    """A table whose cells were found, so that another target or sheet may still open it."""

    def __init__(self, reason: str, text: TextTable) -> None:
        super().__init__(reason)
        self.columns, self.sheets = tuple(text.cells.columns), text.source.sheets


def take_in(
    work: Workspace,
    title: str,
    content: bytes,
    options: ReadOptions | None = None,
    progress: Progress = ignore,
    *,
    is_upload: bool = True,
) -> None:
    """Open a table or a saved tree. A refusal leaves the work as it was."""
    selected: Path = ()
    carried = None
    with memory.reading(len(content)):
        if saved_tree.is_saved_tree(content):
            recipe, selected = saved_tree.from_file(content)
        else:
            carried = None if options else _with_earlier_work(work, title, content, progress)
            recipe = carried or Recipe.usual(_read(title, content, options, progress, is_upload))
        recipe = _with_awaited_work(work, recipe)
    if carried and table_key(carried.table) in work.shelf:
        work.change(carried)  # it takes the place of the earlier version
    work.open(recipe, selected)


def take_in_link(work: Workspace, link: table_link.TableLink) -> Recipe:
    """Open the work that a link carries. It has a key of its own, whatever its table is called."""

    def unpack() -> Recipe:
        with memory.reading(table_link.MOST_UNPACKED):
            return table_link.unpack(link)

    recipe = circle.join(link, unpack)
    work.open(recipe)
    return recipe


def _read(
    title: str, content: bytes, options: ReadOptions | None, progress: Progress, is_upload: bool
) -> ChosenTable:
    options = options or ReadOptions()
    text = open_table(content, options, progress)
    try:
        return ChosenTable.read(title, content, options, text, is_upload=is_upload)
    except DataError as error:
        raise UnreadError(str(error), text) from None


def _with_earlier_work(
    work: Workspace, title: str, content: bytes, progress: Progress
) -> Recipe | None:
    """The latest work on a file of this name, if the new file is a version of that one."""
    shelf = reversed(work.shelf.values())
    earlier = next((r for r in shelf if r.table.is_upload and r.table.title == title), None)
    if (
        earlier
        and earlier.table.file.size == len(content)
        and earlier.table.file.content == content
    ):
        return earlier
    awaited = next((a for a in work.awaited.values() if a.title == title), None)
    options = earlier.table.options if earlier else awaited.options if awaited else None
    if options is None:
        return None
    with suppress(UnicodeDecodeError):
        if not content.decode().isascii():  # it has been saved again, and now says what it is
            options = replace(options, encoding=None)
    with suppress(DataError):
        table = _read(title, content, options, progress, is_upload=True)
        if not earlier:
            return Recipe.usual(table)
        if 2 * len({*table.columns} & {*earlier.table.columns}) > len(earlier.table.columns):
            return earlier.with_table(replace(table, cover=earlier.table.cover))
    return None


def _with_awaited_work(work: Workspace, recipe: Recipe) -> Recipe:
    for name, awaited in work.awaited.items():
        is_its_file = awaited.digest == recipe.table.file.digest or name == recipe.table.name
        if resumed := is_its_file and _resumed(awaited, recipe):
            work.let_go(name)
            return resumed
    return recipe


def _resumed(awaited: Awaited, recipe: Recipe) -> Recipe | None:
    """The awaited work on the table that has arrived, if it fits."""
    table, steps = recipe.table, awaited.steps
    if steps.snapshot != recipe.snapshot:
        return None
    try:
        if awaited.digest == table.file.digest and table.options != awaited.options:
            content = table.file.content
            table = ChosenTable.read(
                table.title, content, awaited.options, is_upload=table.is_upload
            )
        features = tuple(name for name in steps.features or () if name in table.data.names)
        table = replace(table, cover=awaited.cover or recipe.table.cover)
        return msgspec.structs.replace(steps, features=features).on(table)
    except DataError:
        return None
