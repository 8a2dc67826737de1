"""Finding and replacing the cards in a position's fields, however they are nested."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass, replace
from functools import lru_cache, wraps
from typing import Any, TypeVar

from cardkit.cards import FACE_DOWN, UNSEEN, Card

T = TypeVar("T")


def cards_in(value: Any) -> list[Card]:
    if isinstance(value, Card):
        return [value]
    if isinstance(value, dict):
        value = tuple(value.items())
    elif not isinstance(value, tuple | list | set | frozenset):
        value = [getattr(value, each.name) for each in fields(value)] if _is_record(value) else ()
    return [card for part in value for card in ((part,) if type(part) is Card else cards_in(part))]


def with_cards(value: Any, change: Callable[[Card], Card]) -> Any:
    """A copy in which each card is changed."""
    if isinstance(value, Card):
        return change(value)
    if isinstance(value, tuple | list | set | frozenset):
        parts = [change(part) if type(part) is Card else with_cards(part, change) for part in value]
        return getattr(value, "_make", type(value))(parts)
    if isinstance(value, dict):
        return dict(with_cards(tuple(value.items()), change))
    if _is_record(value):
        return replace(
            value, **{each.name: with_cards(getattr(value, each.name), change) for each in fields(value)}
        )
    return value


def _is_record(value: object) -> bool:
    return is_dataclass(value) and not isinstance(value, type)


def _remembered(function: Callable[[Any], T]) -> Callable[[Any], T]:
    """A move leaves most piles as they were, and a search asks about them again and again."""
    cached = lru_cache(maxsize=4096)(function)

    @wraps(function)
    def call(value: Any) -> T:
        try:
            return cached(value)
        except TypeError:  # a list, which cannot be a key
            return function(value)

    return call


@_remembered
def blanked(value: Any) -> Any:
    """A field with UNSEEN for each face-down card, or None if it has none."""
    if type(value) is tuple and value and type(value[0]) is tuple:
        piles = list(map(blanked, value))
        return tuple(new or old for new, old in zip(piles, value, strict=True)) if any(piles) else None
    if FACE_DOWN.isdisjoint(cards_in(value)):
        return None
    return with_cards(value, lambda card: UNSEEN if card in FACE_DOWN else card)


@_remembered
def count_unseen(value: Any) -> int:
    if type(value) is tuple and value and type(value[0]) is tuple:
        return sum(map(count_unseen, value))
    return cards_in(value).count(UNSEEN)
