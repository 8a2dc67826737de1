import random
import subprocess
import sys
from functools import cache

import pytest

from cardkit import new_game
from cardkit.cards import DECK, SUITS, card_of, read_cards
from cardkit.coach.coach import coach_of
from cardkit.coach.racing import Batch, race
from cardkit.games.sir_tommy import playouts, search, tips
from cardkit.games.sir_tommy.rules import NUMBERS, SirTommy

COACH = coach_of("sir-tommy")
RULES = ["classic", "house"]


def table(piles, stock=""):
    """A classic position with only these cards."""
    return SirTommy(read_cards(stock), tuple(map(read_cards, piles.split("|"))), ((),) * 4, NUMBERS, False)


def ending(seed):
    rng = random.Random(seed)
    heights, rounds = [13] * 4, seed % 2 == 1
    for _ in range(rng.randint(8, 13)):
        heights[rng.choice([0, 0, 0, 1, 1, 2, 3])] -= 1
    foundations = tuple(
        tuple(card_of(rank + 1, suit) for rank in range(height))
        for suit, height in zip(SUITS, heights, strict=True)
    )
    left = [card for card in DECK if not any(card in pile for pile in foundations)]
    rng.shuffle(left)
    size, piles = rng.randint(0, 6 if rounds else 4), [()] * 4
    for card in left[size:]:
        piles[rng.randrange(3)] += (card,)
    open_piles = tuple(sorted(rng.sample(NUMBERS, size % 4))) if rounds else NUMBERS
    return SirTommy(tuple(left[:size]), tuple(piles), foundations, open_piles, rounds)


@cache
def best_score(position):
    """By brute force. Which of two equal foundations takes a card cannot matter, so only the first is tried."""
    best, tried = position.score, set()
    for move in position.moves():
        if best < 52 and (move[0], len(move)) not in tried:
            tried.add((move[0], len(move)))
            best = max(best, best_score(position.after(move)))
    return best


def replay(position, moves):
    for move in moves:
        assert move in position.moves()
        position = position.after(move)
    return position


def finish(position, player):
    while (moves := position.moves()) and (move := player(position.view(), moves)):
        position = replay(position, [move])
    return position


def hinted(view, moves):
    hint = COACH.advise(view)
    assert hint.move == COACH.play(view, moves)
    assert set(hint.values) in (set(), set(moves))
    assert not hint.cards or hint.cards[0].label in hint.reason
    assert "an unseen card" not in hint.reason + hint.nudge
    return hint.move


def test_a_buried_rank():
    view = table("5C 9D|5D 2C 6H|5H KS|5S 7C")
    (finding,) = tips.buried_rank(view)
    assert finding.cards == ("5C", "5D", "5H", "5S")
    assert not tips.buried_rank(table("5C 9D|5D 2C 6H|5H KS|5S 4C"))


def test_a_rank_one_card_from_being_buried():
    view = table("5C 9D|5D 6H|5H KS|5S", stock="8C")
    assert [finding.cards for finding in tips.nearly_buried_rank(view)] == [("5C", "5D", "5H")]
    assert [finding.cards for finding in tips.fatal_piles(view)] == [("5S",)]
    assert [finding.cards for finding in tips.safe_piles(view)] == [("9D",), ("KS",)]
    played = view.changed(piles=(*view.piles[:3], ()), foundations=(read_cards("AS 2S 3S 4S 5S"), (), (), ()))
    assert not tips.nearly_buried_rank(played)


def test_a_card_laid_on_a_lower_one():
    assert [finding.cards for finding in tips.laid_on_lower(table("KD 4C 9H 9S 2D|||"))] == [("9H", "4C")]


def test_the_solver_confirms_a_buried_rank():
    position = new_game("sir-tommy", deal=0, rules="classic", shuffle="random").position
    while not tips.buried_rank(position):
        position = position.after("1")
    assert COACH.solve(position, 1000).winnable is False
    assert "cannot be won" in COACH.advise(position.view()).reason


def test_plain_players_load_no_numpy():
    code = (
        "import sys, cardkit; from cardkit.games.sir_tommy.strategy import STRATEGY as S;"
        "view = cardkit.new_game('sir-tommy', deal=1).view(); [tip(view) for tip in S.tips];"
        "S.greedy(view, view.moves()); S.by_tips(view, view.moves()); assert 'numpy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("rules", RULES)
def test_every_player_finishes(rules):
    for deal in range(2):
        for player in COACH.greedy, COACH.by_tips, hinted:
            finish(new_game("sir-tommy", deal=deal, rules=rules).position, player)


def test_hints_stop_only_when_nothing_scores_and_win_known_endings():
    for seed in range(150):
        start = ending(seed)
        if start.moves():
            assert (COACH.advise(start.view()).move is None) == (best_score(start) == start.score), seed
        end = finish(start, hinted)
        if len(start.unseen) <= 1:
            assert end.won == (best_score(start) == 52), seed


def test_a_hint_depends_on_the_view_alone():
    position = replay(new_game("sir-tommy", deal=5, rules="classic").position, "1234")
    other = position.changed(stock=position.stock[:1] + position.stock[:0:-1])
    assert COACH.advise(position.view()) == COACH.advise(other.view())


def test_solver_agrees_with_brute_force():
    verdicts = set()
    for seed in range(300):
        position = ending(seed)
        truth = best_score(position) == 52
        verdicts.add(truth)
        for solution in COACH.solve(position, 100_000), search.exhaust(position, 100_000):
            assert solution.winnable == truth, seed
            assert replay(position, solution.moves).won == truth
    assert verdicts == {True, False}


def test_solver_out_of_budget_is_undecided():
    assert COACH.solve(new_game("sir-tommy", deal=1).position, 1).winnable is None


@pytest.mark.parametrize("rules", RULES)
def test_trial_games_replay_in_the_engine(rules):
    starts = [new_game("sir-tommy", deal=deal, rules=rules).position for deal in range(30)]
    for position in starts + [ending(seed) for seed in range(60)]:
        score, steps = playouts.Playouts(position, []).attempt(3)
        assert replay(position, search.moves_of(position, steps)).score == score


def test_the_kernel_buries_what_the_tips_do():
    position = replay(new_game("sir-tommy", deal=2, rules="classic", shuffle="random").position, "1121324" * 5)
    tallies = playouts.Playouts(position, []).start[0][:, :, playouts.BURIED]
    for pile, tally in zip(position.piles, tallies, strict=True):
        assert tally[len(pile)] == sum(16**card.rank for card in tips.buried_in(pile))


def test_a_race_drops_a_clear_loser_and_prefers_the_natural_move():
    calls = []

    def trials(index, number):
        calls.append(index)
        return Batch([index < 2] * 64, [index < 2] * 64, [])

    run = race(trials, 3, 5)
    assert (run.best, run.means) == (0, [1, 1, 0])
    assert calls.count(2) == 1
