"""Reversed sequences: cards that come in a different order from the one their foundation needs.

The waste comes back in the order it was laid, so the waste and the stock make one queue that never changes
its order. Where a foundation needs a, then b, then c, only the order b, c, a cannot be played in one pass.
"""

from collections.abc import Iterator
from itertools import combinations, product

from cardkit.cards import Cards, a_rank
from cardkit.coach.explain import listed
from cardkit.coach.strategy import Finding
from cardkit.games.betsy_ross.rules import ORDERS, STEPS, BetsyRoss

Places = dict[int, list[int]]
Run = tuple[int, ...]
"""Places in the queue, listed in the order that a foundation needs their cards."""


def blocked(view: BetsyRoss) -> list[Finding]:
    """For each foundation, the first run that nothing can rescue: it costs a pass."""
    findings, queue, places = [], queue_of(view), places_of(view)
    cost = "and this is the last one" if view.redeals_left == 0 else "so it costs a redeal"
    for step in STEPS:
        for a, b, c in blocked_runs(view, step, places):
            if a < len(queue):
                text = (
                    f"Foundation {step} needs {queue[a].label}, then {queue[b].label}, then {queue[c].label}, "
                    f"but {queue[b].label} is under {queue[c].label} by the time {queue[a].label} turns up: "
                    f"no other copy or foundation can rescue that within a pass, {cost}."
                )
                findings.append(Finding("blocked", (queue[b], queue[c], queue[a]), text))
                break
    return findings


def rescued(view: BetsyRoss) -> list[Finding]:
    """A foundation's next three cards in the blocked order, where there is still a way out."""
    findings, queue, places = [], queue_of(view), places_of(view)
    for step in STEPS:
        ranks = still_needs(view, step)[:3]
        runs = [run for run in _runs(ranks, places) if max(run) < len(queue) and _is_blocked(run)]
        if runs and (way_out := _way_out(view, step, runs[0], places)):
            cards = _cards(view, runs[0])
            text = f"{listed(cards)} come in the order that blocks foundation {step}, but {way_out}."
            findings.append(Finding("rescue", cards, text))
    return findings


def out_of_order(view: BetsyRoss) -> list[Finding]:
    """A foundation's next three cards, where one must wait in the waste but none blocks another."""
    findings, queue, places = [], queue_of(view), places_of(view)
    for step in STEPS:
        ranks = still_needs(view, step)[:3]
        runs = [run for run in _runs(ranks, places) if max(run) < len(queue) and _comes_off(view, run)]
        if runs and not any(list(run) == sorted(run) for run in runs):
            run = min(runs, key=max)
            first, waiting = next((a, b) for a, b in combinations(run, 2) if b < a)
            text = (
                f"{listed(_cards(view, run))} are out of order for foundation {step}: {queue[waiting].label} "
                f"must wait in the waste for {queue[first].label}, but that alone does not cost a pass."
            )
            findings.append(Finding("out of order", _cards(view, run), text))
    return findings


def buried(view: BetsyRoss) -> list[Finding]:
    """In the last pass, a card under one that its foundation needs later. The game is then lost."""
    findings, places = [], places_of(view)
    for step in STEPS if view.redeals_left == 0 else ():
        for sooner, later in combinations(_copies(view, step, places), 2):
            if sooner[-1] < later[0] and later[-1] < len(view.waste):
                under, over = view.waste[sooner[-1]], view.waste[later[0]]
                text = (
                    f"Foundation {step} needs {a_rank(under.rank)} before {a_rank(over.rank)}, but "
                    f"{under.label} is under {over.label}, with no better copy of either and no redeal left."
                )
                findings.append(Finding("buried", (under, over), text))
                break
    return findings


def hopeless(view: BetsyRoss) -> list[Finding]:
    """A blocked run loses the game only when there is no pass left to spend on it."""
    return buried(view) + blocked(view) if view.redeals_left == 0 else []


def still_needs(view: BetsyRoss, step: int) -> tuple[int, ...]:
    """The ranks that a foundation has yet to take, in order."""
    return ORDERS[step - 1][len(view.foundations[step - 1]) :]


def queue_of(view: BetsyRoss) -> Cards:
    """The waste from the bottom up, then the stock: the order in which a whole pass shows them."""
    return view.waste + view.stock


def places_of(view: BetsyRoss) -> Places:
    """Where each rank lies in the queue. An unseen card counts as just past the end."""
    queue = queue_of(view)
    places: Places = {rank: [] for rank in range(14)}
    for place, card in enumerate(queue):
        places[card.rank].append(place)
    for card in view.unseen if places[0] else ():
        places[card.rank].append(len(queue))
    return places


def blocked_runs(view: BetsyRoss, step: int, places: Places) -> Iterator[Run]:
    """Each a, b, c where every b comes before every c, and every c before every a.

    That rules out both rescues. No other copy can stand in, and if another foundation takes one of the cards,
    this one is left with a copy that is no better placed.
    """
    for a, b, c in combinations(_copies(view, step, places), 3):
        if b[-1] < c[0] and c[-1] < a[0]:
            yield a[0], b[-1], c[0]


def _copies(view: BetsyRoss, step: int, places: Places) -> list[list[int]]:
    return [places[rank] for rank in still_needs(view, step) if places[rank]]


def _runs(ranks: tuple[int, ...], places: Places) -> list[Run]:
    return list(product(*(places[rank] for rank in ranks))) if len(ranks) > 1 else []


def _cards(view: BetsyRoss, run: Run) -> Cards:
    return tuple(queue_of(view)[place] for place in sorted(run))


def _is_blocked(run: Run) -> bool:
    return len(run) == 3 and run[1] < run[2] < run[0]


def _comes_off(view: BetsyRoss, run: Run) -> bool:
    """Whether these cards stay out of each other's way in this pass."""
    return not _is_blocked(run) and not any(a < b < len(view.waste) for a, b in combinations(run, 2))


def _way_out(view: BetsyRoss, step: int, run: Run, places: Places) -> str | None:
    """The rescue of a blocked run: a copy to stand in for one card, and a foundation to take that card."""
    queue = queue_of(view)
    for turn in (2, 1, 0):
        card = queue[run[turn]]
        takers = [other for other in STEPS if other != step and card.rank in still_needs(view, other)]
        for place in places[card.rank] if takers else ():
            if _comes_off(view, (*run[:turn], place, *run[turn + 1 :])):
                copy = queue[place].label if place < len(queue) else f"{a_rank(card.rank)} still to come"
                taker = min(takers, key=lambda other: still_needs(view, other).index(card.rank))
                return f"{copy} could stand in for {card.label}, if foundation {taker} takes {card.label}"
    return None
