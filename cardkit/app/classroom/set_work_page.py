"""The form for setting work."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import Any

from cardkit.app.classroom.making.checks import WAIT_MS, soon
from cardkit.app.classroom.making.drafts import kept_labels
from cardkit.app.classroom.teacher_pages import TeacherPage
from cardkit.background.executors import Threads
from cardkit.boards.scene import Message, Scene
from cardkit.boards.screen import Action
from cardkit.classroom import tasks
from cardkit.classroom.kept import Kept, find_kept
from cardkit.classroom.plans import PLANS, find_plan
from cardkit.classroom.program_steps import steps_in
from cardkit.classroom.tasks import Task
from cardkit.classroom.work import Assignment, prepare, publish
from cardkit.coach import workers
from cardkit.errors import BadOption
from cardkit.lessons.catalogue import skills
from cardkit.lessons.own_exercises import EXERCISE, load_exercise
from cardkit.registry import GAMES
from cardkit.typed import read_number


def _uploaded(action: Action) -> list[Task]:
    fields = {name.partition(" ")[0]: value for name, value in action.fields.items()}
    return (
        tasks.own(load_exercise(replace(action, fields=fields).file("own-file")))
        if "own-file" in fields
        else []
    )


def _prepared(
    players: list[str], title: str, parts: list[Sequence[Task] | Kept], terms: tuple[Any, ...]
) -> Assignment:
    """Checking a kept exercise can take seconds, as finding deals does."""
    opened = [tasks.own(load_exercise(part.text)) if isinstance(part, Kept) else part for part in parts]
    return prepare(players, title, opened, *terms)


class SetWork(TeacherPage):
    title, template = "Set work", "classroom/set.html"

    def __init__(self) -> None:
        super().__init__()
        self.own: list[Task] = []
        self.added = 0
        """It ends the name of the file's field. A browser keeps what was chosen, so a new name empties it."""
        self._preparing: Future[Assignment] | None = None
        self._finding_deals = False

    def values(self) -> Mapping[str, object]:
        lessons = tasks.course()
        return {
            "group": self.group,
            "plans": PLANS,
            "lessons": lessons,
            "other_drills": [name for name in skills() if not any(name in each.drills for each in lessons)],
            "steps_in": steps_in,
            "has_programs": any(map(steps_in, lessons)),
            "kept": kept_labels(self.visitor.store),
            "skills": skills(),
            "games": [entry.rules for entry in GAMES.values()],
            "own": self.own,
            "added": self.added,
            "limit": EXERCISE.most_bytes,
        }

    def _chosen(self, fields: Mapping[str, str], own: list[Task]) -> list[Sequence[Task] | Kept]:
        def ticked(kind: str) -> list[str]:
            return [name.partition(" ")[2] for name in fields if name.startswith(f"{kind} ")]

        count = read_number("The number of exercises", fields.get("count", "5"))
        return [
            *(find_plan(name).work() for name in ticked("plan")),
            *map(tasks.lesson, ticked("lesson")),
            *(tasks.drill(name, count) for name in ticked("drill")),
            *(tasks.deal(*name.partition(" ")[::2]) for name in ticked("deal")),
            *(find_kept(self.visitor.store, each) for each in ticked("kept")),
            own,
            tasks.table(fields.get("table-game") or None) if "table" in fields else [],
        ]

    def do_set(self, action: Action) -> None:
        fields, written = action.fields, _uploaded(action)
        own = list(dict.fromkeys([*self.own, *written]))
        if "add" in fields:
            if not written:
                raise BadOption("Choose the exercise's file first.")
            self.own, self.added = own, self.added + 1
            self.say(f"{' and '.join(task.title for task in written)} will be part of this work.", "good")
        elif not self._preparing:
            parts, players = self._chosen(fields, own), [student.player for student in self.group.students()]
            terms = fields.get("due"), "hints" in fields, "same" in fields, "chat" in fields
            job = partial(_prepared, players, fields.get("title", ""), parts, terms)
            self.confirm_due(fields.get("due"), "Set it anyway", partial(self._prepare, job, parts))

    def _prepare(self, job: Callable[[], Assignment], parts: list[Sequence[Task] | Kept]) -> None:
        self._finding_deals = any(
            task.kind == "deal" for part in parts if not isinstance(part, Kept) for task in part
        )
        if self._finding_deals:
            self._preparing = workers.submit(job, slow=True)
        elif any(isinstance(part, Kept) for part in parts):
            self._preparing = soon(Threads().submit(job))
            self.do_finish(Action("finish"))
        else:
            self._publish(job())

    def _publish(self, work: Assignment) -> None:
        self.go({"page": "watch", "class": self.group.id, "work": publish(self.group, work).id})

    def do_drop(self, action: Action) -> None:
        self.own = [task for at, task in enumerate(self.own) if at != action.number()]

    def do_finish(self, action: Action) -> None:
        if self._preparing and self._preparing.done():
            ready, self._preparing = self._preparing, None
            self._publish(ready.result())

    def scene(self) -> Scene:
        scene = super().scene()
        if self._preparing:
            doing = "Finding deals that can be won" if self._finding_deals else "Checking your exercises"
            scene.messages.append(Message(f"{doing}. Stay on this page: it can take a minute."))
            scene.auto = "finish", WAIT_MS
        return scene
