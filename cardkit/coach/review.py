"""After a game: could the deal be won, which move lost it, and could the player have known?"""

from bisect import bisect_left

from cardkit.coach.coach import coach_of
from cardkit.coach.explain import EQUALLY_LIKELY, percent
from cardkit.coach.hints import costly, hint_for
from cardkit.coach.match_review import review_match
from cardkit.coach.solver import solve_position
from cardkit.coach.strategy import Hint, Review, Solution, TurningPoint
from cardkit.drawing.layout import Seating
from cardkit.drawing.wording import wording
from cardkit.errors import BadOption, quoted
from cardkit.game import GIVE_UP, Game
from cardkit.registry import layout_of
from cardkit.rules.options import Number
from cardkit.rules.position import Position

GLANCE, LONG_LOOK = 0.1, 1.0
"""The solver's seconds for a position: at first, and if that leaves it undecided."""
LONG_LOOKS = 2
MOST_HINTS, MOST_PLAIN_HINTS = 24, 8


def review(game: Game, seat: int = 0) -> Review:
    """The turning points of a game. It uses the hidden cards, so an unfinished patience counts as assisted."""
    if not isinstance(game, Game):
        raise BadOption(f"review needs a game from new_game, not {quoted(game)}.")
    Number("Seat", 0, game.rules.seats - 1).check("seat", seat)
    if own := coach_of(game.name).strategy.review:
        return own(game, seat)
    if game.rules.seats > 1:
        return review_match(game, seat)
    if game.status == "won":
        return Review("You won, so no move gave this deal away.", True)
    game.assisted |= game.status == "playing"
    return _review_patience(game)


class Hindsight:
    """The solver's word on each position of a game, with a cap on the work."""

    def __init__(self, positions: list[Position]) -> None:
        self.positions = positions
        self.solutions: dict[int, Solution] = {}
        self.looked_long: set[int] = set()

    def winnable(self, index: int) -> bool | None:
        if index not in self.solutions:
            self.solutions[index] = solve_position(self.positions[index], GLANCE)
        return self.solutions[index].winnable

    def look_longer(self, index: int) -> None:
        if self.winnable(index) is None and index not in self.looked_long:
            self.looked_long.add(index)
            self.solutions[index] = solve_position(self.positions[index], LONG_LOOK)

    def bounds(self) -> tuple[int, int]:
        """The last position proved winnable, or -1, and the first proved lost, or one past the end."""
        # A lost position stays lost, so halving finds where the game turned.
        indexes = range(len(self.positions))
        self.winnable(0)
        bisect_left(indexes, True, *self._gap(), key=lambda index: self.winnable(index) is False)
        bisect_left(indexes, True, *self._gap(), key=lambda index: self.winnable(index) is not True)
        for _ in range(LONG_LOOKS):
            if untried := [index for index in range(*self._gap()) if index not in self.looked_long]:
                self.look_longer(untried[len(untried) // 2] if self._gap()[0] else untried[0])
        start, stop = self._gap()
        # A player who followed the winning line was still winning.
        while 0 < start < stop and (line := self.solutions[start - 1].moves):
            if self.positions[start - 1].after(line[0]) != self.positions[start]:
                break
            self.solutions[start] = Solution(True, line[1:])
            start += 1
        return start - 1, stop

    def _gap(self) -> tuple[int, int]:
        """The range of positions still in doubt."""
        won = [index for index, solution in self.solutions.items() if solution.winnable]
        lost = [index for index, solution in self.solutions.items() if solution.winnable is False]
        return max(won, default=-1) + 1, min(lost, default=len(self.positions))


def _review_patience(game: Game) -> Review:
    played = len(game.moves)
    hindsight = Hindsight(game.positions[: played + 1])
    last_won, first_lost = hindsight.bounds()
    if first_lost == 0:
        return Review(
            "This deal could not be won, even with every card known. No move of yours lost it.", False
        )
    by_then = f" It was certainly lost after move {first_lost}." if first_lost <= played else ""
    if last_won < 0:
        summary = f"Undecided: the solver could not tell whether this deal can be won.{by_then}"
        return Review(summary, None, _costliest(game, range(min(first_lost, played))))
    position, better = game.positions[last_won], hindsight.solutions[last_won].moves[0]
    if last_won == played:
        if not game.resigned:
            return Review("This game can still be won from where it stands.", True)
        text = f"The game could still be won when you gave up, starting by {_shown(position, better)}."
        point = TurningPoint(played, GIVE_UP, better, "gave up", text)
        return Review("This deal could be won, and no move of yours had lost it.", True, [point])
    if first_lost == last_won + 1:
        point = _judge(game, last_won, better)
        return Review(f"This deal could be won, until move {first_lost} lost it.", True, [point])
    move = game.moves[last_won]
    text = (
        f"From here, {_shown(position, better)} leads to a win. "
        f"The solver could not tell whether {_shown(position, move)} does."
    )
    summary = (
        f"This deal could still be won before move {last_won + 1}.{by_then} "
        f"{'Which' if by_then else 'Whether any'} move lost it is undecided."
    )
    costliest = _costliest(game, range(last_won + 1, min(first_lost, played)))
    return Review(summary, True, [TurningPoint(last_won, move, better, "undecided", text), *costliest])


def _costliest(game: Game, suspects: range) -> list[TurningPoint]:
    """Where the solver cannot name the losing move, the one that looked worst at the time, if any did."""
    found, moves = [], game.moves
    most = MOST_HINTS if coach_of(game.name).search.compiled else MOST_PLAIN_HINTS
    for index in [index for index in suspects if len(game.positions[index].moves()) > 1][:most]:
        position, played = game.positions[index], moves[index]
        hint = hint_for(game.name, position.view())
        if hint.move and costly(hint, played):
            text = (
                f"It may not have lost the game, but it hurt your chances. {_figures(position, hint, played)}"
            )
            loss = hint.values[hint.move] - hint.values[played]
            found.append((loss, TurningPoint(index, played, hint.move, "bad play", text)))
    return [max(found, key=lambda each: each[0])[1]] if found else []


def _judge(game: Game, index: int, better: str) -> TurningPoint:
    """Judge the losing move by what the player could see at the time."""
    position, played = game.positions[index], game.moves[index]
    hint = hint_for(game.name, position.view())
    if hint.move and hint.move != played and solve_position(position.after(hint.move), LONG_LOOK).winnable:
        better = hint.move
    facts = f"You lost the game by {_shown(position, played)}, and {_shown(position, better)} would have kept a win."
    if hint.move == better and costly(hint, played):
        verdict, why = "bad play", f"You could have known. {_figures(position, hint, played)}"
    elif position.view() == position:
        verdict, why = "hard to see", "Every card was known, but it takes a long search to tell them apart."
    elif hint.move == played:
        verdict, why = "bad luck", "You could not have known: the coach would have played the same."
    elif hint.move != better:
        verdict, why = (
            "bad luck",
            "The coach, seeing only what you saw, did not pick a move known to win either.",
        )
    else:
        verdict, why = (
            "bad luck",
            f"It was too close to call from what you could see. {_figures(position, hint, played)}",
        )
    return TurningPoint(index, played, better, verdict, f"{facts} {why}".strip())


def _figures(position: Position, hint: Hint, played: str) -> str:
    if hint.move is None or hint.move not in hint.values or played not in hint.values:
        return ""
    best, yours = hint.values[hint.move], hint.values[played]
    if hint.exact and (best, yours) == (1, 0):
        return f"From the cards you had seen, the coach would have said: “{hint.reason}”"
    if hint.rough:
        verdict = "better than" if best > yours else "much the same as"
        return (
            f"In the coach's few trial games, {_shown(position, hint.move)} did {verdict} "
            f"{_shown(position, played)}."
        )
    return (
        f"The coach put the chance of a win at {percent(best)} after {_shown(position, hint.move)} "
        f"and {percent(yours)} after {_shown(position, played)}. {EQUALLY_LIKELY}"
    )


def _shown(position: Position, move: str) -> str:
    """A move as a phrase, such as "moving 9♣ to foundation 2"."""
    layout = layout_of(position.name)
    return wording(layout(position.view(), Seating()) if layout else None, move).doing
