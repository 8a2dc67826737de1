"""The rules of thumb of Klondike's `tips` player, the most important first."""

from functools import lru_cache

from cardkit.cards import DECK, KING, Card, Cards
from cardkit.games.klondike.rules import COLUMNS, TAKES, Klondike, Piles, lids

GOES_ON = {card: tuple(under for under in DECK if card in TAKES[under]) for card in DECK}


@lru_cache(maxsize=1024)
def wanted_by_lids(columns: Piles, to_come: Cards = ()) -> set[Card]:
    """The cards that would take a run off its face-down cards, at once or with the help of those to come."""
    wanted = [under for lid in lids(columns) for under in GOES_ON[lid]]
    for card in wanted:
        wanted += [under for under in GOES_ON[card] if card in to_come and under not in wanted]
    return set(wanted)


def left_by(view: Klondike, move: str) -> Cards:
    return view.pile(move[0])[: -len(view.run(move))]


def coming(view: Klondike) -> Cards:
    """The cards that turning alone will bring to the top of the waste, in this pass or the next."""
    talon, draw = view.waste + view.stock, view.draw
    return view.stock[draw - 1 :: draw] + talon[-1:] + talon[draw - 1 :: draw] * (view.redeals_left != 0)


def digs(view: Klondike, move: str) -> int:
    """Turn up a face-down card when you can, in the column that has the most."""
    left = left_by(view, move) if move[0] in COLUMNS else ()
    return len(left) if left and not left[-1].rank else 0


def prepares(view: Klondike, move: str) -> bool:
    """Lay a card that helps to make a place for one that is covering a face-down card."""
    if move[0] in COLUMNS or move[-1] not in COLUMNS:
        return False
    return view.pile(move[0])[-1] in wanted_by_lids(
        view.columns, view.waste + view.stock if move[0] == "W" else ()
    )


def scores(view: Klondike, move: str) -> bool:
    """Play a card to its foundation when you can."""
    return move[-1] == "F"


def waits(view: Klondike, move: str) -> bool:
    """Keep turning while the stock has cards that you have not seen, or will bring round one that you need."""
    if move not in ("N", "R"):
        return False
    if view.stock and not view.stock_seen:
        return True
    places, talon = view.places, view.waste + view.stock
    return any(
        "F" in places[card] or card in wanted_by_lids(view.columns, talon)
        for card in coming(view)
        if card in places
    )


def builds(view: Klondike, move: str) -> bool:
    """Move the waste's top card to a column when you can, so that it is out of the way and can be built on."""
    return move[0] == "W" and move[1] != "F"


def clears(view: Klondike, move: str) -> bool:
    """Shift cards between columns when that frees a card for its foundation, or a column for a waiting king."""
    if move[0] not in COLUMNS or move[1] == "F":
        return False
    if left := left_by(view, move):
        return "F" in view.places.get(left[-1], "")
    return all(view.columns) and any(card.rank == KING for card in lids(view.columns) + view.waste + view.stock)


def turns(view: Klondike, move: str) -> bool:
    """Go on through the stock rather than move cards about for nothing."""
    return move in ("N", "R")


RULES = digs, prepares, scores, waits, builds, clears, turns
