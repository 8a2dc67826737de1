"""Each of Klondike's ideas wins its lesson's deal, and says only what is true."""

from functools import cache

import pytest

from cardkit import new_game
from cardkit.coach.players import play_out
from cardkit.games.klondike import ideas
from cardkit.games.klondike.rules import lids
from cardkit.games.klondike.strategy import hopeless
from cardkit.lessons.catalogue import find_exercise
from cardkit.lessons.content.klondike import LAST_DEAL, MOMENTS


def wins(player, **setup):
    return play_out(new_game("klondike", **setup), player).status == "won"


def face_down(view):
    return sum(not card.rank for column in view.columns for card in column)


def by_turning(view):
    tops = set()
    for _ in range(2 * len(view.stock + view.waste) + 2):
        tops.update(view.waste[-1:])
        view = view.after(view.moves()[-1])
    return tops


@cache
def positions():
    return play_out(new_game("klondike", deal=207, rules="classic"), "expert").positions


def said(idea):
    """Whatever the idea says in favour of a move, in its lesson and in a whole game."""
    found = [
        (position, move, each)
        for position in (MOMENTS[idea].start().position, *positions())
        for move in position.moves()
        if (each := idea(position.view(), move)) and each.amount > 0
    ]
    assert found and all(card.label in each.text for *_, each in found for card in each.cards)
    return found


@pytest.mark.parametrize("idea", ideas.EXPERT.rules, ids=lambda idea: idea.id)
def test_the_idea_wins_a_deal_that_the_tempting_move_loses(idea):
    exercise, tempting = find_exercise(idea.step), MOMENTS[idea].tempting
    assert exercise.judge([tempting]).mistake == idea.name.lower()
    assert play_out(exercise.replay([tempting]), "expert").status != "won"
    for move in exercise.right_moves:
        assert play_out(exercise.replay([move]), "expert").status == "won"


def test_a_dig_turns_up_a_card():
    for position, move, found in said(ideas.digs):
        assert face_down(position.after(move)) == face_down(position) - 1
        assert found.amount == sum(not card.rank for card in position.pile(move[0]))


def test_nothing_left_could_lie_on_a_safe_card():
    for position, _, found in said(ideas.scores_safely):
        (card,) = found.cards
        left = set(position.pack) - set(sum(position.foundations, ()))
        assert not any(1 < each.rank == card.rank - 1 and each.red != card.red for each in left)


def test_preparing_makes_a_place_on_the_way_to_a_lid():
    for position, move, found in said(ideas.prepares):
        assert found.cards[0] in position.after(move).places and found.cards[-1] in lids(position.columns)


def test_the_card_waited_for_comes_round_and_has_a_place():
    for position, _, found in said(ideas.waits):
        assert set(found.cards) <= by_turning(position) & set(position.places)
        assert found.cards or position.view().gaps > face_down(position)


def test_a_shift_brings_a_skipped_card_to_the_top():
    for position, move, found in said(ideas.shifts):
        first, needed = found.cards
        assert first in by_turning(position)
        assert needed not in by_turning(position.after("N" if position.stock else "R"))
        assert move[0] != "W" or needed in by_turning(position.after(move))


def test_building_outranks_scoring():
    for position, move, found in said(ideas.builds):
        reached = position.after(move)
        assert (reached.score > position.score, found.amount) in ((True, 1), (False, 2))


def test_a_shift_for_a_reason_frees_a_card_or_a_column():
    for position, move, found in said(ideas.clears):
        reached = position.after(move)
        assert f"{move[0]}F" in reached.moves() if found.cards else not reached.pile(move[0])


def test_a_card_over_its_places_and_its_suit_proves_a_loss_without_peeking():
    game = new_game(
        "klondike", position={"foundations": "8C 8D 8H 8S", "columns": ["9H JC JS | TH"], "pass": 2}
    )
    assert hopeless(game.position)[0].cards == ("TH", "JC", "JS", "9H")
    assert not hopeless(game.view()) and not hopeless(positions()[0])
    assert play_out(game, "expert").position.columns[0][:4] == game.position.columns[0]


def test_the_expert_wins_the_lessons_last_deal_and_the_tips_do_not():
    assert wins("expert", deal=LAST_DEAL) and not wins("tips", deal=LAST_DEAL)


@pytest.mark.journey
def test_the_expert_beats_the_tips():
    setups = [{"deal": deal, "rules": "classic"} for deal in range(80)]
    assert sum(wins("expert", **each) for each in setups) > sum(wins("tips", **each) for each in setups)


@pytest.mark.journey
@pytest.mark.parametrize("redeals", [0, 2, 1000])
def test_the_expert_finishes_whatever_the_limit_on_redeals(redeals):
    assert play_out(new_game("klondike", deal=1, draw=3, redeals=redeals), "expert").position.pass_number < 40
