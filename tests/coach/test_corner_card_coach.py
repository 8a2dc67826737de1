import random
import subprocess
import sys

import numpy as np
import pytest

from cardkit import new_game
from cardkit.cards import DECK, SUITS, card_of, read_cards, wrap
from cardkit.coach.coach import coach_of
from cardkit.games.corner_card import kernels, plans, search, tips
from cardkit.games.corner_card.cross import arrangements
from cardkit.games.corner_card.playouts import Playouts
from cardkit.games.corner_card.rules import CornerCard

COACH = coach_of("corner-card")
OPTIONS = [{"redeals": redeals, "any_suit": any_suit} for redeals in (0, 2, None) for any_suit in (False, True)]


def table(cross, stock="", waste="", base=1, any_suit=True):
    """A position with only these cards, and one club in a corner."""
    piles = tuple(read_cards(pile) for pile in cross.split("|"))
    corners = ((card_of(base, "C"),), (), (), ())
    return CornerCard(read_cards(stock), read_cards(waste), 0, 1, piles, corners, base, any_suit)


def ending(seed):
    """A few cards anywhere at all, even in piles that play could not build, and the rest in the corners."""
    rng = random.Random(seed)
    base, heights = rng.randint(1, 13), [13] * 4
    suits = rng.sample(range(4), rng.randint(2, 4))
    for _ in range(rng.randint(7, 12)):
        heights[rng.choice(suits)] -= 1
    if seed % 10 == 0:
        heights = [0, 13, 13, 13]
    corners = tuple(
        tuple(card_of(wrap(base + at), suit) for at in range(height))
        for suit, height in zip(SUITS, heights, strict=True)
    )
    left = [card for card in DECK if not any(card in corner for corner in corners)]
    rng.shuffle(left)
    if seed % 2:
        left.sort(key=lambda card: (card.rank - base) % 13 - 3 * rng.random())
    piles = [() for _ in range(7)]
    for at, card in enumerate(left):
        piles[at if at < 5 else rng.choice([0, 1, 2, 3, 4, 5, 6, 6])] += (card,)
    redeals, any_suit = rng.choice([0, 0, 1, None]), rng.random() < 0.5
    return CornerCard(piles[5], piles[6], redeals, 1, tuple(piles[:5]), corners, base, any_suit)._settled()


def can_win(position):
    seen, stack = set(), [position]
    while stack:
        position = stack.pop()
        if position.won:
            return True
        key = position.key(), position.redeals_left
        if key not in seen:
            seen.add(key)
            stack += map(position.after, reversed(position.moves()))
    return False


def replay(position, moves):
    for move in moves:
        assert move in position.moves()
        position = position.after(move)
    return position


def finish(position, player):
    """Follow a player to the end, failing if it ever repeats a position."""
    seen = set()
    while (moves := position.moves()) and (move := player(position.view(), moves)):
        key = position.stock, position.waste, position.cross, position.redeals_left
        assert key not in seen
        seen.add(key)
        position = replay(position, [move])
    return position


def hinted(view, moves):
    hint = COACH.advise(view)
    assert hint.move == COACH.play(view, moves)
    assert (hint.move is None) == view.stuck
    assert set(hint.values) <= set(moves)
    assert hint.move in (None, "R") or hint.cards[0].label in hint.reason
    assert "unseen card." not in hint.reason
    return hint.move


def test_spaces_and_how_to_make_one():
    view = table("9H 8S|TD||KC|3H", stock="5D")
    assert [finding.cards for finding in tips.spaces(view)] == [("5D",)]
    (finding,) = tips.make_a_space(view)
    assert finding.text == "Moving 8♠ to a space, then 9♥ to 10♦, then 8♠ to 9♥ gains a space."
    assert not tips.make_a_space(table("9H 8S|TD|5C|KC|3H"))
    assert not tips.make_a_space(table("9H|TD|5C|KC|3H", any_suit=False))


def test_cards_just_below_the_base_clog():
    view = table("4H|3S|6D|9C|KC", base=5)
    assert [finding.cards for finding in tips.clogging_cards(view)] == [("4H",), ("3S",)]


def test_a_covered_card_that_a_corner_needs():
    (finding,) = tips.covered_needs(table("2C KD|9H|9S|9D|9C"))
    assert finding.cards == ("2C", "KD")


def test_plain_players_load_no_numpy():
    code = (
        "import sys, cardkit; from cardkit.games.corner_card.strategy import STRATEGY as S;"
        "view = cardkit.new_game('corner-card', deal=1).view(); [tip(view) for tip in S.tips];"
        "S.greedy(view, view.moves()); S.by_tips(view, view.moves()); assert 'numpy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_no_player_loops(options):
    for deal in range(4):
        start = new_game("corner-card", deal=deal, shuffle="random", **options).position
        ends = [finish(start, player) for player in (COACH.greedy, COACH.by_tips, COACH.by_ideas)]
        if deal == 3:
            ends.append(finish(start, hinted))
        assert options["redeals"] is not None or all(end.won for end in ends)


def test_no_loop_when_the_cross_has_too_many_arrangements(monkeypatch):
    monkeypatch.setattr(plans, "ARRANGEMENTS", 12)
    for deal in range(3):
        finish(new_game("corner-card", deal=deal, rules="classic").position, COACH.play)


def test_hints_finish_endings_and_win_those_that_are_known():
    for seed in range(120):
        start = ending(seed)
        for player in COACH.greedy, COACH.by_tips, COACH.by_ideas:
            finish(start, player)
        end = finish(start, hinted)
        if len(start.stock) <= 2:
            assert end.won == can_win(start), seed


def test_a_hint_depends_on_the_view_alone():
    position = new_game("corner-card", deal=5, rules="classic").position
    other = position.changed(stock=position.stock[:1] + position.stock[:0:-1])
    first = COACH.advise(position.view())
    plans._try.cache_clear()
    assert COACH.advise(other.view()) == first


def test_solver_agrees_with_brute_force():
    verdicts = set()
    for seed in range(300):
        position = ending(seed)
        truth = can_win(position)
        verdicts.add(truth)
        for solution in COACH.solve(position, 100_000), search.exhaust(position, 100_000):
            assert solution.winnable == truth, seed
            assert replay(position, solution.moves).won == truth
    assert verdicts == {True, False}


def test_solver_out_of_budget_is_undecided():
    assert COACH.solve(new_game("corner-card", deal=1).position, 1).winnable is None


@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_kernel_rules_match_the_engine(options):
    rng, keys = random.Random(0), {}
    for deal in range(3):
        position = new_game("corner-card", deal=deal, **options).position
        state, key = kernels.encode(position), np.zeros(3, np.int64)
        for _ in range(150):
            pairs = [(source, target) for source in range(7) for target in range(8)]
            legal = {kernels.spelled(*pair): pair for pair in pairs if kernels.legal(state, *pair)}
            assert set(legal) == set(position.moves())
            if not legal:
                break
            move = rng.choice(sorted(legal))
            position = position.after(move)
            kernels.move(state, *legal[move])
            assert (state == kernels.encode(position)).all()
            search.write_key(state, key)
            same = position.key(), position.redeals_left
            assert keys.setdefault((deal, *key), same) == same


@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_trial_games_replay_in_the_engine(options):
    starts = [new_game("corner-card", deal=deal, **options).position for deal in range(10)]
    for position in starts + [ending(seed) for seed in range(30)]:
        score, log = Playouts(position, 0).attempt(3)
        assert replay(position, search.moves_of(position, log)).score == score


def test_arrangements_are_reached_by_their_paths():
    view = table("9H 8S 7D|TD 9C||8H|3H")
    found = arrangements(view, 500)
    assert found.complete
    assert all(replay(view, path).cross == cross for cross, path in found.paths.items())
