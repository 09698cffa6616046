"""Working, pictures and exports: right, and literal with users' text."""

import csv
import html
import io
import math
import re
import xml.etree.ElementTree as ET

import pandas as pd
import pytest
from markdown_it import MarkdownIt
from programs import compile_latex, needs_latex
from pytest import approx
from tables import ALGORITHMS, AWKWARD, mixed, mixed_frame

import dtlearn
from dtlearn import formats
from dtlearn.data.catalogue import catalogue
from dtlearn.draw import diagram, folding
from dtlearn.explain import walkthrough
from dtlearn.explain.blocks import Equation
from dtlearn.explain.solution import difference, solution
from dtlearn.export import html as to_html
from dtlearn.export import latex, markdown, spreadsheet

HOSTILE = [
    "<b>x</b>",
    "a\\b\\",
    "\\N",
    "&amp;",
    "$5 to $9",
    "*s*_x_",
    "{x|y}",
    '6"',
    "=1+1",
    "[a](b)",
    "?",
    "a--b 50%#~^",
    "Жук漢",
]


def hostile_tree(algorithm="id3"):
    frame = pd.DataFrame({"<i>$x$": HOSTILE * 3, "=y_": ([">50K", "<=50K"] * 7)[:13] * 3})
    return dtlearn.grow(dtlearn.Dataset.from_frame(frame), algorithm)


def usual_tree(name):
    return dtlearn.grow(dtlearn.load(name), **catalogue()[name].usual)


def evaluate(step):
    """The value of a step of LaTeX, or None if it is a formula or has terms left out."""
    if re.search(r"\\sum|\\text|\\cdots|\\max", step):
        return None
    fraction = r"\\frac\{([^{}]*)\}\{([^{}]*)\}"
    step = re.sub(r"\^\{(-?\d+)\}", r"**(\1)", step.replace(r"\left", "").replace(r"\right", ""))
    step = re.sub(r"\\log_\{(\d+)\} (\d+)", r"log(\2, \1)", step)
    step = re.sub(fraction, r"((\1)/(\2))", step)
    step = re.sub(r" \\log_\{(\d+)\} (\(\([\d.]+\)/\([\d.]+\)\))", r"*log(\2, \1)", step)
    step = re.sub(r"\\sqrt\{(.*)\}", r"(\1)**0.5", step).replace(r"\times", "*").replace("\\", "")
    return eval(step, {"log": math.log})


@pytest.mark.parametrize(
    ("algorithm", "criterion"),
    [
        *((a, None) for a in ALGORITHMS),
        *(("id3", c) for c in ["misclassification", "gain_ratio", "sd", "squared_error"]),
    ],
)
def test_every_line_of_working_adds_up(algorithm, criterion):
    data = mixed(5, n=90, missing=0.1, regression=criterion in ("sd", "squared_error"))
    tree = dtlearn.grow(data, algorithm, criterion=criterion, max_depth=3)
    equations = [block for block in solution(tree) if isinstance(block, Equation)]
    checked = 0
    for equation in equations:
        *values, result = [value for value in map(evaluate, equation.steps) if value is not None]
        checked += len(values)
        assert values == approx([result] * len(values), abs=0.006, rel=0.01), equation
    assert checked > 10


def test_the_tennis_working_reads_as_in_the_textbook():
    text = markdown.document(solution(usual_tree("tennis")))
    assert (
        r"-\frac{5}{14} \log_{2} \frac{5}{14} - \frac{9}{14} \log_{2} \frac{9}{14} = 0.940" in text
    )
    assert r"\frac{4}{14} \times 0.000 + \frac{5}{14} \times 0.971" in text
    assert "0.940 - 0.694 = 0.247$ (from unrounded numbers)" in text


def sentences(name):
    tree = usual_tree(name)
    return " ".join(walkthrough.sentence(tree, step) for step in walkthrough.steps(tree))


def test_walkthroughs_explain_what_occurs():
    assert "StudiedOver5h and SleptWell tie" in sentences("students")
    assert "Type = French: No training row takes this branch" in sentences("restaurant")
    assert "no question is left that separates them. It answers with the majority" in sentences(
        "blood_pressure"
    )
    assert "Temperature is ruled out: it gains nothing once" in sentences("tennis_numeric")


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("seed", range(4))
def test_any_small_table_can_be_walked_through(algorithm, seed):
    tree = dtlearn.grow(mixed(seed, n=30, missing=0.1 * seed), algorithm)
    for step in walkthrough.steps(tree)[1:-1]:
        page = to_html.fragment(walkthrough.panel(tree, step))
        assert not re.search(r"\\|[{}]|nan|None", page + walkthrough.sentence(tree, step))


def test_where_two_algorithms_part():
    id3, cart, c45 = (dtlearn.grow(dtlearn.load("tennis"), a) for a in ("id3", "cart", "c45"))
    assert "first differ at the root" in difference(id3, cart, ("ID3", "CART"))[0].text
    assert "same way" in difference(id3, c45, ("ID3", "C4.5"))[0].text


def test_numbers_are_rounded_as_on_paper():
    assert [formats.rounded(x) for x in (0.0625, 0.46875, -1e-9)] == ["0.063", "0.469", "0.000"]
    assert (formats.score(0.00012), formats.percent(0.9999)) == ("0.00012", "99.99%")
    assert formats.p_value(-1000 * math.log(10) + math.log(2.5)) == "2.5e-1000"


def test_labels_stay_literal_in_pictures():
    svg = ET.fromstring(hostile_tree().to_svg())
    assert {*HOSTILE, "<i>$x$?", "<=50K", ">50K"} <= {"".join(e.itertext()) for e in svg.iter()}


def test_labels_stay_literal_in_html_and_markdown():
    blocks = solution(hostile_tree())
    rendered = MarkdownIt().enable("table").render(markdown.document(blocks))
    for page in (to_html.document("<t>", blocks), rendered):
        cells = {html.unescape(cell) for cell in re.findall(r"<td>([^<]*)</td>", page)}
        assert set(HOSTILE) <= cells
        assert not re.search(r"<i>\$|<a |<script|https?://(?!www.w3.org)", page)


def test_no_label_is_a_formula_in_a_csv():
    tree = hostile_tree("cart")
    rows = tree.data.frame.assign(extra=["@x", "-2", "+1+1"] * 13)
    for frame in (spreadsheet.predictions(tree, rows), spreadsheet.candidates(tree)):
        cells = [
            c for row in csv.reader(io.StringIO(spreadsheet.to_csv(frame).decode())) for c in row
        ]
        assert not [cell for cell in cells if cell.startswith(("=", "@", "+"))]
    assert "'=1+1" in spreadsheet.to_csv(rows).decode()


@needs_latex
@pytest.mark.parametrize("name", ["restaurant", "tennis_numeric", "hours_played", "titanic", None])
def test_latex_compiles(name, tmp_path):
    compile_latex(latex.document(solution(usual_tree(name) if name else hostile_tree())), tmp_path)
    assert (tmp_path / "sheet.pdf").stat().st_size > 5000


def exported(tree):
    namespace = {}
    exec(tree.to_python(), namespace)
    return namespace["predict"]


@pytest.mark.parametrize(
    ("algorithm", "regression"), [*((a, False) for a in ALGORITHMS), ("id3", True), ("cart", True)]
)
@pytest.mark.parametrize("seed", range(6))
def test_the_python_function_predicts_as_the_tree_does(algorithm, regression, seed):
    def dressed(frame):
        dates = pd.Timestamp("2024-01-01") + pd.to_timedelta(frame["size"], "D")
        return frame.assign(
            size=dates, shape=pd.Categorical(frame["shape"], list("zxy"), ordered=True)
        )

    frame = dressed(mixed_frame(seed, n=200, missing=0.1 * (seed % 3), regression=regression))
    tree = dtlearn.grow(dtlearn.Dataset.from_frame(frame), algorithm)
    rows = dressed(mixed_frame(99, n=300, missing=0.2)).astype({"shape": object})
    rows = rows.replace({"colour": {"e": "new"}, "shape": {"z": "new"}})
    assert list(map(exported(tree), rows.to_dict("records"))) == list(tree.predict(rows))


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_labels_stay_literal_in_python(algorithm):
    tree = hostile_tree(algorithm)
    rows = tree.data.frame
    assert list(map(exported(tree), rows.to_dict("records"))) == list(tree.predict(rows))


def test_a_very_deep_tree_draws_folded_and_exports():
    tree = dtlearn.grow(dtlearn.read_table(AWKWARD / "deep_chain.csv"), "cart")
    deepest = max(tree.nodes, key=len)
    view = folding.folded(tree, 10, [deepest])
    assert (len(view) < 40, deepest in view) == (True, True)
    assert "leaves" in tree.to_svg()
    assert tree.to_dot().count("->") == tree.n_nodes - 1
    assert list(map(exported(tree), tree.data.frame.to_dict("records"))) == list(
        tree.predict(tree.data)
    )
    assert "left out" in markdown.document(solution(tree))


def test_png_and_pdf_need_no_system_graphviz():
    dot = diagram.picture(usual_tree("tennis"))
    assert (diagram.render(dot, "png")[1:4], diagram.render(dot, "pdf")[:4]) == (b"PNG", b"%PDF")
    assert usual_tree("tennis")._repr_svg_().startswith("<svg")
