"""The mathematics of riffling, for the shuffling lab's charts and its questions."""

from fractions import Fraction
from math import comb, factorial

from cardkit.cards import DECK, Cards
from cardkit.rules.options import Number
from cardkit.shuffle import Generator

RIFFLE_COUNT = Number("Riffles", 0, 100)


def riffled(riffles: int, number: int = 1, deck: Cards = DECK) -> Cards:
    """A new deck after some riffles. With the same `number`, one more riffle carries on from here."""
    generator = Generator(number)
    for _ in range(RIFFLE_COUNT.whole("riffles", riffles)):
        deck = generator.riffled(deck)
    return deck


def rising_sequences(deck: Cards) -> list[Cards]:
    """Split the new deck's order wherever the next card lies earlier in `deck`."""
    sequences: list[Cards] = []
    for card in sorted(deck, key=DECK.index):
        if sequences and deck.index(card) > deck.index(sequences[-1][-1]):
            sequences[-1] += (card,)
        else:
            sequences.append((card,))
    return sequences


def distance_from_random(riffles: int, cards: int = len(DECK)) -> float:
    """Total variation distance, exactly. An order's chance depends only on its number of rising sequences."""
    packets, fair = 2**riffles, Fraction(1, factorial(cards))
    gaps = (
        orders * abs(Fraction(comb(packets + cards - rising, cards), packets**cards) - fair)
        for rising, orders in enumerate(_eulerian(cards), 1)
    )
    return float(sum(gaps) / 2)


def _eulerian(cards: int) -> list[int]:
    """How many orders have 1, 2, 3... rising sequences."""
    row = [1]
    for size in range(2, cards + 1):
        padded = [0, *row, 0]
        row = [(size - k) * padded[k] + (k + 1) * padded[k + 1] for k in range(size)]
    return row
