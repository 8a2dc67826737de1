"""The first twelve tricks on bit sets, for the kernels. Cards and sets of them are numbered as in the house game.

Of two twins, the lower bit is the one first laid down, and it always serves and leaves first. The engine prefers
the other in the rare case that it has served in more classes.
"""

from cardkit.coach.portable import Numbers, array, kernel
from cardkit.games.classic_pinochle.melds import (
    GROUPS,
    NINE,
    PINOCHLES,
    SINGLE_PINOCHLE,
    SMALL_DOUBLE,
    all_melds,
)
from cardkit.games.classic_pinochle.rules import ClassicPinochle
from cardkit.games.classic_pinochle.tricks import LAST_DRAW
from cardkit.games.pinochle.bits import DIX, KINDS, NO_CARD, ONCE, beaters, bits, either, minus, number, plus
from cardkit.games.pinochle.melds import dix
from cardkit.games.pinochle.tricks import PACK

# A game is one array. It starts with two seats: the hand, the cards in it that lie face up, and those that are
# spent for each kind of meld.
HAND, LAID, MARRIAGE, RUN, GROUP, PINOCHLE, SEAT = range(7)
# Then come whose turn it is, the card led, the turned-up card, the stage of the turn, seat 0's lead in points,
# and the face-down cards, as a count and as a set.
TURN, LED, TURNED, STAGE, LEAD, TO_DRAW, FACE_DOWN, PILE = range(2 * SEAT, 2 * SEAT + 8)
PLAYING, MAY_MELD, HAS_MELDED = range(3)
# No move changes the rest: the draw pile from the bottom up, each card's points, and a row for each meld.
POINTS = PILE + 2 * LAST_DRAW
MELDS = POINTS + KINDS
CARDS, SPENDS, WORTH, LISTED, ROW = range(5)
DOUBLE = MELDS + ROW * (len(all_melds("C")) - 1)
# A move is a card, the start of a meld's row, or one of these.
SHOW_NINE, DRAW = KINDS, KINDS + 1
NINE_POINTS = dix("C").points


def encoded(position: ClassicPinochle) -> Numbers:
    """The player to move becomes seat 0, with no lead."""
    trump, pile, game = position.trump, position.draw_pile, []
    melds = all_melds(trump, position.terms.double_pinochle)
    for seat in position.turn, 1 - position.turn:
        spread, sets = position.spreads[seat], [0] * SEAT
        for at, laid in enumerate(spread):
            bit = 1 << number(laid.card, trump) + KINDS * any(each.card == laid.card for each in spread[:at])
            sets[LAID] |= bit
            for move in "MC", "MR", "MA", "MP":
                meld = melds[f"M{laid.card.suit}" if move == "MC" else move]
                sets[_spends(move)] |= bit * bool(
                    laid.best(meld.kind) and (move != "MR" or not laid.can_serve(meld))
                )
        game += [bits(position.held[seat], trump), *sets[LAID:]]
    led, turned = (number(card, trump) if card else NO_CARD for card in (position.led, position.turned))
    game += [0, led, turned, position.declaring + position.has_melded, 0, len(pile), bits(pile, trump)]
    game += [number(card, trump) for card in reversed(pile)] + [0] * (POINTS - PILE - len(pile))
    game += [position.terms.points[card] for card in PACK[: 2 * KINDS : 2]]
    for move, meld in melds.items():
        listed = sum(number(card, trump) * KINDS**at for at, card in enumerate(meld.cards))
        game += [bits(meld.cards, trump), _spends(move), meld.points, listed]
    return array(game)


def _spends(move: str) -> int:
    kind = all_melds("C")[move].kind
    return RUN if move == "MR" else GROUP if kind == GROUPS else PINOCHLE if kind == PINOCHLES else MARRIAGE


def move_number(move: str, trump: str) -> int:
    if move in all_melds(trump):
        return MELDS + ROW * list(all_melds(trump)).index(move)
    return SHOW_NINE if move == NINE else DRAW if move == "N" else number(PACK[PACK.index(move)], trump)


@kernel
def can_meld(cards: int, hand: int, laid: int, spent: int) -> bool:
    if cards > ONCE:  # the double pinochle
        return hand & cards == cards and cards & ~laid != 0
    return either(hand & ~spent) & cards == cards and either(hand & ~laid) & cards != 0


@kernel
def serving(game: Numbers, seat: int, meld: int) -> int:
    """The cards that a meld would take. `seat` is where the seat starts in the game."""
    cards: int = game[meld + CARDS]
    if cards > ONCE:
        return cards
    spent, concealed = game[seat + game[meld + SPENDS]], game[seat + HAND] & ~game[seat + LAID]
    used: int = cards & ~spent | (cards & spent) << KINDS
    listed = game[meld + LISTED]
    while not used & concealed:
        card, listed = listed % KINDS, listed // KINDS
        if concealed >> card + KINDS & 1:
            used ^= 1 << card | 1 << card + KINDS
    return used


@kernel
def pay(game: Numbers, seat: int, meld: int) -> int:
    points: int = game[meld + WORTH]
    if meld == DOUBLE and points == SMALL_DOUBLE and game[seat + PINOCHLE]:
        return points - SINGLE_PINOCHLE
    return points


@kernel
def make_move(game: Numbers, move: int) -> None:
    """Each seat has its own half of the pile, whoever wins the tricks.

    As its order is random that changes no odds, and it gives each move on trial the same luck in melds.
    """
    seat, points = game[TURN], 0
    if move < KINDS:
        for column in range(seat, seat + SEAT):
            game[column] = minus(game[column], move)
        led = game[LED]
        if led == NO_CARD:
            game[LED], game[TURN] = move, SEAT - seat
        else:
            seat = seat if beaters(led) >> move & 1 else SEAT - seat
            points = game[POINTS + led] + game[POINTS + move]
            game[LED], game[TURN], game[STAGE] = NO_CARD, seat, MAY_MELD
    elif move == DRAW:
        left = game[TO_DRAW]
        first, second = game[PILE + left - 1], game[PILE + left - 2] if left > 1 else game[TURNED]
        game[FACE_DOWN] = minus(minus(game[FACE_DOWN], first), second)
        taker = 0 if left > 1 else seat
        game[taker], game[SEAT - taker] = plus(game[taker], first), plus(game[SEAT - taker], second)
        game[TO_DRAW], game[STAGE] = max(0, left - 2), PLAYING
    elif move == SHOW_NINE:
        points = NINE_POINTS
        if game[TURNED] == DIX:
            game[seat + LAID] = plus(game[seat + LAID], DIX)
        else:
            game[seat + HAND], game[TURNED] = plus(minus(game[seat + HAND], DIX), game[TURNED]), DIX
    else:
        points, used = pay(game, seat, move), serving(game, seat, move)
        game[seat + LAID] |= used
        game[seat + game[move + SPENDS]] |= used
        if game[move + SPENDS] == RUN:
            game[seat + MARRIAGE] |= used
        game[STAGE] = HAS_MELDED
    game[LEAD] += -points if seat else points
