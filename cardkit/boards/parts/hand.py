"""Arranging and sorting the cards in your hand."""

from cardkit.boards.scene import Button, Dialog, Scene, render
from cardkit.boards.screen import Action, positional
from cardkit.boards.table import Part
from cardkit.drawing.layout import Layout
from cardkit.errors import CardkitError
from cardkit.store.hands import HeldCards, read_suit_order
from cardkit.typed import read_number


class Hand(Part):
    def decorate(self, scene: Scene, layout: Layout) -> None:
        if layout.arrangeable and layout.cursor and self.table.replay_at is None:
            scene.keys |= {"M": "carry", "Delete": "cancel", "S": "sorting"}
            sort, carry = Button("Sort hand", "sorting", "S"), Button("Move a card", "carry", "M")
            if not layout.gathering:
                scene.moves += [sort, carry]
            elif layout.gathering.move_for and not self.table.passing:
                scene.menu.append(sort)  # the choices need its place: another row would shrink a phone's cards
            else:
                scene.moves[:0] = [sort, carry]

    def _held(self) -> HeldCards:
        if not self.table.layout().arrangeable:
            raise CardkitError("You have no hand to arrange.")
        return self.table.record.hands[self.table.seat]

    @positional
    def do_arrange(self, action: Action) -> None:
        held = self._held()
        source, _, target = action.argument.partition(" ")
        places = {"source": read_number("A place", source), "target": read_number("A place", target)}
        if len(held.cards) <= max(places.values()) < len(self.table.layout().cursor):
            raise CardkitError("Cards on the table stay where they lie, until you play them.")
        self.table.record.commit("arrange", seat=self.table.seat, **places)

    def do_sorting(self, action: Action) -> None:
        order = self._held().suit_order.lower()
        self.table.dialog = lambda scene: Dialog("Sort your hand", render("sort.html", order=order))

    def do_sort(self, action: Action) -> None:
        self._held()
        order = read_suit_order(action.fields.get("order", ""))
        self.table.record.commit("sort", seat=self.table.seat, order=order)
        self.table.dialog = None
        self.table.say(
            "Your hand will be kept sorted." if order else "New cards now go at the right of your hand."
        )
