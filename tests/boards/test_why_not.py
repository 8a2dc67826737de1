"""Why not this, a hint's idea, and lines played out with ghost cards."""

from dataclasses import replace

import pytest

import cardkit
from cardkit.boards.aside import Showing
from cardkit.boards.parts.look import change
from cardkit.coach.expert import Idea
from cardkit.coach.players import play_out
from cardkit.coach.strategy import Hint, Objection, Why
from tests.boards.test_pencil import ending
from tests.boards.test_planning import board_of, offered, twin_of
from tests.support import wander

IDEA = Idea("order", "Keep the order", "Do not bury a card that comes first.", "sir-tommy", mark="first")


@pytest.fixture
def coach(monkeypatch):
    """A coach who likes "2" in the endings here, and has an idea against "N"."""
    game = ending("JH QC KS JC KD")
    queen = game.view().stock[1:2]
    hint = Hint("2", "Play it to 2.", "Look.", (game.view().hand, *queen), {"2": 1, "N": 0}, exact=True)
    hint = replace(hint, idea="order", rival="N", objections={"N": Objection("order", "", queen)})
    hint = replace(hint, line=["2", "N"], caveat="I assume a fair shuffle.")
    why = Why("N", "That buries it.", "order", "2", ["N", "N", "N", "1"], queen)
    monkeypatch.setattr("cardkit.boards.parts.coaching.advice", lambda table: hint)
    monkeypatch.setattr("cardkit.boards.parts.why_not.Asking._verdict", lambda self: self.move and why)
    for module in "coaching", "why_not":
        monkeypatch.setattr(f"cardkit.boards.parts.{module}.idea_named", lambda game, key: IDEA)
    monkeypatch.setattr("cardkit.boards.parts.why_not.lesson_link", lambda lesson, step: f"/{lesson}")
    return game


def test_a_move_is_judged_played_out_and_taken_back(coach):
    driver = board_of(coach).do("why", "play 3")
    assert "finished" in driver.said and not coach.assisted
    driver.do("drop stock waste")
    assert "That buries it. Keep the order: Do not bury" in driver.said and coach.assisted
    wastes = []
    while driver.scene["auto"]:
        wastes.append(len(driver.auto().cards("waste")))
    assert wastes == [1, 2, 3, 3, 0] and coach.moves == []
    assert driver.scene["marks"] == {"QC": "first"} and 'href="/sir-tommy"' in driver.scene["html"]
    assert driver.do("pick 0").scene["data"]["aside"] == "asking"


def test_a_line_can_be_paused_stepped_skipped_and_replayed(coach):
    driver = board_of(coach).do("why", "play N")
    assert driver.scene["without_motion"] == "seek 4"
    assert driver.auto().do("run", "tick").scene["slider"] == [1, 4] and not driver.scene["auto"]
    assert "Step 4 of 4: Play J♣ to foundation 1" in driver.do("seek 99").scene["prompt"]
    assert "only being shown" in driver.do("tap stock").said
    assert driver.do("run").auto().scene["slider"] == [1, 4]


def test_a_long_line_goes_faster():
    table = board_of(cardkit.new_game("betsy-ross", position={"stock": "...", "pass": 2})).board.screen
    short, long = (Showing(table, ["N"] * count, []).scene().auto[1] for count in (3, 40))
    assert long < short / 2


def test_the_tutor_offers_it_for_the_held_move_and_still_holds_it_afterwards(coach):
    driver = board_of(coach)
    change(driver.board.screen.visitor, tutor=True)
    assert "why" in [button["action"] for button in driver.do("play N").scene["dialog"]["buttons"]]
    assert "That buries it" in driver.do("why").said and not driver.scene["dialog"]
    driver.do("return", "anyway")
    assert coach.moves == ["N"]


def test_a_hint_gives_its_idea_mark_lesson_and_line_and_its_caveat_once(coach):
    driver = board_of(coach).do("hint")
    assert not driver.scene["html"] and "aside" not in driver.do("show_me").scene["data"]
    driver.do("hint", "hint")
    assert IDEA.text in driver.said and "fair shuffle" in driver.said
    assert driver.scene["marks"] == {"JH": "", "QC": "first"}
    assert 'href="/sir-tommy" target="_blank"' in driver.scene["html"]
    assert driver.do("show_me", "seek 1").cards("f2")[-1] == "JH" and coach.moves == []
    driver.do("return", "play N", "hint", "hint", "hint")
    assert IDEA.text in driver.said and "fair shuffle" not in driver.said


def test_the_real_coach_judges_from_the_view_alone():
    game = wander(cardkit.new_game("calculation", deal=3), 6)
    drivers = [board_of(each).do("why", "play 2") for each in (game, twin_of(game, 5))]
    for driver in drivers:
        driver.until(lambda scene: scene["data"]["aside"] == "showing").do("seek 99")
    assert cardkit.explain(game, "2").text in drivers[0].said
    one, other = (driver.scene | {"revision": ""} for driver in drivers)
    assert one == other


@pytest.mark.parametrize("deal", range(4))
def test_in_pinochle_a_trick_is_shown_but_not_the_draw(deal):
    game = cardkit.new_game("pinochle", deal=deal)
    while game.turn or not game.view().led or game.view().hand_number == 1:
        game.play(game.legal_moves()[0])
    driver, card = board_of(game), game.legal_moves()[0]
    table, hand, figures = driver.board.screen, driver.cards("hand"), driver.scene["figures"]
    totals = [row[1] for row in driver.scene["scores"]]
    table.aside = Showing(table, [card], [])
    driver.do("seek 1")
    hand.remove(card)
    assert driver.cards("mine") == [card] and driver.cards("hand") == [*hand, None]
    assert [row[1] for row in driver.scene["scores"]] == totals
    assert "took the trick" in driver.said and "scored" not in driver.said
    assert driver.scene["figures"]["Hand"] == figures["Hand"] and offered(driver) == {"Replay", "Back to game"}


def test_the_tutors_hint_button_never_plays_a_move(coach):
    driver = board_of(coach).do("hint", "hint", "hint")
    change(driver.board.screen.visitor, tutor=True)
    assert "Play it to 2." in driver.do("play N", "hint").said and coach.moves == []
    driver.do("hint")
    assert coach.moves == ["2"]


def test_a_line_that_loses_says_so():
    driver = board_of(ending("QC KS JH JC KD"))
    table = driver.board.screen
    lost = play_out(table.game.restarted(), lambda view, moves: "N" if "N" in moves else moves[0])
    table.aside = Showing(table, lost.moves, [])
    assert lost.status == "lost" and driver.do("seek 99").scene["prompt"].endswith("so that loses.")
    assert "loses" not in driver.do("seek 1").scene["prompt"]
