"""Two-handed Pinochle, in its ten-card house form."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Self, TypeVar

from cardkit.cards import DECK, SUIT_NAMES, Card, Cards, labels, read_card
from cardkit.games.pinochle.described import described_fields, places_of
from cardkit.games.pinochle.melds import Served, dix, find_melds, served_after_playing
from cardkit.games.pinochle.tricks import PACK, STRENGTH, Trick, beats, playable, without
from cardkit.games.pinochle.view import TRICKS, Melded, PinochleView
from cardkit.rules.description import Described
from cardkit.rules.hiding import cards_in
from cardkit.rules.options import Number, Option, Value
from cardkit.rules.places import Place
from cardkit.rules.position import Position, with_seat
from cardkit.shuffle import Dealer, Stacked

T = TypeVar("T")
HAND_SIZE = 10


@dataclass(frozen=True)
class Pinochle(Position):
    """Each pair is (seat 0, seat 1)."""

    dealer: Dealer
    hands: int
    hand_number: int
    earlier_points: tuple[int, int]
    held: tuple[Cards, Cards]
    turned: Card | None
    trump: str
    draw_pile: Cards
    leader: int
    led: Card | None = None
    served: tuple[Served, Served] = ((), ())
    shown: tuple[Cards, Cards] = ((), ())
    """The cards in each hand that both players know of."""
    tricks: tuple[Trick, ...] = ()
    melds: tuple[Melded, ...] = ()
    meld_points: tuple[int, int] = (0, 0)
    trick_points: tuple[int, int] = (0, 0)

    name = "pinochle"
    title = "Pinochle"
    summary = "Take tricks and collect melds, two-handed."
    instructions = (
        "Score more than the other player, from tricks and melds. The pack has two of each card. From weakest "
        "to strongest they are 9, J, Q, K, 10, A. The suit of the turned-up card is trump.",
        "A trick is one card from each player. The second must follow suit if able. The higher trump wins, or "
        "else the higher card of the suit led; of two equal cards, the first. The winner scores both cards "
        "(A 11, 10 10, K 4, Q 3, J 2), both players draw, and the winner leads.",
        "Melds are sets of cards held together, and are scored for you: K and Q of a suit 20, or 40 in trump; "
        "Q♠ with J♦ 40, or 400 for both pairs; a jack, queen, king or ace in every suit 40, 60, 80 or 100; "
        "A 10 K Q J of trump 150 on top of its marriage.",
        "A nine of trump scores 10, and is swapped for the turned-up card.",
    )
    notation = "a card such as QS, and N (next hand)"
    pack = PACK
    seats = 2
    shuffles = ("random",)
    options: ClassVar[Mapping[str, Option]] = {"hands": Number("Hands", 1, 100)}
    rule_sets: ClassVar[Mapping[str, Mapping[str, Value]]] = {"house": {"hands": 10}}

    @classmethod
    def decks_needed(cls, options: Mapping[str, Value]) -> int:
        return int(options["hands"] or 1)

    @classmethod
    def strength(cls, card: Card) -> int:
        return STRENGTH[card]

    @classmethod
    def deal(cls, dealer: Dealer, **options: Any) -> Self:
        return cls._deal_hand(dealer, options["hands"], 1, (0, 0))

    @classmethod
    def described(cls, described: Described, **options: Any) -> Self:
        """The match's last hand, with the melds in both hands already paid."""
        last = options["hands"]
        position = cls(Stacked(()), last, last, (0, 0), **described_fields(described, HAND_SIZE))
        return position._melded(position.leader)._melded(1 - position.leader)

    def described_places(self) -> list[Place]:
        return places_of(self)

    @classmethod
    def guessed(cls, view: PinochleView, unseen: Cards) -> Self:
        def by_seat(own: T, other: T) -> tuple[T, T]:
            return (other, own) if view.seat else (own, other)

        held = by_seat(view.hand, view.other_known + unseen[view.draw_count :])
        leader = 1 - view.turn if view.led else view.turn
        return cls(
            *(
                Stacked(()),
                1,
                1,
                (0, 0),
                held,
                view.turned,
                view.trump,
                unseen[: view.draw_count],
                leader,
                view.led,
            ),
            served=by_seat(view.served, view.other_served),
            shown=by_seat(tuple(dict.fromkeys(card for card, _ in view.served)), view.other_known),
            tricks=view.tricks,
            melds=view.melds,
            meld_points=view.meld_points,
            trick_points=view.trick_points,
        )

    @classmethod
    def _deal_hand(cls, dealer: Dealer, hands: int, number: int, earlier: tuple[int, int]) -> Self:
        deck, dealt = dealer.deck(cls.pack, number), 2 * HAND_SIZE
        leader, turned = (number - 1) % 2, deck[dealt]
        held = deck[leader:dealt:2], deck[1 - leader : dealt : 2]
        position = cls(dealer, hands, number, earlier, held, turned, turned.suit, deck[dealt + 1 :], leader)
        if turned in dix(turned.suit).cards:
            position = position._paid(Melded(1 - leader, dix(turned.suit), 0))
        return position._melded(leader)._melded(1 - leader)

    @property
    def turn(self) -> int:
        return 1 - self.leader if self.led else self.leader

    @property
    def mid_trick(self) -> bool:
        return self.led is not None

    @property
    def next_hand(self) -> str | None:
        return "N" if len(self.tricks) == TRICKS and self.hand_number < self.hands else None

    @property
    def score(self) -> tuple[int, int]:
        earlier, melds, tricks = self.earlier_points, self.meld_points, self.trick_points
        return earlier[0] + melds[0] + tricks[0], earlier[1] + melds[1] + tricks[1]

    @property
    def status(self) -> str:
        return "over" if len(self.tricks) == TRICKS and self.hand_number == self.hands else "playing"

    def all_cards(self) -> list[Card]:
        return cards_in((self.held, self.draw_pile, self.turned, self.led, self.tricks))

    def moves(self) -> list[str]:
        if len(self.tricks) == TRICKS:
            return ["N"] if self.hand_number < self.hands else []
        return list(playable(self.held[self.turn], self.led))

    def after(self, move: str) -> Self:
        if move == "N":
            return self._deal_hand(self.dealer, self.hands, self.hand_number + 1, self.score)
        seat = self.turn
        hand, shown = self.held[seat], self.shown[seat]
        card = hand[hand.index(move)]
        played = self.changed(held=with_seat(self.held, seat, without(hand, card)), led=card)
        if card in shown:
            played = played.changed(
                shown=with_seat(self.shown, seat, without(shown, card)),
                served=with_seat(self.served, seat, served_after_playing(card, self.served[seat])),
            )
        return played._trick_taken(self.led, card) if self.led else played

    def _trick_taken(self, led: Card, reply: Card) -> Self:
        winner = 1 - self.leader if beats(reply, led, self.trump) else self.leader
        trick = Trick(self.leader, led, reply, winner)
        points = with_seat(self.trick_points, winner, self.trick_points[winner] + trick.points)
        taken = self.changed(led=None, leader=winner, tricks=(*self.tricks, trick), trick_points=points)
        return taken._both_drawn() if self.draw_pile else taken

    def _both_drawn(self) -> Self:
        winner, loser = self.leader, 1 - self.leader
        assert self.turned  # it is the last card drawn
        first, second = (*self.draw_pile[:2], self.turned)[:2]
        held = (*self.held[winner], first), (*self.held[loser], second)
        drawn = self.changed(held=held[::-1] if winner else held, draw_pile=self.draw_pile[2:])
        if len(self.draw_pile) == 1:
            paid = ((second, "dix"),) if second in dix(self.trump).cards else ()  # a face-up nine has paid
            drawn = drawn.changed(
                turned=None,
                shown=with_seat(self.shown, loser, (*self.shown[loser], second)),
                served=with_seat(self.served, loser, self.served[loser] + paid),
            )
        return drawn._melded(winner, first)._melded(loser, second)

    def _melded(self, seat: int, drawn: Card | None = None) -> Self:
        """Score all that is new in a hand. `drawn` is its one new card, where it has only one."""
        nine, hand = dix(self.trump).cards[0], self.held[seat]
        if self.turned and self.turned != nine and nine in hand:
            swapped = self.changed(
                held=with_seat(self.held, seat, (*without(hand, nine), self.turned)),
                shown=with_seat(self.shown, seat, (*self.shown[seat], self.turned)),
                turned=nine,
            )
            return swapped._paid(Melded(seat, dix(self.trump), len(self.tricks), self.turned))._melded(seat)
        melds, served = find_melds(hand, self.trump, self.served[seat], using=drawn)
        if not melds:
            return self
        shown = self.shown[seat]
        for entry in served:
            shown += (entry[0],) * (served.count(entry) - shown.count(entry[0]))
        position = self.changed(
            served=with_seat(self.served, seat, served), shown=with_seat(self.shown, seat, shown)
        )
        for meld in melds:
            position = position._paid(Melded(seat, meld, len(self.tricks)))
        return position

    def _paid(self, melded: Melded) -> Self:
        points = with_seat(self.meld_points, melded.seat, self.meld_points[melded.seat] + melded.meld.points)
        return self.changed(melds=(*self.melds, melded), meld_points=points)

    def why_not(self, move: str) -> str | None:
        if move == "N":
            return f"This hand is not over: {len(self.tricks)} of its {TRICKS} tricks have been played."
        if move not in DECK:
            return None
        if len(self.tricks) == TRICKS:
            return "This hand is over. Deal the next one."
        hand = self.held[self.turn]
        if move not in hand:
            return f"{read_card(move).label} is not in your hand."
        assert self.led  # any card may be led
        following = labels(playable(hand, self.led))
        return f"You must follow suit: {SUIT_NAMES[self.led.suit]} were led, and you hold {following}."

    def view(self, seat: int = 0) -> PinochleView:
        other = 1 - seat
        return PinochleView(
            seat=seat,
            hand=self.held[seat],
            served=self.served[seat],
            other_count=len(self.held[other]),
            other_known=self.shown[other],
            other_served=self.served[other],
            trump=self.trump,
            turned=self.turned,
            draw_count=len(self.draw_pile),
            led=self.led,
            turn=self.turn,
            tricks=self.tricks,
            melds=self.melds,
            meld_points=self.meld_points,
            trick_points=self.trick_points,
            grand_totals=self.score if self.status == "over" else self.earlier_points,
            hand_number=self.hand_number,
            hands=self.hands,
            filled_in=self.guessed,
        )
