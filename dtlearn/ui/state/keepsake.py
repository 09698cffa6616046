"""A visitor's work as their browser tab keeps it, so that it outlasts a reload or a restart."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from secrets import token_urlsafe
from threading import Lock
from weakref import WeakKeyDictionary, WeakValueDictionary

import msgspec

from dtlearn.data.dataset import Task
from dtlearn.data.files import ReadOptions
from dtlearn.errors import DataError
from dtlearn.practice.progress import Student
from dtlearn.recipes.cover import BLANK, Cover
from dtlearn.recipes.recipe import Recipe
from dtlearn.recipes.schema import NodePath, Steps, opening
from dtlearn.recipes.table import ChosenTable, PackedFile, bundled_table
from dtlearn.ui.state.workspace import Awaited, Workspace, table_key

# Browsers give a tab about 5 million characters, and base 64 takes 4 for every 3 bytes.
MOST_PACKED, MOST_UNPACKED = 3_200_000, 32 * 2**20

# After a reload the server still has the tab's tables, even the big ones, for some minutes.
# Only that tab knows their tickets.
_BY_TICKET: WeakValueDictionary[str, ChosenTable] = WeakValueDictionary()
_TICKETS: WeakKeyDictionary[ChosenTable, str] = WeakKeyDictionary()
_LOCK = Lock()


class _Bundled(msgspec.Struct, tag="bundled"):
    name: str
    target: str
    task: Task


class _Own(msgspec.Struct, tag="own"):
    title: str
    name: str
    ticket: str
    digest: str
    size: int
    options: ReadOptions
    is_upload: bool
    cover: Cover = BLANK
    link_key: str | None = None


class _Shelved(Steps, kw_only=True):
    table: _Bundled | _Own


class Keepsake(msgspec.Struct):
    shelf: list[_Shelved]  # the current work comes last
    awaited: dict[str, Awaited]
    selected: NodePath
    has_chosen: bool
    student: Student | None
    settings: dict[str, dict[str, str]]  # of each page

    @classmethod
    def of(
        cls, work: Workspace, student: Student | None, settings: dict[str, dict[str, str]]
    ) -> "Keepsake":
        recipes = [*(r for r in work.shelf.values() if r is not work.recipe), work.recipe]
        shelf = [_Shelved.of(recipe, table=_described(recipe.table)) for recipe in recipes]
        return cls(shelf, work.awaited, work.selected, work.has_chosen, student, settings)

    @classmethod
    def read(cls, text: str) -> "Keepsake":
        try:
            return msgspec.json.decode(text, type=cls)
        except (ValueError, RecursionError):
            raise DataError("The work that this tab held could not be brought back.") from None

    def write(self) -> str:
        return msgspec.json.encode(self).decode()

    def restore(self, work: Workspace, files: Mapping[str, bytes]) -> None:
        """Put the work back. That on a table whose file is not to be had waits for the file."""
        work.awaited |= self.awaited
        room = MOST_UNPACKED
        for shelved in self.shelf:
            kept = shelved.table
            if isinstance(kept, _Own) and kept.digest in files:
                room -= abs(kept.size)
            try:
                with opening("table"):
                    table = _table(kept, files if room >= 0 else {})
                    work.recipe = work.shelf[table_key(table)] = shelved.on(table)
            except DataError:
                if isinstance(kept, _Own):
                    waiting = Awaited(kept.title, kept.digest, kept.options, shelved, kept.cover)
                    work.awaited[kept.name] = waiting
        work.selected, work.has_chosen = self.selected, self.has_chosen


def files_to_keep(recipes: Iterable[Recipe]) -> dict[str, bytes]:
    """By digest, as many as the browser has room for, the latest first."""
    files: dict[str, bytes] = {}
    packed = unpacked = 0
    for table in reversed([recipe.table for recipe in recipes if not recipe.table.bundled]):
        file = table.file
        more = 0 if file.digest in files else len(file.packed)  # sheets share their workbook
        if packed + more <= MOST_PACKED and unpacked + file.size <= MOST_UNPACKED:
            files[file.digest] = file.packed
            packed, unpacked = packed + more, unpacked + file.size
    return files


def _table(kept: _Bundled | _Own, files: Mapping[str, bytes]) -> ChosenTable:
    if isinstance(kept, _Bundled):
        return bundled_table(kept.name, kept.target, kept.task)
    if table := _BY_TICKET.get(kept.ticket):
        return table
    content = PackedFile(files[kept.digest], kept.size).content
    table = ChosenTable.read(kept.title, content, kept.options, is_upload=kept.is_upload)
    return replace(table, cover=kept.cover, link_key=kept.link_key)


def _described(table: ChosenTable) -> _Bundled | _Own:
    if table.bundled:
        return _Bundled(table.bundled, table.data.target, table.data.task)
    with _LOCK:
        ticket = _TICKETS.setdefault(table, token_urlsafe())
        _BY_TICKET[ticket] = table
    file = table.file
    return _Own(
        table.title,
        table.name,
        ticket,
        file.digest,
        file.size,
        table.options,
        table.is_upload,
        table.cover,
        table.link_key,
    )
