"""How much room cards take in the cross, and the lost games that this proves.

A set of cards is a number with a bit for each: bit 4 × its place in its corner + its suit.
"""

from collections.abc import Iterable
from itertools import pairwise

from cardkit.cards import SUITS, Card
from cardkit.coach.strategy import Finding
from cardkit.games.corner_card.rules import PILES, CornerCard, builds_on
from cardkit.games.corner_card.tips import place

BLACK, RED, EVERY_SUIT = 0b1001, 0b0110, 0b1111
CLUBS = 0x1111111111111
COUNTS = 0x4332322132212110
"""Four bits for each number below 16, which say how many of its bits are set."""


def number(position: CornerCard, card: Card) -> int:
    return 4 * place(position, card) + SUITS.index(card.suit)


def bits(position: CornerCard, cards: Iterable[Card]) -> int:
    return sum(1 << number(position, card) for card in cards)


def piles_needed(cards: int, spare: int, any_suit: bool) -> int:
    """The fewest piles that could hold these cards, with any of the spare ones to fill gaps. numba compiles it too."""
    piles = 0
    for colour in range(1 if any_suit else 2):
        growing = 0
        for level in range(13):
            suits = EVERY_SUIT if any_suit else RED if (level + colour) & 1 else BLACK
            must = COUNTS >> 4 * (cards >> 4 * level & suits) & 15
            may = COUNTS >> 4 * ((cards | spare) >> 4 * level & suits) & 15
            piles += max(0, must - growing)
            growing = max(must, min(growing, may))
    return piles


def last_pass_in_order(position: CornerCard) -> bool:
    """Whether no redeal is left, and the cross is as play always leaves it. Proofs by room need both."""
    return position.redeals_left == 0 and all(
        place(position, card) and builds_on(card, under, position.any_suit)
        for pile in position.cross
        for under, card in pairwise(pile)
    )


def hopeless(view: CornerCard) -> list[Finding]:
    """A card of the talon that can never be reached, however the stock lies."""
    if not last_pass_in_order(view):
        return []
    in_cross, scored = sum(view.cross, ()), bits(view, sum(view.foundations, ()))
    for depth in range(len(view.waste) - 1, 0, -1):
        below, above = view.waste[:depth], view.waste[depth:]
        first = {card.suit: card for card in sorted(below, key=lambda card: -place(view, card))}
        waiting = tuple(
            card
            for card in (*in_cross, *above)
            if card.suit in first and place(view, card) > place(view, first[card.suit])
        )
        piles = piles_needed(bits(view, waiting), ~(scored | bits(view, below)), view.any_suit)
        if piles > len(PILES):
            card = below[-1]
            text = (
                f"{card.label} can never leave the talon: {len(waiting)} cards cannot score before it moves, "
                f"so the cross would have to hold them all, and they need at least {piles} piles."
            )
            return [Finding("no room", (card, *waiting), text)]
    return []
