"""Trying a line: it is never played, never help, and never shows an unseen card."""

import runpy
from random import Random

import pytest

import cardkit
from cardkit.boards.free_play import FreePlay
from cardkit.boards.parts.look import change
from cardkit.boards.widget import Board
from cardkit.cards import DECK
from cardkit.coach.strategy import Hint
from cardkit.lessons.catalogue import find_exercise
from cardkit.lessons.exercise_table import ExerciseTable
from cardkit.shuffle import Generator
from cardkit.store.record import Record
from tests.boards.driver import Driver
from tests.support import PATIENCES, SETUPS, deck_starting, wander

KNOWN = {"stock": "3 4 5", "waste": "...", "pass": 2}


def board_of(game):
    return Driver(Board(FreePlay(Record(game, "one id")).table))


def offered(driver):
    return {button["label"] for button in driver.scene["moves"] + driver.scene["buttons"] if button["enabled"]}


def twin_of(game, seed):
    """A game with the same view, in which the unseen cards lie differently."""
    twin = game.restarted()
    for move in game.moves:
        twin.play(move)
    twin.positions[-1] = game.view().guess(Generator(seed))
    assert twin.view() == game.view() and twin.position != game.position
    return twin


def check_nothing_leaks(game):
    drivers, random, unseen = [board_of(game), board_of(twin_of(game, 1234))], Random(1), game.view().unseen
    steps, first = game.steps[:], drivers[0].do("try")
    drivers[1].do("try")
    trying, longest = first.board.screen.aside, 0
    for _ in range(5):
        spots = [spot["id"] for spot in first.scene["felt"]["spots"]]
        legal = trying.legal_moves()
        blunder = f"drop {random.choice(spots)} {random.choice(spots)}"
        for action in blunder, f"play {random.choice(legal)}" if legal else "back":
            one, other = (driver.do(action).scene | {"revision": "", "answered": ""} for driver in drivers)
            assert one == other and "went wrong" not in first.said
            assert not set(first.cards()) & set(unseen)
            assert not [card for card in unseen if card.label in first.said.split(" needs ")[0]]
        longest = max(longest, len(trying.now.line))
    assert longest and game.steps == steps and not game.assisted


@pytest.mark.parametrize(("name", "options"), [each for each in SETUPS if each[0] in PATIENCES], ids=str)
def test_games_with_one_view_give_the_same_scenes(name, options):
    check_nothing_leaks(wander(cardkit.new_game(name, deal=3, **options), 9))


def test_a_teachers_game_has_room_to_plan_and_no_card_goes_on_an_unseen_one(golf_file):
    runpy.run_path(str(golf_file))
    check_nothing_leaks(cardkit.new_game("golf", deal=3))
    driver = board_of(cardkit.new_game("golf", deck=deck_starting(" ".join([*DECK[1:29], "AC"])))).do("try")
    assert "have not seen" in driver.do("play N", "play 1").said
    assert driver.cards("waste")[-1] is None and driver.scene["figures"]["Score"] == "0 of 35"


def test_an_unseen_king_does_not_go_by_itself():
    cards = [card for card in DECK if card.rank != 13]
    game = cardkit.new_game("pyramid", deck=[*cards[:29], "KC", "KD", "KH", "KS", *cards[29:]])
    driver = board_of(game).do("try", "play N")
    assert driver.cards("stock")[-1] is None and "13 alone" not in driver.said
    assert driver.scene["figures"]["Score"] == board_of(game).scene["figures"]["Score"]
    assert "have not seen" in driver.do("play N").said and len(driver.cards("waste")) == 1
    assert "13 alone" in driver.do("real").said


def test_a_line_is_tried_stepped_back_and_left_with_the_game_untouched():
    game = cardkit.new_game("betsy-ross", position=KNOWN)
    driver = board_of(game)
    before = driver.scene["felt"]
    driver.do("try", "drop stock f1", "obvious stock")
    assert driver.scene["data"]["aside"] == "trying" and "nothing is played" in driver.scene["banner"]
    ghosts = [card["name"] for spot in driver.scene["felt"]["spots"] for card in spot["cards"] if card["ghost"]]
    assert [name[0] for name in ghosts] == ["3", "4"]
    assert "needs a 6" in driver.do("play 2").said
    assert "cannot be done here" in driver.do("hint").said
    assert driver.do("back").cards("f1")[-1][0] == "3"
    assert driver.do("return").scene["felt"] == before
    assert (game.revision, game.assisted) == (0, False)


def test_a_line_played_for_real_is_the_players_own():
    game = cardkit.new_game("betsy-ross", position=KNOWN)
    driver = board_of(game).do("try", "play 1", "play 1", "play N", "real").auto().auto()
    assert (game.moves, game.assisted, driver.scene["auto"]) == (["1", "1", "N"], False, None)


@pytest.mark.parametrize("interruption", ["undo", "play N"])
def test_another_move_stops_a_line(interruption):
    game = cardkit.new_game("betsy-ross", position=KNOWN)
    assert board_of(game).do("try", "play 1", "play 1", "real", interruption).scene["auto"] is None


def test_the_tutor_sees_each_move_of_a_line(monkeypatch):
    hint = Hint("1", "", values={"1": 1, "N": 0}, exact=True)
    monkeypatch.setattr("cardkit.boards.parts.coaching.advice", lambda table: hint)
    game = cardkit.new_game("betsy-ross", position=KNOWN)
    driver = board_of(game)
    change(driver.board.screen.visitor, tutor=True)
    driver.do("try", "play 1", "play N", "play N", "real").auto()
    assert game.moves == ["1"] and driver.scene["dialog"] and not driver.scene["auto"]
    assert driver.do("anyway").scene["auto"][0] == "go_on"


def test_a_move_from_a_cell_ends_the_trying():
    game = cardkit.new_game("betsy-ross", position=KNOWN)
    driver = board_of(game).do("try", "play 1")
    game.play("N")
    assert "aside" not in driver.scene["data"] and driver.cards("f1")[-1][0] == "2"


def test_pinochle_has_no_line_to_try():
    driver = board_of(cardkit.new_game("pinochle", deal=3))
    assert "Try a line" not in offered(driver) and "no move to try" in driver.do("try").said


@pytest.mark.parametrize("action", ["try", "pencil", "why", "show_me"])
def test_an_exercise_gains_no_aid(action):
    driver = Driver(Board(ExerciseTable(find_exercise("betsy-ross/use-the-waste"))))
    assert "cannot be done here" in driver.do(action).said
