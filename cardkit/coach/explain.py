"""Small pieces of the coach's wording."""

from collections.abc import Iterable

from cardkit.cards import Card

EQUALLY_LIKELY = "These figures take every unseen card as equally likely to come next."


def listed(cards: Iterable[Card | str], last: str = "and") -> str:
    """Cards or phrases as people list them: "9♣, 10♦ and 8♠"."""
    names = [card.label if isinstance(card, Card) else card for card in cards]
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def counted(amount: float, thing: str) -> str:
    """Rounded, but never to nothing: "1 card", "3 cards"."""
    whole = max(1, round(amount))
    return f"{whole} {thing}{'s' * (whole > 1)}"


def percent(chance: float) -> str:
    return "under 1%" if 0 < chance < 0.005 else "over 99%" if 0.995 <= chance < 1 else f"{chance:.0%}"
