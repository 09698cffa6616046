"""Solvers that see only what a student sees, and use none of the package's sums.

Each takes the question's HTML and a prompt. It gives the right answer, and the answer of each
mistake by name. For a choice, a mistake may also lead to the right option.
"""

import re
from base64 import b64decode
from fractions import Fraction
from html import unescape
from itertools import product
from math import exp, log, log2, log10
from statistics import mean, median, pstdev, pvariance, variance
from xml.etree import ElementTree as ET

KEEP, PRUNE = "Keep the split", "Prune to a leaf"


def table(page):
    rows = re.findall("<tr.*?</tr>", page)
    return [[unescape(cell) for cell in re.findall("<t[hd]>(.*?)</t[hd]>", row)] for row in rows]


def number(pattern, text):
    return Fraction(re.search(pattern.replace("#", r"(\d+(?:\.\d+)?)"), text)[1])


def pooled(leaves):
    return [{c: sum(leaf[c] for leaf in leaves) for c in ("No", "Yes")}]


def errors(voters, judges):
    return [judge[min(leaf, key=leaf.get)] for leaf, judge in zip(voters, judges, strict=True)]


def both(voters, judges):
    return sum(errors(voters, judges)), sum(errors(pooled(voters), pooled(judges)))


def size(leaves):
    return sum(pooled(leaves)[0].values())


def decide(split, leaf):
    return KEEP if split < leaf else PRUNE


def pruning(page, prompt):
    header, *rows = table(page)

    def column(title):
        cells = (row[header.index(title)].split(", ") for row in rows)
        return [{c.split()[1]: int(c.split()[0]) for c in cell} for cell in cells]

    train, is_choice = column("Training rows"), "kept" in prompt
    assert all(leaf["No"] != leaf["Yes"] for leaf in train + pooled(train))
    (split, leaf), n, k = both(train, train), size(train), len(train)
    if "reduced-error" in page:
        held = column("Validation rows")
        (wrong, one), m = both(train, held), size(held)
        rates = mean(Fraction(e, size([h])) for e, h in zip(errors(train, held), held, strict=True))
        if is_choice:
            return decide(wrong, one), {
                "backwards": KEEP if one < wrong else PRUNE,
                "one leaf voted again": decide(wrong, both(held, held)[1]),
                "kept a tie": KEEP if wrong <= one else PRUNE,
            }
        return wrong / m, {
            "training rows": split / n,
            "voted again": both(held, held)[0] / m,
            "unweighted average": rates,
            "accuracy": 1 - wrong / m,
        }
    if "penalty" in page:
        each = number("penalty of #", page)
        if is_choice:
            return decide(split + k * each, leaf + each), {
                "backwards": KEEP if leaf + each < split + k * each else PRUNE,
                "leaf pays nothing": decide(split + k * each, leaf),
                "kept a tie": KEEP if split + k * each <= leaf + each else PRUNE,
            }
        return (split + k * each) / n, {
            "no penalty": split / n,
            "one penalty": (split + each) / n,
            "penalty for every node": (split + (k + 1) * each) / n,
            "penalty not divided": split / n + k * each,
        }
    whole = number("whole tree has #", page)
    rise = (leaf - split) / whole
    if is_choice:
        alpha = number("α = #", prompt)
        assert split / whole + k * alpha != leaf / whole + alpha
        return decide(split / whole + k * alpha, leaf / whole + alpha), {
            "backwards": decide(rise / (k - 1), alpha),
        }
    return rise / (k - 1), {
        "divided by all leaves": rise / k,
        "not divided by leaves": rise,
        "rows of the node": (leaf - split) / n / (k - 1),
        "counts": (leaf - split) / (k - 1),
        "lost minus sign": -rise / (k - 1),
    }


def confusion(page, prompt):
    header, *rows = table(page)
    if header[0] == "#":
        cases = [dict(zip(header, row, strict=True)) for row in rows]
    else:
        cases = [
            dict([row[0].split(), title.split()])
            for row in rows
            for title, n in zip(header[1:], row[1:], strict=True)
            for _ in range(int(n))
        ]
    assert len(cases) == number("for # test rows", page)
    assert "Yes is the positive class" in page

    def share_right(among, label):
        return mean(case["Actual"] == case["Predicted"] for case in cases if case[among] == label)

    def f1(label):
        return 2 / (1 / share_right("Predicted", label) + 1 / share_right("Actual", label))

    def of_all(label):
        return mean(case["Actual"] == case["Predicted"] == label for case in cases)

    precision, recall = share_right("Predicted", "Yes"), share_right("Actual", "Yes")
    negative, specificity = share_right("Predicted", "No"), share_right("Actual", "No")
    accuracy = of_all("Yes") + of_all("No")
    return {
        "accuracy": (
            accuracy,
            {
                "error rate": 1 - accuracy,
                "true positives only": of_all("Yes"),
                "right over wrong": accuracy / (1 - accuracy),
            },
        ),
        "precision": (
            precision,
            {
                "recall": recall,
                "divided by all": of_all("Yes"),
                "wrong positive class": negative,
                "errors on top": 1 - precision,
            },
        ),
        "recall": (
            recall,
            {
                "precision": precision,
                "divided by all": of_all("Yes"),
                "wrong positive class": specificity,
                "errors on top": 1 - recall,
            },
        ),
        "specificity": (
            specificity,
            {
                "divided by predicted": negative,
                "divided by all": of_all("No"),
                "recall": recall,
                "errors on top": 1 - specificity,
            },
        ),
        "F1": (
            f1("Yes"),
            {
                "plain mean": (precision + recall) / 2,
                "lost the 2": precision * recall / (precision + recall),
                "wrong positive class": f1("No"),
            },
        ),
    }[re.search(r"tree's (\w+)", prompt)[1]]


def regression(page, prompt):
    points = {int(x): int(y) for _, x, y in table(page)[1:]}
    ys = list(points.values())

    def sides(cut):
        return [[y for x, y in points.items() if (x > cut) == high] for high in (False, True)]

    def squares(*leaves):
        return sum((y - mean(leaf)) ** 2 for leaf in leaves for y in leaf)

    if "best" in prompt:
        splits = {name: sides(float(cut)) for name, cut in re.findall(r"(\w+ ≤ ([\d.]+))", prompt)}

        def least(score):
            return min(splits, key=lambda name: score(*splits[name]))

        first, second, _ = sorted(squares(*leaves) for leaves in splits.values())
        assert second - first > 1
        return least(squares), {
            "highest error": least(lambda a, b: -squares(a, b)),
            "added variances": least(lambda a, b: pvariance(a) + pvariance(b)),
            "gap between means": least(lambda a, b: -abs(mean(a) - mean(b))),
        }
    cut = number(r"the split \w+ ≤ #", page)
    leaves = sides(cut)
    if "predict" in prompt:
        x = number("is #", prompt)
        own, other = leaves[x > cut], leaves[x <= cut]
        return mean(own), {
            "median": median(own),
            "mean of all": mean(ys),
            "other leaf": mean(other),
            "sum": sum(own),
            "one row": points[x],
        }
    if "sum of the squared" in prompt:
        return squares(*leaves), {
            "not squared": sum(abs(y - mean(leaf)) for leaf in leaves for y in leaf),
            "error before": squares(ys),
            "mean squared error": squares(*leaves) / len(ys),
            "added variances": sum(map(pvariance, leaves)),
            "reduction": squares(ys) - squares(*leaves),
        }

    def fall(spread):
        return spread(ys) - sum(len(leaf) / len(ys) * spread(leaf) for leaf in leaves)

    assert "divides by the number of rows" in page
    return fall(pvariance), {
        "unweighted average": pvariance(ys) - mean(map(pvariance, leaves)),
        "remainder": pvariance(ys) - fall(pvariance),
        "sample variance": fall(variance),
        "standard deviation": fall(pstdev),
        "sums of squares": squares(ys) - squares(*leaves),
        "lost minus sign": -fall(pvariance),
    }


def adaboost(page, prompt):
    rows = [(int(x), label, Fraction(weight)) for _, x, label, weight in table(page)[1:]]
    weights = [weight for *_, weight in rows]

    def misses(cut, low):
        return [(label == low) != (x <= cut) for x, label, _ in rows]

    def weigh(flags):
        return sum(weight for weight, flag in zip(weights, flags, strict=True) if flag)

    wrong = misses(number("≤ #", page), re.search(r"stump answers (\w+) if", page)[1])
    error = weigh(wrong)
    assert sum(weights) == 1
    assert error == min(weigh(misses(x, low)) for x, *_ in rows for low in ("No", "Yes"))
    odds = (1 - error) / error
    alpha = log(odds) / 2
    if "weighted error" in prompt:
        counted = {"unweighted error": mean(wrong)} if len(set(weights)) > 1 else {}
        return error, {"right rows": 1 - error, "number of rows": sum(wrong), **counted}
    if "α" in prompt:
        return alpha, {
            "lost the half": log(odds),
            "upside down": log(1 / odds) / 2,
            "base-2 logs": log2(odds) / 2,
            "base-10 logs": log10(odds) / 2,
        }
    row = int(number("row #", prompt)) - 1

    def new(if_wrong, if_right, scale=sum):
        pairs = zip(weights, wrong, strict=True)
        products = [weight * exp(if_wrong if is_wrong else if_right) for weight, is_wrong in pairs]
        return products[row] / scale(products)

    return new(alpha, -alpha), {
        "not scaled": new(alpha, -alpha, lambda _: 1),
        "signs swapped": new(-alpha, alpha),
        "right rows unchanged": new(alpha, 0),
    }


GRID = [(x + 0.5, y + 0.5) for x, y in product(range(10), repeat=2)]


def texts(svg, role):
    found = svg.findall(f".//{{*}}text[@class='{role}']")
    return [(text.text, float(text.get("x")), float(text.get("y"))) for text in found]


def read_plane(source):
    """Its title, and each region as (name, X1's ends, X2's ends), read off the axes' numbers."""
    svg = ET.fromstring(b64decode(source))
    lowest, highest = sorted(texts(svg, "axis"), key=lambda text: -text[2])
    assert (lowest[0], highest[0]) == ("X1", "X2")

    def tick(role, at):
        ticks = {int(name): x if role == "across" else y - 7 for name, x, y in texts(svg, role)}
        (nearest,) = (value for value in ticks if abs(ticks[value] - at) < 2)
        return nearest

    regions = []
    for box in svg.findall(".//{*}rect[@class='region']"):
        x, y, width, height = (float(box.get(name)) for name in ("x", "y", "width", "height"))
        (name,) = (t for t, a, b in texts(svg, "name") if x < a < x + width and y < b < y + height)
        across = tick("across", x), tick("across", x + width)
        regions.append((name, across, (tick("up", y + height), tick("up", y))))
    return "".join(title for title, *_ in texts(svg, "title")), regions


def read_tree(page):
    """As (axis, cut, low, high), by following the drawn edges from box to box."""
    svg = ET.fromstring(re.search("<svg.*</svg>", page, re.S)[0])
    boxes = {}
    for group in svg.findall(".//{*}g[@class='node']"):
        box = group.findall("{*}rect")[-1]
        x, y, width, height = (float(box.get(name)) for name in ("x", "y", "width", "height"))
        boxes[x + width / 2, y, y + height] = [text for text, *_ in texts(group, "ink")]
    edges = [[*map(float, re.findall(r"[\d.]+", p.get("d")))] for p in svg.findall(".//{*}path")]

    def node(box):
        ends = [e[-2:] for e in edges if abs(e[0] - box[0]) < 1 and abs(e[1] - box[2]) < 4]
        below = [b for b in boxes for x, y in ends if abs(b[0] - x) < 1 and abs(b[1] - y) < 1]
        if not below:
            return boxes[box][-1]
        branches = {boxes[b][0][0]: b for b in below}
        (cut,) = {int(boxes[b][0][1:]) for b in below}
        axis = ["X1?", "X2?"].index(boxes[box][-1])
        return axis, cut, node(branches["≤"]), node(branches[">"])

    return node(min(boxes, key=lambda box: box[1]))


def follow(tree, point, backwards=False):
    while isinstance(tree, tuple):
        axis, cut, low, high = tree
        is_swapped = backwards and isinstance(low, str) and isinstance(high, str)
        tree = low if (point[axis] <= cut) != is_swapped else high
    return tree


def name_at(regions, point):
    x, y = point
    (name,) = (name for name, (a, b), (c, d) in regions if a < x < b and c < y < d)
    return name


def whole_cuts(regions):
    """The lines from edge to edge that pass through no region."""
    return [
        (axis, at)
        for axis, at in product((0, 1), range(1, 10))
        if not any(spans[axis][0] < at < spans[axis][1] for _, *spans in regions)
    ]


def regions(page, prompt):
    """A mistake here may lead to several options, so each has a list."""
    planes = dict(map(read_plane, re.findall('base64,(.*?)"', page)))
    if "root" in prompt:
        ((axis, at),) = whole_cuts(planes[""])
        ends = {(i, end) for _, *spans in planes[""] for i in (0, 1) for end in spans[i]}
        return f"X{axis + 1} ≤ {at}", {
            "later cut": [f"X{i + 1} ≤ {cut}" for i, cut in ends - {(axis, at)}],
            "axes swapped": [f"X{2 - i} ≤ {cut}" for i, cut in ends],
        }
    tree = read_tree(page)
    if "picture" in prompt:

        def showing(says):
            return [t for t in planes if all(name_at(planes[t], p) == says(p) for p in GRID)]

        (right,) = showing(lambda point: follow(tree, point))
        second = [branch[:2] for branch in tree[2:] if isinstance(branch, tuple)]
        return right, {
            "axes swapped": showing(lambda point: follow(tree, point[::-1])),
            "sides swapped": showing(lambda point: follow(tree, point, backwards=True)),
            "wrong order": [t for t in planes if set(whole_cuts(planes[t])) & set(second)],
        }
    leaf = re.search(r"leaf (\w)", prompt)[1]
    inside = [point for point in GRID if follow(tree, point) == leaf]
    (right,) = {name_at(planes[""], point) for point in inside}
    assert inside == [point for point in GRID if name_at(planes[""], point) == right]
    axis, cut, *_ = tree
    beyond = {name_at(planes[""], p) for p in GRID if (p[axis] < cut) != (inside[0][axis] < cut)}
    return right, {
        "wrong side of the first cut": list(beyond),
        "wrong side of a later cut": list({name for name, *_ in planes[""]} - beyond - {right}),
    }
