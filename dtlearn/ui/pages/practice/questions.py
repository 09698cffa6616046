"""Endless practice questions, with the student's progress."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from random import randrange

import streamlit as st

from dtlearn.explain.arithmetic import CRITERIA
from dtlearn.explain.blocks import Bar, Bars, Block, Equation, Explanation, Heading, Picture
from dtlearn.export.folding import bare, so_far, whole
from dtlearn.practice.marking import Verdict
from dtlearn.practice.parts import Part, Question
from dtlearn.practice.progress import Student
from dtlearn.practice.questions import LEVELS
from dtlearn.practice.topics import TITLES
from dtlearn.practice.worksheet import MOST_SEED, Plan
from dtlearn.ui.state.address import address
from dtlearn.ui.widgets import room
from dtlearn.ui.widgets.controls import attempt, dropdown, row, show_refusal
from dtlearn.ui.widgets.display import literal, notice, say, show
from dtlearn.ui.widgets.tree_view import tree_view

MEASURES = {name: CRITERIA[name] for name in ("entropy", "gini")}


@lru_cache(maxsize=256)
def _question(plan: Plan, position: int) -> Question:
    return plan.question(position)


def practise() -> None:
    first_plan = Plan(tuple(TITLES), 8, seed=randrange(MOST_SEED))
    student: Student = st.session_state.setdefault("student", Student(first_plan))
    here = address()
    if "topics" in (link := here.new_link()) or link.get("v") == "1":
        attempt(lambda: student.turn_to(*Plan.from_link(link)))
        if "v" in link and link.get("seed") and "q" not in link:
            here.faults.append(
                f"This link may have been cut short. Check its seed: {link['seed']}."
            )
    here.in_use |= student.plan.to_link(student.position)
    _controls(student)
    show_refusal()
    question, progress = _question(student.plan, student.position), student.attempt
    part = question.parts[progress.part]
    is_solved = progress.is_solved

    left, right = st.columns([2, 3], gap="large")
    with left:
        show_with_trees(question.given, "question tree")
        _progress(student)
    with right:
        say(part.prompt)
        room.vote_on(question, part)
        _answer_box(student, question, part, is_solved)
        with st.container():
            if verdict := progress.verdict(question):
                notice(verdict.message, "success" if is_solved else "problem")
            if progress.hinted and not is_solved:
                notice(f"Hint: {part.hint}")
        _help(student, question, part, is_solved)
        if question.tree and len(question.parts) > 1:
            following = [p.path for p in question.parts[progress.part + is_solved :]]
            decided = {
                path
                for path in question.tree.nodes
                if not any(path[: len(p)] == p for p in following)
            }
            tree_view(
                question.tree,
                so_far(question.tree, decided),
                "answer tree",
                height=300,
                selected=part.path,
            )


def show_with_trees(blocks: Sequence[Block], key: str) -> None:
    for block in blocks:
        if isinstance(block, Picture):
            view = bare(block.tree) if block.is_bare else whole(block.tree)
            tree_view(block.tree, view, key, height=340, with_legend=not block.is_bare)
        else:
            show(block)


def _controls(student: Student) -> None:
    plan = student.plan

    def change(**changes: object) -> None:
        student.turn_to(replace(student.plan, **changes), student.position)  # type: ignore[arg-type]

    topics = {".".join(TITLES): "All topics in turn"} | TITLES
    topics.setdefault(".".join(plan.topics), "Your class's topics")
    levels = {rows: f"{name}: {rows} rows" for name, rows in LEVELS.items()}
    levels.setdefault(plan.rows, f"{plan.rows} rows")
    with row("settings"):
        dropdown(
            "Topic",
            topics,
            ".".join(plan.topics),
            lambda names: change(topics=tuple(names.split("."))),
            key="topic",
            width=220,
        )
        dropdown("Level", levels, plan.rows, lambda rows: change(rows=rows), key="level", width=190)
        dropdown(
            "Measure",
            MEASURES,
            plan.criterion,
            lambda name: change(criterion=name),
            key="measure",
            width=140,
        )
        st.button("Next question", on_click=student.turn_to, args=(plan, student.position + 1))


def _answer_box(student: Student, question: Question, part: Part, is_solved: bool) -> None:
    key = f"answer {student.plan} {student.position} {student.attempt.part}"
    if part.options:
        with row():
            for option in part.options:
                st.button(
                    literal(option),
                    f"{key} {option}",
                    on_click=student.answer,
                    args=(question, option),
                    disabled=is_solved,
                )
        return

    def submit() -> None:
        if st.session_state[key].strip():
            student.answer(question, st.session_state[key])

    with st.form("answer", border=False), row():
        st.text_input("Your answer", key=key, placeholder="such as 0.247 or 3/14", width=220)
        st.form_submit_button("Check", on_click=submit, type="primary", disabled=is_solved)


def _help(student: Student, question: Question, part: Part, is_solved: bool) -> None:
    progress = student.attempt

    def reveal() -> None:
        following = part.working[min(progress.lines, len(part.working) - 1)]
        student.see_working(question, progress.lines + (2 if isinstance(following, Heading) else 1))

    with row():
        if is_solved and progress.part + 1 < len(question.parts):
            st.button("Next node →", on_click=student.next_part, type="primary")
        elif is_solved:
            st.button(
                "Another one →",
                on_click=student.turn_to,
                args=(student.plan, student.position + 1),
                type="primary",
            )
        elif not progress.hinted:
            st.button("Give me a hint", on_click=setattr, args=(progress, "hinted", True))
        else:
            st.button(
                "Show the next line", on_click=reveal, disabled=progress.lines >= len(part.working)
            )
    whole_working = is_solved and len(question.parts) == 1
    show(
        *pointing_at(
            part.working if whole_working else part.working[: progress.lines],
            progress.verdict(question),
        )
    )


def pointing_at(working: Explanation, verdict: Verdict | None) -> Explanation:
    """The working, with the line of the diagnosed mistake marked."""
    line = verdict and verdict.line
    return [
        replace(block, marked=True)
        if isinstance(block, Equation) and block.label.partition("(")[0] == line
        else block
        for block in working
    ]


def _progress(student: Student) -> None:
    bars = [
        Bar(TITLES[topic], right / tried, f"{right} of {tried}")
        for topic, (right, tried) in student.scores().items()
    ]
    if bars:
        show(Bars("Right first time", bars))
