"""One asking of a ballot: each phone's answer, and the totals."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from dtlearn.errors import DataError
from dtlearn.practice.marking import Verdict
from dtlearn.room.ballot import Ballot


class Total(NamedTuple):
    """Those who chose one option or, for a number, who got one diagnosis."""

    label: str  # a diagnosis reads on from the count, as in “3 used natural logs”
    phones: int
    is_right: bool
    diagnosis: str = ""  # of an option


@dataclass
class Vote:
    number: int
    ballot: Ballot
    asking: int = 1  # 2 if the question was asked again
    answers: dict[int, str] = field(default_factory=dict)  # by seat
    totals: list[Total] | None = None  # from the reveal on

    @property
    def is_revealed(self) -> bool:
        return self.totals is not None

    def answer(self, seat: int, given: str) -> None:
        if self.is_revealed:
            raise DataError("Too late: the answer has been revealed.")
        self.answers[seat] = self.ballot.read(given)

    def reveal(self) -> None:
        self.totals = self.count()

    def count(self) -> list[Total]:
        if self.totals is not None:
            return self.totals
        given = Counter(self.answers.values())
        return self._by_option(given) if self.ballot.options else self._by_diagnosis(given)

    def _by_option(self, given: Counter[str]) -> list[Total]:
        verdicts = {option: self.ballot.check(option) for option in self.ballot.options}
        return [
            Total(option, given[option], v.correct, v.summary) for option, v in verdicts.items()
        ]

    def _by_diagnosis(self, given: Counter[str]) -> list[Total]:
        right, mistakes, others = 0, Counter[str](), Counter[str]()
        for answer, phones in given.items():
            verdict = self.ballot.check(answer)
            if verdict.correct:
                right += phones
            elif verdict.summary:
                mistakes[verdict.summary] += phones
            else:
                others[_unexplained(verdict)] += phones
        wrong = [*mistakes.most_common(), *others.most_common()]
        return [Total("right", right, True), *(Total(label, n, False) for label, n in wrong)]


def _unexplained(verdict: Verdict) -> str:
    return "gave another number" if verdict.is_marked else "rounded too roughly to mark"
