import subprocess
import sys

import pytest

from cardkit import BadOption, new_game
from cardkit.coach.hints import costly, hint, hint_for
from cardkit.coach.players import PlayerError, choose_move, play_out, player_named
from cardkit.coach.strategy import Hint
from cardkit.registry import GAMES
from tests.support import ROOT


@pytest.mark.parametrize("name", GAMES)
def test_the_random_player_repeats_itself_and_finishes(name):
    for deal in range(5):
        short = GAMES[name].rules.lasting(2)
        first, second = (
            play_out(new_game(name, deal=deal, **short), player_named(name, "random")) for _ in range(2)
        )
        assert first.moves == second.moves
        assert first.status != "playing" or first.stuck


def test_an_unknown_player_lists_the_known():
    with pytest.raises(BadOption, match="random, greedy, tips, expert, coach"):
        player_named("Pinochle", "wizard")


def test_a_named_players_move():
    game = new_game("pinochle", deal=1)
    assert choose_move("pinochle", "Tips", game.view(0), game.legal_moves()) in game.legal_moves()


def test_each_seat_gets_its_own_player_and_view():
    seats = set()

    def second(view, moves):
        seats.add(view.seat)
        return moves[0]

    assert play_out(new_game("pinochle", deal=1, hands=2), "greedy", second).status == "over"
    assert seats == {1}


def test_none_gives_up_a_patience_but_not_a_match():
    assert play_out(new_game("pyramid", deal=1), lambda view, moves: None).resigned
    with pytest.raises(PlayerError, match="deal 1, move 1"):
        play_out(new_game("pinochle", deal=1), lambda view, moves: None)


def test_a_hint_is_for_the_seat_to_move_and_marks_the_game():
    game = new_game("pinochle", deal=4, hands=1)
    game.play(game.legal_moves()[0])
    assert hint(game) == hint_for("pinochle", game.view(1))
    assert game.assisted
    assert hint_for("pinochle", game.view(0)).move is None


def test_no_hint_when_over_or_stuck():
    game = new_game("betsy-ross", deal=1)
    game.resign()
    assert hint(game).move is None
    games = (play_out(new_game("pyramid", deal=deal), lambda view, moves: moves[0]) for deal in range(20))
    assert hint(next(game for game in games if game.stuck)).move is None


def test_the_tutor_warns_only_beyond_the_noise():
    sampled = Hint("1", "", values={"1": 0.6, "2": 0.5, "N": 0.2})
    assert [bool(costly(sampled, move)) for move in ("1", "2", "N", "R")] == [False, False, True, False]
    assert "can still be won" in costly(Hint("1", "", values={"1": 1, "N": 0}, exact=True), "N")
    points = Hint("AS", "", values={"AS": 5, "9S": -7, "QS": -35}, noise=4, in_points=True)
    assert costly(points, "9S") is None
    assert "about 40 points" in costly(points, "QS")
    assert costly(Hint(None, ""), "N") is None


def test_tips_and_simple_players_load_nothing_heavy():
    script = """
import sys
from cardkit import new_game
from cardkit.coach import hints, odds, workers
from cardkit.registry import GAMES
for name in GAMES:
    hints.findings(name, new_game(name, deal=1).view())
    for player in ("random", "greedy", "tips"):
        odds.simulate(name, player, 1, **GAMES[name].rules.lasting(1))
assert not {"numpy", "numba", "matplotlib"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True, cwd=ROOT)
