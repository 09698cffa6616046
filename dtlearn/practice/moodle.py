"""A worksheet as a Moodle XML question bank. The wrong options are known mistakes."""

from html import escape
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from dtlearn.explain.blocks import Explanation, Picture, Text
from dtlearn.explain.reasons import describe
from dtlearn.export.html import fragment
from dtlearn.practice.parts import Part
from dtlearn.practice.topics import TITLES
from dtlearn.practice.worksheet import Worksheet

_MOST_WRONG = 4


def question_bank(worksheet: Worksheet) -> bytes:
    """One category for each topic, so that a quiz can draw a random variant of each."""
    quiz = Element("quiz")
    for position, topic in enumerate(worksheet.plan.topics):
        _text(
            SubElement(quiz, "question", type="category"),
            "category",
            f"$course$/Decision trees/{TITLES[topic]}",
        )
        for letter, questions in worksheet.variants.items():
            question = questions[position]
            for number, part in enumerate(question.parts, 1):
                name = f"{TITLES[topic]} {letter}"
                if len(question.parts) > 1:
                    name = f"{name}, node {number}"
                quiz.append(_multiple_choice(name, question.given, part))
    indent(quiz)
    return tostring(quiz, encoding="UTF-8", xml_declaration=True)


def _multiple_choice(name: str, given: Explanation, part: Part) -> Element:
    question = Element("question", type="multichoice")
    _text(question, "name", name)
    _text(question, "questiontext", _html([*given, Text(part.prompt)]), format="html")
    _text(question, "generalfeedback", _html(part.working), format="html")
    for tag, value in [
        ("defaultgrade", "1"),
        ("single", "true"),
        ("shuffleanswers", "1"),
        ("answernumbering", "abc"),
    ]:
        SubElement(question, tag).text = value
    # A negative number would give itself away, so those come last.
    numbers = [part.key, *sorted(part.wrong, key=lambda text: text.startswith("-"))[:_MOST_WRONG]]
    for option in [part.key, *part.wrong] if part.options else numbers:
        verdict = part.check(option)
        answer = _text(
            question, "answer", escape(option), fraction=str(100 * verdict.correct), format="html"
        )
        _text(answer, "feedback", escape(verdict.message), format="html")
    return question


def _text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = text
    return element


def _html(blocks: Explanation) -> str:
    """Moodle strips inline SVG, so a tree becomes an indented list."""
    pieces = []
    for block in blocks:
        if isinstance(block, Picture):
            lines = [(len(path), escape(describe(block.tree, path))) for path in block.tree.nodes]
            pieces += [f'<p style="margin:0 0 0 {2 * depth}em">{text}</p>' for depth, text in lines]
        else:
            pieces.append(fragment([block]).replace("<table>", '<table class="generaltable">'))
    return "".join(pieces)
