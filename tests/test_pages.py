"""Every page under seeded random use, and what a visitor's state must survive."""

import html
import random
from dataclasses import replace

import pytest
from starlette.formparsers import MultiPartParser
from streamlit.testing.v1 import AppTest
from tables import AWKWARD

from dtlearn import DataError
from dtlearn.algorithms import algorithms_for
from dtlearn.data.catalogue import catalogue
from dtlearn.launch import parse, server_flags
from dtlearn.paths import SITE
from dtlearn.reading import open_table
from dtlearn.reading.grid import MAX_BYTES
from dtlearn.reading.options import ReadOptions
from dtlearn.recipes.recipe import Edit, Recipe, build
from dtlearn.recipes.table import Table, bundled_table
from dtlearn.ui.desk import Desk
from dtlearn.ui.shell import PAGES
from dtlearn.ui.upload import Refused

TABS = {
    "Calculators": ("calculator", ["Impurity", "Split"]),
    "Your data": ("data view", ["Table and tree", "Correct the reading"]),
    "Builder": (
        "builder view",
        ["Node", "Threshold", "Regions", "Predict", "What if", "Rules", "Score", "Export"],
    ),
    "Overfitting": (
        "experiment",
        [
            "Depth",
            "Scores",
            "Stop early",
            "Prune",
            "Grid search",
            "Instability",
            "Many values",
            "Greed",
        ],
    ),
    "Forests": (
        "forest view",
        ["Each tree", "The vote", "More trees", "Regions", "Boosting", "Is a tree the right tool?"],
    ),
    "Practice": ("practice view", ["Questions", "Check my homework", "For lecturers"]),
}


def visit(page, recipe=None, **address):
    app = AppTest.from_file(str(SITE / "app.py"), default_timeout=120)
    if recipe:
        app.session_state["desk"] = Desk(recipe)
        app.session_state["desk"].open(recipe)
    app.session_state["forest size"] = 10
    app.query_params.update(address)
    return run(app.switch_page(PAGES[page]))


def run(app, tab=None):
    if tab:
        app.session_state[tab[0]] = tab[1]
    app.run()
    assert not app.exception, app.exception[0].stack_trace
    return app


def text(app):
    return html.unescape(" ".join(element.proto.body for element in app.get("html")))


def meddle(app, dice):
    """Change one widget, or press one button."""
    kinds = [
        "selectbox",
        "button",
        "toggle",
        "number_input",
        "slider",
        "select_slider",
        "text_input",
        "multiselect",
    ]
    widgets = [w for kind in kinds for w in app.get(kind) if not w.disabled]
    widget = dice.choice(
        [
            w
            for w in widgets
            if w.label not in ("Table", "Trees", "Example", "Start from") or dice.random() < 0.2
        ]
    )
    match widget.type:
        case "button":
            widget.click()
        case "toggle":
            widget.set_value(not widget.value)
        case "selectbox" | "select_slider":
            choose(widget, dice.choice(widget.options))
        case "number_input":
            low = widget.min if widget.proto.has_min else -2
            value = low + dice.choice([0, 1, 3, 20]) * widget.step
            widget.set_value(min(value, widget.max) if widget.proto.has_max else value)
        case "slider":
            value = widget.min + widget.step * dice.randint(
                0, round((widget.max - widget.min) / widget.step)
            )
            widget.set_value(type(widget.value)(round(value, 6)))
        case "text_input":
            widget.set_value(dice.choice(["", "0,5", "3/14", "abc", "-1e99", "7"]))
        case "multiselect" if widget.value:
            widget.unselect(dice.choice(widget.value))


def choose(widget, label):
    """Pick an option by what it shows, as a browser does."""

    class Shown(type(widget)):
        @property
        def _widget_state(self):
            state = super()._widget_state
            if self.type == "selectbox":
                state.string_value = label
            else:
                state.string_array_value.data[:] = [label]
            return state

    widget.__class__ = Shown


def wander(page, recipe, seed, moves):
    random.seed(seed)  # the practice page draws its own seeds
    app, dice = visit(page, recipe), random.Random(seed)
    key, tabs = TABS.get(page, (None, [None]))
    for tab in tabs:
        run(app, tab and (key, tab))
        for _ in range(moves):
            meddle(app, dice)
            if page == "Builder":
                mine = app.session_state["desk"]
                mine.selected = dice.choice(list(build(mine.recipe).tree.nodes))
            run(app, tab and (key, tab))
    return app


@pytest.mark.parametrize("name", catalogue())
def test_random_use_of_every_table_and_algorithm(name):
    usual = Recipe.usual(bundled_table(name))
    for algorithm in algorithms_for(usual.table.data.task):
        app = wander("Builder", usual.with_algorithm(algorithm), f"{name} {algorithm}", 1)
        assert "depth" in text(app)
    for page, moves in [("Walkthroughs", 10), ("Your data", 3), ("Overfitting", 1), ("Forests", 1)]:
        assert text(wander(page, usual, name, moves))


@pytest.mark.parametrize("page", ["Home", "Calculators", "Practice", "Overfitting", "Forests"])
def test_random_use_of_the_pages_as_they_open(page):
    assert text(wander(page, None, page, 25 if page in ("Calculators", "Practice") else 3))


@pytest.mark.parametrize("path", sorted(AWKWARD.glob("*.csv")), ids=lambda path: path.stem)
def test_awkward_tables_go_through_the_builder(path):
    try:
        usual = Recipe.usual(Table.read(path.name, path.read_bytes(), ReadOptions()))
    except DataError:
        assert path.stem in ("all_targets_missing", "empty", "header_only", "one_column")
        return
    for algorithm in algorithms_for(usual.table.data.task):
        app = wander("Builder", usual.with_algorithm(algorithm).with_options(max_depth=None), 0, 0)
        assert "depth" in text(app)
    assert "Step 1" in text(visit("Walkthroughs", usual))


@pytest.mark.parametrize(
    ("counts", "message"),
    [((0, 0), "All the counts are 0"), ((-1, 2), "negative"), ((None, 2), "empty")],
)
def test_the_calculator_explains_bad_counts(counts, message):
    app = visit("Calculators")
    for box, count in zip(app.number_input, counts, strict=True):
        box.set_value(count)
    assert message in text(run(app))


def test_guess_first_hides_the_gains_until_the_class_has_picked():
    app = visit("Walkthroughs", example="tennis", step="7", guess="1")
    assert "0.247" not in text(app)
    app.button(key="guess Wind").click()
    assert "Outlook has the highest information gain, 0.247. Your pick, Wind, scores 0.048" in text(
        run(app)
    )


def test_chaid_explains_its_stump():
    assert "chance could explain it" in text(visit("Builder", table="tennis", algorithm="chaid"))


def test_a_damaged_link_changes_nothing():
    app = visit("Builder", table="iris", edits="[[")
    assert "This link is damaged" in text(app)
    assert app.session_state["desk"].table.bundled == "tennis"


def test_hand_made_work_survives_other_tables_and_a_second_upload():
    tennis = Recipe.usual(bundled_table("tennis"))
    mine = replace(tennis, edits=(Edit("split", (), (), "Wind"),))
    desk = Desk(tennis)
    desk.change(mine)
    desk.open(desk.recipe_for("iris"))
    assert desk.recipe_for("tennis") == mine
    desk.open(tennis)
    assert [desk.recipe_for(key).edits for key in desk.own_tables()] == [mine.edits]


def test_edited_cells_survive_a_new_table_of_the_same_name():
    desk = Desk(Recipe.usual(bundled_table("tennis")))
    for label in ("Sun", "Bright"):
        desk.open(desk.recipe_for("tennis"))
        desk.revise(desk.table.edited(desk.table.text.cells.replace("Sunny", label)))
    tables = [desk.recipe_for(key).table.data for key in desk.own_tables()]
    assert [data.frame["Outlook"][0] for data in tables] == ["Sun", "Bright"]


def test_the_largest_upload_is_never_spooled_to_disk():
    visit("Your data")
    assert MultiPartParser.spool_max_size > MAX_BYTES


def test_the_random_visitor_really_changes_things():
    app = visit("Builder")
    choose(app.selectbox(key="Algorithm"), "CART")
    run(app, ("builder view", "Rules"))
    assert (app.session_state["desk"].recipe.settings.algorithm, "7 rules" in text(app)) == (
        "cart",
        True,
    )


def test_only_the_classroom_option_opens_the_app_to_others():
    assert server_flags(parse([])) == ["--server.address=127.0.0.1"]
    assert server_flags(parse(["--classroom"])) == [
        "--server.address=0.0.0.0",
        "--browser.serverAddress=localhost",
        "--server.port=8501",
    ]


@pytest.mark.parametrize(
    ("page", "view", "expected"),
    [
        ("Overfitting", "depth", set()),
        ("Overfitting", "greed", {"Table", "Test rows"}),
        ("Forests", "the vote", set()),
        ("Forests", "boosting", {"Kind", "Trees"}),
    ],
)
def test_controls_that_an_experiment_ignores_are_greyed_out(page, view, expected):
    app = visit(page, view=view)
    assert {box.label for box in app.selectbox if box.disabled} == expected


def test_a_refused_file_opens_once_its_target_is_corrected():
    content = b"sky,play,sail\nsun,yes,\nrain,no,\nsun,yes,\n"
    cells = open_table(content, ReadOptions())
    app = visit("Your data")
    file = Refused("boats.csv", content, ReadOptions(), "It is empty.", cells)
    app.session_state["refused"] = file, app.session_state["desk"].table
    choose(run(app).selectbox(key="retry Target"), "play")
    table = run(app).session_state["desk"].table
    assert (table.title, table.data.target) == ("boats.csv", "play")
