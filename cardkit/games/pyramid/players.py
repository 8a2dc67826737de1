"""Pyramid by rule of thumb."""

from collections.abc import Iterator

from cardkit.cards import Cards, read_cards
from cardkit.games.pyramid.rules import Pyramid, pair
from cardkit.games.pyramid.tips import covering, enough_partners, freed_by, outside


def greedy(view: Pyramid, moves: list[str]) -> str:
    """Discard a pair whenever there is one, with as many pyramid cards in it as possible."""
    return max(moves, key=lambda move: ("+" in move, sum(name in view.free for name in move.split("+"))))


def by_tips(view: Pyramid, moves: list[str]) -> str:
    return ranked(view, moves)[0]


def ranked(view: Pyramid, moves: list[str]) -> list[str]:
    """Best first: leave every card a partner; take the most from the pyramid; free the most."""
    wasteful = {move for move in moves if "+" in move and strands(view, move)}
    if wasteful and not _worth_waiting(view):
        wasteful = set()

    def merits(move: str) -> tuple[bool, bool, int, int, int]:
        if "+" not in move:
            return True, False, 0, 0, 0
        taken = [card for card in cards_of(move) if card in view.pyramid]
        under = sum(card in over for over in covering(view.pyramid).values() for card in taken)
        return move not in wasteful, True, len(taken), len(freed_by(view, move)), under

    return sorted(moves, key=merits, reverse=True) if len(moves) > 1 else moves


def cards_of(move: str) -> Cards:
    return read_cards(move.split("+"))


def strands(view: Pyramid, move: str) -> bool:
    """Whether too few partners would be left for the ranks of a pair. Its cards need not be in reach yet."""
    reached = without(view, cards_of(move))
    return not all(enough_partners(reached, card.rank) for card in cards_of(move))


def without(view: Pyramid, cards: Cards) -> Pyramid:
    return view.changed(
        pyramid=tuple(None if card in cards else card for card in view.pyramid),
        stock=tuple(card for card in view.stock if card not in cards),
        waste=tuple(card for card in view.waste if card not in cards),
        discarded=view.discarded + cards,
    )


def pairs_to_come(view: Pyramid) -> Iterator[str]:
    """Each pair that a free card can make, now or as the stock turns."""
    for card in view.free:
        for other in view.free + outside(view, 13 - card.rank):
            if card.rank + other.rank == 13:
                yield pair(card, other)


def _worth_waiting(view: Pyramid) -> bool:
    """Whether a harmless pair is to come. Without one, holding back would go round the stock for ever."""
    return any(not strands(view, move) for move in pairs_to_come(view))
