"""Where a student is in a run of questions, and how many they got right first time.

It is all plain data, because the browser keeps it.
"""

from collections import Counter
from dataclasses import dataclass, field

from dtlearn.practice.marking import Verdict
from dtlearn.practice.parts import Question
from dtlearn.practice.worksheet import Plan


@dataclass
class Attempt:
    """How far the student is with the question on screen."""

    part: int = 0
    given: str | None = None  # the latest answer
    is_solved: bool = False
    hinted: bool = False
    lines: int = 0  # of the working, that have been shown

    def verdict(self, question: Question) -> Verdict | None:
        return None if self.given is None else question.parts[self.part].check(self.given)


@dataclass
class Result:
    topic: str
    is_unaided: bool = True
    is_solved: bool = False


@dataclass
class Student:
    plan: Plan
    position: int = 0
    attempt: Attempt = field(default_factory=Attempt)
    results: dict[str, Result] = field(default_factory=dict)

    def turn_to(self, plan: Plan, position: int) -> None:
        if (plan, position) != (self.plan, self.position):
            self.plan, self.position, self.attempt = plan, position, Attempt()

    def answer(self, question: Question, given: str) -> None:
        if self.attempt.is_solved:
            return
        verdict = question.parts[self.attempt.part].check(given)
        self.attempt.given, self.attempt.is_solved = given, verdict.correct
        if verdict.is_marked and not (result := self._result(question)).is_solved:
            result.is_unaided &= verdict.correct
            result.is_solved = verdict.correct and self.attempt.part == len(question.parts) - 1

    def see_working(self, question: Question, lines: int) -> None:
        self.attempt.lines = lines
        if not (result := self._result(question)).is_solved:
            result.is_unaided = False

    def next_part(self) -> None:
        if (
            self.attempt.is_solved
        ):  # not so after a second click that the page had not caught up with
            self.attempt = Attempt(self.attempt.part + 1)

    def scores(self) -> dict[str, tuple[int, int]]:
        """For each topic, the questions that were right first time and those that were tried."""
        tried = Counter(result.topic for result in self.results.values())
        right = Counter(r.topic for r in self.results.values() if r.is_solved and r.is_unaided)
        return {topic: (right[topic], n) for topic, n in tried.items()}

    def _result(self, question: Question) -> Result:
        """A question counts once, under whichever measure and in whichever list of topics."""
        variant = self.position // len(self.plan.topics)
        key = f"{self.plan.seed} {question.topic} {variant} {self.plan.rows}"
        return self.results.setdefault(key, Result(question.topic))
