"""Corner Card's tips. A space is an empty pile of the cross."""

from cardkit.cards import SUITS, Card
from cardkit.coach.explain import listed
from cardkit.coach.strategy import Finding
from cardkit.games.corner_card.cross import NEARBY, arrangements, card_moved
from cardkit.games.corner_card.rules import CornerCard

LATE = 11
"""A card with this place in its corner, or a later one, is just below the base."""


def place(view: CornerCard, card: Card) -> int:
    """How many cards will lie under this one in its corner."""
    return (card.rank - view.base) % 13


def wait(view: CornerCard, card: Card) -> int:
    """How many more cards its corner must take before this one."""
    return place(view, card) - len(view.foundations[SUITS.index(card.suit)])


def clogs(view: CornerCard, card: Card) -> bool:
    """Whether a card is just below the base, with a long wait ahead."""
    return place(view, card) >= LATE and wait(view, card) > 2


def safe_move(view: CornerCard, moves: list[str]) -> str | None:
    """A move to a corner that can cost nothing: any card that could be laid on this one can score instead."""
    lowest = min(map(len, view.foundations))
    scoring = (move for move in moves if move[-1] == "F")
    return next((move for move in scoring if place(view, card_moved(view, move)) <= lowest + 1), None)


def sure_win(view: CornerCard) -> bool:
    """Whether there is a pass for every card, and the cross is built down as play always leaves it.

    The earliest card that any corner needs then has nothing on it in the cross, or turns up within a pass.
    """
    left = view.redeals_left
    places = [[place(view, card) for card in pile] for pile in view.cross]
    return (left is None or left >= 52 - view.score) and all(
        each == sorted(each, reverse=True) for each in places
    )


def spaces(view: CornerCard) -> list[Finding]:
    """An empty pile. The cards named are the hand card and the top of the talon, which could fill it."""
    cards = view.stock[:1] + view.waste[-1:]
    takers = f", such as {listed(cards, 'or')}" if cards else ""
    return [
        Finding(
            "space", cards, f"Pile {number} is a space: it takes any one card{takers}, so spend it with care."
        )
        for number, pile in enumerate(view.cross, 1)
        if not pile
    ]


def make_a_space(view: CornerCard) -> list[Finding]:
    """The quickest way to one more space by moves within the cross. The cards that move are named."""
    for cross, path in arrangements(view, NEARBY).paths.items():
        if cross.count(()) > view.cross.count(()):
            cards, steps = [], []
            for move in path:
                card, target = view.cross[int(move[0]) - 1][-1], view.cross[int(move[1]) - 1]
                cards.append(card)
                steps.append(f"{card.label} to {target[-1].label if target else 'a space'}")
                view = view.after(move)
            text = f"Moving {', then '.join(steps)} gains a space."
            return [Finding("makes a space", tuple(dict.fromkeys(cards)), text)]
    return []


def clogging_cards(view: CornerCard) -> list[Finding]:
    """A card that clogs lies in the cross."""
    return [
        Finding(
            "clogs",
            (card,),
            f"{card.label} is just below the base, so it is needed late: it takes up room in the cross "
            f"until its corner has had {wait(view, card)} more cards.",
        )
        for pile in view.cross
        for card in pile
        if clogs(view, card)
    ]


def covered_needs(view: CornerCard) -> list[Finding]:
    """A card that a corner needs now lies under others in the cross. It is named first."""
    needs = view.needs
    return [
        Finding(
            "covered",
            pile[at:],
            f"{card.label} could go to its corner, but lies under {listed(pile[at + 1 :])}.",
        )
        for pile in view.cross
        for at, card in enumerate(pile[:-1])
        if card in needs
    ]


TIPS = (spaces, make_a_space, clogging_cards, covered_needs)
