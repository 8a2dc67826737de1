"""The expert's ideas for Betsy Ross. All but the first are habits, which together make the natural plan."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache, wraps
from typing import Any

from cardkit.cards import Cards
from cardkit.coach.expert import Case, Expert, Idea, Judgement, against, idea, in_favour
from cardkit.coach.explain import listed
from cardkit.games.betsy_ross.pencil import follow_plan
from cardkit.games.betsy_ross.planning import Habit, Line, best_line, natural
from cardkit.games.betsy_ross.row import LEAVE, Row, choices, shown
from cardkit.games.betsy_ross.rules import BetsyRoss
from cardkit.games.betsy_ross.wording import wording
from cardkit.rules.position import Position

LESSON = "betsy-ross-expert"


def _card_by_card(judge: Callable[[Row, int], Judgement | None]) -> Callable[[Any, str], Judgement | None]:
    """Let a habit judge a move at the table as well as a choice in a plan, where the move is just a number."""

    @wraps(judge)
    def of_move(view: BetsyRoss | Row, move: str) -> Judgement | None:
        if isinstance(view, Row):
            return judge(view, int(move))
        said = [found for choice in choices(view, move) if (found := judge(*choice))]
        if not said:
            return None
        return max(said, key=lambda each: abs(each.amount))._replace(amount=sum(each.amount for each in said))

    return of_move


def _in_question(view: BetsyRoss) -> str:
    return listed([row.card for row in shown(view) if row], "or")


def _foundations(steps: list[int]) -> str:
    return f"foundation{'s' * (len(steps) > 1)} {listed(map(str, steps))}"


def _setback(row: Row, step: int, hurt: list[int]) -> tuple[int, int, str] | None:
    """How many cards a choice takes off these foundations' counts, who loses most, and that loss in words."""
    if not (hurt and row.worth_planning):
        return None
    after = row.after(step)
    counts = [(each, row.count_ahead(each), after.count_ahead(each)) for each in hurt]
    worst, had, has = max(counts, key=lambda each: each[1] - each[2])
    if had <= has:
        return None
    short, shorter = (len(row.needs[worst - 1]) - count for count in (had, has))
    text = (
        f"it falls {short} short with that card, and {shorter} short without it"
        if short
        else f"it reaches its king with that card, but falls {shorter} short without it"
    )
    return sum(max(0, had - has) for _, had, has in counts), worst, text


@idea(
    "Last chance",
    lesson=LESSON,
    weight=1,
    mark="take now",
    ask=lambda view: (
        f"Count ahead for each foundation that wants {_in_question(view)}. Can it wait for another?"
    ),
)
@_card_by_card
def last_chance(row: Row, step: int) -> Judgement | None:
    """Give a card to the foundation that, counting ahead, would fall short of its king without it."""
    if not (found := _setback(row, step, [each for each in row.takers if each != step])):
        return None
    lost, worst, counted = found
    return against(
        lost, f"Foundation {worst} cannot let {row.card.label} go by. Counting ahead, {counted}.", (row.card,)
    )


@idea(
    "Save a copy",
    lesson=LESSON,
    weight=1,
    mark="save",
    ask=lambda view: (
        f"Count ahead for the other foundations. Will one of them need {_in_question(view)} later?"
    ),
)
@_card_by_card
def save_a_copy(row: Row, step: int) -> Judgement | None:
    """Leave a card that fits if, counting ahead, another foundation would fall short without it later."""
    if step == LEAVE or not (
        found := _setback(row, step, [each for each in row.wanters if each not in row.takers])
    ):
        return None
    lost, worst, counted = found
    text = f"Foundation {worst} will need {row.card.label} later. Counting ahead, {counted}."
    return against(lost, text, (row.card,))


@idea(
    "Score what fits",
    lesson="betsy-ross",
    step="betsy-ross/use-the-waste",
    mark="fits",
    ask=lambda view: f"Work out what each foundation needs. Where could {_in_question(view)} go?",
)
@_card_by_card
def score_what_fits(row: Row, step: int) -> Judgement | None:
    """Unless you can see a reason to leave it, play a card that fits."""
    if step != LEAVE:
        return None
    text = (
        f"{row.card.label} fits {_foundations(row.takers)}, and on the waste it could get in other cards' way."
    )
    return against(1, text, (row.card,))


@idea(
    "Keep level",
    lesson="betsy-ross",
    step="betsy-ross/whole-deal",
    mark="behind",
    ask=lambda view: f"More than one foundation could take {_in_question(view)}. Which has furthest to go?",
)
@_card_by_card
def keep_level(row: Row, step: int) -> Judgement | None:
    """When two foundations want the same card, give it to the one with more cards to go."""
    to_go = {each: len(row.needs[each - 1]) for each in row.takers}
    behind = max(to_go, key=to_go.__getitem__)
    if step == LEAVE or to_go[step] == to_go[behind]:
        return None
    text = (
        f"Foundation {behind} wants {row.card.label} too, and has {to_go[behind]} cards to go, "
        f"while foundation {step} has only {to_go[step]}."
    )
    return against(to_go[behind] - to_go[step], text, (row.card,))


HABITS = last_chance, save_a_copy, score_what_fits, keep_level


@cache
def habit_of(ideas: tuple[Idea, ...]) -> Habit:
    expert = Expert(ideas)

    @lru_cache(maxsize=4096)
    def habit(row: Row) -> int:
        return int(expert.pick(row, [str(step) for step in (*row.takers, LEAVE)], None))

    return habit


BY_HABIT = habit_of(HABITS)


def _move(view: BetsyRoss, choose: Habit) -> str:
    """The top of the waste is settled before the hand card."""
    for source, row in zip(("W", ""), shown(view), strict=True):
        if row and (step := choose(row)) != LEAVE:
            return f"{source}{step}"
    return "N" if view.stock else "R"


def _planned(view: BetsyRoss, habit: Habit) -> str:
    row = Row.of(view)
    return _move(view, dict(best_line(row, habit).choices[:2]).__getitem__ if row.worth_planning else habit)


def _change(usual: Line, mended: Line) -> tuple[str, Cards]:
    """Who gets the card at which two lines part, and what the foundation that loses it takes instead."""
    (row, was), (_, now) = next(
        each for each in zip(usual.choices, mended.choices, strict=False) if each[0] != each[1]
    )
    card, marks = row.card, mended.marks(BY_HABIT)
    others = [each for each in marks if each.rank == card.rank and each != card and marks[each] == was]
    instead = "".join(f", with {each.label} going to foundation {was} instead" for each in others)
    end = f"leaves {mended.left} cards, not {usual.left}" if mended.left else "wins"
    plan = f"{'keeps' if now == LEAVE else 'marks'} {card.label}"
    plan += f" for foundation {marks[card]}" if card in marks else ""
    return f"There is a plan that {end}. It {plan}{instead}.", (card, *others)


@idea(
    "Mend the plan",
    lesson=LESSON,
    mark="swap",
    ask=lambda view: (
        f"Pencil in the natural plan. Where does it stick, and would moving the mark on {_in_question(view)} help?"
    ),
)
def mend_the_plan(view: BetsyRoss, move: str) -> Judgement | None:
    """Pencil in the natural plan, find the cards at which it sticks, and try another copy of one of them."""
    habit, row = BY_HABIT, Row.of(view)
    usual, planned = _move(view, habit), _planned(view, habit)
    if planned == usual or move not in (planned, usual):
        return None
    if move == planned:
        return in_favour(1, *_change(natural(row, habit), best_line(row, habit)))
    moves, stuck = follow_plan(view, natural(row, habit).marks(habit))
    if stuck is None:
        return None
    text = f"The natural plan starts by {wording(view, move).doing}, and it sticks. {stuck.text}"
    return against(1, text, stuck.cards, tuple(moves))


@dataclass(frozen=True)
class Planner(Expert):
    """Plans with whichever habits it has, so that an idea which is taken away leaves its plans too."""

    def pick(self, view: Any, moves: list[str], guess: Position | None) -> str:
        habit = habit_of(tuple(each for each in self.rules if each is not mend_the_plan))
        if len(moves) > 1:
            move = _planned(view, habit) if mend_the_plan in self.rules else _move(view, habit)
            if move in moves:
                return move
        return super().pick(view, moves, guess)

    def cases(self, view: Any, moves: list[str]) -> dict[str, Case]:
        cases, first = super().cases(view, moves), self.pick(view, moves, None)
        return {first: cases[first]} | cases


EXPERT = Planner((mend_the_plan, *HABITS))
