"""What the pages of one draft share. They read it afresh each time, since another tab may have it open."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import ClassVar

from markupsafe import Markup

from cardkit.app.classroom.making.drafts import Draft, open_draft, save_draft
from cardkit.app.classroom.teacher_pages import TeacherPage
from cardkit.cards import read_card
from cardkit.drawing.art import art_id
from cardkit.drawing.layout import Layout, Placed, Spot
from cardkit.drawing.picture import markings
from cardkit.errors import BadOption


class DraftPage(TeacherPage):
    kept: ClassVar[tuple[str, ...]] = ("page", "exercise")
    _last_read: Draft | None = None

    @property
    def exercise_id(self) -> str:
        return self.visitor.query.get("exercise", "")

    def draft(self) -> Draft:
        try:
            self._last_read = open_draft(self.visitor.store, self.exercise_id)
        except BadOption:  # it was deleted in another tab, and a change here brings it back
            if self._last_read is None:
                raise
        return self._last_read

    @contextmanager
    def changing(self) -> Iterator[Draft]:
        with self.visitor.store.transaction():
            yield (draft := self.draft())
            save_draft(self.visitor.store, self.exercise_id, draft)

    def turn_to(self, page: str) -> None:
        self.go({"page": page, "exercise": self.exercise_id})

    def frame(self) -> Mapping[str, object]:
        return {**super().frame(), "card": read_card}


def picture(layout: Layout, click: Callable[[Spot, Placed], tuple[str, bool]]) -> dict[str, object] | None:
    """For the template's `table`. `click` gives a card's action, or "", and whether it is ringed."""
    cards = [
        (art_id(each.card), each.x, each.y, *click(spot, each))
        for spot in layout.spots
        for each in spot.placed()
    ]
    described = ". ".join(spot.describe() for spot in layout.spots)
    drawn = {"layout": layout, "markings": Markup(markings(layout)), "cards": cards, "described": described}
    return drawn if layout.spots else None
