"""Corner Card's expert lesson, answered from the rules and the lesson's own arithmetic."""

import re

from cardkit.cards import UNSEEN
from cardkit.coach.players import choose_move
from tests.lessons.independent import rules as r
from tests.lessons.independent.tasks import checks, scored, whole_patience

LESSON = "corner-card-expert"
MOVES = {"three": 3, "six": 6, "eight": 8}


def spaces(position):
    return position.cross.count(())


def within_the_cross(position):
    return [move for move in position.moves() if move.isdigit()]


def rearranged(position):
    return r.reachable(position, moves=within_the_cross)


def winning_moves(exercise):
    start = exercise.start.position
    if "still wins" in exercise.task:
        assert UNSEEN not in start.view().stock
        return [move for move in start.moves() if r.can_win(start.after(move))]
    told = re.match(r"The next cards will be (.*?)\. ", exercise.task)
    assert not told or start.stock[1:][: len(r.named(told[1]))] == tuple(r.named(told[1]))
    clubs = [card for card in r.named(exercise.task) if card.suit == "C"]
    left = MOVES[re.search(r"(\w+) moves", exercise.task)[1]] - 1
    return [
        move for move in start.moves() if r.can(start.after(move), lambda end: scored(end, clubs), within=left)
    ]


@checks(LESSON, "score-first build-down")
def the_idea_wins(exercise):
    start = exercise.start.position
    assert exercise.right_moves == winning_moves(exercise)
    assert choose_move(start.name, "expert", start.view(), start.moves()) in exercise.right_moves


@checks(LESSON, "slide-under dig count-the-wait talon-first spare-space")
def the_idea_wins_and_the_tips_lose(exercise):
    the_idea_wins(exercise)
    start = exercise.start.position
    assert choose_move(start.name, "tips", start.view(), start.moves()) not in exercise.right_moves


def each_right_move(claim):
    def check(exercise):
        start = exercise.start.position
        assert 0 < len(exercise.right_moves) < len(start.moves())
        for move in exercise.right_moves:
            assert claim(start, move, start.after(move)), move

    return check


@checks(LESSON, "score-first-drill")
@each_right_move
def scores_or_uncovers(start, move, end):
    return move[1] == "F" or any(each[1] == "F" for at in rearranged(end) for each in at.moves())


@checks(LESSON, "build-down-drill")
@each_right_move
def joins_or_builds(start, move, end):
    if move.isdigit():
        return max(map(spaces, rearranged(end))) > spaces(start)
    return move[1].isdigit() and spaces(end) == spaces(start)


@checks(LESSON, "slide-under-drill")
@each_right_move
def gets_the_space_back(start, move, end):
    return spaces(end) < spaces(start) <= max(map(spaces, rearranged(end)))


@checks(LESSON, "dig-drill")
@each_right_move
def reaches_a_needed_card(start, move, end):
    def lifts(position):
        return [each for each in position.moves() if each[0] == "T"]

    return move[0] == "T" and r.can(end, lambda at: at.score > start.score, moves=lifts)


def counts(start, talon, spare):
    """What the lesson says that each way to fill a space is worth, beside 0 for the talon."""
    worth = {"DT": 0} if start.stock else {}
    for move in start.moves():
        if move[0] in "DT" and move[1].isdigit() and spaces(start.after(move)) < spaces(start):
            card = start.stock[0] if move[0] == "D" else start.waste[-1]
            extra = talon * (move[0] == "T") + spare * (spaces(start) > 1)
            worth[move] = 3 - len(r.waits_for(start, card)) + extra
    return worth


def by_the_count(talon, spare):
    def check(exercise):
        worth = counts(exercise.start.position, talon, spare)
        assert set(exercise.right_moves) == {move for move in worth if worth[move] == max(worth.values())}

    return check


@checks(LESSON, "talon-first-drill")
def the_talons_card_moves(exercise):
    assert {move[0] for move in exercise.right_moves} == {"T"}


checks(LESSON, "count-the-wait-drill")(by_the_count(talon=0, spare=0))
checks(LESSON, "spare-space-drill")(by_the_count(talon=3, spare=1))


@checks(LESSON, "whole-deal")
def the_expert_wins_and_the_tips_lose(exercise):
    whole_patience(exercise)
    position = exercise.start.position
    while position.moves() and (move := choose_move(position.name, "tips", position.view(), position.moves())):
        position = position.after(move)
    assert not position.won
