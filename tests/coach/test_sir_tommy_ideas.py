import pytest

from cardkit import explain, new_game
from cardkit.coach.players import play_out
from cardkit.games.sir_tommy import ideas
from cardkit.games.sir_tommy.players import by_tips
from cardkit.lessons.catalogue import find_exercise

EXPERT = ideas.EXPERT


def table(piles, stock="", foundations="", rules="classic"):
    position = {"foundations": foundations, "piles": piles.split("|"), "stock": stock}
    return new_game("sir-tommy", rules=rules, position=position)


@pytest.mark.parametrize(
    ("idea", "game", "move", "amount", "text"),
    [
        (
            ideas.saves_the_last,
            table("5C 9D|5D 6H|5H KS|5S", "8C"),
            "4",
            -1,
            "8♣ on pile 4 would bury 5♠, and with all four 5s buried the game is lost.",
        ),
        (
            ideas.plays_up,
            table("AC|5D|6H|7S", "8C 8D 9H 9S", rules="house"),
            "1",
            -1,
            "8♣ on pile 1 would cover A♣, which could go to a foundation this round.",
        ),
        (
            ideas.digs,
            table("9C KD 2H 5S|5D", "8C", "4"),
            "11",
            1 + 3,
            "5♠ has 2♥ and 9♣ buried beneath it (1 of them lower than it).",
        ),
        (
            ideas.makes_a_run,
            table("9C", "8C"),
            "1",
            1,
            "8♣ on pile 1 would lie on 9♣, which can follow it straight onto a foundation.",
        ),
        (
            ideas.buries_once,
            table("9C 3D 4H KS", "8C"),
            "1",
            -2,
            "8♣ on pile 1 would be one more higher card over 4♥ and 3♦, buried there already.",
        ),
        (
            ideas.buries_close,
            table("2C 9C 7D 4H", "8C"),
            "1",
            -(4 + 1),
            "8♣ on pile 1 would bury 4♥ and 7♦, 5 ranks lower in all.",
        ),
        (
            ideas.keeps_room,
            table("KS|QD|4H|5H", "JC"),
            "1",
            -(3 + 3 * 5),
            "J♣ on pile 1 would leave no room there for 6 cards (ranks queen to king) still to come, "
            "3 of them too high for every other pile.",
        ),
    ],
    ids=lambda value: getattr(value, "id", ""),
)
def test_what_an_idea_says(idea, game, move, amount, text):
    assert idea(game.view(), move)[:2] == (amount, text)


@pytest.mark.parametrize("idea", EXPERT.rules, ids=lambda idea: idea.id)
def test_in_each_lesson_step_the_tips_go_wrong_and_that_idea_puts_them_right(idea):
    exercise = find_exercise(idea.step)
    view, moves = exercise.start.view(), exercise.start.legal_moves()
    assert EXPERT(view, moves) in exercise.right_moves
    assert exercise.verdicts[by_tips(view, moves)].mistake == idea.name.lower()


def test_a_card_that_goes_straight_up_buries_nothing():
    piles = "3S|9D|9H|9S"
    assert ideas.buries_close(table(piles, "6C 5D KD KH", "4", "house").view(), "1") is None
    assert ideas.buries_close(table(piles, "6C 7D KD KH", "4", "house").view(), "1").amount == -3


def test_passing_over_an_ace_is_spoken_against():
    game = table("-|-|-|-", "AC 9D 9H 9S", rules="house")
    for move in "1234":
        game.play(move)
    why = explain(game, "N")
    assert why.idea == "plays-up" and "A♣" in why.text


def won(player, deals):
    games = (new_game("sir-tommy", deal=deal, rules="classic", shuffle="random") for deal in deals)
    return sum(play_out(game, player).status == "won" for game in games)


def test_the_expert_beats_the_tips():
    assert won("expert", range(1, 26)) > won("tips", range(1, 26))


def test_the_lessons_last_deal_is_won_by_the_expert_alone():
    start = find_exercise("sir-tommy-expert/whole-deal").start
    assert [play_out(start.restarted(), player).status for player in ("expert", "tips")] == ["won", "lost"]
