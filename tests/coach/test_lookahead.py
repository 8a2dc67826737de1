"""What the Betsy Ross and Pyramid coaches both promise."""

import subprocess
import sys

import pytest

from cardkit import new_game
from cardkit.cards import UNSEEN
from cardkit.coach.coach import coach_of
from cardkit.coach.explain import EQUALLY_LIKELY, counted, listed
from cardkit.coach.players import play_out
from cardkit.coach.racing import seed_of
from tests.support import ROOT

SETUPS = [
    *(("betsy-ross", {"redeals": redeals}) for redeals in (0, 1, 2, 1000, None)),
    *(
        ("pyramid", {"redeals": redeals, "hand_with_waste": both})
        for redeals in (0, 2, 1000, None)
        for both in (False, True)
    ),
]


@pytest.mark.parametrize(("name", "options"), SETUPS, ids=str)
def test_following_hints_ends_the_game_and_keeps_their_promises(name, options):
    coach, game, promised = coach_of(name), new_game(name, deal=4, **options), set()
    while game.status == "playing" and (hint := coach.advise(view := game.view())).move:
        assert len(game.moves) < 1000
        assert hint.move == coach.play(view, game.legal_moves())
        assert set(hint.values) <= set(game.legal_moves())
        assert all(card.label in hint.reason for card in hint.cards)
        assert "trial games" not in hint.reason or EQUALLY_LIKELY in hint.reason + hint.caveat
        for finding in (finding for tip in coach.strategy.tips for finding in tip(view)):
            assert UNSEEN not in finding.cards and all(card.label in finding.text for card in finding.cards)
        if hint.exact and hint.move in hint.values:
            promised.add(hint.values[hint.move])
        game.play(hint.move)
    assert promised <= {game.status == "won"}


@pytest.mark.parametrize(("name", "options"), SETUPS, ids=str)
def test_the_plain_players_finish(name, options):
    strategy = coach_of(name)
    for deal in range(6):
        for player in (strategy.greedy, strategy.by_tips):
            game = play_out(new_game(name, deal=deal, **options), player)
            assert game.status != "playing" or game.stuck


@pytest.mark.parametrize("name", ["betsy-ross", "pyramid"])
def test_a_hint_does_not_depend_on_earlier_ones(name):
    first, other = (new_game(name, deal=deal, rules="classic").view() for deal in (1, 2))
    hints = [coach_of(name).advise(view) for view in (first, other, first)]
    assert hints[0] == hints[2]


def test_tips_and_seeds_need_no_numpy_and_are_the_same_in_another_process():
    code = """
import sys, cardkit
from cardkit.coach.racing import seed_of
for name in "betsy-ross", "pyramid":
    game, strategy = cardkit.new_game(name, deal=1), cardkit.registry.strategy_of(name)
    [tip(game.view()) for tip in strategy.tips]
    [player(game.view(), game.legal_moves()) for player in (strategy.greedy, strategy.by_tips)]
assert not {"numpy", "numba"} & set(sys.modules)
print(seed_of(game.view()))
"""
    output = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT)
    assert int(output) == seed_of(new_game("pyramid", deal=1).view())


def test_wording():
    assert listed(["a", "b", "c"], "or") == "a, b or c"
    assert [counted(each, "card") for each in (0.4, 1.4, 2.6)] == ["1 card", "1 card", "3 cards"]
