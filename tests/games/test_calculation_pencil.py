"""A pencilled plan in Calculation."""

from random import Random

import cardkit
from cardkit.cards import Card
from cardkit.games.calculation.pencil import follow_plan, pencil_cards, still_needs


def marks_of(text):
    return {Card(word[:2]): int(word[2]) for word in text.split()}


def test_two_piles_that_wait_for_each_other_are_a_knot_though_cards_are_unseen():
    view = cardkit.new_game("calculation", position={"piles": ["5C 8H", "6D 9S"]}).view()
    moves, knot = follow_plan(view, marks_of("5C1 9S1 6D2 8H2"))
    assert moves == [] and set(knot.cards) == {"5C", "8H", "6D", "9S"}
    assert "Foundation 1 needs 5♣ before 9♠, but 5♣ is under 8♥." in knot.text
    assert follow_plan(view, marks_of("5C1 9S1 6D2 8H4")) == (["14"], None)


def test_with_every_card_marked_a_plan_wins_unless_it_has_a_knot():
    outcomes = set()
    for seed in range(60):
        random, cards = Random(seed), ["JC", "QC", "KC", "JD", "KD", "TH", "KH"]
        random.shuffle(cards)
        piles = [" ".join(cards[at::4]) for at in range(4)]
        view = cardkit.new_game("calculation", position={"foundations": "T 9 7 K", "piles": piles}).view()
        places = [(number, rank) for number in (1, 2, 3) for rank in still_needs(view, number)]
        random.shuffle(places)
        marks = {}
        for card in pencil_cards(view):
            marks[card] = places.pop([rank for _, rank in places].index(card.rank))[0]
        moves, knot = follow_plan(view, marks)
        for move in moves:
            assert move in view.moves()
            view = view.after(move)
        assert view.won == (knot is None)
        outcomes.add(view.won)
    assert outcomes == {True, False}
