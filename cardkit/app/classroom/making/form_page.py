"""The form on which an exercise is written, and the table on which it is tried."""

from collections.abc import Mapping
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

from cardkit.app.classroom.making.checks import check, say_checking
from cardkit.app.classroom.making.draft_page import DraftPage, picture
from cardkit.app.classroom.making.drafts import CHOICES, FIELDS, Draft, card_names, open_draft
from cardkit.app.classroom.making.starts import start_or_reason, stepped
from cardkit.app.classroom.student_pages import Go
from cardkit.app.classroom.teacher_pages import HidesNames, TeachersOnly
from cardkit.boards.scene import Scene
from cardkit.boards.screen import Action, Screen, Visitor
from cardkit.boards.table import Part
from cardkit.classroom.kept import DRAFT_OF, delete_rows, keep
from cardkit.classroom.paper.answers import quantity_answers
from cardkit.drawing.layout import Layout
from cardkit.errors import BadExercise, CardkitError
from cardkit.game import Game
from cardkit.lessons.exercise import Exercise
from cardkit.lessons.exercise_layout import conceal, layout_for, pickable
from cardkit.lessons.exercise_table import ExerciseTable
from cardkit.lessons.goals import points
from cardkit.lessons.own_exercises import new_exercise
from cardkit.lessons.prose import html_of
from cardkit.lessons.questions import GiveQuantity

KINDS = {
    "goal": "Play to a win, or to a score",
    "move": "Make the best move",
    "pick": "Pick cards",
    "number": "Give a number or a chance",
    "choice": "Choose from your answers",
    "predict": "Predict, then watch",
}


def _kinds(draft: Draft, has_cards: bool) -> dict[str, str]:
    """A prediction needs moves to watch, which only Python can give it."""
    playable = bool(draft.setup["game"])
    offered = {"goal": playable, "move": playable, "pick": has_cards, "predict": bool(draft.setup.get("watch"))}
    return {
        kind: words for kind, words in KINDS.items() if offered.get(kind, True) or kind == draft.form["kind"]
    }


def _hideable(layout: Layout, playable: bool) -> dict[str, str]:
    hideable = {spot.id: f"“{spot.label}”" for spot in layout.spots if spot.label}
    hideable |= {
        spot.id: f"{spot.name}: {hideable[spot.id]}"
        for spot in layout.spots
        if spot.label and not spot.label.startswith(spot.name)
    }
    hideable |= {name: f"The figure “{name}”" for name in layout.figures}
    if playable:
        hideable |= {"news": "Announcements and the score table", "prompt": "The line that says what to do"}
        hideable["targets"] = "The glow on legal places"
    return hideable | ({"captions": "Other words on the felt"} if layout.captions else {})


def _marking(draft: Draft) -> str:
    """What will be marked right, so that a rounded answer or a loose tolerance is noticed before it is set."""
    if draft.form["kind"] != "number" or not draft.form["number"].strip():
        return ""
    try:
        exercise = new_exercise("Number", None, "How much?", kind="number", **draft.number())
    except CardkitError as error:
        return str(error)
    if isinstance(exercise, GiveQuantity):
        return quantity_answers(exercise).note
    return f"Accept only the whole number {exercise.solution().text}."


class Making(DraftPage):
    title, template = "Make an exercise", "classroom/making/form.html"

    def __init__(self) -> None:
        super().__init__()
        self._shown: dict[str, str] = {}
        self._checking: tuple[str, dict[str, Any], Future[Exercise]] | None = None
        """What to do next, what is being checked, and the check."""
        self._refusal = ""

    def greet(self, visitor: Visitor) -> None:
        super().greet(visitor)
        if visitor.query["page"] == "try":  # after a reload, it has to be checked again
            visitor.query["page"] = "make"
            with suppress(CardkitError):
                self._checking = "try", (arguments := self.draft().arguments()), check(arguments)

    def values(self) -> Mapping[str, object]:
        draft = self.draft()
        start, reason = start_or_reason(draft.setup)
        self._shown = dict(draft.form)
        filled = max((at for at, pair in enumerate(CHOICES, 1) if any(map(draft.form.get, pair))), default=0)
        values: dict[str, object] = {"draft": draft, "form": draft.form, "start": start, "reason": reason}
        values |= {
            "choices": CHOICES[: max(3, filled + 1)],
            "refusal": self._refusal,
            "marking": _marking(draft),
        }
        values["preview"] = html_of(draft.form["task"], draft.setup.get("markdown", True))
        blank: dict[str, object] = {"table": None, "hideable": {}, "cards": [], "kinds": _kinds(draft, True)}
        return values | (self._table(draft, start) if start else blank)

    def _table(self, draft: Draft, start: Game) -> dict[str, object]:
        layout, picked = layout_for(start.position), draft.ticked("picked")
        hideable = _hideable(layout, bool(draft.setup["game"]))
        conceal(layout, draft.ticked("hide"))
        # `pickable` gives each card a spot of its own, which only a student who is picking sees.
        showing = pickable(layout if draft.form["kind"] == "pick" else layout_for(start.position))
        cards = card_names(tuple(showing.values()))
        clicks = {spot: (f"pick {name}", name in picked) for spot, name in zip(showing, cards, strict=True)}
        return {
            "table": picture(layout, lambda spot, _: clicks.get(spot.id, ("", False))),
            "hideable": hideable,
            "cards": cards,
            "kinds": _kinds(draft, bool(cards)),
            "score": points(start.position),
            "unseen": start.rules.seats > 1 or len(start.position.unseen) > 1,
            "steps": [stepped(draft.setup, draft.later, by) is not None for by in (-1, 1)],
        }

    def do_write(self, action: Action) -> None:
        """Only what was changed here is stored, so that an older tab does not undo a newer one's typing."""
        sent = {name: action.fields.get(name, "").replace("\r\n", "\n") for name in FIELDS}
        if changes := {name: text for name, text in sent.items() if text != self._shown.get(name)}:
            with self.changing() as draft:
                draft.form |= changes
        then = action.fields.get("then")
        if then in ("try", "keep"):
            self._begin_check(then)
        elif then in ("earlier", "later"):
            with self.changing() as draft:
                moved = stepped(draft.setup, draft.later, 1 if then == "later" else -1)
                draft.setup, draft.later = moved or (draft.setup, draft.later)
        elif then == "arrange":
            self.turn_to("arrange")

    def do_pick(self, action: Action) -> None:
        with self.changing() as draft:
            picked = draft.ticked("picked")
            others = [name for name in picked if name != action.argument]
            draft.form["picked"] = "\n".join(others if others != picked else [*picked, action.argument[:5]])

    def _begin_check(self, then: str) -> None:
        self._refusal, self._checking = "", None
        try:
            arguments = self.draft().arguments()
        except CardkitError as error:
            self._refusal = str(error)
        else:
            self._checking = then, arguments, check(arguments)
            self.do_finish(Action("finish"))

    def do_finish(self, action: Action) -> None:
        if not (self._checking and self._checking[2].done()):
            return
        (then, arguments, checked), self._checking = self._checking, None
        store = self.visitor.store
        try:
            with store.transaction():
                if self.draft().arguments() != arguments:
                    raise BadExercise(
                        "The exercise was changed while it was being checked. Press the button again."
                    )
                exercise = checked.result()
                if then == "keep":
                    keep(store, self.exercise_id, exercise)
                    delete_rows(store, DRAFT_OF + self.exercise_id)
        except CardkitError as error:
            self._refusal = str(error)
        else:
            self.turn_to("exercises" if then == "keep" else "try")

    def scene(self) -> Scene:
        scene = super().scene()
        if self._checking and scene.html:
            say_checking(scene)
        return scene


class Trying(HidesNames, Part):
    def __init__(self, exercise: Exercise, visitor: Visitor, go: Go) -> None:
        # Under its own name, it would count as done if a namesake had been.
        super().__init__(table := ExerciseTable(exercise.named("on trial")))
        self.visitor = visitor
        table.add(TeachersOnly(table), self)
        table.keepers.clear()
        table.back = "Back to the form", lambda: go({"page": "make", "exercise": visitor.query["exercise"]})
        table.query = lambda: {"page": "try", "exercise": visitor.query["exercise"]}

    def decorate(self, scene: Scene, layout: Layout) -> None:
        scene.banner = "A trial: nothing is recorded"


def open_trial(visitor: Visitor, go: Go) -> Screen:
    """The form stands in until the check is over, and if it fails."""
    with suppress(CardkitError):
        checked = check(open_draft(visitor.store, visitor.query.get("exercise", "")).arguments())
        if checked.done():
            return Trying(checked.result(), visitor, go).table
    return Making()
