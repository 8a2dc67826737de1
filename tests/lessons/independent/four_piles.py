"""Sir Tommy's expert lesson and Calculation's, answered from the rules alone."""

import re
from itertools import permutations

from tests.lessons.independent import rules as r
from tests.lessons.independent.answering import plays, seen, whole_deal
from tests.lessons.independent.sentences import CLAIMS
from tests.lessons.independent.tasks import checks, whole_sir_tommy, won

TOMMY, CALCULATION = "sir-tommy-expert", "calculation"


def every_order(exercise):
    start = exercise.start.position
    known, hidden = start.stock[: start.stock_seen], start.stock[start.stock_seen :]
    return [start.changed(stock=known + order) for order in permutations(hidden)]


@checks(TOMMY, "buries-close keeps-room buries-once digs makes-a-run plays-up")
@checks(CALCULATION, "plays-up avoids-reversal keeps-places buries-close keeps-room waits-longest keeps-level")
def wins_in_every_order(exercise):
    moves = [move for move in exercise.verdicts if "Play Q♥ to" not in exercise.task or move[0] == "F"]
    sure = [move for move in moves if all(r.can_win(each.after(move)) for each in every_order(exercise))]
    assert exercise.right_moves == sure


@checks(TOMMY, "saves-the-last")
def the_round_is_survived(exercise):
    view = seen(exercise)
    safe = set()
    for line in permutations("1234"):
        end = view
        for move in line:
            end = end.after(move)
        safe |= set() if r.buried_ranks(end) else {line[0]}
    assert set(exercise.right_moves) == safe


def pile(view, move):
    return view.piles[int(move[0]) - 1] if move[0] != "F" else ()


def top(view, move):
    return pile(view, move)[-1].rank if pile(view, move) else 13


HARM = {
    "buries-close": lambda view, move: sum(
        view.hand.rank - card.rank for card in r.buried(view.after(move)) - r.buried(view)
    ),
    "keeps-room": lambda view, move: sum(view.hand.rank < each.rank <= top(view, move) for each in view.unseen),
    "buries-once": lambda view, move: sum(
        card.rank < view.hand.rank for card in r.buried(view) & set(pile(view, move))
    ),
    "digs": lambda view, move: (
        -sum(
            3 if card.rank < top(view, move) else 1
            for card in r.buried(view) & set(pile(view, move))
            if move[1:]
        )
    ),
    "makes-a-run": lambda view, move: not pile(view, move) or top(view, move) != view.hand.rank + 1,
    "saves-the-last": lambda view, move: len(r.buried_ranks(view.after(move))),
}


@checks(TOMMY, " ".join(f"{name}-drill" for name in HARM))
def the_idea_favours_the_answer(exercise):
    view, harm = seen(exercise), HARM[exercise.id.partition("/")[2].removesuffix("-drill")]
    blamed = [move for move, verdict in exercise.verdicts.items() if verdict.mistake == exercise.title.lower()]
    assert blamed and all(harm(view, move) > harm(view, exercise.right_moves[0]) for move in blamed)


@checks(TOMMY, "plays-up-drill")
def a_covered_card_was_about_to_go(exercise):
    view = seen(exercise)
    laid = [each[-1] for at, each in enumerate(view.piles, 1) if at not in view.open_piles]
    heights = list(map(len, view.foundations))
    for rank in sorted(card.rank for card in (*laid, *view.stock[: view.stock_seen])):
        if rank - 1 in heights:
            heights[heights.index(rank - 1)] = rank
    said = " ".join(verdict.text for verdict in exercise.verdicts.values())
    covered = r.named(" ".join(re.findall(r"would cover (\S+)", said)))
    assert covered and all(card.rank - 1 in heights for card in covered)


@checks(CALCULATION, "counting")
def four_in_four(exercise):
    plays(exercise, exercise.start.position, lambda end: end.score == 8, 4)


def turn(step, card):
    return next(count for count in range(1, 14) if r.round_13(step * count) == card.rank)


@checks(CALCULATION, "plays-up-drill avoids-reversal-drill keeps-places-drill buries-close-drill")
@checks(CALCULATION, "keeps-room-drill waits-longest-drill keeps-level-drill")
def the_plan_is_possible_and_the_feedback_follows_it(exercise):
    view = seen(exercise)
    told = re.findall(r"(.+?) for foundation (\d)", exercise.task)
    plan = {card: (int(step), turn(int(step), card)) for cards, step in told for card in r.named(cards)}
    assert len(set(plan.values())) == len(plan) > 0
    assert all(count > len(view.foundations[step - 1]) for step, count in plan.values())
    assert exercise.title.lower() in [verdict.mistake for verdict in exercise.verdicts.values()]
    for move, verdict in exercise.verdicts.items():
        for count, step in re.findall(r"wait for turn (\d+) of foundation (\d)", verdict.text):
            assert turn(int(step), view.hand) == int(count) and (int(step), int(count)) not in plan.values()
        if verdict.mistake == "keep to the plan":
            assert plan[r.named(verdict.text)[1]] == (int(move[1]), len(view.foundations[int(move[1]) - 1]) + 1)
        if verdict.mistake == "bury close":
            count, sooner = map(int, re.search(r"turn (\d+).*?needed (\d+)", verdict.text).groups())
            assert sooner == sum(max(0, count - plan[card][1]) for card in pile(view, move))


checks(TOMMY, "whole-deal")(whole_sir_tommy)


@checks(CALCULATION, "whole-deal")
def whole_calculation(exercise):
    whole_deal(exercise, won, lambda position: not position.moves() or has_a_dead_rank(position))


def has_a_dead_rank(position):
    """Even if every card in the stock came just when it was wanted, some rank could never be played again."""

    def needs(step, card):
        return turn(step, card) > len(position.foundations[step - 1])

    def trapped(card):
        return any(
            all(
                needs(step, card) and turn(step, card) < turn(step, over)
                for step in range(1, 5)
                if needs(step, over)
            )
            for over in r.lying_on(position, card)
        )

    waiting = r.flat(position.piles)
    ranks = {card.rank for card in waiting} - {card.rank for card in position.stock}
    return any(all(trapped(card) for card in waiting if card.rank == rank) for rank in ranks)


CLAIMS["The game cannot be won: {text}, and no other {rank} is left."] = lambda s, where, rank: all(
    under.rank == rank and over in r.lying_on(s.end, under)
    for under, over in map(r.named, re.split(", | and ", where))
)
CLAIMS["{cards} cannot move until an? {rank} has been played."] = lambda s, cards, rank: has_a_dead_rank(s.end)
