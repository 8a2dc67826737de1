"""What a game's layout gives: where the cards lie, and which move each gesture and key means."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import accumulate, groupby, takewhile
from typing import Any, NamedTuple

from cardkit.cards import Card, Cards
from cardkit.drawing.art import HEIGHT, WIDTH

STEP = 32
"""The overlap that leaves a card's rank readable."""
FACE_DOWN_STEPS = 6, 14
"""The closest and the widest that a card lies on a face-down one."""
MARGIN = 20
Point = tuple[float, float]


class Placed(NamedTuple):
    card: Card
    x: float
    y: float


class Gathering(NamedTuple):
    """A move that is made by picking several of the cursor's cards, and then pressing a button."""

    label: str
    key: str
    move_for: Callable[[Cards], str] | None
    """Gives the move that the cards mean, or raises IllegalMove. With None, the button is greyed."""


@dataclass
class Spot:
    """A place on the table, and the cards in it, bottom first."""

    id: str
    name: str
    x: float
    y: float
    cards: Cards = ()
    across: float = 0
    down: float = 0
    """Room to spread the cards, to the right or downward. Those that do not fit lie in a stack."""
    label: str = ""
    note: str = ""
    """A second, fainter line under the label."""
    label_above: bool = False
    empty: str | None = ""
    """Written in the outline that shows when there is no card. None draws no outline."""
    moves: dict[str, str] = field(default_factory=dict)
    """The move meant by taking the top card to each other spot, legal or not. The most obvious is first."""
    runs: dict[int, dict[str, str]] = field(default_factory=dict)
    """The same for a run: the moves meant by taking two, three or more cards off the top together."""
    obvious: list[str] | None = None
    """The moves that a double click may make, where that is not all of `moves` and `runs`."""
    tap: str | None = None
    """The move meant by a plain click."""
    refusal: str = ""
    """Why the top card cannot be picked up."""
    key: str = ""
    """The key that picks this spot, as the first half of a move."""
    origin: Point | None = None
    """Where a card that appears here slides in from."""
    readable: bool = False
    """Whether fanning out lists this spot's cards."""
    steps: tuple[float, float] = STEP, STEP
    """The closest and the widest that a card lies on a face-up one. A growing pile closes up before it stacks."""
    group: str = ""
    """Spots with one group stand in for each other: a card dropped on any goes to the one that it is meant for."""
    remembered: Cards = ()
    """A readable, face-down pile's cards, top first, once the player has seen them."""

    @property
    def spread(self) -> int:
        """How many cards, from the top, lie spread out, so that those face up can be read."""
        needed = accumulate((self._steps_on(card)[0] for card in self.cards[-2::-1]), initial=0)
        return min(len(self.cards), sum(room <= (self.across or self.down) for room in needed))

    def _steps_on(self, card: Card) -> tuple[float, float]:
        return self.steps if card.rank else FACE_DOWN_STEPS

    @property
    def lifts(self) -> dict[int, dict[str, str]]:
        """The moves meant by each number of cards that can be picked up. No run holds a face-down card."""
        face_up = len(list(takewhile(lambda card: card.rank, reversed(self.cards))))
        runs = {count: moves for count, moves in self.runs.items() if count <= face_up}
        return ({1: self.moves} if self.moves else {}) | runs

    def lifted_by(self, move: str) -> int:
        return next((count for count, moves in self.lifts.items() if move in moves.values()), 1)

    def placed(self) -> list[Placed]:
        stacked = len(self.cards) - self.spread
        steps = [self._steps_on(card) for card in self.cards[stacked:-1]]
        spare = (self.across or self.down) - sum(closest for closest, _ in steps)
        ease = min(1, spare / (sum(widest - closest for closest, widest in steps) or 1))
        shifts = [0, *accumulate(closest + ease * (widest - closest) for closest, widest in steps)]
        placed = []
        # Two stacked cards are enough to show depth, and to be there when the top one lifts.
        for index in range(max(0, stacked - 2), len(self.cards)):
            shift = round(shifts[max(0, index - stacked)])
            depth = 2 * max(0, stacked - index)
            x, y = self.x + shift * bool(self.across) - depth, self.y + shift * bool(self.down) - depth
            placed.append(Placed(self.cards[index], x, y))
        return placed

    def describe(self) -> str:
        names = []
        for face_up, group in groupby(self.cards[::-1][: self.spread], lambda card: card.rank > 0):
            spoken = [card.spoken for card in group]
            names += spoken if face_up or len(spoken) == 1 else [f"{len(spoken)} face-down cards"]
        shown = ", ".join(names)
        count = f"{len(self.cards)} cards, from the top: " if len(self.cards) > 1 else ""
        label = "".join(f". {text}" for text in (self.label, self.note) if text and text != self.name)
        return f"{self.name}: {count}{shown or 'empty'}{label}"


@dataclass
class Layout:
    width: float
    height: float
    spots: list[Spot]
    figures: dict[str, str] = field(default_factory=dict)
    keys: dict[str, str] = field(default_factory=dict)
    """Typed keys, joined by spaces ("W 2"), and the action that they stand for ("play W2")."""
    key_help: str = ""
    buttons: dict[str, str] = field(default_factory=dict)
    """Moves that deserve a button, by label."""
    finish: list[str] = field(default_factory=list)
    """A winning line that takes no thought, for one click to play."""
    cursor: list[str] = field(default_factory=list)
    """The spots that the keyboard's cursor visits."""
    arrangeable: bool = False
    """Whether those spots are a hand that the player may put in any order."""
    prompt: str = ""
    """What the player can do now."""
    news: list[str] = field(default_factory=list)
    """What has just happened, other than the player's own move."""
    outcome: str = ""
    """How the game ended, where won or lost does not say it."""
    scores: list[list[str]] = field(default_factory=list)
    """A table with a row for each player, after a row of headings."""
    sheet: list[list[str]] = field(default_factory=list)
    """The same rows as two people see them after a hand, beside their totals, where `scores` will not do."""
    log: list[str] = field(default_factory=list)
    log_title: str = "This hand"
    captions: list[tuple[str, float, float]] = field(default_factory=list)
    gathering: Gathering | None = None
    race: list[float] = field(default_factory=list)
    """For each player's row of `scores`, the share of the target that they have reached."""

    def places_of(self, move: str) -> list[Spot]:
        """The spots that a move goes from and to."""
        for spot in self.spots:
            if spot.tap == move:
                return [spot]
            for target, meant in spot.lifts.get(spot.lifted_by(move), {}).items():
                if meant == move:
                    return [spot, *(each for each in self.spots if each.id == target)]
        return []

    def fan_out(self) -> None:
        """Below the table, lay out in full each pile that has seen cards out of sight."""
        per_row = int((self.width - 2 * MARGIN - WIDTH) // STEP) + 1
        for spot in [spot for spot in self.spots if spot.readable]:
            if not (spot.remembered or any(card.rank for card in spot.cards[: -spot.spread])):
                continue
            cards = spot.remembered or tuple(card for card in spot.cards[::-1] if card.rank)
            self.captions.append((f"{spot.name}, top card first", MARGIN, self.height + 16))
            self.height += 30
            for start in range(0, len(cards), per_row):
                row = cards[start : start + per_row]
                self.spots.append(
                    Spot(
                        f"fan-{spot.id}-{start}",
                        f"{spot.name}, fanned out",
                        MARGIN,
                        self.height,
                        row,
                        across=STEP * per_row,
                        refusal="These cards are laid out to be read. Play from the pile itself.",
                        origin=(spot.x, spot.y),
                    )
                )
                self.height += 64
            self.height += HEIGHT - 64 + MARGIN


@dataclass(frozen=True)
class Seating:
    """What a layout may show besides the view."""

    before: Any = None
    """The same seat's view before the last move. None at the deal."""
    names: tuple[str, str] = ("You", "Computer")
    """This seat's, then the other's."""
    order: Cards | None = None
    """This seat's hand as the player has arranged it."""
    other_hand: Cards | None = None
    """Shown face up, in the replay of a finished match."""
    played_from: int | None = None
    drawn_to: int | None = None
    """The places in the other hand of the last card played and drawn."""
