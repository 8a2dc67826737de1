"""When each drill is next due. FSRS is run afresh over the stored attempts, so no schedule is kept."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, date, datetime, time

from fsrs import Card, Rating, Scheduler

from cardkit.store.attempts import Sitting

SCHEDULER = Scheduler(learning_steps=(), relearning_steps=(), maximum_interval=365, enable_fuzzing=False)
"""Practice is by the day, so there are no steps of minutes. With no fuzz, a reload gives the same dates."""


def due_dates(sittings: Iterable[Sitting]) -> dict[str, date]:
    """A day's work at a drill is one review. It went well if most of it was right at the first try."""
    days: defaultdict[tuple[date, str], list[bool]] = defaultdict(list)
    for each in sittings:
        days[each.day, each.exercise].append(each.first_try)
    cards: dict[str, Card] = {}
    for (day, drill), tries in sorted(days.items()):
        rating = Rating.Good if 2 * sum(tries) > len(tries) else Rating.Again
        card = cards.get(drill) or Card(card_id=0)
        cards[drill], _ = SCHEDULER.review_card(card, rating, datetime.combine(day, time(), UTC))
    return {drill: card.due.date() for drill, card in cards.items()}
