"""An exercise's answer in words, for the key."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain, groupby, islice, permutations, product
from math import ceil, floor
from typing import NamedTuple

from cardkit.cards import Card
from cardkit.classroom.paper.showing import Showing
from cardkit.coach.coach import coach_of
from cardkit.coach.explain import listed
from cardkit.drawing.wording import Wording
from cardkit.lessons.goals import search
from cardkit.lessons.move_exercises import MakeMove, Reach
from cardkit.lessons.plan_exercises import Marks, PencilPlan, written
from cardkit.lessons.precision import decimal
from cardkit.lessons.questions import Choose, GiveNumber, GiveQuantity, PickCards, Predict
from cardkit.rules.position import Position, must_pass

MOST_PLANS_TRIED, MOST_PLANS_LISTED = 500, 4


class Answers(NamedTuple):
    right: Sequence[str]
    """Any one of these."""
    note: str = ""
    """What else to accept."""


def answers_to(shown: Showing) -> Answers:
    match exercise := shown.exercise:
        case PickCards():
            return Answers([listed(cards) or "None" for cards in exercise.answers])
        case Choose():
            return Answers(exercise.answers)
        case Predict():
            return Answers(exercise.true_choices)
        case GiveNumber():
            return Answers([str(exercise.answer)])
        case GiveQuantity():
            return quantity_answers(exercise)
        case PencilPlan():
            plans = list(islice(_winning_plans(exercise), MOST_PLANS_LISTED))
            return Answers(list(map(_plan, plans)), "Any plan that wins is right.")
        case MakeMove():
            return Answers([_words(shown.position, move).order for move in exercise.right_moves])
        case Reach():
            replies = " Other replies may call for other moves." * any(at.turn for at, _ in shown.line)
            others = f"Any other way to {exercise.goal.aim} is right.{_openings(shown, exercise)}{replies}"
            return Answers([_line(shown)], others)
    return Answers([exercise.answer_help(()).text])


def quantity_answers(exercise: GiveQuantity) -> Answers:
    """The ends of the range are rounded inward, so that the screen would take all that the key does."""
    answer, precision = exercise.answer, exercise.precision
    if precision.places is None:
        return Answers([precision.told(answer)], "Accept only that exact value, in any form.")
    places = max(2, precision.places + 1)
    scale = 10**places
    ends = ceil((answer - exercise.tolerance) * scale), floor((answer + exercise.tolerance) * scale)

    def span(times: int, shown_places: int, sign: str = "") -> str:
        texts = (decimal(Fraction(end * times, scale), shown_places) for end in ends)
        return " to ".join((text.rstrip("0").rstrip(".") if "." in text else text) + sign for text in texts)

    note = f"Accept {span(1, places)}" + f", or {span(100, places - 2, '%')}" * precision.percentages
    return Answers(
        [precision.told(answer)], f"{note}." + " A fraction must be exact." * precision.exact_fractions
    )


def _winning_plans(exercise: PencilPlan) -> Iterator[Marks]:
    """Plans differ only in which copy of a rank goes where. The exercise's own comes first."""
    plan = exercise.plan
    copies = [list(same) for _, same in groupby(sorted(plan, key=_rank), _rank)]
    for shares in islice(
        product(*(permutations(plan[card] for card in same) for same in copies)), MOST_PLANS_TRIED
    ):
        chosen = dict(zip(chain(*copies), chain(*shares), strict=True))
        marks = {card: chosen[card] for card in plan}
        if (verdict := exercise.judge((), written(marks))) and verdict.right:
            yield marks


def _rank(card: Card) -> int:
    return card.rank


def _plan(marks: Marks) -> str:
    return "; ".join(
        f"{listed(card for card in marks if marks[card] == number)} for foundation {number}"
        for number in sorted(set(marks.values()))
    )


def _words(position: Position, move: str) -> Wording:
    return coach_of(position.name).words(position.view(position.turn), move)


def _line(shown: Showing) -> str:
    """Cards that go to one place in turn share a sentence."""
    steps = [(at.turn, _words(at, move)) for at, move in shown.line if not must_pass(at)]
    sentences = []
    for (turn, verb, place), run in groupby(steps, lambda step: (step[0], step[1].verb, _place(step[1]))):
        moves = [words for _, words in run]
        if turn:
            sentences.append(f"(Computer: {', then '.join(words.order_within for words in moves)}.)")
        elif place.startswith(" "):
            sentences.append(f"{verb} {', then '.join(words.cards[0].label for words in moves)}{place}.")
        elif len(moves) > 1 and len(set(moves)) == 1 and not moves[0].cards:
            sentences.append(f"{moves[0].order} {len(moves)} times.")
        else:
            sentences += [f"{words.order}." for words in moves]
    return " ".join(sentences)


def _place(words: Wording) -> str:
    """What follows the card that moves, if the words begin with it."""
    return words.rest.removeprefix(words.cards[0].label) if words.cards else words.rest


def _openings(shown: Showing, exercise: Reach) -> str:
    """The other first moves that keep the goal within reach."""
    if shown.needs_a_pack or not shown.line:
        return ""
    (start, first), used = shown.line[0], len(shown.record.game.moves) - len(exercise.start.moves) + 1
    reach = {
        move: search(start.after(move), exercise.goal, used).reaches for move in start.moves() if move != first
    }
    if others := [_words(start, move).order_within for move, reaches in reach.items() if reaches]:
        return f" It may also begin: {'; or '.join(others)}."
    return " No other first move works." if reach and None not in reach.values() else ""
