"""Klondike's ideas, the most important first. A lid is a face-up card that lies on face-down ones."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from cardkit.cards import KING, SUITS, Card, Cards, card_of
from cardkit.coach.expert import Expert, Judgement, against, idea, in_favour
from cardkit.coach.explain import listed
from cardkit.games.klondike import players
from cardkit.games.klondike.players import GOES_ON, coming, left_by
from cardkit.games.klondike.rules import COLUMNS, TAKES, Klondike, Piles, lids
from cardkit.games.klondike.wording import wording

LESSON = "klondike"
TURNS = "N", "R"


def _moving(view: Klondike, move: str) -> str:
    return f"Moving {wording(view, move).rest}"


def _movable(view: Klondike) -> str:
    """The start of a nudge."""
    cards = list(dict.fromkeys(view.run(move)[0] for move in view.moves() if move not in TURNS))
    return f"{listed([*cards[:3], 'others'] if len(cards) > 4 else cards) or 'No card'} can move."


def _lids(view: Klondike) -> str:
    cards = lids(view.columns)
    return f"{listed(cards) or 'No card'} {'lie' if len(cards) > 1 else 'lies'} on face-down cards."


def _may_need(foundations: Piles, card: Card) -> Cards:
    """The unscored cards that could lie on this one. An ace never needs to."""
    return tuple(low for low in TAKES[card] if low.rank > max(1, len(foundations[SUITS.index(low.suit)])))


@lru_cache(maxsize=1024)
def _steps(columns: Piles, foundations: Piles, talon: Cards) -> tuple[dict[Card, Cards], dict[Card, Cards]]:
    """For a card laid in a column, and for one scored, the cards that could follow it in turn, ending with a lid."""
    laid: dict[Card, Cards] = {}
    queue: list[Cards] = [(lid,) for lid in lids(columns)]
    for chain in queue:
        for under in GOES_ON[chain[0]]:
            if under not in laid:
                laid[under] = chain
                queue += [(under, *chain)] * (under in talon)
    shown, scored = set(talon).union(*columns), {}
    for suit, pile in zip(SUITS, foundations, strict=True):
        for rank in range(len(pile) + 2, KING + 1):
            if (card := card_of(rank, suit)) not in shown:
                break
            if card in lids(columns) and any(column[-1:] == (card,) for column in columns):
                first, *rest = (card_of(each, suit) for each in range(len(pile) + 1, rank + 1))
                scored[first] = tuple(rest)
                break
    return laid, scored


def _needed(view: Klondike) -> Cards:
    return _needed_from(view.columns, view.foundations, view.waste + view.stock, tuple(view.places.items()))


@lru_cache(maxsize=1024)
def _needed_from(
    columns: Piles, foundations: Piles, talon: Cards, places: tuple[tuple[Card, str], ...]
) -> Cards:
    """The cards of the stock and waste that could be scored safely now, or played to help a lid."""
    laid, scored = _steps(columns, foundations, talon)
    return tuple(
        card
        for card, where in places
        if card in talon
        and (
            (where != "F" and card in laid)
            or ("F" in where and (card in scored or not _may_need(foundations, card)))
        )
    )


@idea("Dig first", lesson=LESSON, mark="dig", ask=lambda view: f"{_lids(view)} Can you move one of them?")
def digs(view: Klondike, move: str) -> Judgement | None:
    """Turn up a face-down card whenever you can, in the column that has the most."""
    if not (hidden := players.digs(view, move)):
        return None
    text = f"{_moving(view, move)} turns up a card in column {move[0]}, which has {hidden} face down."
    return in_favour(hidden, text, view.run(move)[:1])


@idea(
    "Score what is safe",
    lesson=LESSON,
    mark="safe",
    ask=lambda view: f"{_movable(view)} Is there a card that nothing will ever need to lie on?",
)
def scores_safely(view: Klondike, move: str) -> Judgement | None:
    """Score an ace or a 2 at once, and a higher card once both cards that could lie on it have been scored."""
    if move[-1] != "F":
        return None
    card = view.pile(move[0])[-1]
    if waiting := _may_need(view.foundations, card):
        return Judgement(0, f"{card.label} is not safe yet, as {listed(waiting, 'or')} may need to lie on it.")
    why = f"{listed(TAKES[card])} have been scored" if card.rank > 2 else "no card needs to lie on it"
    return in_favour(1, f"{card.label} is safe to score, as {why}.", (card,))


@idea("Make a place", lesson=LESSON, mark="helps", ask=lambda view: f"{_lids(view)} What is each waiting for?")
def prepares(view: Klondike, move: str) -> Judgement | None:
    """Play a card, or empty a column, if that helps to make a place for a card that covers face-down ones."""
    if move in TURNS:
        return None
    laid, scored = _steps(view.columns, view.foundations, view.waste + view.stock)
    card, chain = view.pile(move[0])[-1], Cards()
    if move[0] in COLUMNS and all(view.columns) and not left_by(view, move):
        for king in (lid for lid in lids(view.columns) if lid.rank == KING):
            text = f"{_moving(view, move)} empties a column for {king.label}, which covers a face-down card."
            return in_favour(1, text, (king,))
    if move[1] == "F":
        chain = scored.get(card, ())
    elif move[0] not in COLUMNS:
        chain = laid.get(card, ())
        chain = chain if move[0] == "W" or len(chain) == 1 else ()  # a card taken back must help at once
    if not chain:
        return None
    named = chain if len(chain) < 4 else (chain[0], chain[-1])
    following = listed(named, "and then" if named == chain else "and so on to")
    text = f"{_moving(view, move)} makes a place for {following}, which covers a face-down card."
    return in_favour(1, text, named)


@idea(
    "Look before you build",
    lesson=LESSON,
    mark="coming",
    ask=lambda view: f"{_movable(view)} Does that help yet, or has the stock something better?",
)
def waits(view: Klondike, move: str) -> Judgement | None:
    """While you can still redeal, keep turning if the stock has unseen cards, or will bring round one that you need."""
    if move not in TURNS or view.redeals_left == 0:
        return None
    if view.stock and not view.stock_seen:
        count = f"{len(view.stock)} cards" if len(view.stock) > 1 else "a card"
        return in_favour(1, f"The stock still has {count} that you have not seen, and looking spoils nothing.")
    needed = _needed(view)
    for card in coming(view) if needed else ():
        if card in needed:
            use = "can be scored" if "F" in view.places[card] else "helps to uncover a face-down card"
            return in_favour(1, f"Turning will bring round {card.label}, which {use}.", (card,))
    return None


def _shifted(view: Klondike, card: Card) -> Iterator[Card]:
    """The needed cards that come within reach once this one has left the waste."""
    talon = view.waste + view.stock
    at, needed, reached = talon.index(card), _needed(view), coming(view)
    later = (talon[:at] + talon[at + 1 :])[view.draw - 1 :: view.draw]
    return (each for each in talon[:at][-1:] + later if each in needed and each not in reached)


@idea(
    "Break up the threes",
    lesson=LESSON,
    mark="shifts",
    ask=lambda view: f"You need {listed(_needed(view), 'or') or 'a new card'}. What would bring it to the top?",
)
def shifts(view: Klondike, move: str) -> Judgement | None:
    """If turning in threes always skips a card that you need, turn to a card whose going will bring it to the top, and play that."""
    if view.draw == 1 or view.redeals_left == 0 or (view.stock and not view.stock_seen):
        return None
    cards: Iterable[Card] = coming(view) if move in TURNS else view.waste[-1:] * (move[0] == "W")
    for card in cards:
        for needed in _shifted(view, card) if card in view.places else ():
            gain = f"will bring {needed.label}, which you need, to the top."
            if move in TURNS:
                return in_favour(1, f"Turning to {card.label} and playing it {gain}", (card, needed))
            return in_favour(2, f"Taking {card.label} from the waste {gain}", (card, needed))
    return None


@idea(
    "Build, or else score",
    lesson=LESSON,
    mark="build",
    ask=lambda view: f"{_movable(view)} Which move leaves the most cards to build on?",
)
def builds(view: Klondike, move: str) -> Judgement | None:
    """When the stock has nothing more for you, move the waste's card to a column, or failing that score any card."""
    if move[-1] == "F":
        card = view.pile(move[0])[-1]
        return in_favour(
            1, f"{_moving(view, move)} gains a point, though it leaves one card fewer to build on.", (card,)
        )
    if move[0] == "W":
        text = f"{_moving(view, move)} gets it out of the waste, and keeps it in play."
        return in_favour(2, text, view.waste[-1:])
    return None


@idea(
    "Shift only for a reason",
    lesson=LESSON,
    mark="shift",
    ask=lambda view: f"{_movable(view)} What would each move uncover?",
)
def clears(view: Klondike, move: str) -> Judgement | None:
    """Otherwise move a card to another column only to free a card for its foundation, or a column for a waiting king."""
    if move in TURNS or move[0] == "W" or move[1] == "F" or players.digs(view, move):
        return None
    if not players.clears(view, move):
        text = (
            f"{_moving(view, move)} frees no card for a foundation, and no column that a king is waiting for."
        )
        return against(1, text, view.run(move)[:1])
    left = left_by(view, move)[-1:]
    freed = f"{left[0].label} for its foundation" if left else f"column {move[0]} for a king"
    return in_favour(1, f"{_moving(view, move)} frees {freed}.", left)


EXPERT = Expert((digs, scores_safely, prepares, waits, shifts, builds, clears))
