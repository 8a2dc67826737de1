"""Your exercises: those that are kept, the drafts, and the ways to begin another."""

from collections.abc import Collection, Mapping
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

from cardkit.app.classroom.making.checks import say_checking, soon
from cardkit.app.classroom.making.drafts import Draft, all_drafts, begin_draft, draft_of
from cardkit.app.classroom.making.form_page import KINDS
from cardkit.app.classroom.making.from_table import FOR_AN_EXERCISE
from cardkit.app.classroom.making.starts import NO_TABLE, opening
from cardkit.app.classroom.teacher_pages import TeacherPage
from cardkit.background.executors import Threads
from cardkit.boards.scene import Scene
from cardkit.boards.screen import Action, Visitor
from cardkit.classroom.files import file_name
from cardkit.classroom.kept import DRAFT_OF, Kept, all_kept, delete_rows, find_kept, free_name, keep, new_id
from cardkit.errors import BadExercise, CardkitError
from cardkit.lessons.exercise import Exercise
from cardkit.lessons.own_exercises import EXERCISE, load_exercise, new_exercise, written_form
from cardkit.registry import GAMES, find_rules


def _from_file(content: bytes, taken: Collection[str]) -> Exercise:
    exercise = load_exercise(content)
    if (written := written_form(exercise)) is None:
        raise BadExercise("That file names one of the course's exercises. Set it from its lesson.")
    written["name"] = free_name(exercise.title, taken)
    return exercise if written["name"] == exercise.title else new_exercise(**written)


def _summary(game: Any, kind: Any) -> str:
    title = game
    with suppress(CardkitError):
        title = find_rules(game).title if game else ""
    return " · ".join(filter(None, [title, KINDS.get(kind)]))


def _kept_summary(kept: Kept) -> str:
    try:
        return _summary(kept.written.get("game"), kept.written.get("kind"))
    except CardkitError as error:
        return str(error)


class YourExercises(TeacherPage):
    title, template = "Your exercises", "classroom/making/list.html"

    def __init__(self) -> None:
        super().__init__()
        self._opening: Future[Exercise] | None = None

    def greet(self, visitor: Visitor) -> None:
        super().greet(visitor)
        if "exercise" in visitor.query:  # its form has just kept it
            with suppress(CardkitError):
                self._say_kept(find_kept(visitor.store, visitor.query["exercise"]).name)

    def _say_kept(self, name: str) -> None:
        self.say(f"{name} is kept. To give it to a class, tick it on Set work.", "good")

    def values(self) -> Mapping[str, object]:
        kept, drafts = all_kept(self.visitor.store), all_drafts(self.visitor.store)
        return {
            "kept": [(each, _kept_summary(each), each.id in drafts) for each in kept],
            "drafts": [
                (each, draft.form["name"].strip(), _summary(draft.setup["game"], draft.form["kind"]))
                if draft
                else (each, "", "It cannot be opened.")
                for each, draft in drafts.items()
                if each not in {one.id for one in kept}
            ],
            "games": [entry.rules for entry in GAMES.values()],
            "limit": EXERCISE.most_bytes,
        }

    def do_begin(self, action: Action) -> None:
        game, _, rules = action.fields.get("game", "").rpartition(" ")
        if action.fields.get("how") == "arrange":
            self.go(begin_draft(self.visitor.store, Draft(opening(game, rules)), "arrange"))
        else:
            self.go({"game": game, "rules": rules, "new": FOR_AN_EXERCISE})

    def do_ask(self, action: Action) -> None:
        self.go(begin_draft(self.visitor.store, Draft(dict(NO_TABLE))))

    def _names(self) -> set[str]:
        return {each.name for each in all_kept(self.visitor.store)}

    def do_duplicate(self, action: Action) -> None:
        kept = find_kept(self.visitor.store, action.argument)
        self.go(
            begin_draft(
                self.visitor.store, draft_of(kept.written | {"name": free_name(kept.name, self._names())})
            )
        )

    def do_download(self, action: Action) -> None:
        kept = find_kept(self.visitor.store, action.argument)
        self.offer(f"{file_name(kept.name)}.json", kept.text.encode())

    def do_delete(self, action: Action) -> None:
        store, kept = self.visitor.store, find_kept(self.visitor.store, action.argument)
        text = "It cannot be brought back. Work that is already set keeps its own copy."
        self.confirm(
            f"Delete {kept.name}?", text, "Delete", lambda: delete_rows(store, kept.id, DRAFT_OF + kept.id)
        )

    def do_discard(self, action: Action) -> None:
        store, row = self.visitor.store, DRAFT_OF + action.argument
        text = "What you have written, and not kept, will be lost."
        self.confirm("Discard this draft?", text, "Discard", lambda: delete_rows(store, row))

    def do_open(self, action: Action) -> None:
        self._opening = soon(Threads().submit(_from_file, action.file("exercise"), self._names()))
        self.do_finish(action)

    def do_finish(self, action: Action) -> None:
        if self._opening and self._opening.done():
            opened, self._opening = self._opening, None
            keep(self.visitor.store, new_id(), opened.result())
            self._say_kept(opened.result().title)

    def scene(self) -> Scene:
        scene = super().scene()
        if self._opening and scene.html:
            say_checking(scene, "the file's exercise")
        return scene
