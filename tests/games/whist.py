"""Five-card whist for two, which shares no word with Pinochle: N gathers a trick, and DEAL starts a hand."""

from dataclasses import dataclass
from typing import ClassVar

from cardkit.cards import DECK, UNSEEN
from cardkit.drawing.layout import Layout, Spot
from cardkit.rules.options import Number
from cardkit.rules.position import Position, with_pile
from cardkit.shuffle import Stacked

PACK = tuple(card for card in DECK if card.rank <= 6 and card.suit in "HS")


@dataclass(frozen=True)
class Whist(Position):
    dealer: object
    to_come: int
    held: tuple
    aside: tuple
    opener: int
    taken: tuple
    trick: tuple = ()
    gone: tuple = ()

    name, title, notation = "whist", "Little Whist", "a card, N and DEAL"
    pack, seats, length_option = PACK, 2, "rounds"
    options: ClassVar = {"rounds": Number("Rounds", 1, 10)}
    rule_sets: ClassVar = {"house": {"rounds": 2}}

    @classmethod
    def strength(cls, card):
        return card.rank

    @classmethod
    def decks_needed(cls, options):
        return options["rounds"]

    @classmethod
    def deal(cls, dealer, rounds, taken=(0, 0)):
        deck = dealer.deck(PACK, 1 + sum(taken) // 5)
        return cls(dealer, rounds - 1, (deck[:5], deck[5:10]), deck[10:], sum(taken) % 2, taken)

    def all_cards(self):
        return [*self.held[0], *self.held[1], *self.aside, *self.trick, *self.gone]

    @property
    def turn(self):
        if len(self.trick) < 2:
            return self.opener ^ len(self.trick)
        first, second = self.trick
        return self.opener ^ (second.suit == first.suit and second.rank > first.rank)

    @property
    def mid_trick(self):
        return len(self.trick) == 1

    @property
    def next_hand(self):
        return "DEAL" if len(self.gone) == 10 and self.to_come else None

    @property
    def score(self):
        return self.taken

    @property
    def status(self):
        return "playing" if self.moves() else "over"

    def moves(self):
        if self.next_hand or len(self.trick) == 2:
            return [self.next_hand or "N"]
        hand = self.held[self.turn]
        return [card for card in hand if self.trick and card.suit == self.trick[0].suit] or list(hand)

    def after(self, move):
        seat = self.turn
        if move == "DEAL":
            return self.deal(self.dealer, self.to_come, self.taken)
        if move == "N":
            taken = with_pile(self.taken, seat, self.taken[seat] + 1)
            return self.changed(trick=(), gone=self.gone + self.trick, opener=seat, taken=taken)
        held = with_pile(self.held, seat, tuple(card for card in self.held[seat] if card != move))
        return self.changed(held=held, trick=(*self.trick, PACK[PACK.index(move)]))

    def why_not(self, move):
        return "Follow suit, and gather each trick." if move in (*PACK, "N", "DEAL") else None

    def view(self, seat=0):
        held = with_pile(self.held, 1 - seat, (UNSEEN,) * len(self.held[1 - seat]))
        return WhistView(seat, self.held[seat], self.changed(dealer=Stacked(()), held=((), ()), aside=()), held)


@dataclass(frozen=True)
class WhistView:
    seat: int
    hand: tuple
    public: Whist
    shape: tuple

    def moves(self):
        known = self.public.changed(held=self.shape)
        return known.moves() if known.next_hand or known.turn == self.seat else []

    @property
    def unseen(self):
        return tuple(card for card in PACK if card not in (*self.hand, *self.public.all_cards()))

    def guess(self, generator):
        unseen = generator.shuffled(self.unseen)
        return self.public.changed(
            held=with_pile(self.shape, 1 - self.seat, unseen[2:]), aside=unseen[:2], to_come=0
        )


def layout(view, seating):
    public, mine = view.public, view.hand if seating.order is None else seating.order
    hand = [
        Spot(f"hand-{at}", f"Card {at + 1}", 110 * at + 20, 360, (card,), moves={"trick": card})
        for at, card in enumerate(mine)
    ]
    theirs = Spot("other", "Other hand", 20, 20, seating.other_hand or view.shape[1 - view.seat], across=200)
    label, move = ("Deal again", "DEAL") if public.next_hand else ("Gather", "N")
    return Layout(
        600,
        520,
        [theirs, Spot("trick", "Trick", 240, 190, public.trick, across=40), *hand],
        keys={"D": "play DEAL", "G": "play N"},
        buttons={label: move},
        cursor=[spot.id for spot in hand],
        arrangeable=UNSEEN not in mine,
        scores=[["", "Taken"], *([seating.names[at], str(public.taken[view.seat ^ at])] for at in (1, 0))],
    )
