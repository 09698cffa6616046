"""What a question is made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from dtlearn.api import DecisionTree
from dtlearn.data.notation import rounded
from dtlearn.explain.blocks import Block, Explanation
from dtlearn.practice.marking import Verdict, mark
from dtlearn.practice.mistakes import Sum
from dtlearn.tree import Path

# Odd values, so that no fraction of small counts falls exactly on one.
CLEAR_LEAD, _CLEAR_GAP = 0.02013, 0.01207


@dataclass(frozen=True)
class Part:
    """One thing to answer. With `options` it is a choice, and otherwise a number."""

    prompt: str
    hint: str
    working: Explanation
    key: str
    check: Callable[[str], Verdict]
    wrong: tuple[str, ...]  # the answers that known mistakes give, or the other options
    options: tuple[str, ...] = ()
    path: Path = ()


@dataclass(frozen=True)
class Question:
    topic: str
    given: Explanation
    task: str  # as a worksheet words it
    parts: tuple[Part, ...]
    tree: DecisionTree | None = None  # if it has several parts, they build this node by node
    figures: Sequence[Block] = ()  # what the key draws under the answers


def number_part(prompt: str, hint: str, lines: Explanation, right: Sum) -> Part | None:
    """None if the answer is trivial, or a known mistake would pass for it."""
    if right.value < CLEAR_LEAD or any(
        abs(m.value - right.value) < _CLEAR_GAP for m in right.mistakes
    ):
        return None
    wrong = tuple(dict.fromkeys(rounded(mistake.value) for mistake in right.mistakes))
    return Part(
        f"{prompt} Give three decimals.",
        hint,
        lines,
        rounded(right.value),
        partial(mark, right),
        wrong,
    )
