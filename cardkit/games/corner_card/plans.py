"""Corner Card's accelerator, which weighs whole plans. Importing this loads numba.

A plan is some moves within the cross, then one that cannot be taken back. The plans, their trial games and
so the choice among them are the same however the cross is arranged. The coach takes a shortest way to
the plan that it chose, or the expert's way if that gets there too, so it cannot go round in circles.
"""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache, reduce
from typing import NamedTuple

from cardkit.cards import UNSEEN, Card, Cards
from cardkit.coach.accelerator import BATCH, WINNING_SCORE, Accelerator
from cardkit.coach.racing import Race, race, seed_of
from cardkit.coach.strategy import Hint, Outlook, Solution
from cardkit.games.corner_card.cross import Cross, Path, arrangements, card_moved, is_shift, shifts, shows_base
from cardkit.games.corner_card.ideas import EXPERT
from cardkit.games.corner_card.playouts import Playouts
from cardkit.games.corner_card.rules import PILES, CornerCard, builds_on
from cardkit.games.corner_card.search import solve
from cardkit.games.corner_card.tips import safe_move, sure_win
from cardkit.games.corner_card.words import wording
from cardkit.rules.position import with_pile

ARRANGEMENTS = 200
PAST_THE_CROSS = ("TF", "DF", "DT", "R")


@dataclass(frozen=True)
class Plan:
    paths: list[Path]
    """Ways to carry it out, shortest first. Their results can be rearranged into one another."""
    result: CornerCard
    """The tidiest of those results."""
    outcomes: set[Hashable]


@dataclass(frozen=True)
class Planned(Outlook):
    purpose: str = ""

    def hint(self, reason: str, nudge: str, cards: Cards = (), in_points: bool = False) -> Hint:
        return super().hint(f"{reason} {self.purpose}", nudge, cards, in_points)


class CornerCardSearch(Accelerator):
    speed, hint_budget, batches, doubt = 750_000, 20_000, 3, 1.0

    def solve(self, position: CornerCard, budget: int) -> Solution:
        return solve(position, budget)

    def weigh(self, view: CornerCard, ranked: list[str], every_move: bool = True) -> Outlook | None:
        safe = safe_move(view, ranked)
        if safe and not every_move:
            return Outlook([safe])
        outlook = _choose(view, ranked)
        if not safe:
            return outlook
        if outlook is None:
            return Outlook([safe])

        def level(figures: Mapping[str, float]) -> Mapping[str, float]:
            return {**figures, safe: max(figures.values())} if figures else figures

        return Outlook(
            [safe],
            level(outlook.values),
            sampled=outlook.sampled,
            exact=outlook.exact,
            noise=outlook.noise,
            scores=level(outlook.scores),
            score_noise=outlook.score_noise,
        )


def _by_ideas(view: CornerCard) -> tuple[Path, CornerCard, str | None]:
    """The expert's moves within the cross, where they end, and its move from there."""
    path: Path = ()
    while (move := EXPERT(view, view.moves())) and is_shift(move):
        path, view = (*path, move), view.after(move)
    return path, view, move


def _outcome(view: CornerCard, move: str | None) -> Hashable:
    """What tells one plan's last move from another's, however the cross was arranged for it."""
    if move is None or move in PAST_THE_CROSS:
        return move
    return card_moved(view, move), _canonical(view.after(move).cross)


def _choose(view: CornerCard, ranked: list[str]) -> Outlook | None:
    if (sure := sure_win(view)) or view.redeals is None:
        if not sure and (view.stuck or not EXPERT(view, view.moves())):
            return None
        values = dict.fromkeys(view.moves(), 1.0) if sure and view.redeals is None else {}
        return Outlook(ranked[:1], values, exact=sure)
    found = arrangements(view, ARRANGEMENTS)
    for cross, path in found.paths.items():
        if shows_base(view, cross):
            return Outlook(path)
    tidying, tidied, _ = _by_ideas(view)
    # With too many arrangements to list, the cross is left as the expert arranges it.
    plans = _plans(view, found.paths if found.complete else {view.cross: ()})
    if not plans:
        return Outlook(tidying) if tidying else None
    tried = _try(tuple(plan.result for plan in plans), _unseen(view), seed_of(view.changed(cross=())))
    if tried.reached == view.score and view.stuck:
        return None
    chosen = plans[tried.run.best]
    ready = (_outcome(tidied, move) in chosen.outcomes for move in tidied.moves() if not is_shift(move))
    if tidying and (any(ready) or not found.complete):
        return _outlook(view, plans, tried, tidying)
    path = min(chosen.paths, key=lambda path: (len(path), path[0] != ranked[0]))
    return _outlook(view, plans, tried, path)


def _unseen(view: CornerCard) -> Cards:
    return view.unseen if UNSEEN in view.stock else ()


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
    """The expert's plan first, then scoring plans, then those that fill the cross, then turning the stock."""
    ways: dict[tuple[bool, Card], dict[Cross, list[Path]]] = {}
    for cross, path in paths.items():
        for card, move, left in _exits(view, cross):
            ways.setdefault((move[1] != "F", card), {}).setdefault(_canonical(left), []).append((*path, move))
    tidiest = view.changed(cross=min(map(_canonical, paths), key=_untidiness))
    direct = {
        move: Plan([(move,)], tidiest.after(move), {move}) for move in view.moves() if move in PAST_THE_CROSS
    }
    plans = [plan for move, plan in direct.items() if move[-1] == "F"]
    for (_, card), results in sorted(ways.items()):
        for group in _connected(set(results), view.any_suit):
            routes = sorted(
                (path for cross in group for path in results[cross]), key=lambda path: (len(path), path)
            )
            result = view
            for move in routes[0]:
                result = result.after(move)
            plans.append(Plan(routes, result.changed(cross=group[0]), {(card, each) for each in group}))
    plans += [plan for move, plan in direct.items() if move[-1] != "F"]
    usual = _outcome(*_by_ideas(tidiest)[1:])
    return sorted(plans, key=lambda plan: usual not in plan.outcomes)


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


class Tried(NamedTuple):
    run: Race
    chances: list[float]
    scores: list[float]
    reached: int
    """A score that can be reached."""
    exact: bool


def _outlook(view: CornerCard, plans: list[Plan], tried: Tried, path: Path) -> Outlook:
    run = tried.run
    plan_of = {way[0]: index for index, plan in enumerate(plans) for way in plan.paths if not way[1:]}
    # A move within the cross costs nothing if it can be taken back.
    for move in filter(is_shift, view.moves()):
        if move == path[0] or move[::-1] in view.after(move).moves():
            plan_of[move] = run.best
    return Planned(
        path,
        {move: tried.chances[index] for move, index in plan_of.items()},
        sampled=len(_unseen(view)) > 1,
        exact=tried.exact,
        noise=run.noise,
        scores={move: tried.scores[index] for move, index in plan_of.items()},
        score_noise=run.score_noise,
        purpose=_purpose(view, path),
    )


def _purpose(view: CornerCard, path: Path) -> str:
    """What moves within the cross make way for, if it is not something that the ideas see."""
    *steps, last = path
    if not EXPERT.idle(view, path[0]):
        return ""
    opening = (
        "It" if len(steps) == 1 else f"It is the first of {len(steps)} moves within the cross, and the last"
    )
    return f"{opening} makes way for {wording(reduce(CornerCard.after, steps, view), last).doing}."


@lru_cache(maxsize=8)  # every step of a plan asks the same question
def _try(results: tuple[CornerCard, ...], unseen: Cards, seed: int) -> Tried:
    filled = [each.changed(stock=each.stock[: len(each.stock) - len(unseen)] + unseen) for each in results]
    trials, sampled = [Playouts(each, len(unseen)) for each in filled], len(unseen) > 1
    games, batches, doubt = (BATCH, CornerCardSearch.batches, CornerCardSearch.doubt) if sampled else (1, 1, 0)
    run = race(
        lambda index, number: trials[index].batch(seed + number, False, games), len(trials), batches, doubt
    )
    reached = int(trials[run.best].scores(seed, 1)[0])
    if sampled:
        return Tried(run, run.means, run.mean_scores, reached, False)
    proofs = [
        chance == 1 or solve(_last_card_turned(each), CornerCardSearch.hint_budget).winnable
        for each, chance in zip(filled, run.means, strict=True)
    ]
    if True in proofs:
        run, reached = run._replace(best=proofs.index(True)), WINNING_SCORE
    scores = [WINNING_SCORE if proof else score for proof, score in zip(proofs, run.mean_scores, strict=True)]
    return Tried(run, [float(bool(proof)) for proof in proofs], scores, reached, None not in proofs)
