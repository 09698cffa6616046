"""Walkthroughs: a tree grows one step at a time, with every sum shown."""

from dtlearn.ui.pages.walkthroughs.choosing import choose, lesson_for, offer_to_share
from dtlearn.ui.pages.walkthroughs.playing import play
from dtlearn.ui.widgets.controls import row
from dtlearn.ui.widgets.page_frame import page

with page("walkthroughs"):
    with row("settings", gap="xsmall"):
        chosen = choose()
        lesson = lesson_for(chosen.recipe)
        offer_to_share(chosen, lesson)
    play(lesson, chosen.query)
