from functools import cache
from itertools import permutations
from random import Random

import pytest

import cardkit
from cardkit.cards import DECK
from cardkit.coach.hints import findings
from cardkit.coach.players import play_out
from cardkit.coach.solver import solve_position
from cardkit.drawing.layout import Seating
from cardkit.errors import BadPosition, IllegalMove
from cardkit.games.calculation import strategy
from cardkit.games.calculation.layout import layout
from cardkit.games.calculation.rules import ORDERS, Calculation
from cardkit.games.calculation.tips import buried_rank, reversed_pair


def start(**position):
    return cardkit.new_game("calculation", position=position)


def ending(seed):
    """Up to nine cards left, two or fewer of them in the stock."""
    random, heights, spare = Random(seed), [13] * 4, list(DECK)
    for _ in range(random.randint(4, 9)):
        heights[random.randrange(4)] -= 1

    def take(rank):
        return spare.pop([card.rank for card in spare].index(rank))

    foundations = tuple(tuple(map(take, order[:height])) for order, height in zip(ORDERS, heights, strict=True))
    random.shuffle(spare)
    stock, piles = tuple(spare[: seed % 3]), [()] * 4
    for card in spare[len(stock) :]:
        piles[random.randrange(4)] += (card,)
    return Calculation(stock, tuple(piles), foundations, (1, 2, 3, 4), False)


@cache
def reachable(position):
    return frozenset({position}).union(*(reachable(position.after(move)) for move in position.moves()))


@cache
def can_win(position):
    return position.won or any(can_win(position.after(move)) for move in position.moves())


ENDINGS = [ending(seed) for seed in range(150)]


@pytest.mark.parametrize(
    ("position", "move", "words"),
    [
        ({"stock": "9"}, "F3", "Foundation 3 counts in 3s: it needs a 6, not a 9."),
        ({"foundations": "A Q 3 4", "piles": ["8"]}, "12", "counts in 2s: it needs an ace, not an 8."),
        ({}, "21", "Pile 2 is empty."),
        ({"foundations": "K 2 3 4"}, "F1", "Foundation 1 has reached its king, so it is finished."),
        ({"foundations": "Q K K K", "piles": ["K"]}, "2", "The stock is empty"),
        ({}, "N", "F1 to F4"),
    ],
)
def test_a_refusal_says_why(position, move, words):
    with pytest.raises(IllegalMove, match=words):
        start(**position).play(move)


def test_a_pile_move_may_start_with_w():
    game = start(piles=["4S"])
    game.play("W12")
    assert list(game.moves) == ["12"]
    assert game.view().foundations[1][-1] == "4S"


def test_a_described_position_builds_each_foundation_by_its_count():
    view = start(foundations="3 A QH 4", piles=["KS 9D", "-", "5C"], stock="7H").view()
    assert [card.rank for card in view.foundations[1]] == [2, 4, 6, 8, 10, 12, 1]
    assert (view.needs, view.score, view.hand) == ([4, 3, 2, 8], 15, "7H")
    assert view.piles == (("KS", "9D"), (), ("5C",), ())


@pytest.mark.parametrize(
    ("position", "words"),
    [
        ({"foundations": "A 2 3"}, "all four"),
        ({"foundations": "K K K K", "piles": ["5"]}, "more 5s than the pack has"),
        ({"piles": ["A A A A"]}, "more aces than the pack has"),
        ({"piles": ["5C", "5C"]}, "named more often"),
        ({"piles": list("56789")}, "only 4"),
        ({"open_piles": "1"}, "has no"),
    ],
)
def test_an_impossible_position_is_refused(position, words):
    with pytest.raises(BadPosition, match=words):
        start(**position)


def test_the_table_shows_what_each_foundation_needs():
    felt = layout(start(foundations="Q 10 K 4").view(), Seating())
    said = [(spot.label, spot.note) for spot in felt.spots if spot.id[0] == "f"]
    assert said == [("needs K", ""), ("needs Q", "then A 3 5"), ("done", ""), ("needs 8", "then Q 3 7")]
    (left,) = (x for text, x, _ in felt.captions if text == "2s")
    assert " ".join(text for text, x, _ in felt.captions if x == left) == "2s Q A 3 5 7 9 J K"


CHOICES = {
    strategy.keeps_places: (
        {"foundations": "J J K 9", "piles": ["-", "K", "-", "K"], "stock": "K"},
        "24",
        "22",
    ),
    strategy.scores: ({"stock": "2"}, "F1", "1"),
    strategy.keeps_level: ({"foundations": "A 4 3 4", "stock": "6"}, "F3", "F2"),
    strategy.avoids_reversal: ({"foundations": "8 K K K", "piles": ["10"], "stock": "J"}, "2", "1"),
    strategy.makes_a_run: ({"piles": ["J", "K"], "stock": "Q"}, "2", "1"),
    strategy.buries_little: ({"piles": ["8 7", "K"], "stock": "K"}, "2", "1"),
    strategy.waits_longest: ({"foundations": "A 2 3 8", "piles": ["8"], "stock": "10"}, "2", "1"),
}


@pytest.mark.parametrize("rule", strategy.RULES)
def test_each_rule_of_thumb_settles_a_choice(rule):
    position, better, worse = CHOICES[rule]
    view = start(**position).view()
    assert {better, worse} <= set(view.moves())
    assert next(each for each in strategy.RULES if each(view, better) != each(view, worse)) is rule
    assert rule(view, better) > rule(view, worse)


def test_the_rules_of_thumb_win_most_games():
    games = [play_out(cardkit.new_game("calculation", deal=deal), "tips") for deal in range(1, 31)]
    assert sum(game.status == "won" for game in games) > 15


def test_a_hint_says_what_a_laid_card_is_for():
    game = start(foundations="8 K K K", piles=["QS", "10"], stock="JD")
    assert cardkit.hint(game).reason.startswith("Lay J♦ on pile 1")
    assert "wait for turn 11 of foundation 1, over 10♥" in cardkit.explain(game, "2").text


def test_a_rank_is_buried_only_when_its_last_card_is():
    assert buried_rank(start(foundations="10 9 K K", piles=["JC KC"], stock="JD").view()) == []
    view = start(foundations="10 9 K K", piles=["JC KC", "JD QS"]).view()
    found = next(each for each in findings("calculation", view) if each.tip == "buried")
    assert (found.tip, found.cards) == ("buried", ("JC", "JD"))
    assert found.text == (
        "The game cannot be won: J♣ is under K♣ and J♦ is under Q♠, and no other jack is left. "
        "K♣ and Q♠ cannot move until a jack has been played."
    )


def test_a_pair_is_reversed_only_if_no_foundation_takes_it_as_it_lies():
    assert reversed_pair(start(piles=["7C 9C"]).view()) == []  # counting in threes, the 9 comes first
    (found,) = reversed_pair(start(foundations="A 2 9 4", piles=["7C 9C"]).view())
    assert found.cards == ("9C", "7C")
    assert "takes the 7 first" in found.text


def test_no_order_of_the_stock_rescues_a_buried_rank():
    lost = [position for position in ENDINGS if buried_rank(position.view())]
    assert len(lost) > 10
    for position in lost:
        assert not any(can_win(position.changed(stock=stock)) for stock in permutations(position.stock))


def test_a_reversed_pair_never_shares_a_foundation():
    pairs = [(position, found.cards) for position in ENDINGS for found in reversed_pair(position.view())]
    assert len(pairs) > 10
    for position, cards in pairs:
        assert not any(set(cards) <= set(pile) for each in reachable(position) for pile in each.foundations)


def test_the_solver_agrees_with_brute_force():
    verdicts = [can_win(position) for position in ENDINGS]
    assert 10 < sum(verdicts) < len(verdicts) - 10
    assert [solve_position(position).winnable for position in ENDINGS] == verdicts
