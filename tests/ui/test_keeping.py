"""Work survives a reload and a restart of the server, in that browser tab and no other."""

import re
import sys

import numpy as np
import pandas as pd
import pytest
from browser import choose, controls, nodes, press, reload, says, settled, type_in, upload
from playwright.sync_api import expect
from server import free_port, serving
from tables import AWKWARD

from dtlearn.practice.questions import question

MARKS = AWKWARD.parent / "misread/marks_cp1252.csv"
AS_THE_README_SAYS = [sys.executable, "-m", "streamlit", "run", "app.py"]


def work_on(page, path, target):
    press(page, "Upload")
    upload(page, path)
    choose(page, "Target", target)
    press(page, "Start by hand")
    press(page, "Grow one step")
    return nodes(page)


def reconnected(page):
    expect(page.locator("[data-test-connection-state=CONNECTED]")).to_be_attached(timeout=90_000)
    return settled(page)


@pytest.mark.slow
def test_an_upload_and_progress_survive_a_reload_and_a_restart(visit, tmp_path):
    big = tmp_path / "big.csv"
    numbers = np.random.default_rng(0).random((60_000, 8))
    pd.DataFrame(numbers).add_prefix("x").assign(side=numbers[:, 0] > 0.5, y=0.5).to_csv(
        big, index=False
    )
    port = free_port()
    with serving(AS_THE_README_SAYS, port=port) as (address, _):
        page = visit(f"{address}practice?topics=gain&of=0&seed=3")
        type_in(page, "Your answer", question("gain", seed=3).parts[0].key)
        press(page, "Builder", "link")
        mine = work_on(page, MARKS, "Bestanden")
        assert nodes(reload(page)) == mine
        says(page, "Predicting Bestanden")

        other = visit(f"{address}builder")
        theirs = work_on(other, big, "side")
        assert nodes(reload(other)) == theirs  # the server still has what the tab cannot hold

    with serving(AS_THE_README_SAYS, port=port):
        press(reconnected(page), "Rules", "tab")
        says(page, "rules, one for each leaf")
        assert nodes(page) == mine
        press(page, "Practice", "link")
        says(page, "1 of 1")

        press(reconnected(other), "Rules", "tab")
        says(other, "big.csv was too big for this tab to keep")
        upload(other, big)
        says(other, "Predicting side")
        assert nodes(other) == theirs
        expect(other.get_by_text("too big")).to_have_count(0)


def tables_offered(page):
    page.get_by_role("combobox", name="Table").click()
    expect(page.get_by_role("option", name="Tennis").first).to_be_visible()
    offered = page.get_by_role("option", name="Yours").all_inner_texts()
    page.keyboard.press("Escape")
    return offered


def test_two_visitors_and_two_tabs_never_see_each_others_work(visit, tmp_path):
    pages = []
    for label in ("Anna", "Bert"):
        (tmp_path / "mine.csv").write_text(f"who,ok\n{label},yes\n{label},yes\nnobody,no\n")
        upload(page := visit("data"), tmp_path / "mine.csv")
        press(page, "Builder", "link")
        pages.append(page)
    assert [re.findall("Anna|Bert", " ".join(nodes(reload(page)))) for page in pages] == [
        ["Anna"],
        ["Bert"],
    ]

    next_tab = pages[0].context.new_page()
    next_tab.goto(pages[0].url)
    says(next_tab, "Predicting PlayTennis")
    assert tables_offered(next_tab) == []


@pytest.mark.slow
def test_the_next_person_gets_nothing_from_a_tab_that_was_left_or_emptied(visit):
    page = visit("data")
    upload(page, MARKS)
    here = page.url
    for minutes, expected in [(1, ["Yours: marks_cp1252.csv"]), (20, [])]:
        page.goto(here.partition("data")[0] + "_stcore/health")
        page.evaluate("ago => sessionStorage['dtlearn.left'] -= ago", minutes * 60_000)
        page.goto(here)
        says(page, "The tree will predict")
        assert tables_offered(settled(page)) == expected

    untouched = controls(page)
    upload(page, MARKS)
    assert "marks_cp1252" in page.evaluate("JSON.stringify(sessionStorage)")
    press(page, "Remove my work")
    press(page, "Remove everything")
    assert not re.search(
        "marks_cp1252|dtlearn.file", page.evaluate("JSON.stringify(sessionStorage)")
    )
    assert controls(reload(page)) == untouched
