"""The proofs by room and by deadline, against a search that uses neither, and against known wins."""

import random
from itertools import accumulate

import pytest

from cardkit import new_game, solve
from cardkit.cards import SUITS, card_of
from cardkit.games.corner_card import beam, deadlines, search
from cardkit.games.corner_card.room import bits, hopeless, last_pass_in_order, piles_needed
from cardkit.games.corner_card.rules import CornerCard, builds_on
from cardkit.lessons.content.corner_card import table


def ending(seed):
    """The last cards of a game, lying as play could leave them."""
    rng = random.Random(seed)
    any_suit, lacking = seed % 3 == 0, rng.choices(SUITS, [4, 3, 2, 1], k=rng.randint(18, 27))
    heights = [max(1, 13 - lacking.count(suit)) for suit in SUITS]
    suits = [tuple(card_of(rank, suit) for rank in range(1, 14)) for suit in SUITS]
    left = [card for suit, height in zip(suits, heights, strict=True) for card in suit[height:]]
    rng.shuffle(left)
    cross = [(left.pop(),) for _ in range(4)] + [()]
    for at in range(4):
        if fitting := [card for card in left if builds_on(card, cross[at][0], any_suit)][: rng.randint(0, 1)]:
            cross[at] += (left.pop(left.index(fitting[0])),)
    corners, stock = (
        tuple(suit[:height] for suit, height in zip(suits, heights, strict=True)),
        rng.randint(0, 9),
    )
    return CornerCard(tuple(left[:stock]), tuple(left[stock:]), 0, 1, tuple(cross), corners, 1, any_suit)


def along(position, moves):
    for before, move in zip(accumulate(moves, CornerCard.after, initial=position), moves, strict=False):
        assert move in before.moves()
        yield before, move
        position = before.after(move)
    assert position.won


def can_wait(position):
    return deadlines.can_wait(deadlines.order_of(position), bits(position, position.waste), len(position.waste))


def test_no_proof_disagrees_with_the_plain_search(monkeypatch):
    endings = [ending(seed) for seed in range(120)]
    verdicts = [search.exhaust(each, 30_000).winnable for each in endings]
    monkeypatch.setattr(search, "last_pass_in_order", lambda position: False)
    truths = [search.exhaust(each, 30_000).winnable for each in endings]
    decided = [each for each in zip(endings, verdicts, truths, strict=True) if each[2] is not None]
    assert all(verdict == truth for _, verdict, truth in decided)
    assert not any(hopeless(position.view()) for position, _, truth in decided if truth)
    lost = [position for position, _, truth in decided if not truth]
    assert 20 < len(lost) < len(decided) - 20
    assert sum(bool(hopeless(each.view())) for each in lost) > 5
    assert sum(bool(each.stock) and not can_wait(each) for each in lost) > 2


def test_the_beams_wins_replay_in_the_engine():
    wins = [(each, steps) for each in map(ending, range(60)) if (steps := beam.find_win(each, 5_000))]
    assert len(wins) > 10
    for position, steps in wins:
        assert list(along(position, search.moves_of(position, steps)))


@pytest.mark.parametrize("deal", [16, 19, 20])
def test_a_hard_deal_is_won_and_no_proof_calls_it_lost_on_the_way(deal):
    game = new_game("corner-card", deal=deal)
    for position, move in along(game.position, solve(game).moves):
        assert not hopeless(position) and not hopeless(position.view())
        assert move != "DT" or can_wait(position)


def test_a_fresh_deal_is_proved_lost():
    assert solve(new_game("corner-card", deal=2)).winnable is False


def test_a_spare_card_fills_a_gap():
    position = table("A", "AC AD AH AS", ["9S", "7C", "8H", "8C"]).position
    ends, red, black = (
        bits(position, sum(cross, ())) for cross in (position.cross[:2], *zip(position.cross[2:4]))
    )
    assert [piles_needed(ends, spare, False) for spare in (0, red, black)] == [2, 1, 2]
    assert piles_needed(ends, black, True) == 1


def test_a_lost_talon_is_explained():
    position = table("A", "KC KD KH 5S", ["8S", "9S", "TS", "JS", "QS"], "", "6S 7S KS").position
    assert hopeless(position)[0].text == (
        "7♠ can never leave the talon: 6 cards cannot score before it moves, "
        "so the cross would have to hold them all, and they need at least 6 piles."
    )
    redealt = position.changed(redeals=1)
    assert not last_pass_in_order(redealt) and not hopeless(redealt)
