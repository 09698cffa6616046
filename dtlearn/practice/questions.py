"""Seeded questions. Tables are drawn until one gives a clear answer and distinct wrong ones."""

from random import Random

from dtlearn.errors import DataError
from dtlearn.practice.draw import Draw
from dtlearn.practice.parts import Question
from dtlearn.practice.stories import STORIES
from dtlearn.practice.topics import TOPICS

LEVELS = {"Easy": 8, "Medium": 10, "Hard": 14}
ROWS = range(6, 21)

_MOST_DRAWS = 5_000


def question(
    topic: str,
    rows: int = 10,
    criterion: str = "entropy",
    seed: int = 0,
    number: int = 0,
    *,
    near_ties: bool = False,
) -> Question:
    """The same arguments give the same question on any machine."""
    if topic not in TOPICS or rows not in ROWS or criterion not in ("entropy", "gini"):
        raise DataError(
            f"A question needs a known topic, {ROWS[0]} to {ROWS[-1]} rows, and entropy or Gini."
        )
    random = Random(f"{seed} {topic} {number}")
    story = STORIES[(seed + number + list(TOPICS).index(topic)) % len(STORIES)]
    draw = Draw(random, story, rows, "entropy" if topic == "gain_ratio" else criterion, near_ties)
    for _ in range(_MOST_DRAWS):
        if found := TOPICS[topic].make(draw):
            return found
    raise DataError("No clear question came up for these settings. Try another seed or size.")
