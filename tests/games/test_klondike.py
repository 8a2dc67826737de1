"""Klondike's rules, and the plain coach at work on them."""

from dataclasses import replace
from heapq import heappop, heappush
from random import Random

import pytest

import cardkit
from cardkit.cards import DECK, FACE_DOWN, UNSEEN, face_up
from cardkit.coach.coach import Coach, coach_of
from cardkit.coach.hints import hint_for
from cardkit.coach.players import play_out, player_named
from cardkit.coach.racing import Batch, Race
from cardkit.coach.solver import solve_position
from cardkit.drawing.layout import Seating
from cardkit.errors import BadOption, BadPosition, IllegalMove
from cardkit.games.klondike import players, strategy
from cardkit.games.klondike.layout import layout
from cardkit.shuffle import Generator


def described(foundations="", columns=(), passes=1, piles=None, **options):
    position = {"foundations": foundations, "columns": list(columns), "pass": passes, **(piles or {})}
    return cardkit.new_game("klondike", position=position, **options)


def ending(seed, left):
    """A few high cards, dealt at random into crowded columns and a stock that has been seen."""
    random = Random(seed)
    heights = dict.fromkeys("CDHS", 13)
    for suit in random.choices("CDHS", k=left):
        heights[suit] -= 1
    cards = [card for card in DECK if card.rank > heights[card.suit]]
    random.shuffle(cards)
    columns = []
    for size in random.choice([(5,), (4, 3), (3, 3, 1), (6, 1)]):
        columns.append(f"{' '.join(cards[1:size])} | {cards[0]}")
        del cards[:size]
    tops = " ".join(card for card in DECK if card.rank == heights[card.suit])
    options = {"draw": random.choice([1, 3]), "redeals": random.choice([None, None, 1, 2])}
    return described(tops, columns, 2, **options).position


def any_reachable(start, wanted, limit):
    """Tries every legal move. None means that there were too many positions."""

    def key(position):
        return position.stock, position.waste, tuple(sorted(position.columns)), position.redeals_left

    heap, seen = [(0, 0, start)], {key(start)}
    while heap and len(seen) < limit:
        position = heappop(heap)[-1]
        for reached in map(position.after, position.moves()):
            if wanted(reached):
                return True
            if key(reached) not in seen:
                seen.add(key(reached))
                heappush(heap, (-reached.score, len(seen), reached))
    return None if heap else False


def test_the_deal_goes_row_by_row():
    position = cardkit.new_game("klondike", deck=DECK).position
    assert face_up(position.columns[2]) == (DECK[2], DECK[8], DECK[13])
    assert [column[-1] for column in position.columns] == [DECK[at] for at in (0, 7, 13, 18, 22, 25, 27)]
    assert [sum(card in FACE_DOWN for card in column) for column in position.columns] == list(range(7))
    assert (position.stock, position.waste, position.hand) == (DECK[28:], (), None)


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ("12", "Columns build down in alternating colours: 9♥ needs a black 8."),
        ("1F", "The diamonds foundation builds up: it needs A♦, not 8♦."),
        ("15", "Only a king can go into an empty column."),
        ("35", "K♠ has no card under it"),
        ("14", "nothing can go on an ace"),
        ("51", "Column 5 is empty."),
        ("WF", "The waste is empty."),
        ("H1", "The hearts foundation is empty."),
        ("11", "8♦ is already there."),
        ("R", "only when the stock is empty"),
        ("9Z", "is not a move"),
    ],
)
def test_a_refusal_names_the_rule(move, words):
    with pytest.raises(IllegalMove, match=words):
        described(columns=["8D", "? 9H", "KS", "AH"]).play(move)


@pytest.mark.parametrize(("options", "turned"), [({}, 1), ({"rules": "classic"}, 3), ({"draw": 3}, 3)])
def test_turning_shows_only_the_cards_drawn(options, turned):
    game = cardkit.new_game("klondike", deck=DECK, **options)
    game.play("N")
    assert (game.view().waste, set(game.view().stock)) == (DECK[28 : 28 + turned], {UNSEEN})


def test_draw_is_one_or_three():
    with pytest.raises(BadOption, match="1 or 3"):
        cardkit.new_game("klondike", draw=2)


def test_redeals_keep_the_order_and_run_out():
    game = cardkit.new_game("klondike", deck=DECK, draw=3, redeals=1)
    for move in "N" * 8 + "R":
        game.play(move)
    assert game.view().stock == DECK[28:]
    for move in "N" * 8:
        game.play(move)
    with pytest.raises(IllegalMove, match="used every redeal"):
        game.play("R")


def test_a_description_lays_cards_face_down_and_they_turn_up():
    game = described("2S", ["? 4C | 9H 8S", "TC"])
    assert (game.score, game.view().columns[0]) == (2, (UNSEEN, UNSEEN, "9H", "8S"))
    game.play("12")
    assert game.view().columns[:2] == ((UNSEEN, "4C"), ("TC", "9H", "8S"))


@pytest.mark.parametrize(
    ("column", "words"), [("9H ?", "top card"), ("9H 8D", "8♦ cannot lie on 9♥"), ("9H ? 4C", "cannot lie on")]
)
def test_an_impossible_column_is_refused(column, words):
    with pytest.raises(BadPosition, match=words):
        described(columns=[column])


def test_the_view_and_so_the_hint_ignore_how_the_unseen_cards_lie():
    game = cardkit.new_game("klondike", deal=2, rules="classic")
    view = game.view()
    assert view.gaps == len(view.unseen) == 45
    assert not any(card in repr(view) for card in view.unseen)
    hint = cardkit.hint(game)
    other = view.guess(Generator(7))
    assert other != game.position
    assert hint_for("klondike", other.view()) == hint


def test_stuck_agrees_with_brute_force():
    positions = [ending(seed, 10) for seed in range(60)]
    for deal in range(24):
        game = cardkit.new_game("klondike", deal=deal, draw=3, redeals=[None, 2][deal % 2])
        while game.status == "playing" and len(game.moves) < 70:
            game.play(coach_of("klondike").thumb.pick(game.view(), game.legal_moves(), None))
        positions += game.positions[-1:-20:-9]
    verdicts = []
    for start in filter(lambda position: position.moves(), positions):
        gaps = start.view().gaps
        ahead = any_reachable(
            start, lambda each, at=start, gaps=gaps: each.score > at.score or each.view().gaps < gaps, 250
        )
        if ahead is not None:
            assert start.stuck == start.view().stuck == (not ahead), start
            verdicts.append(ahead)
    assert min(verdicts.count(True), verdicts.count(False)) >= 10


TAKE_BACK = "QC QD QH 9S", ["TS | JS", "KC", "KD", "KH", "QS | KS"]


def test_a_card_taken_back_to_turn_one_up_is_a_way_on():
    game = described(*TAKE_BACK)
    assert not game.stuck
    assert play_out(game, "tips").status == "won"


def test_an_unseen_stock_is_never_stuck():
    columns = ["? 9H", "? 9D", "? 9C", "? 9S", "? 5H", "? 5D", "? 5C"]
    game = described(columns=columns, piles={"stock": "KH", "waste": "..."}, redeals=0)
    assert not game.stuck


def test_the_finish_is_offered_once_every_card_is_seen():
    game = described("TC TD JH JS", ["KC QD JC", "KD QC JD"], passes=2)
    line = layout(game.view(), Seating()).finish
    for move in line:
        game.play(move)
    assert game.status == "won"
    assert not layout(described(*TAKE_BACK).view(), Seating()).finish


@pytest.mark.parametrize(
    ("columns", "waste", "move", "rule"),
    [
        (["? 9H", "? ? 9D", "TS"], "5C", "23", players.digs),
        (["? 9H", "JD", "AC"], "TS", "W2", players.prepares),
        (["AC", "JD"], "TS", "1F", players.scores),
        (["JD"], "TS", "N", players.waits),
    ],
)
def test_each_rule_of_thumb_prefers_its_move(columns, waste, move, rule):
    view, thumb = described(columns=columns, piles={"waste": waste}).view(), coach_of("klondike").thumb
    first, second, *_ = thumb.ranked(view, view.moves())
    assert first == move and rule(view, first) > rule(view, second)


def never_repeats(game, player):
    seen = set()
    while game.status == "playing" and (move := player(game.view(), game.legal_moves())):
        here = game.position.changed(pass_number=min(2, game.position.pass_number))
        if here in seen:
            return False
        seen.add(here)
        game.play(move)
    return True


@pytest.mark.parametrize("player", ["greedy", "tips"])
@pytest.mark.parametrize("rules", ["house", "classic"])
def test_no_player_goes_round_in_circles(player, rules):
    for deal in range(2):
        assert never_repeats(
            cardkit.new_game("klondike", deal=deal, rules=rules), player_named("klondike", player)
        )


def test_nor_does_the_coach():
    hurried = Coach(replace(strategy.STRATEGY, effort=600)).play
    assert never_repeats(described(*TAKE_BACK), hurried)
    assert never_repeats(cardkit.new_game("klondike", deal=1001, rules="classic"), hurried)


def test_the_coach_will_not_rescore_a_card_that_the_tips_would_take_back_again():
    taken_back = described(*TAKE_BACK).position.after("D2")
    level = Race(1, [Batch([0] * 8, [0.5] * 4 + [0.0] * 4, []), Batch([0] * 8, [0.5] * 8, [])])
    assert not coach_of("klondike").search._cannot_circle(taken_back, "2F", level)


def test_the_solver_agrees_with_brute_force():
    verdicts = []
    for start in (ending(seed, 9) for seed in range(60)):
        if (wins := any_reachable(start, lambda each: each.won, 200)) is not None:
            assert solve_position(start).winnable is wins, start
            verdicts.append(wins)
    assert set(verdicts) == {True, False}
