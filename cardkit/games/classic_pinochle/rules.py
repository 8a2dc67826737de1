"""Two-handed Pinochle as the books give it: twelve cards, and a trick must be won before a meld is made."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from cardkit.cards import DECK, UNSEEN, Card, Cards, read_card
from cardkit.errors import BadDeck
from cardkit.games.classic_pinochle.described import described_fields
from cardkit.games.classic_pinochle.melds import (
    NINE,
    SMALL_DOUBLE,
    Laid,
    Spread,
    all_melds,
    concealed,
    declare,
    twins,
    why_not_meld,
)
from cardkit.games.classic_pinochle.tricks import (
    COUNTINGS,
    HAND_SIZE,
    LAST_DRAW,
    LAST_TRICK_POINTS,
    Trick,
    duty,
    playable,
)
from cardkit.games.classic_pinochle.view import ClassicView, Terms, declaring_moves
from cardkit.games.pinochle.described import places_of
from cardkit.games.pinochle.melds import dix
from cardkit.games.pinochle.tricks import PACK, STRENGTH, beats, without
from cardkit.games.pinochle.view import TRICKS, Melded
from cardkit.rules.description import Described, require
from cardkit.rules.hiding import cards_in
from cardkit.rules.options import Choice, Number, Option, Value
from cardkit.rules.places import Place, choice_place
from cardkit.rules.position import Position, with_seat
from cardkit.shuffle import Dealer, Stacked

TARGETS = 1000, 500, 1500


@dataclass(frozen=True)
class ClassicPinochle(Position):
    """Each pair is (seat 0, seat 1). The fields are explained in `ClassicView`."""

    dealer: Dealer
    terms: Terms
    hand_number: int
    earlier_points: tuple[int, int]
    held: tuple[Cards, Cards]
    turned: Card | None
    trump: str
    draw_pile: Cards
    leader: int
    led: Card | None = None
    led_from_table: bool = False
    declaring: bool = False
    has_melded: bool = False
    spreads: tuple[Spread, Spread] = ((), ())
    known: tuple[Cards, Cards] = ((), ())
    tricks: tuple[Trick, ...] = ()
    melds: tuple[Melded, ...] = ()
    last_draws: Cards = ()
    meld_points: tuple[int, int] = (0, 0)
    trick_points: tuple[int, int] = (0, 0)

    name = "classic-pinochle"
    variant_of = "pinochle"
    title = "Classic Pinochle"
    summary = "The twelve-card game that families play: win a trick, then choose a meld."
    difference = (
        "Pinochle is the ten-card house game, in which melds score themselves: learn it first. In Classic "
        "Pinochle, the twelve-card game that families play, you must win a trick to make a meld."
    )
    instructions = (
        "Score from tricks and melds, hand after hand, to reach the target, usually 1,000. The pack has two of "
        "each card. From weakest to strongest they are 9, J, Q, K, 10, A. The suit of the turned-up card is trump.",
        "A trick is one card from each player. The higher trump wins, or else the higher card of the suit led; "
        "of two equal cards, the first. The winner scores both cards: an ace 11, a ten 10, a king 4, a queen 3 "
        "and a jack 2. Simple counting gives 10 for an ace or a ten, and 5 for a king or a queen. For the "
        "first twelve tricks you may play any card.",
        "The winner of each of those tricks may make one meld, and then both players draw. K and Q of a suit "
        "pay 20, or 40 in trump; A 10 K Q J of trump 150; a jack, queen, king or ace in every suit 40, 60, 80 "
        "or 100; Q♠ with J♦ 40, or 300 for both pairs (80 at some tables). The winner may also show a nine of "
        "trump for 10, and swap it for the turned-up card.",
        "Melded cards lie face up, and can still be played. A meld needs one card that is not yet on the "
        "table. A card may serve again in another class of meld (sequences, groups, pinochles), or in a better "
        "one of the same class. If you play a card whose twin is among your melds, the twin goes in its place.",
        "Once the draw pile is gone, follow suit if you can, beat a led trump if you can, and with no card of "
        "the suit led play a trump if you can. The last trick pays 10 more.",
    )
    notation = (
        "a card such as QS; MC, MD, MH, MS (marriages), MR (run), MJ, MQ, MK, MA (groups), MP, MPP (pinochles), "
        "M9 (nine of trump); and N (draw, or next hand)"
    )
    pack = PACK
    seats = 2
    shuffles = ("random",)
    all_moves = (*dict.fromkeys(PACK), *all_melds("C"), NINE, "N")
    options: ClassVar[Mapping[str, Option]] = {
        "hands": Number("Hands", 1, 100, unlimited=True),
        "target": Number("Target", 1, 100_000, usual=TARGETS),
        "double_pinochle": Choice("Double pinochle", (300, SMALL_DOUBLE), ("300 points", "80 points")),
        "counting": Choice("Counting", tuple(COUNTINGS), ("full: ace 11 to jack 2", "simple: tens and fives")),
    }
    rule_sets: ClassVar[Mapping[str, Mapping[str, Value]]] = {
        "classic": {"hands": None, "target": 1000, "double_pinochle": 300, "counting": "full"}
    }

    @classmethod
    def decks_needed(cls, options: Mapping[str, Value]) -> int:
        if options["hands"] is None:
            raise BadDeck(
                "A match to a target needs any number of decks. Set hands=1, or give decks= and hands=."
            )
        return int(options["hands"])

    @classmethod
    def lengths(cls) -> dict[str, dict[str, object]]:
        usual = cls.rule_sets.get("classic", {}).get("target") or TARGETS[0]
        matches = {f"Match to {each:,}": cls.lasting(None) | {"target": each} for each in (usual, *TARGETS)}
        return matches | super().lengths()

    @classmethod
    def in_words(cls, options: Mapping[str, Value]) -> list[str]:
        rest = dict(options)
        if not rest.keys() >= set(Terms._fields):
            return super().in_words(rest)
        hands, target, double, counting = map(rest.pop, Terms._fields)
        length = super().in_words({"hands": hands}) if hands else [f"to {target:,} points"]
        return [*length, f"double pinochle {double}", f"{counting} counting", *super().in_words(rest)]

    @classmethod
    def strength(cls, card: Card) -> int:
        return STRENGTH[card]

    @classmethod
    def deal(cls, dealer: Dealer, **options: Any) -> Self:
        return cls._deal_hand(dealer, Terms(**options), 1, (0, 0))

    @classmethod
    def _deal_hand(cls, dealer: Dealer, terms: Terms, number: int, earlier: tuple[int, int]) -> Self:
        deck, dealt = dealer.deck(cls.pack, number), 2 * HAND_SIZE
        leader, turned = (number - 1) % 2, deck[dealt]
        held = deck[leader:dealt:2], deck[1 - leader : dealt : 2]
        position = cls(dealer, terms, number, earlier, held, turned, turned.suit, deck[dealt + 1 :], leader)
        nine = dix(turned.suit)
        return position._paid(Melded(1 - leader, nine, 0)) if turned in nine.cards else position

    @classmethod
    def described(cls, described: Described, **options: Any) -> Self:
        """The match's last hand."""
        terms = Terms(**options)._replace(hands=options["hands"] or 1)
        fields, melded = described_fields(described, terms)
        position = cls(Stacked(()), terms, options["hands"] or 1, (0, 0), **fields)
        for seat, moves in enumerate(melded):
            for move in moves:
                turn = position.changed(leader=seat, led=None, declaring=True, has_melded=False)
                require(move in turn.moves(), f"{move} cannot have been melded. {turn.why_not(move)}")
                position = turn.after(move)
                require(position.turned == turn.turned, "a nine lies face up only if its twin is turned up.")
        earlier = tuple(each._replace(trick=0) for each in position.melds)
        as_described = {name: fields[name] for name in ("leader", "led", "declaring")}
        return position.changed(**as_described, has_melded=False, melds=earlier)

    def described_places(self) -> list[Place]:
        moments = {"0": "plays a card", "1": "has won a trick, and may meld"}
        return [*places_of(self), choice_place("declaring", "The student", int(self.declaring), moments)]

    @classmethod
    def guessed(cls, view: ClassicView, unseen: Cards) -> Self:
        held = with_seat((view.hand, view.hand), 1 - view.seat, view.other_known + unseen[view.draw_count :])
        return cls(
            *(Stacked(()), view.terms._replace(hands=1), 1, (0, 0), held, view.turned, view.trump),
            draw_pile=unseen[: view.draw_count],
            leader=1 - view.turn if view.led else view.turn,
            **{name: getattr(view, name) for name in PUBLIC},
        )

    @property
    def turn(self) -> int:
        return 1 - self.leader if self.led else self.leader

    @property
    def mid_trick(self) -> bool:
        return self.led is not None

    @property
    def pass_move(self) -> str | None:
        return "N" if self.declaring else None

    @property
    def next_hand(self) -> str | None:
        return "N" if len(self.tricks) == TRICKS and self.status == "playing" else None

    @property
    def score(self) -> tuple[int, int]:
        earlier, melds, tricks = self.earlier_points, self.meld_points, self.trick_points
        return earlier[0] + melds[0] + tricks[0], earlier[1] + melds[1] + tricks[1]

    @property
    def status(self) -> str:
        over = len(self.tricks) == TRICKS and self.terms.decided(self.hand_number, self.score)
        return "over" if over else "playing"

    def all_cards(self) -> list[Card]:
        return cards_in((self.held, self.draw_pile, self.turned, self.led, self.tricks))

    def moves(self) -> list[str]:
        if len(self.tricks) == TRICKS:
            return ["N"] if self.next_hand else []
        hand = self.held[self.turn]
        if self.declaring:
            return declaring_moves(hand, self.spreads[self.turn], self.trump, self.terms, self.has_melded)
        return list(playable(hand, self.led, self.trump, strict=not self.turned))

    def after(self, move: str) -> Self:
        if len(self.tricks) == TRICKS:
            return self._deal_hand(self.dealer, self.terms, self.hand_number + 1, self.score)
        if not self.declaring:
            return self._played(move)
        return self._both_drawn() if move == "N" else self._nine_shown() if move == NINE else self._melded(move)

    def _played(self, move: str) -> Self:
        seat = self.turn
        hand, spread = self.held[seat], self.spreads[seat]
        card, face_up = hand[hand.index(move)], twins(move, spread)
        played = self.changed(held=with_seat(self.held, seat, without(hand, card)))
        if face_up:
            left = spread[: face_up[0]] + spread[face_up[0] + 1 :]
            played = played.changed(spreads=with_seat(self.spreads, seat, left))
        else:
            played = played._no_longer_concealed(seat, (card,))
        if self.led:
            return played._trick_taken(self.led, card, bool(face_up))
        return played.changed(led=card, led_from_table=bool(face_up))

    def _no_longer_concealed(self, seat: int, cards: Cards) -> Self:
        known = self.known[seat]
        for card in cards:
            known = without(known, card) if card in known else known
        return self.changed(known=with_seat(self.known, seat, known))

    def _trick_taken(self, led: Card, reply: Card, from_table: bool) -> Self:
        winner = 1 - self.leader if beats(reply, led, self.trump) else self.leader
        last = len(self.tricks) == TRICKS - 1
        points = self.terms.points[led] + self.terms.points[reply] + LAST_TRICK_POINTS * last
        return self.changed(
            led=None,
            led_from_table=False,
            leader=winner,
            declaring=self.turned is not None,
            tricks=(
                *self.tricks,
                Trick(self.leader, led, reply, winner, points, self.led_from_table, from_table),
            ),
            trick_points=with_seat(self.trick_points, winner, self.trick_points[winner] + points),
        )

    def _melded(self, move: str) -> Self:
        seat, meld = self.leader, all_melds(self.trump, self.terms.double_pinochle)[move]
        made = declare(meld, concealed(self.held[seat], self.spreads[seat]), self.spreads[seat])
        assert made
        laid = self.changed(spreads=with_seat(self.spreads, seat, made.spread), has_melded=True)
        return laid._no_longer_concealed(seat, made.new)._paid(Melded(seat, made.meld, len(self.tricks)))

    def _nine_shown(self) -> Self:
        seat, meld, taken = self.leader, dix(self.trump), self.turned
        nine = meld.cards[0]
        assert taken
        if taken == nine:
            spreads = with_seat(self.spreads, seat, (*self.spreads[seat], Laid(nine, (meld,))))
            return self.changed(spreads=spreads)._paid(Melded(seat, meld, len(self.tricks)))
        swapped = self.changed(
            held=with_seat(self.held, seat, (*without(self.held[seat], nine), taken)),
            known=with_seat(self.known, seat, (*self.known[seat], taken)),
            turned=nine,
        )
        return swapped._paid(Melded(seat, meld, len(self.tricks), taken))

    def _paid(self, melded: Melded) -> Self:
        points = with_seat(self.meld_points, melded.seat, self.meld_points[melded.seat] + melded.meld.points)
        return self.changed(melds=(*self.melds, melded), meld_points=points)

    def _both_drawn(self) -> Self:
        assert self.turned  # it is the last card drawn
        draws = (*self.draw_pile[:2], self.turned)[:2]
        by_seat = draws[::-1] if self.leader else draws
        held = tuple((*hand, card) for hand, card in zip(self.held, by_seat, strict=True))
        drawn = self.changed(held=held, draw_pile=self.draw_pile[2:], declaring=False, has_melded=False)
        if len(self.tricks) < LAST_DRAW:
            return drawn
        known = tuple(
            (*self.known[seat], *(laid.card for laid in self.spreads[seat]), by_seat[seat]) for seat in (0, 1)
        )
        return drawn.changed(turned=None, spreads=((), ()), known=known, last_draws=draws)

    def why_not(self, move: str) -> str | None:
        melds = all_melds(self.trump, self.terms.double_pinochle)
        if move not in (*melds, NINE, "N", *DECK) or move in self.moves():
            return None
        if len(self.tricks) == TRICKS:
            return "This hand is over. Deal the next one."
        hand, spread = self.held[self.turn], self.spreads[self.turn]
        if move in DECK:
            if self.declaring:
                return "You won the trick, so first make a meld or draw. Then it is your lead."
            if move not in hand:
                return f"{read_card(move).label} is not in your hand."
            assert self.led  # any card may be led
            return duty(hand, self.led, self.trump)
        if not self.turned:
            return f"The draw pile is gone, so there is no more {'drawing' if move == 'N' else 'melding'}. Play a card."
        if not self.declaring:
            if move == "N":
                return "Cards are drawn after a trick. Play a card."
            return "You may declare only when you have just won a trick, before you draw."
        if move == NINE:
            nine = dix(self.trump).cards[0].label
            return (
                f"Your {nine} has paid already."
                if dix(self.trump).cards[0] in hand
                else f"You hold no {nine}, the nine of trump."
            )
        if self.has_melded:
            return "You may make only one meld for each trick that you win."
        return why_not_meld(melds[move], hand, spread)

    def view(self, seat: int = 0) -> ClassicView:
        return ClassicView(
            seat=seat,
            hand=self.held[seat],
            other_count=len(self.held[1 - seat]),
            trump=self.trump,
            turned=self.turned,
            draw_count=len(self.draw_pile),
            turn=self.turn,
            earlier_points=self.earlier_points,
            hand_number=self.hand_number,
            terms=self.terms,
            filled_in=self.guessed,
            **{name: getattr(self, name) for name in PUBLIC},
        )

    def onlookers_view(self) -> ClassicView:
        face_up = tuple(laid.card for laid in self.spreads[0])
        hand = face_up + (UNSEEN,) * (len(self.held[0]) - len(face_up))
        return self.changed(held=(hand, self.held[1])).view(0)


PUBLIC = (
    *("led", "led_from_table", "declaring", "has_melded", "spreads", "known"),
    *("tricks", "melds", "last_draws", "meld_points", "trick_points"),
)
"""The fields that a position, both its views and any guess from them have in common."""
