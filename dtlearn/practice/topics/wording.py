"""Words and lines that several topics use."""

from dtlearn.api import DecisionTree
from dtlearn.explain import reasons
from dtlearn.explain.arithmetic import Arithmetic
from dtlearn.explain.blocks import Equation
from dtlearn.tree import Node, Path


def unit(tree: DecisionTree) -> str:
    return ", in bits" if tree.measure.name == "entropy" else ""


def rows_at(tree: DecisionTree, path: Path) -> str:
    return f"the rows with {reasons.place(tree, path)}" if path else "all the rows"


def impurity_line(tree: DecisionTree, node: Node) -> Equation:
    return Arithmetic(tree.measure).impurity(node.tally, note=reasons.contents(tree, node))
