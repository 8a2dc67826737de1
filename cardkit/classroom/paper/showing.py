"""What a sheet shows of an exercise's cards: all that the screen does, and the stock if it is played through."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple

from cardkit.cards import FACE_DOWN, SUITS, Cards, face_up
from cardkit.drawing.ink import draw_in_ink, with_room_for_ink
from cardkit.drawing.layout import Layout, Seating
from cardkit.lessons.exercise import Exercise, Moves, tips_move
from cardkit.lessons.exercise_layout import conceal, drop_old_news, layout_for
from cardkit.lessons.fitting import Frame
from cardkit.lessons.move_exercises import Reach, WholeDeal
from cardkit.registry import layout_of
from cardkit.rules.position import Patience, Position
from cardkit.store.record import Record

MOST_WRITTEN = 36
"""A longer line of moves is played with real cards, and only its result is written down."""


class Row(NamedTuple):
    heading: str
    cards: Cards
    more: int = 0
    """How many cards follow that are not shown."""


@dataclass(frozen=True)
class Showing:
    exercise: Exercise

    @cached_property
    def record(self) -> Record:
        """At the student's first turn, with their hand sorted as on the screen."""
        record = Record(self.exercise.replay())
        if record.hands:
            record.commit("sort", seat=0, order=SUITS)
        while isinstance(self.exercise, Reach) and record.game.turn:
            if not (move := tips_move(record.game.position)):
                break
            record.play(move, None)
        return record

    @property
    def position(self) -> Position:
        return self.record.game.position

    @cached_property
    def line(self) -> list[tuple[Position, str]]:
        """For an exercise with a goal, a way to it: each move, with the position in which it is made."""
        moves: Moves = self.exercise.solution().moves if isinstance(self.exercise, Reach) else ()
        moves = moves[len(self.record.game.moves) - len(self.exercise.start.moves) :]
        positions = accumulate(moves, lambda at, move: at.after(move), initial=self.position)
        return list(zip(positions, moves, strict=False))

    @property
    def needs_a_pack(self) -> bool:
        return isinstance(self.exercise, WholeDeal) or len(self.line) > MOST_WRITTEN

    @cached_property
    def layout(self) -> Layout:
        game, hands = self.record.game, self.record.hands
        before = game.positions[-2].view() if game.steps else None
        seating = Seating(before, order=tuple(hands[0].cards) if hands else None)
        layout = layout_for(game.position, seating, fanned=False)
        conceal(layout, self.exercise.hide)
        drop_old_news(layout, self.record)
        return layout

    @cached_property
    def tags(self) -> dict[str, str]:
        """A name such as F2 for each numbered place that a screen would have pointed at, and does not label."""
        if not isinstance(self.position, Patience):
            return {}
        spots = self.layout.spots
        targets = {target for spot in spots for target in spot.moves}
        return {
            spot.id: numbered[1] + numbered[2]
            for spot in spots
            if spot.id in targets
            and (numbered := re.fullmatch(r"(\w)\w* (\d)", spot.name))
            and not (spot.label == numbered[2] or spot.label.startswith(spot.name))
        }

    @property
    def picture(self) -> str:
        if not self.layout.spots:
            return ""
        spots = [replace(with_room_for_ink(spot), readable=False) for spot in self.layout.spots]
        table = replace(self.layout, spots=spots)
        return draw_in_ink(Frame(table).fit(table), self.tags)

    @cached_property
    def rows(self) -> list[Row]:
        """The piles that cannot be read on the table."""
        fanned = replace(self.layout, spots=self.layout.spots[:], captions=[])
        fanned.fan_out()
        fans, rows = fanned.spots[len(self.layout.spots) :], {}
        for spot in self.layout.spots:
            if cards := tuple(
                card for fan in fans if fan.id.startswith(f"fan-{spot.id}-") for card in fan.cards
            ):
                rows[spot.id] = Row(f"{spot.name}, top card first", cards)
        if self._stock and "stock" not in self.exercise.hide:
            rows["stock"] = self._stock
        return list(rows.values())

    @cached_property
    def _stock(self) -> Row | None:
        """As far as play can go, if the way to the goal takes an unseen card from it."""
        start = self.position
        if not (isinstance(start, Patience) and isinstance(self.exercise, Reach)):
            return None
        reached: list[Any] = [position.after(move) for position, move in self.line]
        hidden = start.stock[start.stock_seen :]
        taken = sum(any(card not in position.stock for position in reached) for card in hidden)
        if not taken:
            return None
        limit = self.exercise.goal.within
        count = start.stock_seen + max(limit, taken) if limit else len(start.stock)
        return Row("Stock, top card first", face_up(start.stock[:count]), len(start.stock[count:]))

    @property
    def _turns_cards_over(self) -> bool:
        """Whether play goes on after a face-down card is turned up."""
        down = [set(FACE_DOWN.intersection(at.all_cards())) for at, _ in self.line[:1] + self.line[-1:]]
        return bool(down and down[0] - down[-1])

    @cached_property
    def dealers_rows(self) -> list[Row]:
        """What must be known to lay the game out, and must not be on the sheet. The key has it."""
        start = self.position
        if start.seats > 1:
            if not self.needs_a_pack:
                return []
            rows = [
                Row("The computer's hand", start.view(1).hand),
                Row("Draw pile, top card first", getattr(start, "draw_pile", ())),
            ]
            return [row for row in rows if row.cards]
        rows = [self._stock] if self._stock and "stock" in self.exercise.hide else []
        if self._turns_cards_over:
            for spot in layout_of(start.name)(start, Seating()).spots:
                if down := face_up(card for card in spot.cards if card in FACE_DOWN):
                    rows.append(Row(f"{spot.name}, face down, bottom card first", down))
        return rows

    @property
    def setting(self) -> str:
        """The game, and the rules in force."""
        game = self.record.game
        return " · ".join([game.rules.title, *game.rules.in_words(game.options)]) * bool(
            game.rules.instructions
        )

    @property
    def news(self) -> list[str]:
        return list(dict.fromkeys([*reversed(self.layout.log), *self.layout.news]))
