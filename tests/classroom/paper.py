"""Reading a worksheet, and holding it against the screen."""

import re
from html import unescape

from cardkit.cards import DECK, FACE_DOWN, face_up
from cardkit.classroom.paper.entries import Entry
from cardkit.classroom.paper.showing import Showing
from cardkit.classroom.tasks import Task
from cardkit.lessons.exercise_table import ExerciseTable
from cardkit.lessons.move_exercises import Reach


def words(page):
    page = page.decode() if isinstance(page, bytes) else page
    page = re.sub(r"(?s)<(style|svg).*?</\1>|</?span[^>]*>", "", page)
    return " ".join(unescape(re.sub("<[^>]*>", " ", page)).split())


def named_in(source):
    """Every card that is drawn, written or described anywhere in it."""
    source = re.sub("</?t?span[^>]*>", "", source)
    return {card for card in DECK if f"ink-{card}" in source or card.label in source or card.spoken in source}


def check_printing(exercise):
    entry = Entry(Task("own", "", exercise.title), Showing(exercise))
    room, scene = entry.room, ExerciseTable(exercise).scene()
    assert room.how or room.lines or room.boxes
    assert not re.search(
        r"(?i)\b(click|press|watch|button|screen|drag)\b", words(entry.question + entry.answer + entry.why)
    )
    assert not re.search(r"\b(W\d|[DT][FT])\b|\+[A2-9TJQK][CDHS]", words(entry.answer))
    on_screen = {card["name"] for spot in scene.felt["spots"] for card in spot["cards"]} - {None}
    described = " ".join(spot["description"] for spot in scene.felt["spots"])
    told = [exercise.task, described, scene.html, *(message.text for message in scene.messages)]
    on_paper = named_in(entry.question) | set(room.pencil)
    stock = getattr(exercise.start.position, "stock", ()) if isinstance(exercise, Reach) else ()
    assert on_paper <= on_screen | named_in(" ".join(told)) | set(stock)
    assert on_paper >= named_in(described)
    hidden = set(face_up(FACE_DOWN.intersection(exercise.start.position.all_cards())))
    if stock and not entry.shown.dealers_rows:  # it can be played from the sheet alone
        moved = {card for at, _ in entry.shown.line for card in stock if card not in at.stock}
        assert moved <= on_paper
    assert not hidden & on_paper
