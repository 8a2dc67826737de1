"""The quick player of the trial hands. It sees which cards are still out, but not where."""

from cardkit.coach.portable import Numbers, array, count, kernel, lowest
from cardkit.games.classic_pinochle.bits import (
    CARDS,
    DOUBLE,
    DRAW,
    FACE_DOWN,
    HAND,
    HAS_MELDED,
    LAID,
    LED,
    MARRIAGE,
    MELDS,
    POINTS,
    ROW,
    RUN,
    SEAT,
    SHOW_NINE,
    SPENDS,
    STAGE,
    TO_DRAW,
    TURN,
    TURNED,
    WORTH,
    can_meld,
    pay,
    serving,
)
from cardkit.games.pinochle.bits import DIX, KINDS, NO_CARD, ONCE, beaters, either, suit_of

# A row of weights for leading is followed by one for replying. The first twelve in each are the cost of parting
# with 9 J Q K 10 A of trump, and then of a plain suit. tests/benchmarks/classic_pinochle_weights.py found them.
LATE_TRUMP, LATE_ACE, LENGTH, TOP, FACE_UP, UNPAID_NINE = range(12, 18)
"""What else a card's cost depends on."""
WIN, WIN_LATE, WIN_LAST, WAITING, URGENT, WIN_NINE, BRINGS_HOME = range(18, 25)
"""What winning the trick is worth."""
AWAY, WIDTH = 25, 29
"""How much a meld counts that lacks no card, one, two or three."""
WEIGHTS = array(
    [
        *(13.4, 8.0, 13.4, 9.3, 21.5, 30.8, -3.5, -5.1, -2.4, -0.9, -0.5, 27.2),
        *(-17.4, 5.6, -3.4, 2.1, -3.4, 13.3),
        *(10.1, -0.3, 20.9, -2.4, 2.6, 10.5, 5.7),
        *(9.6, 12.0, 12.9, 17.7),
        *(14.3, 10.1, 12.3, 16.0, 24.5, 26.2, -4.3, -3.9, -2.3, -0.0, 1.2, 10.6),
        *(-1.3, 1.7, 3.1, 6.3, -1.0, 15.7),
        *(0.9, -4.6, 12.1, 1.3, 10.0, 5.9, 11.4),
        *(10.5, 8.3, 7.4, 5.4),
    ]
)
NO_TRICK = 0.6
"""The chance that a player who is waiting to meld loses any one trick."""


@kernel
def choose_declaration(game: Numbers) -> int:
    """The nine, and then the meld that pays most together with those that it leaves for later."""
    seat = game[TURN]
    hand, laid = game[seat + HAND], game[seat + LAID]
    if either(hand & ~laid) >> DIX & 1:
        return SHOW_NINE
    best, most = DRAW, 0.0
    if game[STAGE] == HAS_MELDED:
        return best
    for meld in range(MELDS, DOUBLE + 1, ROW):
        cards, spends = game[meld + CARDS], game[meld + SPENDS]
        if hand & cards == cards and can_meld(cards, hand, laid, game[seat + spends]):
            used, later = serving(game, seat, meld), 0
            for other in range(MELDS, DOUBLE + 1, ROW):
                kind = game[other + SPENDS]
                spent = game[seat + kind] | (used if kind == spends or (kind, spends) == (MARRIAGE, RUN) else 0)
                if can_meld(game[other + CARDS], hand, laid | used, spent):
                    later += game[other + WORTH]
            value = pay(game, seat, meld) + later * (1 - NO_TRICK ** (game[TO_DRAW] // 2))
            if value > most:
                best, most = meld, value
    return best


@kernel
def price_melds(game: Numbers, out: int, weights: Numbers, row: int, costs: Numbers) -> int:
    """Set each card's cost to the meld points that it can expect. Returns the points that wait for a trick."""
    seat, draws = game[TURN], game[TO_DRAW] // 2
    hand, laid, waiting = game[seat + HAND], game[seat + LAID], 0
    chance = max(0.0, draws - 0.5) / (game[TO_DRAW] + 16)
    for card in range(KINDS):
        costs[card] = 0.0
    for meld in range(MELDS, DOUBLE + 1, ROW):
        cards, spent = game[meld + CARDS], game[seat + game[meld + SPENDS]]
        if meld == DOUBLE:
            lacking, needed = cards & ~hand, cards & hand & ONCE
            possible, twins = count(cards & out) == count(lacking), 0
        else:
            free = hand & ~spent
            lacking, needed = cards & ~(free | free >> KINDS), cards & free & ~(free >> KINDS)
            possible, twins = lacking & ~out == 0, count(lacking & out >> KINDS)
        missing = count(lacking)
        if not possible or missing > 3 or not (missing or can_meld(cards, hand, laid, spent)):
            continue
        expected = game[meld + WORTH] * weights[row + AWAY + missing] / 10
        if missing:
            expected *= chance**missing * (2 - chance) ** twins
        else:
            waiting += game[meld + WORTH]
            expected *= max(0.5, draws / (draws + 1))
        while needed:
            costs[lowest(needed)] += expected
            needed &= needed - 1
    return waiting


@kernel
def choose_card(game: Numbers, weights: Numbers, costs: Numbers) -> int:
    seat, led, draws = game[TURN], game[LED], game[TO_DRAW] // 2
    hand, laid, other = game[seat + HAND], game[seat + LAID], game[SEAT - seat + HAND]
    out = other | game[FACE_DOWN] | (other & game[FACE_DOWN] & ONCE) << KINDS
    row, late = 0 if led == NO_CARD else WIDTH, 1 - draws / 6
    shown = game[SEAT - seat + LAID]
    unseen = out & ~(shown | shown << KINDS) | out >> KINDS & shown & ~(shown >> KINDS)
    waiting = price_melds(game, unseen, weights, row, costs)
    nine = either(hand & ~laid) >> DIX & 1
    prize = weights[row + WIN] + weights[row + WIN_LATE] * late + weights[row + WIN_LAST] * (draws == 0)
    prize += weights[row + WAITING] * (waiting > 0) + weights[row + URGENT] * waiting / (10 + 10 * draws)
    prize += weights[row + WIN_NINE] * nine * (1 if game[TURNED] == DIX else 2)
    costs[DIX] += weights[row + UNPAID_NINE] * nine * (1 if game[TURNED] == DIX else 2)
    best, most, cards, elsewhere = 0, -1e9, hand & ONCE, (game[TO_DRAW] + 2) / (game[TO_DRAW] + 14)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        suit = suit_of(card)
        above = suit & -2 << card
        higher = count(out & (above | above << KINDS))
        if led == NO_CARD:
            wins = 0.0 if shown & above else elsewhere**higher * (1.0 if card < 6 else 0.7)
            points = game[POINTS + card]
        else:
            wins = 1.0 if beaters(led) >> card & 1 else 0.0
            points = game[POINTS + card] + game[POINTS + led]
        value = wins * prize + (2 * wins - 1) * points * weights[row + BRINGS_HOME] / 10 - costs[card]
        value -= weights[row + TOP] * (higher == 0) + weights[row + FACE_UP] * (laid >> card & 1)
        if card < 6:
            value -= weights[row + card] + weights[row + LATE_TRUMP] * late
        else:
            value -= weights[row + 6 + card % 6] + weights[row + LATE_ACE] * late * (card % 6 == 5)
            value -= weights[row + LENGTH] * (count(hand & (suit | suit << KINDS)) - 3) / 2
        if value > most:
            best, most = card, value
    return best
