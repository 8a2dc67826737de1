"""What every game's coach shares: a seed that depends on the view alone, and ways to put things."""

from collections.abc import Iterable, Mapping
from dataclasses import fields
from hashlib import sha256
from typing import Any

from cardkit.cards import Card

EQUALLY_LIKELY = "These figures take every unseen card as equally likely to come next."


def seed_of(view: Any) -> int:
    """A 63-bit seed that is the same for equal views, in any process. `hash` would not be."""
    text = repr([getattr(view, field.name) for field in fields(view) if field.compare])
    return int.from_bytes(sha256(text.encode()).digest()[:8]) >> 1


def listed(cards: Iterable[Card | str], last: str = "and") -> str:
    """Cards or phrases as people list them: "9♣, 10♦ and 8♠"."""
    names = [card.label if isinstance(card, Card) else card for card in cards]
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def percent(chance: float) -> str:
    return "under 1%" if 0 < chance < 0.005 else "over 99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def runner_up(values: Mapping[str, float], move: str) -> str | None:
    """The best of the other moves, if there is one."""
    return max((other for other in values if other != move), key=values.__getitem__, default=None)


def only_the_odds(chance: float, other_chance: float, other: str = "the next best move") -> str:
    """Explain a move by its sampled chance of a win. `other` is a phrase such as "putting 9♣ on the waste"."""
    ours, theirs = percent(chance), percent(other_chance)
    if ours == theirs or chance < other_chance:
        verdict = f"It is too close to call: this won {ours} of my trial games, and {other} won {theirs}."
    else:
        verdict = f"Only the odds favour this: it won {ours} of my trial games, against {theirs} for {other}."
    return f"{verdict} {EQUALLY_LIKELY}"
