"""How the coach weighs its moves in a patience whose stock comes round again.

While the order of unseen cards matters, it plays trial games on sampled orders. After that it searches exactly.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from importlib import import_module
from math import sqrt
from typing import Any, Protocol, TypeVar, cast

from cardkit.cards import UNSEEN
from cardkit.coach.explain import EQUALLY_LIKELY, listed, only_the_odds, percent, runner_up, seed_of
from cardkit.coach.strategy import Solution
from cardkit.games.redealing import Redealing
from cardkit.shuffle import Generator

P = TypeVar("P", bound=Redealing)
DOUBT = 1.5
"""By how many standard errors a move must beat the tips' choice in the trials to be played instead."""


class Search(Protocol):
    """A game's `search` module."""

    HINT_BUDGET: int

    def winnable(self, position: Any, budget: int) -> bool | None: ...

    def solve(self, position: Any, budget: int) -> Solution: ...

    def trials(self, position: Any, seed: int, hidden: int) -> list[bool]:
        """Whether each trial game was won, with the last `hidden` cards of the stock shuffled."""


@dataclass(frozen=True)
class Outlook:
    move: str
    values: dict[str, float]
    """Each move's chance of a win. A move that an exact search could not decide is left out."""
    exact: bool
    noise: float = 0.0
    any_order: bool = False
    """Whether exact values hold however the unseen cards lie."""

    @property
    def wins(self) -> bool:
        return self.exact and self.values.get(self.move) == 1

    def doomed(self, move: str) -> bool:
        return self.exact and self.values.get(move) == 0


def search_of(package: str) -> Search:
    """A game's search, loaded on first use because it needs numba."""
    return cast(Search, import_module(f"{package}.search"))


def choose(view: Redealing, ranked: list[str], search: Search) -> str:
    """The move that `weigh` would pick, for less work."""
    return ranked[0] if len(ranked) == 1 else weigh(view, ranked, search, every_move=False).move


def weigh(view: Redealing, ranked: list[str], search: Search, every_move: bool = True) -> Outlook:
    """Value the legal moves. They come best first by the tips, which settles ties."""
    position, hidden = filled(view), view.stock.count(UNSEEN)
    # With no limit on redeals any card can be reached, so its place in the stock does not matter.
    if hidden <= 1 or view.redeals is None:
        return replace(_exactly(position, ranked, search, every_move), any_order=hidden > 1)
    if search.winnable(position.changed(redeals=None), search.HINT_BUDGET) is False:
        return Outlook(ranked[0], dict.fromkeys(ranked, 0.0), exact=True, any_order=True)
    return _by_trials(view, ranked, search)


def grounds(outlook: Outlook, moves: list[str], doing: Callable[[str], str]) -> str:
    """What the search says of the chosen move. `doing` turns a move into a phrase such as "redealing"."""
    values, rival = outlook.values, runner_up(outlook.values, outlook.move)
    if not outlook.exact and rival:
        if not any(values.values()):
            return f"No move won any of my trial games, so this follows the tips. {EQUALLY_LIKELY}"
        if values[outlook.move] == values[rival]:
            won = percent(values[rival])
            return f"This won {won} of my trial games, and so did {doing(rival)}. {EQUALLY_LIKELY}"
        return only_the_odds(values[outlook.move], values[rival], doing(rival))
    order = "However the unseen cards lie, " if outlook.any_order else "No card is hidden now, and "
    if outlook.doomed(outlook.move):
        return f"{order}the game can no longer be won, so this only aims at a better score."
    if not outlook.wins:
        return "I could not search far enough to tell whether this wins, and found nothing better."
    if losing := [doing(move) for move in moves if outlook.doomed(move)]:
        return f"{order}there is a sure win from there, but none after {listed(losing[:2], 'or')}."
    return f"{order}there is a sure win from there."


def filled(view: P) -> P:
    """The view with the unseen cards put in its stock, in an order that owes nothing to the true one."""
    if UNSEEN not in view.stock:
        return view
    seen, unseen = view.stock[: view.stock.index(UNSEEN)], view.unseen
    if len(seen) + len(unseen) > len(view.stock):  # a position built from part of the pack
        unseen = Generator(0).shuffled(unseen)
    return view.changed(stock=(seen + unseen)[: len(view.stock)])


def _exactly(position: Redealing, ranked: list[str], search: Search, every_move: bool) -> Outlook:
    verdicts: dict[str, bool | None] = {}
    for move in ranked:
        verdicts[move] = search.winnable(position.after(move), search.HINT_BUDGET)
        if verdicts[move] and not every_move:
            break
    best = max(verdicts, key=lambda move: (False, None, True).index(verdicts[move]))
    return Outlook(best, {move: float(won) for move, won in verdicts.items() if won is not None}, exact=True)


def _by_trials(view: Redealing, ranked: list[str], search: Search) -> Outlook:
    # One seed for all: each move meets the same orders, so most of the luck cancels.
    seed, hidden, stock = seed_of(view), view.stock.count(UNSEEN), filled(view).stock
    results = {}
    for move in ranked:
        reached = view.after(move)
        results[move] = search.trials(reached.changed(stock=stock[-len(reached.stock) :]), seed, hidden)
    values = {move: sum(won) / len(won) for move, won in results.items()}
    usual, best = ranked[0], max(ranked, key=values.__getitem__)

    def error(move: str) -> float:
        differ = sum(ours != theirs for ours, theirs in zip(results[move], results[usual], strict=True))
        return sqrt(differ) / len(results[move])

    clear = values[best] - values[usual] > DOUBT * error(best) or not values[usual]
    return Outlook(best if clear else usual, values, exact=False, noise=2 * max(map(error, ranked)))
