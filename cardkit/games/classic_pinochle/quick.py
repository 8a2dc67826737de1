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
        *(14.6, 11.5, 8.4, 11.7, 22.2, 40.1, -6.7, -8.8, -7.5, -5.2, -3.5, 36.2),
        *(-22.8, 9.8, -1.6, 7.2, -2.8, 14.5),
        *(14.5, -0.7, 31.5, 1.1, 3.3, 8.7, 10.6),
        *(8.3, 14.8, 11.9, 23.7),
        *(10.7, 10.1, 12.8, 17.8, 28.1, 31.0, -7.8, -7.9, -6.4, -4.9, -2.5, 10.0),
        *(-0.2, -1.1, 2.9, 8.2, -1.0, 22.4),
        *(-4.3, -2.1, 20.6, 4.7, 9.3, 6.6, 15.9),
        *(11.1, 9.4, 7.5, 2.6),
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
