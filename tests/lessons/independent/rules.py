"""The games' rules, written again, and brute force over the bare engine. Nothing here uses a tip or a goal."""

import re
from collections import Counter
from functools import lru_cache

from cardkit.cards import read_card

CARD = r"(?:10|[2-9AJQK])[♣♦♥♠]"
SUITS = {"clubs": "C", "diamonds": "D", "hearts": "H", "spades": "S"}
RANK_WORDS = {"ace": 1, "jack": 11, "queen": 12, "king": 13} | {str(rank): rank for rank in range(2, 11)}
VALUE = {"9": 0, "J": 2, "Q": 3, "K": 4, "T": 10, "A": 11}
PINOCHLE_PACK = [read_card(rank + suit) for rank in VALUE for suit in "CDHS"] * 2


def named(text):
    return [read_card(label) for label in re.findall(CARD, text)]


def flat(piles):
    return [card for pile in piles for card in pile]


def round_13(number):
    return number % 13 or 13


def score(position):
    return position.score[0] if position.seats == 2 else position.score


def identity(position):
    """Equal for positions that differ only in which pile is which, or in a pass that costs nothing."""
    if position.name == "pyramid":
        return position.pyramid, position.stock, position.waste
    if position.name == "corner-card":
        return tuple(sorted(position.cross)), position.stock, position.waste
    return position


def reachable(start, over=lambda position: False, within=None, moves=lambda position: position.moves()):
    """Every position that play can lead to. With `within`, by no more than so many moves."""
    seen, layer, depth = {identity(start)}, [start], 0
    while layer:
        yield from layer
        later = []
        for position in layer if depth != within else ():
            for reached in map(position.after, () if over(position) else moves(position)):
                if (key := identity(reached)) not in seen:
                    seen.add(key)
                    later.append(reached)
        layer, depth = later, depth + 1


def can(start, done, **limits):
    return any(map(done, reachable(start, **limits)))


def can_win(position):
    return can(position, lambda end: end.won)


# Betsy Ross and Corner Card


def betsy_order(position, step):
    """The ranks that a foundation has yet to take."""
    ranks = [position.foundations[step - 1][-1].rank]
    while ranks[-1] != 13:
        ranks.append(round_13(ranks[-1] + step))
    return ranks[1:]


def corner_order(position, suit):
    """The cards that a corner has yet to take."""
    cards = [read_card("A23456789TJQK"[(position.base + up - 1) % 13] + suit) for up in range(13)]
    return [card for card in cards if card not in flat(position.foundations)]


def waits_for(position, card):
    order = corner_order(position, card.suit)
    return order[: order.index(card)]


# Pyramid


def standing(position):
    places = [(row, column) for row in range(7) for column in range(row + 1)]
    return {card: place for card, place in zip(position.pyramid, places, strict=True) if card}


def covering(position, card):
    """Every card that must go before this one."""
    places = standing(position)
    row, column = places[card]
    return {each for each, (r, c) in places.items() if r > row and column <= c <= column + r - row}


def free(position):
    return {card for card in standing(position) if not covering(position, card)}


def freed(position, move):
    end = position.after(move)
    return {card for card in standing(position).keys() - free(position) if card in {*free(end), *end.discarded}}


@lru_cache(maxsize=64)
def never_discarded(position):
    return set.intersection(*(set(standing(end)) for end in reachable(position)))


def partners_left(position, card):
    return {
        each for each in (*standing(position), *position.stock, *position.waste) if each.rank + card.rank == 13
    }


# Sir Tommy


def lying_on(position, card):
    return next(pile[pile.index(card) + 1 :] for pile in position.piles if card in pile)


def buried(position):
    cards = flat(position.piles)
    return {card for card in cards if any(over.rank > card.rank for over in lying_on(position, card))}


def buried_ranks(position):
    return {rank for rank, count in Counter(card.rank for card in buried(position)).items() if count == 4}


# Pinochle


def worth(*cards):
    return sum(VALUE[card[0]] for card in cards)


def takes(reply, led, trump):
    return worth(reply) > worth(led) if reply.suit == led.suit else reply.suit == trump


def allowed(hand, led):
    return [card for card in hand if card.suit == led.suit] or list(hand)


def recipes(trump):
    """Each meld's name, cards and points. A run and a double pinochle add to the melds inside them."""
    table = [("nine of trump", [f"9{trump}"], 10), ("run", [rank + trump for rank in "ATKQJ"], 150)]
    table += [("pinochle", ["QS", "JD"], 40), ("double pinochle", ["QS", "JD"] * 2, 320)]
    for suit in "CDHS":
        name, points = ("trump marriage", 40) if suit == trump else ("marriage", 20)
        table.append((name, [f"K{suit}", f"Q{suit}"], points))
    fours = {"forty jacks": ("J", 40), "sixty queens": ("Q", 60), "eighty kings": ("K", 80)}
    for name, (rank, points) in (fours | {"hundred aces": ("A", 100)}).items():
        table.append((name, [rank + suit for suit in "CDHS"], points))
    return table


def copies(cards, hand):
    return min(list(hand).count(card) // cards.count(card) for card in cards)


def melds(hand, trump):
    return [meld for meld in recipes(trump) for _ in range(copies(meld[1], hand))]


def meld_points(hand, trump):
    return sum(points for _, _, points in melds(hand, trump))


def short_of(cards, hand, playing=None):
    """What a hand, whose melds are all paid, lacks to score this one anew. A twin that has served leaves first."""
    paid = Counter(cards * copies(cards, hand))
    fresh = Counter(hand) - paid - Counter([] if playing in paid else [playing])
    return list((Counter(cards) - fresh).elements())


def sure_of(position):
    """Seat 0's score, if both play as well as can be."""
    scores = [sure_of(position.after(move)) for move in position.moves()] or [score(position)]
    return min(scores) if position.turn else max(scores)
