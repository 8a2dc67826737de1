"""The coach's choice in Corner Card. The kernels load when first needed.

A plan is some moves within the cross, then one that cannot be taken back. The plans, their trial games and
so the choice among them are the same however the cross is arranged. The coach takes a shortest way to
the plan that it chose, so each move brings that plan nearer and it cannot go round in circles.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from cardkit.cards import UNSEEN, Card
from cardkit.coach.corner_card.cross import Cross, Path, arrangements, shifts
from cardkit.coach.corner_card.players import by_tips, tidying
from cardkit.coach.corner_card.tips import place
from cardkit.coach.explain import seed_of
from cardkit.coach.strategy import Solution
from cardkit.games.corner_card import PILES, CornerCard, builds_on
from cardkit.games.position import with_pile

ARRANGEMENTS = 300
MOST_WAYS = 2
"""How many ways of playing one card are tried."""
BUDGET = 40_000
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
    cards, lowest = {source: card for card, source in view.tops.items()}, min(map(len, view.foundations))
    return next((move for move in moves if move[-1] == "F" and place(view, cards[move[0]]) <= lowest + 1), None)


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
    if _stuck(view):
        return Choice(())
    if view.redeals is None or sure_win(view):
        move = by_tips(view, view.moves())
        shifting = move and move[0] in PILES and move[1] in PILES
        return Choice(tidying(view) if shifting else (move,) if move else ())
    found = arrangements(view, ARRANGEMENTS)
    paths = found.paths
    if not found.complete:
        # Too many to list, here and after any move within the cross: head for the tidiest nearby instead.
        best = max(paths, key=lambda cross: _promise(view, cross))
        if paths[best]:
            return Choice(paths[best])
        paths = {best: ()}
    plans = _plans(view, paths)
    return _weigh(view, plans) if plans else Choice(())


def _stuck(view: CornerCard) -> bool:
    in_reach = view.stock + (view.waste if view.redeals_left != 0 else ())
    return not any(card in in_reach for card in view.needs) and view.stuck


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
            # A base card uncovered in a hand-built pile has left by itself.
            same_cards = sum(map(len, result.cross)) == sum(map(len, group[0]))
            plans.append(Plan(routes, result.changed(cross=group[0]) if same_cards else result))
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


def _weigh(view: CornerCard, plans: list[Plan]) -> Choice:
    from cardkit.coach.corner_card.playouts import Trials
    from cardkit.coach.sir_tommy.race import BATCH, race

    unseen = view.unseen if UNSEEN in view.stock else ()
    results = [
        plan.result.changed(stock=plan.result.stock[: len(plan.result.stock) - len(unseen)] + unseen)
        for plan in plans
    ]
    trials = [Trials(result, len(unseen)) for result in results]
    scoring = [plan.paths[0][-1][-1] == "F" for plan in plans]
    odd = [
        not scores if any(scoring) else plan.paths[0] == ("DT",)
        for plan, scores in zip(plans, scoring, strict=True)
    ]
    sampled, exact = len(unseen) > 1, False
    games = BATCH if sampled else 1
    best, chances = race(
        lambda index, seed: trials[index].scores(seed, games), odd, seed_of(view.changed(cross=()))
    )
    if not sampled:
        proofs = [
            chance == 1 or solve(result, BUDGET).winnable
            for result, chance in zip(results, chances, strict=True)
        ]
        chances, exact = [float(bool(proof)) for proof in proofs], None not in proofs
        best = proofs.index(True) if True in proofs and not proofs[best] else best
    rivals = [(plan, chance) for plan, chance in zip(plans, chances, strict=True) if plan is not plans[best]]
    return Choice(plans[best].paths[0], chances[best], rivals, plans[best].paths, sampled, exact)
