"""Work out an impurity, a gain or a gain ratio."""

from dtlearn.explain import reasons, working
from dtlearn.explain.arithmetic import Arithmetic
from dtlearn.explain.blocks import Text
from dtlearn.practice.draw import Draw
from dtlearn.practice.mistakes import gain_ratio_sum, gain_sum, impurity_sum
from dtlearn.practice.parts import Question, number_part
from dtlearn.practice.stories import pick
from dtlearn.practice.topics.wording import impurity_line, rows_at, unit


def impurity(draw: Draw) -> Question | None:
    tree = draw.tree(draw.features[:2], classes=2 + (draw.rows > 12))
    sums, data = Arithmetic(tree.measure), tree.data
    path = () if draw.rows <= 8 else (pick(draw.random, range(len(tree.root.children) or 1)),)
    if path not in tree.nodes or tree.nodes[path].weight < 4:
        return None
    node = tree.node(path)
    part = number_part(
        f"What is the {sums.noun} of {data.target} among {rows_at(tree, path)}{unit(tree)}?",
        f"Count each value of {data.target} among those rows, and turn the counts into shares.",
        [Text(reasons.introduce(tree, path)), sums.impurity(node.tally)],
        impurity_sum(node.tally, tree.measure),
    )
    return draw.question("impurity", tree, part) if part else None


def gain(draw: Draw, *, ratio: bool = False) -> Question | None:
    tree = draw.tree(draw.features)
    root, sums = tree.root, Arithmetic(tree.measure)
    candidate = root.candidate(pick(draw.random, draw.features[draw.rows <= 8 :]))
    if candidate.split is None:
        return None
    lines = [
        impurity_line(tree, root),
        *working.candidate_working(tree, root, candidate),
    ]
    if ratio:
        lines += sums.gain_ratio(candidate.gain, candidate.counts.sum(axis=1))
        prompt = f"What is the gain ratio of splitting on {candidate.feature}?"
        hint = "Work out the information gain. Then divide it by the entropy of the branch sizes."
    else:
        prompt = f"What is the {sums.gain_noun} of splitting on {candidate.feature}{unit(tree)}?"
        hint = (
            f"Find the {sums.noun} of all the rows, then of each branch. Weight the branches by "
            "size."
        )
    part = number_part(
        prompt, hint, lines, (gain_ratio_sum if ratio else gain_sum)(candidate.counts, tree.measure)
    )
    return draw.question("gain_ratio" if ratio else "gain", tree, part) if part else None
