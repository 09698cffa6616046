"""Follow a new row down a tree."""

from collections.abc import Sequence

import numpy as np

from dtlearn.api import DecisionTree
from dtlearn.data.dataset import Dataset
from dtlearn.explain import reasons
from dtlearn.explain.blocks import Explanation, Picture, Table, Text
from dtlearn.practice.draw import Draw
from dtlearn.practice.marking import Verdict
from dtlearn.practice.parts import Part, Question
from dtlearn.practice.stories import draw_table
from dtlearn.tree import Path
from dtlearn.tree.rules import answer


def classify(draw: Draw) -> Question | None:
    features = draw.features[:3] + ([draw.story.number] if draw.rows > 8 else [])
    tree = draw.tree(features, max_depth=3)
    new_row = draw_table(draw.random, draw.story, 6, features).take(np.array([0]))
    turns = tree.trace(new_row)
    leaf = tree.node(turns[-1].path)
    if len(turns) < 3 or leaf.children or not leaf.weight or len(leaf.tied_classes) > 1:
        return None
    return follow(tree, new_row, features, draw.story.text)


def follow(tree: DecisionTree, new_row: Dataset, features: Sequence[str], story: str) -> Question:
    turns = tree.trace(new_row)
    key = answer(tree.data, tree.node(turns[-1].path))
    lines = [reasons.why_turn(tree, turn) for turn in turns]

    def check(given: str) -> Verdict:
        if given == key:
            return Verdict(True, f"Right: the row ends at a leaf that answers {key}.")
        if early := [turn.path for turn in turns[:-1] if _majority(tree, turn.path) == given]:
            where = f"at {reasons.place(tree, early[-1])}" if early[-1] else "at the root"
            return Verdict(
                False,
                f"{given} is the majority {where}, but that is no leaf. Keep going down. "
                + lines[len(early[-1])],
                ("stopped early",),
                summary="stopped before a leaf",
            )
        return Verdict(
            False, f"Not right, and no known mistake fits. Start at the root. {lines[0]}"
        )

    cells = [new_row.column(name).show(new_row.column(name).values[0]) for name in features]
    prompt, classes = (
        f"What does the tree predict for {tree.data.target} in this new row?",
        tree.data.classes,
    )
    hint = "Start at the root, and at each question follow the branch that fits the row."
    part = Part(
        prompt,
        hint,
        [*map(Text, lines)],
        key,
        check,
        tuple(c for c in classes if c != key),
        classes,
    )
    given: Explanation = [Text(story), Picture(tree), Table(features, [cells])]
    return Question("classify", given, prompt, (part,), tree, [Picture(tree)])


def _majority(tree: DecisionTree, path: Path) -> str | None:
    """The class with more rows than any other, if there is one."""
    node = tree.node(path)
    return None if len(node.tied_classes) > 1 else answer(tree.data, node)
