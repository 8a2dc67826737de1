"""Arranging a draft's cards: choose a place, and then a card from the pack."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from cardkit.app.classroom.making.arranging import Arrangement, Slot
from cardkit.app.classroom.making.draft_page import DraftPage, picture
from cardkit.app.classroom.making.starts import arranged, pack_of, places_of, start_or_reason
from cardkit.boards.screen import Action
from cardkit.cards import DECK, read_card
from cardkit.drawing.layout import Placed, Spot
from cardkit.errors import BadOption
from cardkit.game import Game
from cardkit.lessons.exercise_layout import layout_for
from cardkit.rules.description import DOWN, NOTHING, REST
from cardkit.rules.places import Place
from cardkit.typed import read_number


def _filled_in(places: list[Place], start: Game | None) -> list[list[str]]:
    """For each place, the cards that the game has added to the teacher's."""
    whole = start.position.described_places() if start else []
    added: list[list[str]] = [[] for _ in places]
    for place, full, extra in zip(places, whole, added, strict=False):
        placed = Counter(place.words)
        for word in full.words if place.filled else ():
            extra += [] if placed[word] > 0 else [word]
            placed[word] -= 1
    return added


class Arranging(DraftPage):
    title, template = "Arrange the cards", "classroom/making/arrange.html"

    def __init__(self) -> None:
        super().__init__()
        self.chosen: Slot | None = None
        self._undone: list[tuple[dict[str, object], list[str]]] = []
        self._last_possible: Game | None = None

    def values(self) -> Mapping[str, object]:
        setup = self.draft().setup
        cards = Arrangement(places := places_of(setup), pack_of(setup))
        start, reason = start_or_reason(setup)
        self._last_possible = shown = start or self._last_possible
        added = _filled_in(places, start)
        chosen = self.chosen if self.chosen and cards.is_slot(self.chosen) else None
        for place in places:  # the game names a part as a description does
            reason = reason.replace(place.part, f"“{place.label}”") if "_" in place.part else reason

        def click(spot: Spot, placed: Placed) -> tuple[str, bool]:
            ends = [(at, len(cards.words[at])) for at, extra in enumerate(added) if placed.card in extra]
            if not (slots := cards.slots_of(placed.card)) and ends:
                return "select {} {}".format(*ends[0]), False
            return ("select {} {}".format(*slots[0]), chosen in slots) if slots else ("", False)

        return {
            "cards": cards,
            "places": places,
            "added": added,
            "chosen": chosen,
            "pack": [card for card in DECK if card in cards.pack],
            "spare": cards.spare(),
            "table": picture(layout_for(shown.position, fanned=False), click) if shown else None,
            "start": shown if setup["game"] else None,
            "reason": reason,
            "can_undo": bool(self._undone),
            "marks": {"down": DOWN, "gap": NOTHING, "rest": REST},
            "exercise": self.exercise_id,
        }

    @contextmanager
    def _arranging(self) -> Iterator[Arrangement]:
        with self.changing() as draft:
            yield (cards := Arrangement(places_of(draft.setup), pack_of(draft.setup)))
            self._undone.append((draft.setup, draft.later))
            draft.setup, draft.later = arranged(draft.setup, cards.places), []

    def _slot(self, cards: Arrangement) -> Slot:
        if not (self.chosen and cards.is_slot(self.chosen)):
            raise BadOption("Choose a place first.")
        return self.chosen

    def _place(self, cards: Arrangement, text: str) -> int:
        if not 0 <= (number := read_number("A place", text)) < len(cards.words):
            raise BadOption("There is no such place.")
        return number

    def do_select(self, action: Action) -> None:
        number, at = (read_number("A place", each) for each in action.argument.partition(" ")[::2])
        self.chosen = None if self.chosen == (number, at) else (number, at)

    def do_put(self, action: Action) -> None:
        card = read_card(action.argument)
        with self._arranging() as cards:
            number, at = self._slot(cards)
            adding = at == len(cards.words[number])
            if not cards.put((number, at), card):
                raise BadOption(f"{card.label} is needed where it is. Put another card in its place first.")
        # The next card of a pile, or of a row that is being filled, can be chosen at once.
        following = (number, len(cards.words[number]) if adding else at + 1)
        goes_on = adding or cards.words[number][at + 1 : at + 2] == [NOTHING]
        self.chosen = following if goes_on else None

    def do_take_out(self, action: Action) -> None:
        with self._arranging() as cards:
            cards.take_out(self._slot(cards))
        self.chosen = None

    def do_turn_over(self, action: Action) -> None:
        with self._arranging() as cards:
            cards.turn_over(self._slot(cards))
        self.chosen = None

    def do_clear(self, action: Action) -> None:
        with self._arranging() as cards:
            cards.clear(self._place(cards, action.argument))
        self.chosen = None

    def do_clear_all(self, action: Action) -> None:
        with self._arranging() as cards:
            for number in range(len(cards.words)):
                cards.clear(number)
        self.chosen = None

    def do_send_rest(self, action: Action) -> None:
        with self._arranging() as cards:
            cards.send_rest(self._place(cards, action.argument))
        self.chosen = None

    def do_option(self, action: Action) -> None:
        with self._arranging() as cards:
            cards.choose(self._place(cards, action.argument), action.fields.get("option", ""))

    def do_undo(self, action: Action) -> None:
        if self._undone:
            with self.changing() as draft:
                draft.setup, draft.later = self._undone.pop()
        self.chosen = None
