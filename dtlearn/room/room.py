"""One room: its phones, its votes, and what each side may see of them."""

import secrets
from itertools import count
from threading import Lock
from time import monotonic
from typing import Any

import pandas as pd

from dtlearn.errors import DataError
from dtlearn.room.ballot import Ballot
from dtlearn.room.vote import Vote

MOST_PHONES = 1_000
MOST_VOTES = 100

_CHECKS_A_SECOND = 300  # of all the phones together, so a larger hall costs the server no more


class Room:
    """Each public method holds the lock, so an answer is either counted at a reveal or refused."""

    def __init__(self, code: str) -> None:
        self.code = code
        self.key = secrets.token_urlsafe(24)  # only the lecturer's browser gets it
        self.steered_at = monotonic()
        self._seats: dict[str, int] = {}
        self._votes: list[Vote] = []
        self._current: Vote | None = None
        self._numbers = count(1)
        self._lock = Lock()

    @property
    def has_had_phones(self) -> bool:
        return bool(self._seats)

    def is_steered_by(self, key: str) -> bool:
        return secrets.compare_digest(key.encode(), self.key.encode())

    def ask(self, ballot: Ballot, *, again: bool = False) -> int:
        """Put a question on the phones. One that was asked before comes back with its answers."""
        with self._lock:
            self.steered_at, identity = monotonic(), ballot.identity
            earlier = [vote for vote in self._votes if vote.ballot.identity == identity]
            if earlier and not (again and earlier[-1].is_revealed):
                self._current = earlier[-1]
                return self._current.number
            answered = [vote for vote in self._votes if vote.answers]
            if len(answered) >= MOST_VOTES:
                raise DataError(
                    f"A room holds {MOST_VOTES} questions. Download its totals, and start another."
                )
            asking = 1 + sum(bool(vote.answers) for vote in earlier)
            self._current = Vote(next(self._numbers), ballot, asking)
            self._votes = [*answered, self._current]
            return self._current.number

    def reveal(self, number: int) -> None:
        with self._lock:
            self.steered_at = monotonic()
            self._vote_in_progress(number).reveal()

    def answer(self, phone: str, number: int, given: str) -> None:
        with self._lock:
            self._vote_in_progress(number).answer(self._seat(phone), given)

    def for_the_projector(self) -> dict[str, Any]:
        with self._lock:
            if (vote := self._current) is None:
                return {"phones": len(self._seats), "vote": None}
            shown = {"number": vote.number, "options": vote.ballot.options}
            shown |= {"answers": len(vote.answers), "result": _result(vote)}
            return {"phones": len(self._seats), "vote": shown}

    def for_a_phone(self, phone: str, seen: str = "") -> dict[str, Any]:
        """`seen` is the stamp of what the phone shows. If it still holds, only it is sent."""
        with self._lock:
            seat, vote = self._seat(phone), self._current
            mine = vote.answers.get(seat) if vote else None
            stamp = f"{vote.number} {vote.is_revealed} {mine}" if vote else "waiting"
            news = {"stamp": stamp, "wait": max(1, len(self._seats) / _CHECKS_A_SECOND)}
            if vote is None or stamp == seen:
                return news
            ballot = vote.ballot
            shown = {"number": vote.number, "prompt": ballot.prompt, "given": ballot.given}
            shown |= {"options": ballot.options, "mine": mine, "result": _result(vote)}
            if vote.is_revealed:
                shown |= ballot.explain(mine)
            return news | {"vote": shown}

    def totals(self) -> pd.DataFrame:
        """Of every question that has answers, revealed or not. They single out no phone."""
        with self._lock:
            rows = [
                [i, *_about(vote), *total]
                for i, vote in enumerate((vote for vote in self._votes if vote.answers), 1)
                for total in vote.count()
            ]
        about = ["vote", "subject", "question", "asking", "right answer", "answers"]
        return pd.DataFrame(rows, columns=[*about, "group", "phones", "is right", "diagnosis"])

    def _vote_in_progress(self, number: int) -> Vote:
        if self._current is None or self._current.number != number:
            raise DataError("The room has moved on to another question.")
        return self._current

    def _seat(self, phone: str) -> int:
        if phone not in self._seats and len(self._seats) >= MOST_PHONES:
            raise DataError(f"This room is full. It holds {MOST_PHONES:,} phones.")
        return self._seats.setdefault(phone, len(self._seats))


def _about(vote: Vote) -> list[object]:
    ballot = vote.ballot
    return [ballot.subject, ballot.prompt, vote.asking, ballot.key, len(vote.answers)]


def _result(vote: Vote) -> dict[str, Any] | None:
    if vote.totals is None:
        return None
    totals = [
        {"label": t.label, "phones": t.phones, "isRight": t.is_right, "diagnosis": t.diagnosis}
        for t in vote.totals
    ]
    return {"key": vote.ballot.key, "totals": totals}
