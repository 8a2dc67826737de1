"""The form for setting work."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import Any

from cardkit.app.classroom.teacher_pages import TeacherPage
from cardkit.boards.scene import Message, Scene
from cardkit.boards.screen import Action
from cardkit.classroom import tasks
from cardkit.classroom.plans import PLANS, find_plan
from cardkit.classroom.tasks import Task
from cardkit.classroom.work import Assignment, prepare, publish
from cardkit.coach import workers
from cardkit.errors import BadOption
from cardkit.lessons.catalogue import skills
from cardkit.lessons.exercise import Exercise
from cardkit.lessons.own_exercises import EXERCISE, load_exercise, new_exercise
from cardkit.registry import GAMES
from cardkit.typed import read_number

LISTS, NUMBERS = ("columns", "cross", "piles", "pyramid"), ("pass", "tricks", "declaring")
WAIT_MS = 300


def read_position(text: str) -> dict[str, object]:
    """Lines such as "stock: J 10 K Q". A slash parts one pile or row from the next."""
    position: dict[str, object] = {}
    for line in filter(str.strip, text.splitlines()):
        name, colon, cards = (part.strip() for part in line.partition(":"))
        if not colon:
            raise BadOption('Each line of a position names a part and its cards, such as "stock: J 10 K Q".')
        name = name.lower().replace(" ", "_")
        position[name] = (
            cards.split("/")
            if name in LISTS or "/" in cards
            else read_number(name, cards)
            if name in NUMBERS
            else cards
        )
    return position


def _own_tasks(action: Action) -> list[Task]:
    """The exercises in the form: one that is typed, one that is uploaded, both or neither."""
    fields = {name.partition(" ")[0]: value for name, value in action.fields.items()}
    written = []
    if any(fields.get(f"own-{field}", "").strip() for field in ("name", "task", "start", "answer")):
        written.append(_typed_exercise(fields))
    if "own-file" in fields:
        written.append(load_exercise(replace(action, fields=fields).file("own-file")))
    return [task for each in written for task in tasks.own(each)]


def _typed_exercise(fields: Mapping[str, str]) -> Exercise:
    name, game, task, start, kind, answer, rules = (
        fields.get(f"own-{field}", "").strip()
        for field in ("name", "game", "task", "start", "kind", "answer", "rules")
    )
    if not (name and task and start):
        raise BadOption("Your exercise needs a name, a task and a position.")
    setup: dict[str, Any] = (
        {"deal": int(start)} if start.isdecimal() and len(start) < 19 else {"position": read_position(start)}
    )
    if kind in ("pick", "number"):
        setup["answer"] = answer if kind == "pick" else read_number("The answer", answer)
    elif answer:
        setup["goal"] = read_number("The score to reach", answer)
    return new_exercise(name, game, task, kind=kind, rules=rules, **setup)


class SetWork(TeacherPage):
    title, template = "Set work", "classroom/set.html"

    def __init__(self) -> None:
        super().__init__()
        self.own: list[Task] = []
        self.added = 0
        """It ends the names of an exercise's fields. A browser keeps what was typed, so a new name empties them."""
        self._preparing: Future[Assignment] | None = None

    def values(self) -> Mapping[str, object]:
        return {
            "group": self.group,
            "plans": PLANS,
            "lessons": tasks.course(),
            "skills": skills(),
            "games": [entry.rules for entry in GAMES.values()],
            "own": self.own,
            "added": self.added,
            "limit": EXERCISE.most_bytes,
        }

    def _chosen(self, fields: Mapping[str, str], own: list[Task]) -> list[Sequence[Task]]:
        def ticked(kind: str) -> list[str]:
            return [name.partition(" ")[2] for name in fields if name.startswith(f"{kind} ")]

        count = read_number("The number of exercises", fields.get("count", "5"))
        return [
            *(find_plan(name).work() for name in ticked("plan")),
            *map(tasks.lesson, ticked("lesson")),
            *(tasks.drill(name, count) for name in ticked("drill")),
            *(tasks.deal(*name.partition(" ")[::2]) for name in ticked("deal")),
            own,
            tasks.table(fields.get("table-game") or None) if "table" in fields else [],
        ]

    def do_set(self, action: Action) -> None:
        fields, written = action.fields, _own_tasks(action)
        own = list(dict.fromkeys([*self.own, *written]))
        if "add" in fields:
            if not written:
                raise BadOption("Type your exercise first, or choose its file.")
            self.own, self.added = own, self.added + 1
            self.say(f"{' and '.join(task.title for task in written)} will be part of this work.", "good")
        elif not self._preparing:
            parts, players = self._chosen(fields, own), [student.player for student in self.group.students()]
            terms = fields.get("due"), "hints" in fields, "same" in fields, "chat" in fields
            job = partial(prepare, players, fields.get("title", ""), parts, *terms)
            slow = any(task.kind == "deal" for part in parts for task in part)
            self.confirm_due(fields.get("due"), "Set it anyway", partial(self._prepare, job, slow))

    def _prepare(self, job: Callable[[], Assignment], slow: bool) -> None:
        if slow:
            self._preparing = workers.submit(job, slow=True)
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
            scene.messages.append(
                Message("Finding deals that can be won. Stay on this page: it can take a minute.")
            )
            scene.auto = "finish", WAIT_MS
        return scene
