"""Plans in pencil: a foundation's number on each known card, and where that plan first sticks.

Once a card's foundation is chosen, playing it at the first chance never hurts, so the marks settle every move.
"""

from collections.abc import Mapping, Sequence

from cardkit.cards import Card, Cards, a_rank
from cardkit.coach.strategy import Finding
from cardkit.games.betsy_ross.rules import STEPS, BetsyRoss
from cardkit.games.betsy_ross.tips import queue_of, still_needs

Marks = Mapping[Card, int]


def pencil_cards(view: BetsyRoss) -> Cards:
    """The known cards that can be marked, as a pass shows them: the waste from the bottom up, then the stock."""
    return tuple(card for card in queue_of(view) if card.rank)


def follow_plan(view: BetsyRoss, marks: Marks) -> tuple[list[str], Finding | None]:
    """The moves that the marks lead to, and where the plan first sticks, or None if it wins.

    No move turns an unseen card. Marks on cards that have gone to a foundation are ignored.
    """
    marks = {card: marks[card] for card in pencil_cards(view) if card in marks}
    if slip := _slip(view, marks):
        return [], slip
    return tried(view.waste, view.stock, [still_needs(view, step) for step in STEPS], view.redeals_left, marks)


def _slip(view: BetsyRoss, marks: Marks) -> Finding | None:
    """A mark that could never be followed."""
    chosen: dict[tuple[int, int], Card] = {}
    for card, step in marks.items():
        if step not in STEPS:
            return Finding(
                "no place", (card,), f"{card.label} is marked {step}, but the foundations are 1 to 4."
            )
        if card.rank not in still_needs(view, step):
            text = f"{card.label} is marked {step}, but foundation {step} has no place left for {a_rank(card.rank)}."
            return Finding("no place", (card,), text)
        if (twin := chosen.setdefault((step, card.rank), card)) != card:
            text = (
                f"{twin.label} and {card.label} are both marked {step}, but foundation {step} takes only one."
            )
            return Finding("twice", (twin, card), text)
    return None


def tried(
    laid: Cards, to_come: Cards, ranks: Sequence[Sequence[int]], redeals: int | None, marks: Marks
) -> tuple[list[str], Finding | None]:
    """Follow marks that have no slip in them, given the waste, the stock and what each foundation needs."""
    needs = dict(zip(STEPS, map(list, ranks), strict=True))
    chosen = {(step, card.rank) for card, step in marks.items()}
    waste, stock, scored = list(laid), list(to_come), True
    complete = len(marks) == len(laid + to_come)
    moves: list[str] = []

    def fits(card: Card) -> bool:
        return card in marks and needs[marks[card]][0] == card.rank

    def unmarked(card: Card) -> Finding | None:
        for step in () if card in marks else STEPS:
            if needs[step][:1] == [card.rank] and (step, card.rank) not in chosen:
                text = f"{card.label} has no mark. Foundation {step} needs {a_rank(card.rank)} now, and none is marked {step}."
                return Finding("unmarked", (card,), text)
        return None

    stuck = None
    while (waste or stock) and not stuck:
        if waste and fits(waste[-1]):
            moves.append(f"W{marks[waste[-1]]}")
            needs[marks[waste.pop()]].pop(0)
            scored = True
        elif not complete and (stuck := next(filter(None, map(unmarked, waste[-1:] + stock[:1])), None)):
            break
        elif len(stock) > 1 and not stock[1].rank:
            stuck = Finding(
                "unseen", (), "The plan can go no further until you turn a card that you have not seen."
            )
        elif stock and fits(stock[0]):
            moves.append(f"{marks[stock[0]]}")
            needs[marks[stock.pop(0)]].pop(0)
            scored = True
        elif stock:
            moves.append("N")
            waste.append(stock.pop(0))
            stuck = _buried(waste, marks, needs) if redeals == 0 else None
        elif redeals != 0 and scored:
            moves.append("R")
            waste, stock, redeals, scored = [], waste, redeals and redeals - 1, False
        else:
            stuck = (_buried(waste, marks, needs) if redeals == 0 else None) or _stranded(waste[-1], marks)
    if not stuck and (step := next((step for step in STEPS if needs[step]), None)):
        stuck = Finding(
            "short", (), f"No card is left, and foundation {step} still needs {a_rank(needs[step][0])}."
        )
    return moves, stuck


def _buried(waste: list[Card], marks: Marks, needs: Mapping[int, list[int]]) -> Finding | None:
    """The nearest card under the top of the waste that the same foundation needs sooner, and what held it up."""
    over = waste[-1]
    if (step := marks.get(over)) is None:
        return None
    sooner = needs[step][: needs[step].index(over.rank)]
    under = next((card for card in reversed(waste) if marks.get(card) == step and card.rank in sooner), None)
    if under is None:
        return None
    text = f"In the last pass {under.label} is stuck under {over.label}, which foundation {step} needs later."
    waiting = marks.get(waste[-2])
    for late, mark in marks.items():
        if mark == waiting and needs[mark][:1] == [late.rank] and late not in waste:
            held = under.label if waste[-2] == under else f"Between them, {waste[-2].label}"
            return Finding("stuck", (under, over, late), f"{text} {held} was waiting for {late.label}.")
    return Finding("stuck", (under, over), text)


def _stranded(top: Card, marks: Marks) -> Finding:
    if top in marks:
        text = f"{top.label} is left on the waste: foundation {marks[top]} never gets the cards that it needs first."
        return Finding("stuck", (top,), text)
    return Finding("unmarked", (top,), f"{top.label} has no mark, so it is left on top of the waste.")
