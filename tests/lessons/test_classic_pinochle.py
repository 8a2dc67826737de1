"""The classic lesson's figures, its rules card, and the steps that hints link to."""

import json
import re

import pytest

from cardkit import ideas, new_game
from cardkit.coach.coach import coach_of
from cardkit.games.classic_pinochle import melds, tricks
from cardkit.lessons.catalogue import find_exercise
from cardkit.lessons.rules_card import rules_card
from cardkit.notebook_files import notebooks_folder
from tests.lessons.independent.classic_pinochle import PAYS

NOTEBOOK = json.loads((notebooks_folder() / "18-pinochle-family-table.ipynb").read_bytes())


def card_text():
    return " ".join(
        re.sub(r"<[^>]*>|&nbsp;", " ", rules_card()._repr_html_().partition("</button>")[2]).split()
    )


def test_the_card_has_every_meld_and_both_counts():
    text = card_text()
    for name, points in PAYS.items():
        assert re.search(rf"{name} (pays|[^a-z]\D*(10 \D*)?) ?{points}\b", text), name
    assert "A 10 K Q J 9 Last trick full 11 10 4 3 2 0 10 simple 10 10 5 5 0 0 10" in text
    assert "always total 250" in text and "☐ 1,000" in text and "☐ 300 ☐ 80" in text


def test_the_card_follows_the_engine(monkeypatch):
    monkeypatch.setattr(tricks, "LAST_TRICK_POINTS", 17)
    monkeypatch.setattr(melds, "SMALL_DOUBLE", 90)
    assert "always total 257" in card_text() and "☐ 90" in card_text()


def test_the_notebook_stores_todays_card():
    assert "".join(NOTEBOOK["cells"][-1]["outputs"][0]["data"]["text/html"]) == rules_card()._repr_html_()


@pytest.mark.parametrize("counting", tricks.COUNTINGS)
def test_tricks_make_250_however_they_are_counted(counting):
    game = new_game("pinochle", rules="classic", deal=1, hands=1, counting=counting)
    while game.status == "playing":
        game.play(game.legal_moves()[0])
    assert sum(game.position.trick_points) == 250


def test_marrying_first_would_have_paid_all_three_melds():
    hand = " ".join(find_exercise("classic-pinochle/one-new-card").start.view().hand)
    position = {"hand": hand, "melded": "MS MK MP", "trump": "H", "tricks": 5}
    assert new_game("pinochle", rules="classic", position=position).position.meld_points[0] == 140


@pytest.mark.parametrize("idea", ideas("classic-pinochle"), ids=lambda idea: idea.id)
def test_each_idea_speaks_at_its_step(idea):
    exercise = find_exercise(idea.step)
    view = exercise.start.view()
    cases = coach_of("classic-pinochle").expert.cases(view, view.moves())
    assert len({case.worth([idea]) for case in cases.values()}) > 1
    if exercise.kind == "move":
        assert next(iter(cases)) in exercise.right_moves
