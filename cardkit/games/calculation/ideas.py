"""Calculation's ideas, the most important first. They go by the plan, in which each waiting card has a place."""

from cardkit.cards import Card, Cards
from cardkit.coach.expert import Expert, Judgement, against, idea, in_favour
from cardkit.coach.explain import listed
from cardkit.games.calculation.plan import FLOOR, Fit, Place, fits, plan
from cardkit.games.calculation.rules import ORDERS, Calculation
from cardkit.games.sir_tommy.players import scores
from cardkit.games.sir_tommy.words import card_moved, lays, passed_over, pile_of, playable, share, some, tops

LESSON = "calculation"
ONLY_PILE = 5


def waiting(view: Calculation) -> dict[Card, Place]:
    """The place that each card in the piles is waiting for."""
    places = plan(view.piles, view.heights).places
    return {
        card: place for each in zip(view.piles, places, strict=True) for card, place in zip(*each, strict=True)
    }


def _fit(view: Calculation, move: str) -> Fit:
    return fits(view.stock[0], view.piles, view.heights)[move]


def _under(view: Calculation, move: str) -> list[tuple[Card, Place]]:
    """The pile's cards and their places, from the top down."""
    places = plan(view.piles, view.heights).places[int(move) - 1]
    return list(zip(pile_of(view, move), places, strict=True))[::-1]


def _laid(view: Calculation, move: str) -> str:
    fit = _fit(view, move)
    return f"{view.stock[0].label} on pile {move} would wait for turn {fit.turn + 1} of foundation {fit.foundation + 1}"


def _cheated(view: Calculation, move: str) -> Cards:
    """The other card, if any, that is waiting for the place that this play takes."""
    foundation, moved = int(move[1]) - 1, card_moved(view, move)
    place = foundation, view.heights[foundation]
    if place not in plan(view.piles, view.heights).taken:
        return ()
    return tuple(card for card, each in waiting(view).items() if each == place and card != moved)


def _hand(view: Calculation) -> str:
    return view.stock[0].label


@idea(
    "Keep to the plan",
    lesson=LESSON,
    mark="waiting",
    ask=lambda view: f"You can play {listed(playable(view), 'or')}. Is another card waiting for that place?",
)
def keeps_places(view: Calculation, move: str) -> Judgement | None:
    """Do not take a place on a foundation that another card in the piles is waiting for."""
    if scores(move) and (other := _cheated(view, move)):
        text = (
            f"{card_moved(view, move).label} on foundation {move[1]} would take the place that {listed(other)}"
        )
        return against(1, f"{text} is waiting for.", other)
    return None


@idea(
    "Play what you can",
    lesson=LESSON,
    mark="play it",
    ask=lambda view: f"Does a foundation need {listed(tops(view), 'or')}?",
)
def plays_up(view: Calculation, move: str) -> Judgement | None:
    """Play a card to a foundation rather than lay one on a pile."""
    if lays(move):
        plays = (each for each in view.moves() if scores(each) and not _cheated(view, each))
        if cards := tuple(dict.fromkeys(card_moved(view, each) for each in plays)):
            return against(1, passed_over(cards), cards)
    return None


@idea(
    "Keep the foundations level",
    lesson=LESSON,
    mark="behind",
    ask=lambda view: f"Which foundations can take {listed(playable(view), 'or')}, and which of them is behind?",
)
def keeps_level(view: Calculation, move: str) -> Judgement | None:
    """When you have a choice of plays, build the foundation that has fewer cards."""
    if not scores(move):
        return None
    built = view.foundations[int(move[1]) - 1]
    fullest, other = max((view.heights[int(each[1]) - 1], each[1]) for each in view.moves() if scores(each))
    if behind := fullest - len(built):
        text = f"Foundation {move[1]} is {behind} card{'s' * (behind > 1)} behind foundation {other}."
        return in_favour(behind, text, built[-1:])
    return None


@idea(
    "Do not reverse",
    lesson=LESSON,
    weight=30,
    mark="reversed",
    ask=lambda view: (
        f"Which foundation would {_hand(view)} wait for, and does that one need a card under it first?"
    ),
)
def avoids_reversal(view: Calculation, move: str) -> Judgement | None:
    """Do not lay a card over one that must go to the same foundation before it."""
    if not lays(move) or not (fit := _fit(view, move)).reverses:
        return None
    first = tuple(card for card, (at, turn) in _under(view, move) if at == fit.foundation and turn < fit.turn)
    return against(1, f"{_laid(view, move)}, over {some(first)}, which the plan sends there first.", first)


@idea(
    "Bury close",
    lesson=LESSON,
    weight=4,
    mark="buries",
    ask=lambda view: (
        f"On each pile, which cards under {_hand(view)} would be needed before it, and how long before?"
    ),
)
def buries_close(view: Calculation, move: str) -> Judgement | None:
    """Bury few cards and close ones: count by how many turns each card under yours is needed sooner."""
    if not lays(move) or not (fit := _fit(view, move)).buried:
        return None
    sooner = tuple(card for card, (_, turn) in _under(view, move) if turn < fit.turn)
    turns = f"{fit.buried} turn{'s' * (fit.buried > 1)} sooner{' in all' * (len(sooner) > 1)}"
    return against(fit.buried, f"{_laid(view, move)}, and bury {some(sooner)}, needed {turns}.", sooner)


@idea(
    "Keep room",
    lesson=LESSON,
    weight=1,
    mark="room",
    ask=lambda view: f"Cards for late turns are still to come. Where could they lie after {_hand(view)}?",
)
def keeps_room(view: Calculation, move: str) -> Judgement | None:
    """Keep piles open for cards that are needed late: count each that could no longer lie here, and 5 if no other pile will do."""
    if not lays(move):
        return None
    made, fit = plan(view.piles, view.heights), _fit(view, move)
    rooms = [(places[-1] if places else FLOOR)[1] for places in made.places]
    room = rooms.pop(int(move) - 1)
    turns = [
        turn
        for at, height in enumerate(view.heights)
        for turn in range(max(height, fit.turn + 1), min(room + 1, len(ORDERS[at])))
        if (at, turn) not in made.taken
    ]
    if not turns:
        return None
    homeless, first, last = sum(turn > max(rooms) for turn in turns), min(turns) + 1, max(turns) + 1
    which = f"{len(turns)} later card{'s' * (len(turns) > 1)} ({f'turns {first} to {last}' if first < last else f'turn {last}'})"
    text = f"{_laid(view, move)}, leaving no room there for {which}"
    if homeless:
        text += f", {share(homeless, len(turns))} too late for every other pile"
    return against(len(turns) + (ONLY_PILE - 1) * homeless, f"{text}.", pile_of(view, move)[-1:])


@idea(
    "Wait for a late turn",
    lesson=LESSON,
    weight=1,
    mark="late",
    ask=lambda view: (
        f"Which foundations still need a card like {_hand(view)}, and which of them needs it last?"
    ),
)
def waits_longest(view: Calculation, move: str) -> Judgement | None:
    """Give a waiting card a late turn, and leave the early ones for cards that may go straight up."""
    return in_favour(_fit(view, move).turn, f"{_laid(view, move)}.") if lays(move) else None


EXPERT = Expert((keeps_places, plays_up, keeps_level, avoids_reversal, buries_close, keeps_room, waits_longest))
