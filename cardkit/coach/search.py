"""How the coach chooses a move in any game: by trial games on guesses at the unseen cards, or by solving.

It is plain Python over a position's moves and a view's `guess`. A game's accelerator is a subclass that plays
the trial games and solves in numba.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from heapq import heappop, heappush
from itertools import count, islice
from typing import Any, ClassVar

from cardkit.coach.racing import Batch, Race, Trials, race
from cardkit.coach.strategy import Outlook, Solution
from cardkit.rules.position import Patience, Position, lead_of
from cardkit.rules.progress import Path, TooFar, Visited, gets_on, ways_on
from cardkit.shuffle import Generator

Policy = Callable[[Any, list[str], Any], str | None]
"""Given a view, its moves and the guess that it is of, returns a move."""
BATCH = 4
"""Plain trial games of each move, between one look at the standings and the next."""
MOST_POSITIONS = 200_000
"""The plain solver keeps them all, at up to a kilobyte each."""
LONGEST_TRIAL = 2_000
FEW = 40
NEAREST = 4
"""How many ways on the plain search tries to win from."""


@dataclass(frozen=True)
class Search:
    policy: Policy
    effort: int
    haste: int = 1
    """An accelerator's solver gets this many times less than its `hint_budget`."""

    compiled: ClassVar[bool] = False
    speed: ClassVar[int] = 0
    """Roughly how many positions an accelerator's `solve` visits in a second."""
    hint_budget: ClassVar[int] = 0
    """And how many it may visit for each move of a hint."""
    batches: ClassVar[int] = 40
    doubt: ClassVar[float] = 1.5
    """By how many standard errors a move must beat the usual one in the trials to be played instead."""
    most_options: ClassVar[int | None] = 5

    @property
    def solver_speed(self) -> int:
        return self.speed or 2 * self.effort

    def weigh(self, view: Any, ranked: list[str], every_move: bool = True) -> Outlook | None:
        """Choose among moves that come best first by the ideas, or return None if no card can be scored again."""
        if isinstance(view, Patience) and view.dead_end():
            return None
        if len(ranked) == 1:
            return Outlook(ranked)
        guess, twins = view.guess(Generator(0)), dict[Hashable, list[str]]()
        for move in ranked:
            twins.setdefault(guess.after(move).key() if guess.seats == 1 else move, []).append(move)
        options = [moves[0] for moves in twins.values()]
        if len(options) == 1:
            return Outlook(options)
        if self._nothing_to_guess(view):
            outlook = self._solved(view, guess, options, every_move)
        elif self.proved_lost(view, guess):
            outlook = _proved(self.for_score(view, guess, options), dict.fromkeys(options, 0.0))
        else:
            outlook = self._sampled(view, guess, options)
        if outlook is None:
            return None

        def shared(figures: Mapping[str, float]) -> dict[str, float]:
            return {
                move: figures[moves[0]] for moves in twins.values() if moves[0] in figures for move in moves
            }

        return replace(
            outlook,
            values=shared(outlook.values),
            scores=shared(outlook.scores),
        )

    def order_matters(self, view: Any) -> bool:
        """Whether a patience's result can still depend on how the unseen cards lie."""
        return bool(view.gaps > 1)

    def _nothing_to_guess(self, view: Any) -> bool:
        return isinstance(view, Patience) and not self.order_matters(view)

    def proved_lost(self, view: Any, guess: Any) -> bool:
        return False

    def _solved(self, view: Patience, guess: Patience, options: list[str], every_move: bool) -> Outlook | None:
        budget = self.hint_budget // self.haste or self.effort // (3 * len(options))
        verdicts: dict[str, bool | None] = {}
        for move in options:
            verdicts[move] = self.winnable(guess.after(move), budget)
            if verdicts[move] and not every_move:
                break
        values = {move: float(won) for move, won in verdicts.items() if won is not None}
        path: Sequence[str] = [move for move in verdicts if verdicts[move]][:1]
        hopeful = [move for move in options if verdicts.get(move) is not False]
        if guess.can_repeat and not self.compiled:
            if path := self._steady_win(guess, options[0], path) if hopeful else ():
                values[path[0]] = 1.0
            elif guess.after(options[0]).score < guess.score:
                return None  # the next hint might score the same card again
        elif path and guess.can_repeat and not gets_on(guess.after(path[0]), guess.score, 0):
            path = self._nearest_win(guess, budget, None)
        if not path:
            return _proved(
                self.for_score(view, guess, hopeful if hopeful and not guess.can_repeat else options), values
            )
        return Outlook(path, values, exact=True)

    def _steady_win(self, guess: Patience, usual: str, found: Sequence[str]) -> Sequence[str]:
        """The start of a win that a short search will find again after the move, or else one that gets on."""
        if (end := self._finish(guess, {}, lambda: True)) and end.status == "won":
            return [usual]
        if found and gets_on(guess.after(found[0]), guess.score, guess.view().gaps):
            return found
        return self._nearest_win(guess, self.effort // (3 * NEAREST), NEAREST)

    def _nearest_win(self, guess: Patience, budget: int, tries: int | None) -> Path:
        """Any move that keeps a win might go round in circles, so head for the nearest one that also gets on."""
        with suppress(TooFar):
            for path, reached in islice(ways_on(guess, self.effort // 6, giving_back=False), tries):
                if self.winnable(reached, budget):
                    return path
        return ()

    def for_score(self, view: Any, guess: Any, options: list[str]) -> Outlook:
        return self._sampled(view, guess, options) if len(options) > 1 else Outlook(options)

    def _sampled(self, view: Any, guess: Any, options: list[str]) -> Outlook:
        if not self.compiled and isinstance(guess, Patience):
            options = options[:1] + [move for move in options[1:] if not _idle(guess, move)]
            if len(options) == 1:
                return Outlook(options)
        options = options[: self.most_options]
        doubt, batches = (0.0, 1) if self._nothing_to_guess(view) else (self.doubt, self.batches)
        run = race(self.trials(view, guess, options), len(options), batches, doubt)
        move = options[run.best if self._cannot_circle(guess, options[run.best], run) else 0]
        if not run.results[0].values:
            return Outlook([move])
        values, few = dict(zip(options, run.means, strict=True)), len(run.results[run.best].values) < FEW
        scores = dict(zip(options, run.mean_scores, strict=False))
        return Outlook(
            [move], values, sampled=True, noise=run.noise, rough=few, scores=scores, score_noise=run.score_noise
        )

    def _cannot_circle(self, guess: Any, move: str, run: Race) -> bool:
        """The first batch's guesses stay the same until a card is seen, and the usual move keeps their total.

        So if every other move must raise it, or show a card, no position can return. To score is not enough,
        since the usual move may then give the card back.
        """
        if self.compiled or not (run.best and isinstance(guess, Patience) and guess.can_repeat):
            return True
        ours, usual = (sum(run.results[index].merits[:BATCH]) for index in (run.best, 0))
        return (
            ours > max(usual, sum([merit(guess)] * BATCH)) or guess.after(move).view().gaps < guess.view().gaps
        )

    def trials(self, view: Any, guess: Any, moves: list[str]) -> Trials:
        """Finish the game by the tips after each move."""
        guesses: dict[int, list[Position]] = {}
        ends: dict[Hashable, Position] = {}
        size = 1 if self._nothing_to_guess(view) else BATCH
        seed, steps = " ".join(view.unseen), count()

        def batch(index: int, number: int) -> Batch | None:
            if number not in guesses:
                guesses[number] = [view.guess(Generator(seed, number * size + at)) for at in range(size)]
            played = Batch([], [], [])
            for each in guesses[number]:
                end = self._finish(each.after(moves[index]), ends, lambda: next(steps) < self.effort)
                if end is None:
                    return None
                played.values.append(end.won if isinstance(end, Patience) else lead_of(end, guess.turn))
                played.merits.append(merit(end) if isinstance(end, Patience) else played.values[-1])
                played.scores.extend([end.score] if isinstance(end, Patience) else [])
            return played

        return batch

    def _finish(
        self, position: Any, ends: dict[Hashable, Position], go_on: Callable[[], bool]
    ) -> Position | None:
        """Where the policy ends or starts to repeat itself. `ends` remembers, since many lines join up."""
        line: set[Hashable] = set()
        for _ in range(LONGEST_TRIAL):
            if not (moves := position.moves()):
                break
            if not go_on():
                return None
            view = position.view(position.turn)
            if position.seats == 1 and position.can_repeat:
                key = position.key(), position.spent, position.stock_seen
                if key in ends or key in line:
                    position = ends.get(key, position)
                    break
                line.add(key)
            if (move := self.policy(view, moves, position)) is None:
                break
            position = position.after(move)
        ends.update(dict.fromkeys(line, position))
        return position  # type: ignore[no-any-return]

    def winnable(self, position: Any, budget: int) -> bool | None:
        return self.solve(position, budget).winnable

    def solve(self, position: Any, budget: int) -> Solution:
        """Follow the tips to the end, then turn off the line that got furthest, until one wins or none is left."""
        visited, order = Visited(), count()
        turnings: list[tuple[float, float, int, Any, str | None, Any]] = [(0, 0, 0, position, None, ())]
        for used in range(budget):
            if not turnings:
                return Solution(False)
            *_, position, move, line = heappop(turnings)
            passed = []
            while True:
                if move:
                    position, line = position.after(move), (line, move)
                if position.won:
                    return Solution(True, _unwound(line))
                if not visited.add(position) or not (moves := position.moves()):
                    break
                if len(visited) + used // 4 > min(budget, MOST_POSITIONS):
                    return Solution(None)
                move = self.policy(position.view(), moves, position) or moves[0]
                passed += [(position, other, line) for other in moves if other != move]
            reached, generator = -merit(position), Generator(used)
            for turning in passed:
                heappush(turnings, (reached, generator.below(1000), next(order), *turning))
        return Solution(None if turnings else False)


def _proved(for_score: Outlook, values: Mapping[str, float]) -> Outlook:
    return Outlook(
        for_score.path, values, exact=True, scores=for_score.scores, score_noise=for_score.score_noise
    )


def _idle(position: Patience, move: str) -> bool:
    """Whether a move gives a card back, or only makes a change that the next move could undo."""
    reached, key = position.after(move), position.key()
    if reached.score != position.score or not position.can_repeat:
        return reached.score < position.score
    return any(reached.after(back).key() == key for back in reached.moves())


def merit(end: Patience) -> float:
    """A win counts 1. The score and the cards turned up count for less."""
    share = end.score / (2 * len(end.pack))
    return end.won + share * abs(share) - end.view().gaps / (2 * len(end.pack))


def _unwound(line: Any) -> list[str]:
    moves = []
    while line:
        line, move = line
        moves.append(move)
    return moves[::-1]
