"""The walkthrough page: where the visitor is in it, and what each of its panels shows."""

from dataclasses import dataclass, field, replace

import streamlit as st

from dtlearn.algorithms import ALGORITHMS
from dtlearn.data.catalogue import catalogue
from dtlearn.draw.folding import so_far
from dtlearn.explain import reasons, walkthrough
from dtlearn.explain.arithmetic import BASES, CRITERIA
from dtlearn.explain.blocks import Heading, Text
from dtlearn.explain.walkthrough import Step
from dtlearn.formats import listing, plural
from dtlearn.recipes.recipe import Recipe
from dtlearn.recipes.table import bundled_table
from dtlearn.record import Path
from dtlearn.rules import rules
from dtlearn.tree import Tree
from dtlearn.ui.classify import classify
from dtlearn.ui.controls import bound, row
from dtlearn.ui.desk import built, desk, table_key
from dtlearn.ui.display import literal, say, show
from dtlearn.ui.rows import show_rows
from dtlearn.ui.shell import just_arrived, refusals, set_address, whole_number
from dtlearn.ui.tree_view import tree_view

_MOST_NODES = 60


@dataclass
class Place:
    """Everything that the address holds, and the class's guesses."""

    example: str = "tennis"
    step: int = 0
    measure: str | None = None
    base: str = "2"
    node_by_node: bool = False
    guess_first: bool = False
    guesses: dict[Path, str] = field(default_factory=dict)
    followed: str | None = None  # the chosen table that it last turned to


@dataclass(frozen=True)
class Lesson:
    place: Place
    recipe: Recipe
    tree: Tree
    steps: list[Step]
    shortened: bool

    @property
    def step(self) -> Step:
        return self.steps[self.place.step]

    @property
    def awaits_guess(self) -> bool:
        candidates = self.tree.node(self.step.path).candidates
        return (
            self.place.guess_first
            and self.step.gives_away_the_winner
            and self.step.path not in self.place.guesses
            and sum(candidate.split is not None for candidate in candidates) > 1
        )


def _examples() -> dict[str, str]:
    mine = desk()
    examples = {name: f"{e.title}: {e.lesson}" for name, e in catalogue().items() if e.lesson}
    examples |= {name: e.title for name, e in catalogue().items() if not e.lesson}
    return examples | {key: f"Yours: {title}" for key, title in mine.own_tables().items()}


def lesson() -> Lesson:
    place: Place = st.session_state.setdefault("place", Place())
    mine, address = desk(), st.query_params
    if mine.has_chosen and place.followed != table_key(mine.table):
        place.followed = table_key(mine.table)
        _turn_to(place, place.followed)
    if just_arrived() and address.get("example") in catalogue():
        _turn_to(place, address["example"])
        place.step, place.measure = whole_number("step", 1) - 1, address.get("measure")
        place.base = address["base"] if address.get("base") in BASES else "2"
        place.node_by_node, place.guess_first = "by_node" in address, "guess" in address

    if place.example not in _examples():
        _turn_to(place, "tennis")
    recipe, shortened = _recipe(place)
    tree = built(recipe).tree
    steps = walkthrough.steps(tree, node_by_node=place.node_by_node)
    place.step = max(0, min(place.step, len(steps) - 1))
    parameters = {"example": place.example, "step": str(place.step + 1)}
    parameters |= {"measure": place.measure} if place.measure else {}
    parameters |= {"base": place.base} if place.base != "2" else {}
    parameters |= {"by_node": "1"} if place.node_by_node else {}
    parameters |= {"guess": "1"} if place.guess_first else {}
    set_address(parameters if place.example in catalogue() else {})
    return Lesson(place, recipe, tree, steps, shortened)


def _turn_to(place: Place, example: str) -> None:
    place.example, place.step, place.measure, place.guesses = example, 0, None, {}


def _recipe(place: Place) -> tuple[Recipe, bool]:
    """A bundled table as it is taught, or the visitor's own as the builder has it."""
    is_bundled = place.example in catalogue()
    recipe = (
        Recipe.usual(bundled_table(place.example))
        if is_bundled
        else desk().recipe_for(place.example)
    )
    recipe = replace(recipe, test_share=0, edits=())
    if place.measure not in _measures(recipe):
        place.measure = None
    recipe = recipe.with_options(criterion=place.measure or recipe.settings.criterion)
    if _has_logs(recipe):
        recipe = recipe.with_options(base=BASES[place.base])
    shortened = False
    while (tree := built(recipe).tree).n_nodes > _MOST_NODES and tree.depth > 1:
        recipe, shortened = recipe.with_options(max_depth=min(4, tree.depth - 1)), True
    return recipe, shortened


def _measures(recipe: Recipe) -> tuple[str, ...]:
    return ALGORITHMS[recipe.settings.algorithm].criteria[recipe.table.data.task]


def _has_logs(recipe: Recipe) -> bool:
    return "entropy" in _measures(recipe) and recipe.settings.criterion in ("entropy", "gain_ratio")


def controls(now: Lesson) -> None:
    place, examples = now.place, _examples()

    def measure_by(criterion: str) -> None:
        place.measure, place.guesses = criterion, {}

    def pace(node_by_node: bool) -> None:
        """Stay at the same node."""
        steps = walkthrough.steps(now.tree, node_by_node=node_by_node)
        ends = {"story": 0, "end": len(steps) - 1}
        same = next(i for i, step in enumerate(steps) if i and step.path == now.step.path)
        place.node_by_node, place.step = node_by_node, ends.get(now.step.kind, same)

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        hidden = {"label_visibility": "collapsed"}
        bound(
            st.selectbox,
            "Example",
            place.example,
            lambda name: _turn_to(place, name),
            options=list(examples),
            format_func=examples.get,
            width=270,
            **hidden,
        )
        bound(
            st.selectbox,
            "Measure",
            now.recipe.settings.criterion,
            measure_by,
            options=_measures(now.recipe),
            format_func=CRITERIA.get,
            width=170,
            **hidden,
        )
        with st.popover("Options"):
            bound(
                st.selectbox,
                "Log base",
                place.base,
                lambda base: setattr(place, "base", base),
                options=list(BASES),
                disabled=not _has_logs(now.recipe),
            )
            bound(st.toggle, "Node by node", place.node_by_node, pace)
        bound(
            st.toggle,
            "Guess first",
            place.guess_first,
            lambda on: setattr(place, "guess_first", on),
        )
        _stepper(now)


def _stepper(now: Lesson) -> None:
    place, last = now.place, len(now.steps) - 1

    def move(by: int) -> None:
        place.step += by

    at_start, at_end = place.step == 0, place.step == last
    with st.container(
        key="stepper",
        horizontal=True,
        horizontal_alignment="right",
        vertical_alignment="center",
        gap="xsmall",
        wrap=False,
    ):
        st.button("First", on_click=move, args=(-last,), disabled=at_start, key="go-first")
        st.button("← Back", on_click=move, args=(-1,), disabled=at_start, key="go-back")
        st.html(f'<p class="counter">Step {place.step + 1} of {last + 1}</p>', width="content")
        st.button(
            "Next →",
            on_click=move,
            args=(1,),
            disabled=at_end or now.awaits_guess,
            key="go-next",
            type="primary",
        )
        st.button("Last", on_click=move, args=(last,), disabled=at_end, key="go-last")


def sentence(now: Lesson) -> None:
    step, tree, entry = now.step, now.tree, now.recipe.table.entry
    if now.awaits_guess:
        text = f"{reasons.place(tree, step.path)}: which question will divide these rows best?"
    elif step.kind == "story":
        text = entry.story if entry else f"Can the other columns tell us {tree.data.target}?"
    else:
        text = walkthrough.sentence(tree, step)
        guess = now.place.guesses.get(step.path)
        if now.place.guess_first and guess and step.kind in ("comparison", "node"):
            text += f" {walkthrough.judge_guess(tree, tree.node(step.path), guess)}"
    say(text, steady=True)


def picture(now: Lesson, lit: list[Path]) -> None:
    step = now.step._replace(kind="impurity") if now.awaits_guess else now.step
    view = so_far(now.tree, walkthrough.decided(now.tree, step))
    selected = None if step.kind == "end" else step.path
    height = min(530, 112 + 115 * max(map(len, view)))
    tree_view(now.tree, view, "walkthrough tree", height=height, selected=selected, lit=lit)


def table(now: Lesson) -> None:
    step, node = now.step, now.tree.node(now.step.path)
    scored = node.candidate(step.feature) if step.feature else None
    if step.kind in ("split", "node"):
        scored = node.chosen
    show_rows(now.tree, node, None if now.awaits_guess else scored)


def working(now: Lesson) -> list[Path]:
    """The right-hand panel. At the end it classifies a row, and returns that row's path."""
    if now.awaits_guess:
        _guess(now)
    elif now.step.kind == "story":
        _plan(now)
    elif now.step.kind == "end":
        with refusals():
            return _ending(now)
    else:
        show(*walkthrough.panel(now.tree, now.step))
    return []


def _plan(now: Lesson) -> None:
    data, entry = now.tree.data, now.recipe.table.entry
    algorithm, deepest = ALGORITHMS[now.tree.settings.algorithm], now.tree.settings.max_depth
    limit = f"This tree stops at depth {deepest}" + ", to keep the walk short" * now.shortened
    show(
        Heading("The plan"),
        Text(
            f"We have {plural(len(data), 'row')}, and want to predict {data.target} from "
            f"{listing(data.features, most=10)}."
        ),
        Text("1. Measure how mixed the rows are."),
        Text("2. Try every question, and score how much it unmixes them."),
        Text("3. Split on the best one, and do the same in each branch."),
        Text(f"We use {algorithm.title}, which {algorithm.summary}."),
        Text("Press Next, or the → key.", "lead"),
        *[Text(f"{limit}.", "aside")] * (deepest is not None),
        *(Text(note, "aside") for note in built(now.recipe).notes),
        *([Text(f"Source: {entry.source}.", "aside")] if entry else []),
    )


def _guess(now: Lesson) -> None:
    show(Text("Look at the table. A good question leaves each branch nearly all one way."))
    with row():
        for candidate in now.tree.node(now.step.path).candidates:
            if candidate.split:
                pick = {now.step.path: candidate.feature}
                st.button(
                    literal(candidate.feature),
                    f"guess {candidate.feature}",
                    on_click=now.place.guesses.update,
                    args=(pick,),
                )


def _ending(now: Lesson) -> list[Path]:
    tree, entry = now.tree, now.recipe.table.entry
    try_it, read_it = st.container(), st.container()
    with read_it:
        show(
            Heading("The tree as rules", 3),
            *(Text(str(rule)) for rule in rules(tree)[:_MOST_NODES]),
            *([Text(entry.moral, "aside")] if entry and entry.moral else []),
        )
    with try_it:
        show(Heading("Try a row of your own", 3))
        start = {column.name: column.values[0] for column in tree.data.columns}
        return classify(tree, start, f"walk {now.place.example}")
