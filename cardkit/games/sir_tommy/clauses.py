"""Four piles and four foundations, as clauses for the SAT solver. Calculation uses them too.

Each card gets a pile and a place on a foundation, and all the plays go in one order among the deals.
"""

from collections.abc import Sequence
from itertools import combinations, combinations_with_replacement, pairwise, permutations, product

from cardkit.cards import KING
from cardkit.coach.sat import Formula
from cardkit.coach.strategy import Solution
from cardkit.games.sir_tommy.rules import SirTommy

PILES = range(4)
UPWARDS = (tuple(range(1, KING + 1)),) * 4


def prove(position: SirTommy, seconds: float, orders: Sequence[Sequence[int]] = UPWARDS) -> Solution:
    """`orders` gives the ranks that each foundation takes, from first to last."""
    clauses = Clauses(position, orders)
    return clauses.solve(seconds, clauses.moves_of)


class Clauses(Formula):
    """Cards are numbered in the order of laying. A deal is a round, or with no rounds, one card."""

    def __init__(self, position: SirTommy, orders: Sequence[Sequence[int]]) -> None:
        super().__init__()
        self.position = position
        laid = [(card, at) for at, pile in enumerate(position.piles) for card in pile]
        self.cards = [card for card, _ in laid] + list(position.stock)
        size = 4 if position.one_per_pile else 1
        gone = -len(position.stock) % size
        self.deal = [0] * len(laid) + [1 + (at + gone) // size for at in range(len(position.stock))]
        self._order_plays()
        self._choose_piles([at for _, at in laid])
        self._choose_places(orders)

    def _order_plays(self) -> None:
        cards, deals = range(len(self.cards)), range(max(self.deal) + 1)
        self.before = before = [[0] * len(cards) for _ in cards]
        for one, other in combinations(cards, 2):
            before[one][other] = self.variable()
            before[other][one] = -before[one][other]
        for a, b, c in combinations(cards, 3):
            ab, bc, ca = before[a][b], before[b][c], before[c][a]
            self.clauses += [ab, bc, ca], [-ab, -bc, -ca]
        # gone[card][deal]: the card is played before that deal.
        waits = [max(deal, self.position.dealing) for deal in self.deal]
        self.gone = gone = [
            [self.variable() if deal > wait else -self.true for deal in deals] for wait in waits
        ]
        for card in cards:
            for sooner, later in pairwise(gone[card]):
                self.add(-sooner, later)
        for one, other in permutations(cards, 2):
            for deal in deals[waits[other] + 1 :]:
                self.clauses.append([before[other][one], -gone[other][deal], gone[one][deal]])

    def _choose_piles(self, laid_on: list[int]) -> None:
        position, cards = self.position, range(len(self.cards))
        self.pile = pile = [[self.variable() for _ in PILES] for _ in cards]
        for card in cards:
            self.exactly_one(pile[card])
        for card, at in enumerate(laid_on):
            self.add(pile[card][at])
        first = [card for card in cards if self.deal[card] == 1]
        for card, at in product(first, PILES):
            if position.dealing and at + 1 not in position.open_piles:
                self.add(-pile[card][at])
        if not laid_on:  # empty piles are all alike
            for card, at in zip(first, PILES, strict=False):
                self.add(pile[card][at])
        for under, over in combinations(cards, 2):
            together = self.variable()
            for at in PILES:
                self.add(-pile[under][at], -pile[over][at], together)
            if self.deal[under] == self.deal[over] > 0:
                self.add(-together)
            self.add(-together, self.gone[under][self.deal[over]], self.before[over][under])

    def _choose_places(self, orders: Sequence[Sequence[int]]) -> None:
        self.places: list[dict[int, int]] = [{} for _ in self.cards]
        heights = list(map(len, self.position.foundations))
        for foundation, order in enumerate(orders):
            below: dict[int, int] = {}
            for rank in order[heights[foundation] :]:
                copies = {card: self.variable() for card, each in enumerate(self.cards) if each.rank == rank}
                self.exactly_one(copies.values())
                for card, here in copies.items():
                    self.places[card][foundation] = here
                    for lower, there in below.items():
                        self.add(-here, -there, self.before[lower][card])
                below = copies
        for places in self.places:
            self.exactly_one(places.values())
        if orders is UPWARDS:
            self._keep_the_lead(sorted(PILES, key=lambda at: -heights[at]))
            self._play_aces_at_once()

    def _play_aces_at_once(self) -> None:
        """No card ever needs an ace to wait, so those still to come go up as they are dealt."""
        aces = [card for card, each in enumerate(self.cards) if each.rank == 1 and self.deal[card]]
        for ace in aces:
            for gone in self.gone[ace][self.deal[ace] + 1 :]:
                self.add(gone)
        for sooner, later in pairwise(aces):
            self.add(self.before[sooner][later])

    def _keep_the_lead(self, tallest_first: list[int]) -> None:
        """Foundations that count alike need never overtake one another.

        So a card follows every card of no higher rank on its own foundation and those ahead. The order would
        imply that in the end, but saying it outright saves the solver most of its work.
        """
        for (one, ours), (other, theirs) in permutations(enumerate(self.places), 2):
            if self.cards[one].rank <= self.cards[other].rank:
                for ahead, behind in combinations_with_replacement(tallest_first, 2):
                    if ahead in ours and behind in theirs:
                        self.add(-ours[ahead], -theirs[behind], self.before[one][other])

    def moves_of(self, holds: set[int]) -> list[str]:
        cards = range(len(self.cards))
        piles = [next(at + 1 for at in PILES if self.pile[card][at] in holds) for card in cards]
        moves, dealt = list[str](), 0

        def deal_up_to(last: int) -> None:
            for deal in range(dealt + 1, last + 1):
                moves.extend("N" * (self.position.one_per_pile and (deal > 1 or not self.position.dealing)))
                moves.extend(str(piles[card]) for card in cards if self.deal[card] == deal)

        for card in sorted(cards, key=lambda card: -sum(each in holds for each in self.before[card])):
            last = sum(each not in holds for each in self.gone[card]) - 1
            deal_up_to(last)
            foundation = next(at + 1 for at, here in self.places[card].items() if here in holds)
            if not self.position.one_per_pile and self.deal[card] == last > dealt:
                moves[-1] = f"F{foundation}"
            else:
                moves.append(f"{piles[card]}{foundation}")
            dealt = last
        return moves
