"""The coach where there is no numba."""

import pytest

from cardkit import new_game
from cardkit.coach import coach
from cardkit.coach.hints import hint_for
from cardkit.coach.players import play_out
from cardkit.rules.position import lead_of


@pytest.fixture(autouse=True)
def no_numba(monkeypatch):
    monkeypatch.setattr(coach, "has_numba", lambda: False)


@pytest.mark.parametrize("name", ["betsy-ross", "corner-card", "pyramid", "sir-tommy"])
def test_it_wins_a_deal_that_the_expert_wins_in_the_same_way(name):
    games = (play_out(new_game(name, deal=deal, rules="classic"), "expert") for deal in range(1, 50))
    won = next(game for game in games if game.status == "won")
    assert play_out(won.restarted(), "coach").moves == won.moves
    at = next(at for at, each in enumerate(won.positions) if len(each.moves()) > 1)
    assert hint_for(name, won.positions[at].view()).move == won.moves[at]


def test_the_solver_wins_a_deal_that_the_expert_loses():
    game = new_game("sir-tommy", deal=21, rules="classic", shuffle="random")
    assert [play_out(game.restarted(), each).status == "won" for each in ("expert", "coach")] == [False, True]


def test_at_pinochle_it_leaves_the_expert_only_for_a_better_ending():
    gains = []
    for deal in range(4):
        expert, light = (
            play_out(new_game("pinochle", deal=deal, hands=1), each, "expert") for each in ("expert", "coach")
        )
        assert light.moves[:24] == expert.moves[:24]
        gains.append(lead_of(light.positions[-1], 0) - lead_of(expert.positions[-1], 0))
    assert min(gains) >= 0 and max(gains) > 0
