"""An exercise's words, made fit for paper."""

import re

from markupsafe import Markup

from cardkit.lessons.catalogue import exercise_ids, skills
from cardkit.lessons.exercise import Exercise
from cardkit.lessons.prose import html_of

REWORDINGS = {
    r", then press Check": "",
    r": click one card, then its partner": "",
    r"Press Pencil, mark (.*), and check\.": r"Mark \1.",
    r"Press Pencil and check": "Check",
    r"Watch the pass: t": "T",
    r"(^| )Watch\b[^.]*\.": "",
    r"^That is right\. ?": "",
    r" ?Well played!": "",
}
"""For the course's own exercises, which were written for a screen. A teacher's words stay as they are."""


def on_paper(exercise: Exercise, text: str) -> Markup:
    if text == Exercise.why:
        return Markup()
    if exercise.id in skills() or exercise.id in exercise_ids():
        for pattern, replacement in REWORDINGS.items():
            text = re.sub(pattern, replacement, text)
    return html_of(text, exercise.markdown) if text else Markup()
