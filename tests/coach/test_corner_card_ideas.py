import re
from functools import reduce

import pytest

import cardkit
from cardkit import new_game
from cardkit.coach.coach import coach_of
from cardkit.games.corner_card import ideas, plans
from cardkit.games.corner_card.ideas import EXPERT, spaces
from cardkit.games.corner_card.players import by_tips
from cardkit.games.corner_card.rules import CornerCard
from cardkit.lessons.content.corner_card import table
from tests.lessons.independent.rules import named, waits_for

COACH = coach_of("corner-card")
ACES = "AC AD AH AS"


def positions(player, deal, **setup):
    position = new_game("corner-card", deal=deal, **setup).position
    for _ in range(2000):
        yield position
        if not (moves := position.moves()) or not (move := player(position.view(), moves)):
            return
        position = position.after(move)
    pytest.fail("It goes round in circles.")


@pytest.mark.parametrize(
    ("idea", "cross", "stock", "talon", "move", "text"),
    [
        ("score_first", "2H|9C|JC|KC|7C", "5D", "", "1F", "2♥ is the next card for its corner."),
        ("build_down", "8H|9C|JC|KC|5C", "7S", "", "12", "Putting 8♥ on 9♣ makes a space."),
        ("build_down", "8H|8D|JC|KC|5C", "7S", "", "D1", "7♠ fits on 8♥, so it costs no space."),
        (
            "build_down",
            "9H 8S|TC|KC|5C|",
            "3D",
            "",
            "15",
            "8♠ moves first in a line of 3 moves that joins piles and leaves 2 spaces.",
        ),
        (
            "slide_under",
            "9C|QC|KC|5C|",
            "TH",
            "",
            "D5",
            "With 10♥ in a space, 9♣ can move onto it and leave a new space.",
        ),
        (
            "dig",
            "9C|JC|KC|5C|",
            "3D",
            "2H 6S 7D",
            "T5",
            "The cross has room for 7♦ and 6♠, and then 2♥ can go from the talon to its corner.",
        ),
        (
            "count_the_wait",
            "9C|JC|KC|7C|",
            "3D",
            "",
            "D5",
            "3♦ waits for only 1 diamond, so it should not hold a space for long.",
        ),
        (
            "talon_first",
            "9C|JC|KC|7C|",
            "3D",
            "5H",
            "T5",
            "If 5♥ stays on the talon, the next card there covers it.",
        ),
        ("spare_space", "9C|JC|KC||", "5D", "", "D4", "With 5♦ in a space, you still have 1 more."),
    ],
)
def test_an_idea_decides_a_position(idea, cross, stock, talon, move, text):
    view, idea = table("A", ACES, cross.split("|"), stock, talon).view(), getattr(ideas, idea)
    assert EXPERT(view, view.moves()) == move != EXPERT.without(idea)(view, view.moves())
    assert idea(view, move).text == text
    assert named(idea.ask(view))


def test_digging_needs_room_for_every_card():
    view = table("A", ACES, ["9C", "JC", "KC", "5C"], "3D", "2H 6H 7D").view()
    assert ideas.dig(view, "T5") is None


def is_true(idea, position, move, said):
    end, cards = reduce(CornerCard.after, said.line or [move], position), named(said.text)
    numbers = [
        int(each) for each in re.findall(r"\b(\d+) (?:clubs?|diamonds?|hearts?|spades?|more|spaces)", said.text)
    ]
    if idea is ideas.score_first:
        return cards[-1] in position.needs and (move[1] == "F" or cards[-1] in end.tops)
    if idea is ideas.build_down:
        if said.amount == 2:
            return spaces(position) < spaces(end) == (numbers or [1])[0]
        return spaces(end) == spaces(position) if said.amount > 0 else spaces(end) <= spaces(position)
    if idea is ideas.slide_under:
        return tuple(cards) in end.cross and spaces(end) >= spaces(position)
    if idea is ideas.dig:
        return any(pile[-1:] == (cards[-1],) for pile in end.foundations)
    if idea is ideas.count_the_wait:
        return numbers == [len(waits_for(position, cards[0]))]
    return cards[0] == position.waste[-1] if idea is ideas.talon_first else numbers == [spaces(end)]


def test_every_sentence_is_true():
    heard = set()
    for rules, deal in ("house", 129), ("classic", 1):
        for position in positions(EXPERT, deal, rules=rules):
            for idea, move in ((idea, move) for idea in EXPERT.rules for move in position.moves()):
                if said := idea(position.view(), move):
                    heard.add(idea)
                    assert is_true(idea, position, move, said), said
    assert heard == set(EXPERT.rules)


def test_the_expert_beats_the_tips():
    def wins(player):
        return sum([*positions(player, deal, rules="classic", shuffle="random")][-1].won for deal in range(40))

    assert wins(EXPERT) > wins(by_tips)


@pytest.mark.parametrize("idea", EXPERT.rules, ids=lambda idea: idea.id)
def test_the_expert_finishes_without_any_one_idea(idea):
    assert not [*positions(EXPERT.without(idea), 129)][-1].stock


def test_the_coach_joins_piles_first_as_the_expert_does():
    hint = cardkit.hint(table("A", ACES, ["8H", "9C", "JC", "KC", "5C"], "KD"))
    assert (hint.move, hint.idea) == ("12", "build-down")


def test_every_move_has_a_chance_and_a_score():
    for position in [*positions(EXPERT, 129)][:40:4]:
        hint = COACH.advise(position.view())
        assert set(hint.values) == set(hint.scores) == set(position.moves())


def test_a_rearrangement_that_no_idea_explains_says_what_it_makes_way_for():
    view = table("A", ACES, ["9H 8S", "9D", "JC", "KC", "5C"], "8C").view()
    assert plans._purpose(view, ("12", "D1")) == "It makes way for putting 8♣ on 9♥."
    assert plans.Planned(["12"], purpose="It makes way.").hint("Put it.", "").reason == "Put it. It makes way."
