"""Each choice in a game, judged by what the player could see at the time."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from cardkit.coach.coach import Coach, coach_of
from cardkit.coach.comparing import Comparison
from cardkit.coach.tutor import costly
from cardkit.game import Game
from cardkit.rules.position import lead_of
from cardkit.shuffle import Generator

MOST, MOST_PLAIN = 240, 14
"""How many choices are weighed, with kernels and without. Those that went against the ideas come first."""
HASTE = 8
"""A review gives the solver this many times less work for each move than a hint does."""
CARD = 0.01
"""Beside the chance of a win, a card of score counts for this much."""


@dataclass(frozen=True)
class Decision:
    index: int
    """How many moves were played before it."""
    played: str
    better: str
    """The coach's move, or the one played if that is as good."""
    as_good: tuple[str, ...]
    costly: bool
    """Whether the tutor would have stopped it."""
    cost: float
    """The chance lost, with a little for the score; or with an opponent, the points of lead."""
    idea: str | None
    text: str
    before: float | None
    """The chance of a win, or the lead to expect, with the best move. None if the search could not tell."""
    after: float | None
    """The same with the move played."""
    exact: bool = False
    why: str = ""
    """The part of the text that gives the reason."""
    scores: tuple[float, float] | None = None
    """A patience's score to expect with the best move, and with the one played."""


def decisions(game: Game, seat: int = 0) -> list[Decision]:
    return settled(weighed(game, seat, worth_weighing(game, seat)))


def choices_of(game: Game, seat: int) -> list[int]:
    """The indexes of a seat's moves that were not forced."""
    positions = enumerate(game.positions[: len(game.moves)])
    return [at for at, each in positions if each.turn == seat and len(each.moves()) > 1]


def worth_weighing(game: Game, seat: int) -> list[int]:
    """Where the seat had a choice. If there are too many, its lapses from the ideas and a spread of the rest."""
    coach, moves = coach_of(game.rules.name), game.moves
    views = {at: game.positions[at].view(seat) for at in choices_of(game, seat)}
    most = MOST if coach.search.compiled else MOST_PLAIN
    if len(views) <= most:
        return list(views)
    shortfalls = {}
    for at, view in views.items():
        cases = coach.expert.cases(view, view.moves())
        ours, best = (coach.expert.merit(each) for each in (cases[moves[at]], next(iter(cases.values()))))
        shortfalls[at] = [wanted - got for wanted, got in zip(best, ours, strict=True)]
    lapses = sorted((at for at in views if any(shortfalls[at])), key=shortfalls.__getitem__, reverse=True)
    rest = [at for at in views if at not in lapses[: most * 2 // 3]]
    room = most - (len(views) - len(rest))
    return sorted([*lapses[: most * 2 // 3], *(rest[each * len(rest) // room] for each in range(room))])


def weighed(game: Game, seat: int, indexes: Iterable[int]) -> list[Decision]:
    coach, moves, found = replace(coach_of(game.rules.name), haste=HASTE), game.moves, []
    for index in indexes:
        position = game.positions[index]
        view = position.view(seat)
        if comparison := coach.set_beside(view, moves[index], only_those=not coach.search.compiled):
            # A view's guess may be of this hand alone.
            earlier = (
                lead_of(position, seat) - lead_of(view.guess(Generator(0)), seat)
                if hasattr(view, "guess")
                else 0
            )
            found.append(_decision(coach, comparison, index, moves[index], earlier))
    return found


def _decision(coach: Coach, comparison: Comparison, index: int, played: str, earlier: int) -> Decision:
    outlook, best, words = comparison.outlook, comparison.move, comparison.words
    as_good = tuple(move for move in comparison.cases if move == best or not comparison.worse(move))
    values, scores = outlook.values, outlook.scores
    # Trials that keep no score are short searches: where they find no win, there may still be one.
    blind = outlook.sampled and not scores and not any(values.values())
    before = values[best] + earlier if best in values and not blind else None
    expected = (scores[best], scores[best]) if best in scores else None
    fine = Decision(
        index, played, played, as_good, False, 0, None, "", before, before, outlook.exact, "", expected
    )
    if played in as_good:
        return fine
    # The best of several samples is flattered, so each gap is cut by one standard error.
    gap, point, why = comparison.gap(played), comparison.point(played), comparison.why(played)
    lost = float(outlook.wins) if gap is None else max(0, gap - (0 if outlook.exact else outlook.noise / 2))
    cards = max(0, comparison.score_gap(played) - outlook.score_noise / 2)
    return replace(
        fine,
        better=best,
        costly=bool(costly(coach.hint_from(comparison), played)),
        cost=lost + CARD * cards,
        idea=point.idea.id if point else None,
        text=f"Instead of {words(played).doing}, {words(best).order_within}. {why}",
        why=why,
        after=None if before is None or gap is None else before - lost,
        scores=expected and (expected[0], expected[0] - cards),
    )


def settled(found: list[Decision]) -> list[Decision]:
    """A move that a short search could not win after did no harm, if a sure win turned up later."""
    last_win = max((each.index for each in found if each.exact and each.before == 1), default=-1)
    return [
        replace(
            each,
            better=each.played,
            as_good=(*each.as_good, each.played),
            costly=False,
            cost=0,
            idea=None,
            text="",
            after=1,
        )
        if each.exact and each.before == 1 and each.after is None and each.index < last_win
        else each
        for each in found
    ]
