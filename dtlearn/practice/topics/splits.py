"""Choose the best split: once, or at every node of a tree."""

from collections.abc import Mapping
from functools import partial

from dtlearn.api import DecisionTree, grow
from dtlearn.data.column import Floats
from dtlearn.data.notation import listing
from dtlearn.explain import reasons, working
from dtlearn.explain.arithmetic import Arithmetic
from dtlearn.explain.blocks import Explanation, Heading, Text
from dtlearn.practice.draw import Draw
from dtlearn.practice.marking import check_choice
from dtlearn.practice.parts import Part, Question
from dtlearn.practice.stories import draw_table, pick
from dtlearn.practice.topics.wording import impurity_line, rows_at
from dtlearn.tree import Path


def _choice_part(
    prompt: str,
    hint: str,
    lines: Explanation,
    splits: Mapping[str, Floats],
    tree: DecisionTree,
    key: str,
    path: Path = (),
) -> Part:
    check = partial(check_choice, splits, criterion=tree.settings.criterion)
    wrong = tuple(name for name in splits if not check(name).correct)
    return Part(prompt, hint, lines, key, check, wrong, tuple(splits), path)


def _best_at(tree: DecisionTree, path: Path) -> Part:
    node, sums = tree.node(path), Arithmetic(tree.measure)
    usable = [candidate for candidate in node.candidates if candidate.split]
    lines: Explanation = [impurity_line(tree, node)]
    for candidate in usable:
        lines += [
            Heading(f"Try {candidate.feature}", 4),
            *working.candidate_working(tree, node, candidate),
        ]
    return _choice_part(
        f"By {sums.gain_noun}, which attribute best splits {rows_at(tree, path)}?",
        f"For each attribute, find the weighted average {sums.noun} of its branches. The lowest "
        "wins.",
        [*lines, Text(reasons.why_best(tree, node), "lead")],
        {candidate.feature: candidate.counts for candidate in usable},
        tree,
        node.winners[0].feature,
        path,
    )


def best_attribute(draw: Draw) -> Question | None:
    tree = draw.tree(draw.features)
    gains = [candidate.gain for candidate in tree.root.candidates if candidate.split]
    if (
        len(gains) < len(draw.features)
        or not draw.is_clear(gains)
        or draw.is_close(gains) != draw.near_ties
    ):
        return None
    return draw.question("attribute", tree, _best_at(tree, ()))


def best_threshold(draw: Draw) -> Question | None:
    story = draw.story
    few = sorted({pick(draw.random, story.numbers) for _ in range(7)})  # or there are too many cuts
    if len(few) < 4:
        return None
    data = draw_table(draw.random, story._replace(numbers=few), draw.rows, [story.number])
    tree = grow(data, "id3", criterion=draw.criterion, max_depth=1)
    sums, column, curve = (
        Arithmetic(tree.measure),
        data.column(story.number),
        tree.gain_curve((), story.number),
    )
    is_perfect = not any(child.impurity for child in tree.root.children)
    if len(curve.gains) < 3 or is_perfect or not draw.is_clear(curve.gains):
        return None
    names = [f"{column.name} ≤ {column.show_cut(cut)}" for cut in curve.thresholds]
    lines: Explanation = [impurity_line(tree, tree.root)]
    for name, cut in zip(names, curve.thresholds, strict=True):
        chosen = tree.split((), column.name, cut).root.chosen
        assert chosen
        lines += [Heading(f"Try {name}", 4), *working.candidate_working(tree, tree.root, chosen)]
    best = reasons.candidate_name(tree, tree.root.winners[0])
    part = _choice_part(
        f"By {sums.gain_noun}, which threshold on {column.name} is best?",
        "Sort the rows. Try the midpoint between each two neighbouring values.",
        [*lines, Text(f"{best} has the highest gain.", "lead")],
        dict(zip(names, curve.branches.T, strict=True)),
        tree,
        best,
    )
    return draw.question("threshold", tree, part)


def whole_tree(draw: Draw) -> Question | None:
    tree = draw.tree(list(draw.story.features)[: 3 + (draw.rows > 12)], max_depth=None)
    inner = {path: node for path, node in tree.nodes.items() if node.split}
    gains = [[c.gain for c in node.candidates if c.split] for node in inner.values()]
    is_tidy = all(node.weight and (node.split or not node.impurity) for node in tree.nodes.values())
    if not (
        is_tidy and 2 <= len(inner) <= 4 and all(len(g) > 1 and draw.is_clear(g) for g in gains)
    ):
        return None
    task = (
        f"Build the whole ID3 tree for {tree.data.target} by "
        f"{Arithmetic(tree.measure).gain_noun}, from "
        f"{listing(tree.data.features)}. Show your working at each node, and draw the tree."
    )
    return draw.question("tree", tree, *(_best_at(tree, path) for path in inner), task=task)
