"""The four algorithms, by name."""

from typing import Any

from dtlearn.algorithms.base import Algorithm
from dtlearn.algorithms.c45 import C45
from dtlearn.algorithms.cart import CART
from dtlearn.algorithms.chaid import CHAID
from dtlearn.algorithms.id3 import ID3
from dtlearn.data.dataset import Dataset, Task
from dtlearn.errors import DataError
from dtlearn.settings import Settings

ALGORITHMS: dict[str, type[Algorithm]] = {"id3": ID3, "c45": C45, "cart": CART, "chaid": CHAID}

# Every algorithm obeys these, whether or not it is usually taught with them.
COMMON_OPTIONS = ("criterion", *CART.options, "max_nodes")


def algorithms_for(task: Task) -> list[str]:
    return [name for name, algorithm in ALGORITHMS.items() if task in algorithm.criteria]


def settings_for(data: Dataset, algorithm: str, **options: Any) -> Settings:
    """The algorithm's defaults with the given options, or a refusal of those that do not fit."""
    if algorithm not in ALGORITHMS:
        raise DataError(f"There is no algorithm “{algorithm}”. Try: {', '.join(ALGORITHMS)}.")
    kind = ALGORITHMS[algorithm]
    if data.task not in kind.criteria:
        raise DataError(
            f"{kind.title} predicts classes, but “{data.target}” is a number. Use CART or ID3."
        )
    criteria = kind.criteria[data.task]
    given = {name: value for name, value in options.items() if value is not None}
    known = dict.fromkeys([*COMMON_OPTIONS, *kind.options, *["base"] * ("entropy" in criteria)])
    for name in given.keys() - known:
        raise DataError(f"{kind.title} has no option “{name}”. It has: {', '.join(known)}.")
    if given.setdefault("criterion", criteria[0]) not in criteria:
        raise DataError(
            f"{kind.title} cannot use “{given['criterion']}” for {data.task}. "
            f"Try: {', '.join(criteria)}."
        )
    return Settings(algorithm, **{**kind.defaults, **given})


def effort(data: Dataset, algorithm: str = "cart") -> int:
    """Roughly how long one node takes to score, counting 1 for a numeric column under CART."""
    columns = map(data.column, data.features)
    costs = (
        1 if c.kind != "nominal" else 2 + min(len(c.distinct), 500) * len(data.classes) // 500
        for c in columns
    )
    return ALGORITHMS[algorithm].effort * sum(costs)


def set_up(data: Dataset, settings: Settings) -> Algorithm:
    return ALGORITHMS[settings.algorithm](data, settings)
