"""Counting partners. A card's partners are the cards that add up to 13 with it."""

from functools import lru_cache
from itertools import combinations, permutations

from cardkit.cards import DECK, KING, Card, Cards, a_rank, rank_word
from cardkit.coach.explain import listed
from cardkit.coach.strategy import Finding
from cardkit.games.pyramid.rules import COVERED_BY, Pyramid

_COUNTS = ("no", "one", "two", "three")


def never_goes(view: Pyramid) -> list[Finding]:
    """Pyramid cards with no partner left that they could ever meet. One is enough to lose the game."""
    findings = []
    for card in _to_pair(view):
        if not partners(view, card):
            tangled = in_pyramid(view, 13 - card.rank)
            text = f"{card.label} can never go: it needs {a_rank(13 - card.rank)}, and "
            if tangled:
                left = "the only one left" if len(tangled) == 1 else "each one left"
                text += f"{left} ({listed(tangled)}) covers it or is covered by it."
            else:
                text += "none is left."
            if any(card in over for over in covering(view.pyramid).values()):
                text += " The cards that it covers can never go either."
            findings.append(Finding("never goes", (card, *tangled), text))
    return findings


def only_partner(view: Pyramid) -> list[Finding]:
    """Pyramid cards with one possible partner, which another pyramid card could use up."""
    findings, dead = [], {finding.cards[0] for finding in never_goes(view)}
    trapped = {card for card, over in covering(view.pyramid).items() if over & dead}
    for card in _to_pair(view):
        found = partners(view, card)
        if trapped & {card, *found[:1]}:
            continue
        if len(found) == 1 and any(found[0] in partners(view, twin) for twin in _twins(view, card)):
            text = f"{found[0].label} is the only partner that {card.label} can ever have, so save it for that."
            findings.append(Finding("one partner", (card, found[0]), text))
    return findings


def scarce_partners(view: Pyramid) -> list[Finding]:
    """Ranks with too few partners outside the pyramid, so that some must pair inside it."""
    findings = []
    for rank in range(1, 7):
        cards = in_pyramid(view, rank)
        others = tuple(
            other for other in in_pyramid(view, 13 - rank) if set(cards) & set(partners(view, other))
        )
        spare = len(outside(view, 13 - rank))
        if others and (short := shortage(view, rank)) > 0:
            supply = f"{'only ' * (spare > 0)}{_COUNTS[spare]} {rank_word(13 - rank)}{'s' * (spare > 1)}"
            who = listed(cards) if short == len(cards) else f"at least {_COUNTS[short]} of {listed(cards)}"
            text = (
                f"The stock and waste hold {supply}, so {who} must pair inside the pyramid, "
                f"with {listed(others, 'or')}."
            )
            findings.append(Finding("scarce", cards + others, text))
    return findings


def hopeless(view: Pyramid) -> list[Finding]:
    """All that counting partners can prove of a loss, the plainest first."""
    short = [rank for rank in range(1, KING) if shortage(view, rank) > 0]
    if crowded := [rank for rank in short if not enough_partners(view, rank)]:
        return never_goes(view) or [_too_few(view, rank) for rank in crowded]
    inside = [card for rank in short if not outside(view, 13 - rank) for card in in_pyramid(view, rank)]
    return _knots(view, inside)


def _too_few(view: Pyramid, rank: int) -> Finding:
    """The smallest group of a rank that has fewer partners than cards."""
    cards = in_pyramid(view, rank)
    for group in (group for size in range(len(cards)) for group in combinations(cards, size + 1)):
        shared = tuple(dict.fromkeys(other for card in group for other in partners(view, card)))
        if len(shared) < len(group):
            break
    text = f"{listed(group)} cannot {'both' if len(group) == 2 else 'all'} go: they have only {listed(shared)} to share."
    return Finding("too few", group + shared, text)


def _knots(view: Pyramid, cards: list[Card]) -> list[Finding]:
    over, choices = covering(view.pyramid), {card: partners(view, card) for card in cards}

    def blocks(card: Card, other: Card) -> bool:
        return all(card in over[partner] for partner in choices[other])

    return [
        Finding(
            "knot",
            (one, other, *choices[one], *choices[other]),
            f"{one.label} and {other.label} are in a knot: {one.label} needs {listed(choices[one], 'or')}, "
            f"under {other.label}, and {other.label} needs {listed(choices[other], 'or')}, under {one.label}.",
        )
        for one, other in combinations(cards, 2)
        if blocks(one, other) and blocks(other, one)
    ]


def shortage(view: Pyramid, rank: int) -> int:
    """By how many the pyramid's cards of a rank outnumber their partners in the stock and waste."""
    return len(in_pyramid(view, rank)) - len(outside(view, 13 - rank))


def in_pyramid(view: Pyramid, rank: int) -> Cards:
    return _by_rank(view.pyramid).get(rank, ())


@lru_cache(maxsize=256)
def _by_rank(pyramid: tuple[Card | None, ...]) -> dict[int, Cards]:
    ranks: dict[int, Cards] = {}
    for card in filter(None, pyramid):
        ranks[card.rank] = (*ranks.get(card.rank, ()), card)
    return ranks


def outside(view: Pyramid, rank: int) -> Cards:
    """The cards of a rank in the stock or waste, seen or not: those neither in the pyramid nor discarded."""
    if view.stock_seen >= len(view.stock):
        return tuple(card for card in view.waste + view.stock if card.rank == rank)
    return tuple(
        card for card in DECK[rank - 1 :: 13] if card not in view.pyramid and card not in view.discarded
    )


def partners(view: Pyramid, card: Card) -> Cards:
    """The cards that a pyramid card could ever pair with."""
    over = covering(view.pyramid)
    clear = (
        other
        for other in in_pyramid(view, 13 - card.rank)
        if other not in over[card] and card not in over[other]
    )
    return (*clear, *outside(view, 13 - card.rank))


def enough_partners(view: Pyramid, rank: int) -> bool:
    """Whether each pyramid card of a rank can have a partner to itself."""
    choices = [partners(view, card) for card in in_pyramid(view, rank)]
    return any(
        all(partner in choice for partner, choice in zip(shared_out, choices, strict=True))
        for shared_out in permutations(set().union(*choices), len(choices))
    )


def freed_by(view: Pyramid, move: str) -> Cards:
    """The pyramid cards that a move uncovers, kings included."""
    reached = view.after(move)
    return tuple(
        card
        for card in view.pyramid
        if card and card not in view.free and (card in reached.free or card not in reached.pyramid)
    )


@lru_cache(maxsize=256)
def covering(pyramid: tuple[Card | None, ...]) -> dict[Card, frozenset[Card]]:
    """For each card, all that cover it, directly or through other cards."""
    over: dict[Card, frozenset[Card]] = {}
    for card, places in reversed(list(zip(pyramid, COVERED_BY, strict=True))):
        if card:
            direct = frozenset(other for place in places if (other := pyramid[place]))
            over[card] = direct.union(*(over[other] for other in direct))
    return over


def _to_pair(view: Pyramid) -> list[Card]:
    return [card for card in view.pyramid if card and card.rank != KING]


def _twins(view: Pyramid, card: Card) -> list[Card]:
    return [other for other in in_pyramid(view, card.rank) if other != card]
