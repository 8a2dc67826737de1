from functools import cache
from random import Random

import numpy as np
import pytest

from cardkit import new_game
from cardkit.cards import DECK, read_cards
from cardkit.coach.coach import coach_of
from cardkit.coach.compiled import new_set
from cardkit.coach.solver import solve, solve_position
from cardkit.games.pyramid import kernels, search
from cardkit.games.pyramid.rules import Pyramid
from cardkit.games.pyramid.tips import enough_partners, hopeless, never_goes, only_partner, scarce_partners
from tests.support import SHARED

COACH = coach_of("pyramid")
REFERENCE = SHARED / "pyramid-deals.tsv"


def built(top, stock="", waste="", redeals=None, hand_with_waste=False):
    top, stock, waste = read_cards(top), read_cards(stock), read_cards(waste)
    gone = tuple(card for card in DECK if card not in top + stock + waste)
    return Pyramid(stock, waste, redeals, 1, top + (None,) * (28 - len(top)), gone, hand_with_waste)._settled()


def ending(seed):
    random = Random(seed)
    lows = random.sample([card for card in DECK if card.rank < random.choice([3, 7])], 6)
    cards = [name for low in lows for name in (low, "A23456789TJQK"[12 - low.rank] + low.suit)] + ["KC", "KD"]
    random.shuffle(cards)
    size, rest = random.randint(4, 10), random.randint(0, 3)
    waste = [card for card in cards[size : size + rest] if card[0] != "K"]
    stock = [card for card in cards[size:] if card not in waste]
    return built(cards[:size], stock, waste, random.choice([0, 0, 1, 2, None]), random.random() < 0.5)


def brute_force(start):
    seen, todo = set(), [start]
    while todo:
        position = todo.pop()
        if position.won:
            return True
        key = position.stock, position.waste, position.pyramid, position.redeals_left
        if key not in seen:
            seen.add(key)
            todo += map(position.after, position.moves())
    return False


@cache
def verdicts():
    return [(position, brute_force(position)) for position in map(ending, range(500))]


def masks(position):
    ranks, covers, *_ = search._encoded(position)
    copies = np.array([sum(1 << int(at) for at in np.flatnonzero(ranks == rank)) for rank in range(14)])
    return ranks, covers, copies, (1 << len(ranks)) - 1


def test_the_solver_agrees_with_brute_force():
    assert 100 < sum(won for _, won in verdicts()) < 400
    for position, won in verdicts():
        assert solve_position(position).winnable is won


@pytest.mark.skipif(not REFERENCE.exists(), reason="The reference deals are not here.")
def test_the_solver_agrees_with_the_reference_deals():
    for row in REFERENCE.read_text().splitlines()[1:]:
        winnable, deck = row.split("\t")
        assert solve(new_game("pyramid", rules="classic", deck=deck)).winnable is (winnable == "yes")


def test_possible_is_the_game_with_no_limit_on_redeals():
    for position, _ in verdicts():
        found = kernels.possible(*masks(position), new_set(1000), np.empty(32, np.int64))
        assert found == brute_force(position.changed(redeals=None))


def test_a_full_table_never_proves_a_false_loss(monkeypatch):
    monkeypatch.setattr(search, "SUPPLY_KEYS", 1)
    monkeypatch.setattr(search, "MOST_KEYS", 1)
    for position, won in verdicts()[:100]:
        assert COACH.search.winnable(position, 20_000) in (won, None)


def test_the_kernels_free_the_cards_and_kings_that_the_engine_does():
    for position, _ in verdicts():
        _, covers, copies, left = masks(position)
        bits = {card: 1 << number for number, card in enumerate(search._cards(position))}
        assert kernels.free_cards(covers, left) == sum(bits[card] for card in position.free)
        for move in (move for move in position.moves() if "+" in move):
            reached = kernels.settled(covers, copies, left - bits[move[:2]] - bits[move[3:]])
            assert reached == sum(bits[card] for card in search._cards(position.after(move)))


def test_trials_win_only_what_can_be_won_and_not_all_of_it(monkeypatch):
    monkeypatch.setattr(search, "TRIALS", 1)
    results = {(COACH.search.wins(position, 0, hidden=0)[0], won) for position, won in verdicts()}
    assert results == {(False, False), (False, True), (True, True)}


def test_a_card_under_its_only_partner_never_goes():
    findings = never_goes(built("5C 2C 3C 8C TC JC"))
    assert {finding.cards for finding in findings} >= {("5C", "8C"), ("8C", "5C")}
    assert "5C" not in [
        finding.cards[0] for finding in never_goes(built("5C 2C 3C 8C TC JC", "AC QC 8D 5D").view())
    ]


def test_a_card_that_never_goes_proves_a_loss():
    for tip in (
        never_goes,
        hopeless,
        lambda view: not all(enough_partners(view, rank) for rank in range(1, 13)),
    ):
        warned = [won for position, won in verdicts() if tip(position.view())]
        assert len(warned) > 20 and not any(warned)


def test_the_only_partner_is_saved():
    view = built("5C 8C 5D", "8D AC QC", redeals=1).view()
    assert ("5C", "8D") in [finding.cards for finding in only_partner(view)]
    assert "only one 8, so at least one of 5♣ and 5♦" in scarce_partners(view)[0].text
    assert COACH.by_tips(view, view.moves()) == "5D+8C"
    hint = COACH.advise(view)
    assert hint.move == "5D+8C" and hint.values["5D+8D"] == 0


def test_a_hint_says_which_card_a_pair_would_strand():
    hint = COACH.advise(built("5C 8C 5D", "8D").view())
    assert "after pairing 5♦ with 8♦, 5♣ can never go" in hint.reason


def test_with_no_limit_on_redeals_the_coach_wins_all_that_can_be_won():
    for position, won in verdicts():
        if position.redeals is None:
            while (moves := position.moves()) and (move := COACH.play(position.view(), moves)):
                position = position.after(move)
            assert position.won is won
