import threading

import pytest

import cardkit
from cardkit.boards.parts import coaching
from cardkit.coach.strategy import Hint
from tests.boards.driver import Driver
from tests.support import SETUPS, deck_starting, wander, won_trace


def table(name="betsy-ross", **options):
    game = cardkit.new_game(name, **({"deal": 7} if "deck" not in options else {}), **options)
    return game, Driver(cardkit.board(game))


def test_a_late_or_repeated_click_is_ignored():
    game, driver = table()
    old = driver.scene["revision"]
    driver.do("play N", "play N", "drop stock waste", "undo", "new", revision=old)
    assert game.moves == ["N"] and driver.board.game is game
    driver.do("undo").do("play N", revision=old)
    assert game.moves == []


def test_a_move_from_a_cell_moves_the_board():
    game, driver = table()
    game.play("N")
    assert driver.scene["data"]["moves"] == 1


@pytest.mark.parametrize(("name", "options"), SETUPS, ids=str)
def test_no_hidden_card_is_in_any_widget_state(name, options):
    game, driver = table(name, **options)
    wander(game, 6)
    driver.do("fan", "tips", "help")
    unseen = game.view().unseen
    hidden = [card for card in unseen if unseen.count(card) == game.rules.pack.count(card)]
    state = str({key: value for key, value in driver.board.get_state().items() if key not in ("_esm", "_css")})
    assert hidden and not [card for card in hidden if f'"{card}"' in state or card.spoken in state]


@pytest.mark.parametrize(
    "message",
    [{}, {"action": 1}, {"action": "scene"}, {"action": "drop x y"}, {"action": "seek x"}, {"action": "retry 99"},
     {"action": "play " + "N" * 9999}, {"action": "arrange 0 1"}, {"action": "review"}, {"action": "want all"},
     {"action": "sort", "fields": 3}, {"hello": "short"}],
    ids=range(12),
)  # fmt: skip
def test_a_bad_message_is_explained_and_changes_nothing(message):
    game, driver = table()
    driver.post(message | {"revision": driver.scene["revision"]})
    assert driver.scene["messages"][-1]["tone"] == "bad" and "went wrong" not in driver.said
    assert game.steps == []


def test_a_fault_in_cardkit_shows_on_the_board(monkeypatch):
    game, driver = table()
    monkeypatch.setattr(game, "play", lambda move: 1 / 0)
    assert "ZeroDivisionError" in driver.do("play N").said


def test_automatic_moves_wins_losses_and_being_stuck_are_said():
    assert "K♦ is 13 alone" in table("pyramid", deck=deck_starting("AC"))[1].said
    assert "6♣ has the base rank" in table("corner-card", deck=deck_starting("AC"))[1].said
    assert "You gave up" in table()[1].do("resign").said
    assert "No move is left" in table(deck=deck_starting("KH"), redeals=0)[1].do(*["play N"] * 44).said
    game, moves = won_trace("betsy-ross")
    assert "You won" in Driver(cardkit.board(game)).do(*(f"play {move}" for move in moves)).said
    dead = "QC QD QH QS JC JD JH JS KC KD KH KS 3C 3D 3H 3S 4C 4D 4H 4S 5C AC AD AH AS 2C 2D 2H"
    assert "You are stuck" in table("pyramid", deck=deck_starting(dead))[1].said


def test_the_computer_waits_to_be_paced_and_undo_takes_back_a_whole_turn():
    game, driver = table("pinochle")
    assert "Deal" not in driver.scene["subtitle"]
    driver.do(f"play {game.legal_moves()[0]}")
    for card in game.rules.pack:  # the refusal must not depend on what the computer holds
        assert driver.do(f"play {card}").scene["messages"][-1]["text"] == "It is not your turn."
    driver.auto()
    assert len(game.moves) == 2 and "took the trick" in driver.said
    assert len(driver.cards("mine") + driver.cards("theirs")) == 2
    driver.do("undo")
    assert game.moves == []
    driver.do("redo")
    assert len(game.moves) == 2


def test_sorting_lasts_until_cancelled():
    game, driver = table("pinochle")
    assert "'x' is not a suit, and c is there twice, and d is missing" in driver.do("sort", order="ccshx").said
    driver.do("sort", order="H, s ♦ c").do(f"play {game.legal_moves()[0]}").auto()
    suits = [card[1] for card in driver.cards("hand")]
    assert suits == sorted(suits, key="HSDC".index) and len(suits) == 10
    before = driver.do("sort", order="").cards("hand")
    assert driver.do("arrange 0 9").cards("hand") == [*before[1:], before[0]]


def test_help_comes_in_three_steps():
    game, driver = table()
    hint = cardkit.hint(cardkit.new_game("betsy-ross", deal=7))
    driver.do("hint").until(lambda scene: hint.nudge in driver.said)
    assert game.assisted and not driver.scene["marks"] and not driver.scene["glow"]
    assert set(driver.do("hint").scene["marks"]) <= set(hint.cards) and hint.reason not in driver.said
    assert hint.reason in driver.do("hint").said and driver.scene["glow"]
    assert driver.do("hint").board.game.moves == [hint.move]


def test_a_hint_that_arrives_after_a_move_is_dropped(monkeypatch):
    release, answered = threading.Event(), threading.Event()
    monkeypatch.setattr(coaching, "hint_for", lambda *_: release.wait() and Hint("N", "stale", "stale"))
    game, driver = table()
    assert "thinking" in driver.do("hint").said
    driver.do("play N")
    redraw = driver.board.screen.refresh
    driver.board.screen.refresh = lambda: (redraw(), answered.set())
    release.set()
    assert answered.wait(60) and game.moves == ["N"] and "stale" not in driver.said


@pytest.mark.parametrize(("answer", "moves"), [("anyway", ["N"]), ("rethink", []), ("hint", [])])
def test_the_tutor_stops_a_costly_move(monkeypatch, answer, moves):
    monkeypatch.setattr(
        coaching, "hint_for", lambda *_: Hint("3", "why", "nudge", values={"3": 1, "N": 0}, exact=True)
    )
    game, driver = table(deck=deck_starting("9H"))
    driver.do("tutor", "play N").until(lambda scene: scene["dialog"])
    assert game.moves == [] and "not after that move" in driver.scene["dialog"]["html"]
    assert not driver.do(answer).scene["dialog"] and game.moves == moves


@pytest.mark.parametrize(("name", "options"), [("pyramid", {}), ("pinochle", {"hands": 2})])
def test_the_demo_plays_on_into_the_next_deal(name, options):
    game, driver = table(name, **options)
    driver.do("demo")
    while driver.board.game is game:
        driver.auto()
    assert game.status != "playing" or game.stuck
    assert not driver.board.screen.record.demo
    assert driver.auto().board.screen.record.demo and driver.board.game.options == game.options


def test_a_review_leads_back_to_the_losing_move(monkeypatch):
    monkeypatch.setattr("cardkit.coach.hindsight.LONG_LOOKS", (0.1,))
    game, _ = won_trace("betsy-ross")
    while game.status == "playing":
        game.play(game.legal_moves()[-1])
    point = cardkit.review(game).turning_points[0]
    driver = (
        Driver(cardkit.board(game)).do("review").until(lambda scene: "ck-verdict" in scene["dialog"]["html"])
    )
    assert f'data-action="retry {point.index}"' in driver.scene["dialog"]["html"]
    driver.do(f"retry {point.index}")
    assert (len(game.moves), game.status) == (point.index, "playing")


def test_a_deal_that_can_be_won():
    _, driver = table("pyramid", rules="classic")
    game = driver.do("want tips").auto().board.game
    assert game.rule_set == "classic" and "can be won" in driver.said
    assert cardkit.solve(game).winnable
