"""A set of questions, as worksheets, an answer key, and a link for the class."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from urllib.parse import urlencode

from dtlearn.errors import DataError
from dtlearn.explain.blocks import Exercise, Explanation, Heading, PageBreak, Text
from dtlearn.practice.parts import Question
from dtlearn.practice.questions import ROWS, question
from dtlearn.practice.topics import TOPICS

VERSION = 1
MOST_VARIANTS = 26
MOST_SEED = 999_999

_CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # with no vowels, they spell nothing


@dataclass(frozen=True)
class Plan:
    """An endless run of questions. It goes through the topics in turn, one variant a round."""

    topics: tuple[str, ...]
    rows: int = 10
    criterion: str = "entropy"
    seed: int = 1
    near_ties: bool = False

    def __post_init__(self) -> None:
        if not self.topics:
            raise DataError("Choose at least one topic.")
        for topic in set(self.topics) - TOPICS.keys():
            raise DataError(f"There is no topic “{topic}”. Ask for a fresh copy of the link.")
        if (
            self.rows not in ROWS
            or self.criterion not in ("entropy", "gini")
            or not 0 <= self.seed <= MOST_SEED
        ):
            raise DataError(
                f"Choose {ROWS[0]} to {ROWS[-1]} rows, entropy or Gini, and a seed up to "
                f"{MOST_SEED:,}."
            )

    def question(self, position: int) -> Question:
        variant, at = divmod(position, len(self.topics))
        return question(
            self.topics[at], self.rows, self.criterion, self.seed, variant, near_ties=self.near_ties
        )

    @property
    def code(self) -> str:
        """Tells sets apart on paper. Over a hundred seeds share a code, so it hides the seed."""
        digest = sha256(urlencode(self.to_link()).encode()).digest()
        return "".join(_CODE_LETTERS[byte % len(_CODE_LETTERS)] for byte in digest[:3])

    def to_link(self, position: int = 0) -> dict[str, str]:
        link = {
            "v": VERSION,
            "topics": ".".join(self.topics),
            "rows": self.rows,
            "measure": self.criterion,
        }
        link |= {"ties": 1} if self.near_ties else {}
        link |= {"seed": self.seed, "q": position + 1}  # last, so a link that was cut short shows
        return {name: str(value) for name, value in link.items()}

    @classmethod
    def from_link(cls, link: Mapping[str, str]) -> tuple["Plan", int]:
        if not (link.get("topics") and link.get("seed")):
            raise DataError("This link was cut short: it has no seed. Ask for it again.")
        usual = {"v": "1", "rows": "10", "q": "1"}
        try:
            version, rows, seed, number = (
                int({**usual, **link}[name]) for name in ("v", "rows", "seed", "q")
            )
        except ValueError:
            raise DataError("This link is damaged. Ask for a fresh copy.") from None
        if version != VERSION:
            raise DataError("Another version of dtlearn made this link. Upgrade to open it.")
        plan = cls(
            tuple(link["topics"].split(".")),
            rows,
            link.get("measure", "entropy"),
            seed,
            "ties" in link,
        )
        return plan, max(0, number - 1)


@dataclass(frozen=True)
class Worksheet:
    plan: Plan
    n_variants: int = 1

    @cached_property
    def variants(self) -> dict[str, list[Question]]:
        n = len(self.plan.topics)
        return {
            chr(65 + v): [self.plan.question(v * n + i) for i in range(n)]
            for v in range(min(self.n_variants, MOST_VARIANTS))
        }

    def sheets(self) -> Explanation:
        """What the students get. The seed is not on it, as that would unlock the key."""
        blocks: Explanation = []
        for letter, questions in self.variants.items():
            total = sum(TOPICS[q.topic].marks for q in questions)
            blocks += [
                PageBreak(),
                Heading(f"Decision trees: worksheet {letter}, set {self.plan.code}", 1),
                Text(f"Name: {'_' * 34}   Date: {'_' * 16}"),
                Text(
                    "Answer every question, and show your working. You may use a calculator. "
                    f"Logarithms are to base 2. Total: {total} marks.",
                    "aside",
                ),
            ]
            for number, q in enumerate(questions, 1):
                # Two short questions share a page, and a long one fills its own.
                marks = TOPICS[q.topic].marks
                room = marks + 2 if marks < 6 else 33 - self.plan.rows
                title = Heading(f"Question {number} ({marks} marks)")
                blocks.append(Exercise([title, *q.given, Text(q.task, "lead")], room))
        return blocks[1:]

    def key(self) -> Explanation:
        blocks: Explanation = []
        for letter, questions in self.variants.items():
            blocks += [
                PageBreak(),
                Heading(f"Answer key: worksheet {letter}, set {self.plan.code}", 1),
            ]
            blocks.append(
                Text(
                    f"Seed {self.plan.seed}, {self.plan.rows} rows. Accept small differences from "
                    "rounding on the way.",
                    "aside",
                )
            )
            for number, q in enumerate(questions, 1):
                blocks.append(Heading(f"Question {number}: {TOPICS[q.topic].title.lower()}"))
                for part in q.parts:
                    blocks += [
                        Text(part.prompt),
                        *part.working,
                        Text(f"Answer: {part.key}", "lead"),
                    ]
                blocks += q.figures
        return blocks[1:]
