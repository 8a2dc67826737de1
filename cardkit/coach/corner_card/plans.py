"""The coach's choice in Corner Card. The kernels load when first needed.

A plan is some moves within the cross, then one that cannot be taken back. The plans, their trial games and
so the choice among them are the same however the cross is arranged. The coach takes a shortest way to
the plan that it chose, so each move brings that plan nearer and it cannot go round in circles.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from cardkit.cards import UNSEEN, Card, Cards
from cardkit.coach.corner_card.cross import Cross, Path, arrangements, card_moved, is_shift, shifts, shows_base
from cardkit.coach.corner_card.players import by_tips, tidying
from cardkit.coach.corner_card.tips import place
from cardkit.coach.explain import seed_of
from cardkit.coach.strategy import Solution
from cardkit.games.corner_card import PILES, CornerCard, builds_on
from cardkit.games.position import with_pile

ARRANGEMENTS = 200
MOST_WAYS = 2
"""How many ways of playing one card are tried."""
BATCHES = 3
BUDGET = 20_000
"""Positions that the solver may visit for each plan, once every card is known."""


@dataclass(frozen=True)
class Plan:
    paths: list[Path]
    """Ways to carry it out, shortest first. Their results can be rearranged into one another."""
    result: CornerCard
    """The tidiest of those results."""


@dataclass(frozen=True)
class Choice:
    path: Path
    """Empty if there is nothing left to do."""
    chance: float | None = None
    rivals: list[tuple[Plan, float]] = field(default_factory=list)
    same: list[Path] = field(default_factory=list)
    """Paths that are as good as the chosen one."""
    sampled: bool = False
    exact: bool = False


def solve(position: CornerCard, budget: int) -> Solution:
    from cardkit.coach.corner_card import search

    return search.solve(position, budget)


def coach(view: CornerCard, moves: list[str]) -> str | None:
    return safe_move(view, moves) or next(iter(choose(view).path), None)


def safe_move(view: CornerCard, moves: list[str]) -> str | None:
    """A move to a corner that can cost nothing: any card that could be laid on this one can score instead."""
    lowest = min(map(len, view.foundations))
    scoring = (move for move in moves if move[-1] == "F")
    return next((move for move in scoring if place(view, card_moved(view, move)) <= lowest + 1), None)


def sure_win(view: CornerCard) -> bool:
    """Whether there is a pass for every card, and the cross is built down as play always leaves it.

    The earliest card that any corner needs then has nothing on it in the cross, or turns up within a pass.
    """
    left = view.redeals_left
    places = [[place(view, card) for card in pile] for pile in view.cross]
    return (left is None or left >= 52 - view.score) and all(
        each == sorted(each, reverse=True) for each in places
    )


def choose(view: CornerCard) -> Choice:
    if view.redeals is None or sure_win(view):
        if not sure_win(view) and view.stuck:
            return Choice(())
        move = by_tips(view, view.moves())
        if move is None:
            return Choice(())
        return Choice(tidying(view) if is_shift(move) else (move,))
    found = arrangements(view, ARRANGEMENTS)
    paths = found.paths
    for cross, path in paths.items():
        if shows_base(view, cross):
            return Choice(path)
    if not found.complete:
        # Too many to list, here and after any move within the cross: head for the tidiest nearby instead.
        best = max(paths, key=lambda cross: _promise(view, cross))
        if paths[best]:
            return Choice(paths[best])
        paths = {best: ()}
    plans = _plans(view, paths)
    return _weigh(view, plans) if plans else Choice(())


def _promise(view: CornerCard, cross: Cross) -> tuple[bool, bool, int]:
    exits = [move for _, move, _ in _exits(view, cross)]
    return any(move[1] == "F" for move in exits), bool(exits or view.stock_moves()), cross.count(())


def _exits(view: CornerCard, cross: Cross) -> Iterator[tuple[Card, str, Cross]]:
    """The moves that take a card into or out of the cross, with the cross that each leaves."""
    needs = view.needs
    for at, pile in enumerate(cross):
        if pile and pile[-1] in needs:
            yield pile[-1], PILES[at] + "F", with_pile(cross, at, pile[:-1])
        for source, cards in ("T", view.waste[-1:]), ("D", view.stock[:1]):
            if cards and (not pile or builds_on(cards[0], pile[-1], view.any_suit)):
                yield cards[0], source + PILES[at], with_pile(cross, at, pile + cards)


def _plans(view: CornerCard, paths: dict[Cross, Path]) -> list[Plan]:
    """Scoring plans first, then those that fill the cross, then turning the stock."""
    ways: dict[tuple[bool, Card], dict[Cross, list[Path]]] = {}
    for cross, path in paths.items():
        for card, move, left in _exits(view, cross):
            ways.setdefault((move[1] != "F", card), {}).setdefault(_canonical(left), []).append((*path, move))
    tidiest = view.changed(cross=min(map(_canonical, paths), key=_untidiness))
    direct = {
        move: Plan([(move,)], tidiest.after(move)) for move in view.moves() if move in ("TF", "DF", "DT", "R")
    }
    plans = [plan for move, plan in direct.items() if move[-1] == "F"]
    for _, results in sorted(ways.items()):
        for group in _connected(set(results), view.any_suit)[:MOST_WAYS]:
            routes = sorted(
                (path for cross in group for path in results[cross]), key=lambda path: (len(path), path)
            )
            result = view
            for move in routes[0]:
                result = result.after(move)
            plans.append(Plan(routes, result.changed(cross=group[0])))
    return plans + [plan for move, plan in direct.items() if move[-1] != "F"]


def _canonical(cross: Cross) -> Cross:
    return tuple(sorted(cross))


def _untidiness(cross: Cross) -> tuple[int, Cross]:
    return -cross.count(()), cross


def _connected(crosses: set[Cross], any_suit: bool) -> list[list[Cross]]:
    """Split crosses into groups joined by moves from pile to pile. The tidiest come first."""
    groups = []
    while crosses:
        group = [min(crosses, key=_untidiness)]
        crosses.remove(group[0])
        for cross in group:
            for _, moved in shifts(cross, any_suit) if crosses else ():
                if (moved := _canonical(moved)) in crosses:
                    crosses.remove(moved)
                    group.append(moved)
        groups.append(group)
    return groups


def _last_card_turned(position: CornerCard) -> CornerCard:
    """The one unseen card, once filled in, may be on top of the stock with the base rank."""
    showing = position.stock and position.stock[0].rank == position.base
    return position.after("DF") if showing else position


def _weigh(view: CornerCard, plans: list[Plan]) -> Choice:
    scoring = [plan.paths[0][-1][-1] == "F" for plan in plans]
    odd = tuple(
        not scores if any(scoring) else plan.paths[0] == ("DT",)
        for plan, scores in zip(plans, scoring, strict=True)
    )
    unseen = view.unseen if UNSEEN in view.stock else ()
    results = tuple(plan.result for plan in plans)
    best, chances, most, exact = _try(results, odd, unseen, seed_of(view.changed(cross=())))
    if most == view.score and view.stuck:
        return Choice(())
    rivals = [(plan, chance) for plan, chance in zip(plans, chances, strict=True) if plan is not plans[best]]
    return Choice(plans[best].paths[0], chances[best], rivals, plans[best].paths, len(unseen) > 1, exact)


@lru_cache(maxsize=8)  # every step of a plan asks the same question
def _try(
    results: tuple[CornerCard, ...], odd: tuple[bool, ...], unseen: Cards, seed: int
) -> tuple[int, list[float], int, bool]:
    """The best result, each one's chance, a score that can be reached, and whether the chances are proved."""
    from cardkit.coach.corner_card.playouts import Trials
    from cardkit.coach.trial_games import BATCH, race

    filled = [each.changed(stock=each.stock[: len(each.stock) - len(unseen)] + unseen) for each in results]
    trials, sampled = [Trials(each, len(unseen)) for each in filled], len(unseen) > 1
    games, batches = (BATCH, BATCHES) if sampled else (1, 1)
    best, chances = race(lambda index, seed: trials[index].scores(seed, games), odd, seed, batches)
    reached = int(trials[best].scores(seed, 1)[0])
    if sampled:
        return best, chances, reached, False
    proofs = [
        chance == 1 or solve(_last_card_turned(each), BUDGET).winnable
        for each, chance in zip(filled, chances, strict=True)
    ]
    if True in proofs:
        best, reached = best if proofs[best] else proofs.index(True), 52
    return best, [float(bool(proof)) for proof in proofs], reached, None not in proofs
