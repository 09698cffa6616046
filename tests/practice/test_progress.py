"""A student's progress, and what the marking says of a wrong class."""

from dataclasses import replace

import msgspec
import pytest

from dtlearn import DataError
from dtlearn.practice.plan import Plan
from dtlearn.practice.pointing import unfinished_line
from dtlearn.practice.progress import Result, Student
from dtlearn.practice.questions import question


def answer(student, given=None):
    asked = student.plan.question(student.position)
    student.answer(asked, given or asked.parts[student.attempt.part].key)


def test_a_typing_error_is_no_wrong_try():
    student = Student(Plan(("gain",)))
    answer(student, "0.2.4")
    assert student.scores() == {}
    answer(student)
    assert student.scores() == {"gain": (1, 1)}


def test_a_question_counts_once_under_either_measure():
    student = Student(Plan(("gain",)))
    answer(student, "7")
    for criterion in ("gini", "entropy"):
        student.turn_to(replace(student.plan, criterion=criterion), 0)
        answer(student)
    assert student.scores() == {"gain": (0, 1)}
    student.turn_to(student.plan, 1)
    answer(student)
    assert student.scores() == {"gain": (1, 2)}


def test_a_whole_tree_is_right_only_at_its_last_node_and_no_node_is_skipped():
    student = Student(Plan(("tree",)))
    for _ in student.plan.question(0).parts[1:]:
        answer(student)
        assert student.scores() == {"tree": (0, 1)}
        student.next_part()
        student.next_part()
    answer(student)
    assert student.scores() == {"tree": (1, 1)}


def test_a_class_is_called_the_majority_only_where_it_is_one():
    claims = 0
    for seed in range(1, 40):
        asked = question("classify", rows=8, seed=seed)
        (part,), tree = asked.parts, asked.tree
        if "Keep going down." in (message := part.check(part.wrong[0]).message):
            claims += 1
            depth = 0 if "at the root" in message else message.count(" = ")
            mine = tree.data.classes.index(part.wrong[0])
            nodes = [n for path, n in tree.nodes.items() if len(path) == depth and n.children]
            assert any(n.tally[mine] > n.tally[1 - mine] for n in nodes), seed
    assert claims > 5
    assert "majority" not in question("classify", rows=8, seed=1).parts[0].check("No").message


def test_a_link_that_was_cut_short_is_refused():
    link = Plan(("gain", "tree"), seed=77, near_ties=True).to_link()
    for length in range(1, list(link).index("seed") + 1):
        with pytest.raises(DataError, match="cut short"):
            Plan.from_link(dict(list(link.items())[:length]))


def test_a_set_code_tells_sets_apart_but_many_seeds_share_it():
    codes = [Plan(("gain",), seed=seed).code for seed in range(60_000)]
    assert len(set(codes[:100])) >= 99
    assert len(set(codes)) < len(codes) / 4
    assert Plan(("gain",), rows=12, seed=0).code != codes[0]


def test_each_question_of_a_set_keeps_its_answer():
    student = Student(Plan(("gain",)))
    student.open(Plan(("impurity", "gain"), version=2), 2, 2)
    answer(student, "7")
    student.turn_to(student.plan, 3)
    assert (student.in_set, student.attempt.given) == (range(2, 4), None)
    answer(student)
    student.finish()
    student = msgspec.json.decode(msgspec.json.encode(student), type=Student)
    student.open(student.plan, 3, 2)  # as a reload does
    assert student.is_at_summary
    assert [student.result_at(i) for i in (1, 2, 3)] == [
        None,
        Result("impurity", is_unaided=False),
        Result("gain", is_solved=True),
    ]
    student.turn_to(student.plan, 2)
    assert (student.attempt.given, student.is_at_summary) == ("7", False)


def test_a_student_that_a_tab_stored_before_there_were_sets_goes_on():
    stored = """{"plan": {"topics": ["gain"], "rows": 8, "criterion": "gini", "seed": 5,
        "near_ties": false}, "position": 2,
        "attempt": {"part": 0, "given": "0.9", "is_solved": false, "hinted": true, "lines": 0},
        "results": {"5 gain 2 8": {"topic": "gain", "is_unaided": false, "is_solved": false}}}"""
    student = msgspec.json.decode(stored, type=Student)
    assert (student.plan.version, student.size, student.attempt.given) == (1, 0, "0.9")
    answer(student)
    assert student.scores() == {"gain": (0, 1)}


@pytest.mark.parametrize("topic", ["impurity", "gain", "gain_ratio"])
def test_the_line_that_a_diagnosis_points_to_does_not_hold_the_answer(topic):
    (part,) = question(topic, seed=4).parts
    for wrong in part.wrong:
        verdict = part.check(wrong)
        line = unfinished_line(part.working, verdict)
        assert (line.label, line.steps[-1]) == (verdict.line, r"\text{?}")
        assert part.key not in " ".join(line.steps)
        if line.label == part.working[-1].label:
            assert line.steps[:-1] == part.working[-1].steps[:1]
