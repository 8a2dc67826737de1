"""Corner Card's accelerator, which weighs whole plans. Importing this loads numba.

A plan is some moves within the cross, then one that cannot be taken back. The plans, their trial games and
so the choice among them are the same however the cross is arranged. The coach takes a shortest way to
the plan that it chose, so each move brings that plan nearer and it cannot go round in circles.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from cardkit.cards import UNSEEN, Card, Cards
from cardkit.coach.accelerator import BATCH, Accelerator
from cardkit.coach.racing import Race, race, seed_of
from cardkit.coach.strategy import Outlook, Solution
from cardkit.games.corner_card.cross import Cross, Path, arrangements, is_shift, shifts, shows_base
from cardkit.games.corner_card.players import by_tips, tidying
from cardkit.games.corner_card.playouts import Playouts
from cardkit.games.corner_card.rules import PILES, CornerCard, builds_on
from cardkit.games.corner_card.search import solve
from cardkit.games.corner_card.tips import safe_move, sure_win
from cardkit.rules.position import with_pile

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


class CornerCardSearch(Accelerator):
    speed = 750_000

    def solve(self, position: CornerCard, budget: int) -> Solution:
        return solve(position, budget)

    def weigh(self, view: CornerCard, ranked: list[str], every_move: bool = True) -> Outlook | None:
        safe = safe_move(view, ranked)
        if safe and not every_move:
            return Outlook([safe])
        outlook = _choose(view, ranked[0])
        if not safe:
            return outlook
        best = {safe: max(outlook.values.values())} if outlook and outlook.values else {}
        return replace(outlook, path=[safe], values={**outlook.values, **best}) if outlook else Outlook([safe])


def _choose(view: CornerCard, usual: str) -> Outlook | None:
    if (sure := sure_win(view)) or view.redeals is None:
        if not sure and (view.stuck or not by_tips(view, view.moves())):
            return None
        values = dict.fromkeys(view.moves(), 1.0) if sure and view.redeals is None else {}
        return Outlook((is_shift(usual) and tidying(view)) or (usual,), values, exact=sure)
    found = arrangements(view, ARRANGEMENTS)
    paths = found.paths
    for cross, path in paths.items():
        if shows_base(view, cross):
            return Outlook(path)
    if not found.complete:
        # Too many to list, here and after any move within the cross: head for the tidiest nearby instead.
        best = max(paths, key=lambda cross: _promise(view, cross))
        if paths[best]:
            return Outlook(paths[best])
        paths = {best: ()}
    plans = _plans(view, paths)
    return _weigh(view, plans) if plans else None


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


def _weigh(view: CornerCard, plans: list[Plan]) -> Outlook | None:
    scoring = [plan.paths[0][-1][-1] == "F" for plan in plans]
    odd = tuple(
        not scores if any(scoring) else plan.paths[0] == ("DT",)
        for plan, scores in zip(plans, scoring, strict=True)
    )
    unseen = view.unseen if UNSEEN in view.stock else ()
    results = tuple(plan.result for plan in plans)
    run, chances, most, exact = _try(results, odd, unseen, seed_of(view.changed(cross=())))
    if most == view.score and view.stuck:
        return None
    chosen, chance = plans[run.best], chances[run.best]
    rivals = [(plan, value) for plan, value in zip(plans, chances, strict=True) if plan is not chosen]
    values = {
        path[0]: value for plan, value in (*rivals, (chosen, chance)) for path in plan.paths if not path[1:]
    }
    # A move within the cross costs nothing if it can be taken back.
    for move in filter(is_shift, view.moves()):
        if move == chosen.paths[0][0] or move[::-1] in view.after(move).moves():
            values[move] = chance
    others = [(plan.paths[0], value) for plan, value in rivals]
    return Outlook(chosen.paths[0], values, others, len(unseen) > 1, exact, run.noise)


@lru_cache(maxsize=8)  # every step of a plan asks the same question
def _try(
    results: tuple[CornerCard, ...], odd: tuple[bool, ...], unseen: Cards, seed: int
) -> tuple[Race, list[float], int, bool]:
    """The race, each result's chance, a score that can be reached, and whether the chances are proved."""
    filled = [each.changed(stock=each.stock[: len(each.stock) - len(unseen)] + unseen) for each in results]
    trials, sampled = [Playouts(each, len(unseen)) for each in filled], len(unseen) > 1
    games, batches = (BATCH, BATCHES) if sampled else (1, 1)
    run = race(lambda index, number: trials[index].batch(seed + number, odd[index], games), len(odd), batches)
    best, chances = run.best, run.means
    reached = int(trials[best].scores(seed, 1)[0])
    if sampled:
        return run, chances, reached, False
    proofs = [
        chance == 1 or solve(_last_card_turned(each), BUDGET).winnable
        for each, chance in zip(filled, chances, strict=True)
    ]
    if True in proofs:
        best, reached = best if proofs[best] else proofs.index(True), 52
    return run._replace(best=best), [float(bool(proof)) for proof in proofs], reached, None not in proofs
