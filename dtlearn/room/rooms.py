"""All the rooms of this server. They live in memory, and end when nobody steers them."""

import secrets
from threading import Lock
from time import monotonic

from dtlearn.errors import DataError
from dtlearn.practice.plan import CODE_LETTERS
from dtlearn.room.room import Room

MOST_ROOMS = 40
HOURS_UNUSED = 3

_CODE_LENGTH = 5


class Rooms:
    def __init__(self, first_letter: str = "") -> None:
        """Behind replicas, the first letter of a code tells the proxy which one has the room."""
        self._first_letter = first_letter.upper()
        self._rooms: dict[str, Room] = {}
        self._lock = Lock()

    def start(self) -> Room:
        with self._lock:
            self._expire()
            if len(self._rooms) >= MOST_ROOMS:
                self._make_space()
            while (code := self._new_code()) in self._rooms:
                pass
            room = self._rooms[code] = Room(code)
            return room

    def find(self, code: str) -> Room | None:
        with self._lock:
            self._expire()
            return self._rooms.get(code.upper())

    def end(self, room: Room) -> None:
        with self._lock:
            self._rooms.pop(room.code, None)

    def _expire(self) -> None:
        since = monotonic() - 3600 * HOURS_UNUSED
        self._rooms = {code: r for code, r in self._rooms.items() if r.steered_at > since}

    def _make_space(self) -> None:
        """Students who try the button must not keep their lecturer from starting a room."""
        unused = [room for room in self._rooms.values() if not room.has_had_phones]
        if not unused:
            raise DataError(f"This server holds {MOST_ROOMS} rooms, and all are in use.")
        del self._rooms[min(unused, key=lambda room: room.steered_at).code]

    def _new_code(self) -> str:
        drawn = "".join(secrets.choice(CODE_LETTERS) for _ in range(_CODE_LENGTH))
        return (self._first_letter + drawn)[:_CODE_LENGTH]
