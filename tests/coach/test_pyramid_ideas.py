"""Each of Pyramid's ideas wins its lesson's ending, and says only what is true."""

import pytest

from cardkit import new_game
from cardkit.coach.players import play_out
from cardkit.games.pyramid import ideas
from cardkit.games.pyramid.players import by_tips, cards_of, greedy
from cardkit.games.pyramid.tips import hopeless
from cardkit.lessons.catalogue import find_exercise
from cardkit.lessons.content.pyramid_expert import ENDINGS, LAST_DEAL, Ending
from cardkit.lessons.idea_exercises import decides
from tests.lessons.independent import rules as r


def wins(player, **setup):
    return play_out(new_game("pyramid", **setup), player).status == "won"


def after(position, line):
    for move in line:
        assert move in position.moves()
        position = position.after(move)
    return position


def said(idea):
    """What the idea says of each move, in its ending and in two whole games."""
    games = [play_out(new_game("pyramid", deal=deal, rules=ENDINGS[idea].rules), "tips") for deal in (3, 5)]
    views = [ENDINGS[idea].game().view(), *(each.view() for game in games for each in game.positions)]
    found = [(view, move, each) for view in views for move in view.moves() if (each := idea(view, move))]
    assert found and all(card.label in each.text for *_, each in found for card in each.cards)
    return found


@pytest.mark.parametrize("idea", ideas.EXPERT.rules, ids=lambda idea: idea.id)
def test_the_idea_finds_the_only_move_that_wins_its_ending(idea):
    start, known = ENDINGS[idea].game(), list(ENDINGS)[: list(ENDINGS).index(idea) + 1]
    view, moves = start.view(), start.legal_moves()
    winning = [move for move in moves if r.can_win(view.after(move))]
    assert winning == [ideas.EXPERT(view, moves)] == find_exercise(idea.step).right_moves
    assert decides(view, idea, known) and play_out(start, "expert").status == "won"
    # Opening up is the first lesson's last two tips as one count.
    assert (greedy if idea is ideas.opens_up else by_tips)(view, moves) not in winning


def test_a_stranded_card_is_a_lost_game():
    for view, move, _ in said(ideas.keeps_partners):
        assert hopeless(view.after(move)) and not hopeless(view)


@pytest.mark.parametrize(
    ("rows", "stock", "tip", "words"),
    [
        ("8C/8H 2C/5C 5D -", "8D 5H JC", "too few", "5♣ and 5♦ cannot both go: they have only 8♦ to share."),
        ("3C/7H 5C/8D - 6S", "TC", "knot", "6♠ needs 7♥, under 8♦"),
    ],
)
def test_counting_proves_a_loss(rows, stock, tip, words):
    view = Ending(rows, stock, "", "house", 2).game().view()
    found = hopeless(view)[0]
    assert found.tip == tip and words in found.text and not r.can_win(view)


@pytest.mark.parametrize("idea", [ideas.safe_first, ideas.waits_inside], ids=lambda idea: idea.id)
def test_a_partner_is_held_back_only_when_short_and_another_is_inside(idea):
    for view, move, found in said(idea):
        (card,) = set(cards_of(move)) & set(r.standing(view))
        twins = [each for each in r.standing(view) if each.rank == card.rank]
        partners = r.partners_left(view, card)
        inside = found.cards[2]
        assert len(partners - set(r.standing(view))) < len(twins)
        assert inside in partners and card not in r.covering(view, inside)
        assert view.redeals is None if idea is ideas.safe_first else len(r.covering(view, inside)) <= 2


def test_opening_up_counts_the_cards_taken_and_freed():
    for view, move, found in said(ideas.opens_up):
        assert found.amount == len(set(cards_of(move)) & set(r.standing(view))) + len(r.freed(view, move))


def test_the_next_pair_is_new_and_takes_a_pyramid_card():
    for view, _, found in said(ideas.follows_on):
        assert found.line[1] not in view.moves() and set(found.cards) & set(r.standing(view))
        assert set(found.cards) <= set(after(view, found.line).discarded)


def test_a_spared_partner_is_one_that_the_pyramid_could_use():
    for view, move, found in said(ideas.spares_partners):
        assert view.after(move).pyramid == view.pyramid
        assert all(r.partners_left(view, card) & set(cards_of(move)) for card in found.cards)


def test_a_trial_line_ends_as_it_says():
    for view, _, found in said(ideas.plays_through):
        assert not view.gaps and after(view, found.line).won == (found.amount > 0)


@pytest.mark.journey
def test_the_expert_beats_the_tips():
    setups = [{"deal": deal, "rules": "classic", "shuffle": "random"} for deal in range(30)]
    assert sum(wins("expert", **each) for each in setups) > sum(wins("tips", **each) for each in setups)


def test_the_expert_wins_the_lessons_last_deal_and_the_tips_do_not():
    assert wins("expert", deal=LAST_DEAL) and not wins("tips", deal=LAST_DEAL)


@pytest.mark.parametrize("redeals", [0, 1000, None])
def test_the_expert_never_goes_round_for_nothing(redeals):
    for deal in range(3):
        game = play_out(new_game("pyramid", deal=deal, redeals=redeals, hand_with_waste=True), "expert")
        assert game.position.pass_number < 20


def test_only_the_stranded_cards_are_marked():
    game = new_game("pyramid", position={"pyramid": ["5H", "8H 5S"], "stock": "8C", "discarded": "..."})
    found = ideas.keeps_partners(game.view(), game.check("5S+8C"))
    assert found.cards == ("5H",) and "8♥" in found.text
