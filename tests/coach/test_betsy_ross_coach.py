from functools import cache
from random import Random

import numpy as np
import pytest

from cardkit import new_game
from cardkit.cards import DECK, read_cards
from cardkit.coach.coach import coach_of
from cardkit.coach.compiled import WON, new_rng
from cardkit.coach.solver import solve_position
from cardkit.games.betsy_ross import kernels, search
from cardkit.games.betsy_ross.rules import ORDERS, BetsyRoss
from cardkit.games.betsy_ross.tips import blocked, buried, out_of_order, rescued

COACH = coach_of("betsy-ross")


def built(heights, stock, waste="", redeals=2, pass_number=2):
    """A position whose foundations and reminders take the cards that the stock and waste leave."""
    stock, waste = read_cards(stock), read_cards(waste)
    spare = [card for card in DECK if card not in stock + waste]

    def take(ranks):
        return tuple(spare.pop([card.rank for card in spare].index(rank)) for rank in ranks)

    foundations = tuple(take(order[:height]) for order, height in zip(ORDERS, heights, strict=True))
    return BetsyRoss(stock, waste, redeals, pass_number, take((1, 2, 3, 4)), foundations)


def ending(seed, redeals=None):
    random = Random(seed)
    heights = [random.randint(6, 12), *(random.randint(8, 11) for _ in range(3))]
    random.shuffle(heights)
    suits = {rank: list("CDHS") for rank in range(1, 14)}
    ranks = [rank for order, height in zip(ORDERS, heights, strict=True) for rank in order[height:]]
    cards = ["A23456789TJQK"[rank - 1] + suits[rank].pop() for rank in ranks]
    random.shuffle(cards)
    cut = random.choice([0, 0, 1, 2, random.randint(0, len(cards))])
    redeals = random.choice([0, 0, 0, 1, 1, 2, 9, None]) if redeals is None else redeals
    return built(heights, cards[cut:], cards[:cut], redeals, 1)


def brute_force(start):
    seen, todo = set(), [start]
    while todo:
        position = todo.pop()
        if position.won:
            return True
        key = position.stock, position.waste, tuple(position.needs), position.redeals_left
        if key not in seen:
            seen.add(key)
            todo += map(position.after, reversed(position.moves()))
    return False


@cache
def verdicts():
    return [(position, brute_force(position)) for position in map(ending, range(400))]


def test_the_solver_agrees_with_brute_force():
    assert sum(not won for _, won in verdicts()) > 50
    for position, won in verdicts():
        assert solve_position(position).winnable is won


def test_the_search_alone_agrees_with_brute_force_and_its_plans_win():
    for position, won in verdicts():
        plan = search._new_plan()
        found = kernels.search(*search._encoded(position), 0, 10**6, search.new_set(1000), plan)
        assert (found == WON) is won
        assert not won or carried_out(position, plan)


def carried_out(position, plan):
    """Whether the engine wins, with every card where the plan put it."""
    queue = position.waste + position.stock
    for move in search._follow(position, plan):
        position = position.after(move)
    return position.won and all(
        position.foundations[pile][height] == queue[card]
        for (pile, height), card in np.ndenumerate(plan)
        if card != search.NO_CARD
    )


def test_a_plan_is_late_exactly_when_the_engine_runs_out_of_passes():
    for position, won in verdicts():
        ranks, heights, cursor, redeals = search._encoded(position)
        plan = search._new_plan()
        search._fill(plan, position)
        late = kernels.lateness(plan, heights, heights.copy(), len(ranks), cursor, redeals)
        assert (late == 0) == carried_out(position, plan)
        if kernels.anneal(ranks, heights, cursor, redeals, 300, new_rng(1), plan) == WON:
            assert won and carried_out(position, plan)


def test_a_jammed_waste_is_lost():
    jams = 0
    for position, won in verdicts():
        ranks, heights, cursor, redeals = search._encoded(position)
        copies = np.array([sum(1 << int(at) for at in np.flatnonzero(ranks == rank)) for rank in range(14)])
        if not redeals and kernels.jammed(ranks, copies, heights, (1 << len(ranks)) - 1, cursor):
            jams += 1
            assert not won
    assert jams > 5


def test_a_trial_plays_the_first_pass_blind():
    def lowest_first(position, move):
        return (
            (2, 0, 0) if move in "NR" else (move[0] != "W", len(position.foundations[int(move[-1]) - 1]), move)
        )

    for seed in range(60):
        position = start = ending(seed, redeals=1)
        while position.pass_number == 1 and (moves := position.moves()):
            position = position.after(min(moves, key=lambda move: lowest_first(position, move)))
        assert set(COACH.search.wins(start, seed, hidden=0)) == {brute_force(position)}


def test_a_small_budget_is_undecided():
    assert COACH.solve(new_game("betsy-ross", deal=1).position, 3).winnable is None


def test_nine_ten_eight_is_blocked():
    [finding] = blocked(built((6, 12, 12, 12), "9C TC 8C JC QC KC"))
    assert finding.cards == ("9C", "TC", "8C")
    assert "9♣ is under 10♣" in finding.text


def test_out_of_order_is_not_blocked():
    view = built((6, 12, 12, 12), "8C TC 9C JC QC KC")
    [finding] = out_of_order(view)
    assert "10♣ must wait in the waste for 9♣" in finding.text
    assert not blocked(view) + rescued(view) + out_of_order(built((6, 12, 12, 12), "8C 9C TC JC QC KC"))


def test_another_copy_and_foundation_rescue_a_run():
    view = built((6, 12, 10, 12), "9C TC 8C TD JC QC KC KD", redeals=1)
    [finding] = rescued(view)
    assert "10♦ could stand in for 10♣, if foundation 3 takes 10♣" in finding.text
    assert not blocked(view)
    assert brute_force(view)


def test_a_copy_that_is_no_better_placed_is_no_rescue():
    view = built((6, 12, 10, 12), "9C TC TD 8C JC QC KC KD")
    assert blocked(view) and not rescued(view)


def test_an_unseen_copy_may_rescue_a_run():
    view = built((6, 12, 10, 12), "8C TD JC QC KC KD", "9C TC", pass_number=1).view()
    assert not blocked(view)
    assert "a 10 still to come" in rescued(view)[0].text


@pytest.mark.parametrize("tip", [blocked, buried])
def test_a_warning_in_the_last_pass_proves_a_loss(tip):
    warned = [
        won
        for position, won in verdicts()
        if position.redeals == 0 and tip(position.changed(redeals=1, pass_number=2))
    ]
    assert len(warned) > 5 and not any(warned)


def test_the_coach_wins_every_known_ending_that_can_be_won():
    for position, won in verdicts()[:100]:
        position = position.changed(pass_number=2, redeals=position.redeals and position.redeals + 1)
        if position.redeals == 0:
            position = position.changed(redeals=1)
        while (moves := position.moves()) and (move := COACH.play(position, moves)):
            position = position.after(move)
        assert position.won is won


def test_there_is_no_hint_when_nothing_can_score():
    assert COACH.advise(built((9, 12, 12, 12), "QC KC", "JC", redeals=1).after("N")).move is None
