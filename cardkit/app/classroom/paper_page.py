"""Worksheets to print or download. The page itself shows no student's name."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from typing import NamedTuple

from cardkit.app.classroom.addresses import work_at
from cardkit.app.classroom.making.drafts import kept_labels
from cardkit.app.classroom.teacher_pages import TeacherPage
from cardkit.boards.scene import Message, Scene
from cardkit.boards.screen import Action
from cardkit.classroom import tasks
from cardkit.classroom.files import file_name
from cardkit.classroom.groups import classes, find_class
from cardkit.classroom.kept import find_kept
from cardkit.classroom.paper.printing import BATCH, VERSIONS, PrintRun, print_run
from cardkit.classroom.plans import PLANS, find_plan
from cardkit.classroom.work import assignments
from cardkit.coach import workers
from cardkit.errors import BadOption
from cardkit.lessons.catalogue import skills
from cardkit.lessons.own_exercises import load_exercise
from cardkit.typed import read_number

WAIT_MS = 200


class Order(NamedTuple):
    run: PrintRun
    key: bool
    rules: bool
    download: bool


class Paper(TeacherPage):
    title, template = "Worksheets", "classroom/paper.html"

    def __init__(self) -> None:
        super().__init__()
        self._making: tuple[Order, Future[bytes]] | None = None
        self._to_print = ""
        """A page for the browser to print, which is sent once."""

    def values(self) -> Mapping[str, object]:
        if "work" in self.visitor.query:
            group = self.group
            return {"group": group, "work": work_at(group, self.visitor), "to_print": self._to_print}
        return {
            "work": None,
            "to_print": self._to_print,
            "classes": [(group, assignments(group)) for group in classes(self.visitor.store)],
            "kept": kept_labels(self.visitor.store),
            "plans": PLANS,
            "lessons": tasks.course(),
            "skills": skills(),
            "most_versions": VERSIONS.most,
            "most_batches": BATCH.most,
        }

    def _run(self, fields: Mapping[str, str]) -> PrintRun:
        if "work" in self.visitor.query:
            return print_run(self.group, work_at(self.group, self.visitor))
        count, versions, batch = (
            read_number(what, fields.get(name, "1"))
            for name, what in (
                ("count", "The number of exercises"),
                ("versions", "The number of versions"),
                ("batch", "The batch"),
            )
        )
        titles = {each.file: each.title for each in tasks.course()}
        chosen: list[tuple[str, Sequence[tasks.Task]]] = []
        for kind, _, name in (field.partition(" ") for field in fields):
            if kind == "plan":
                chosen.append((find_plan(name).title, find_plan(name).work()))
            elif kind == "lesson":
                chosen.append((titles.get(name, ""), tasks.lesson(name)))
            elif kind == "kept":
                kept = find_kept(self.visitor.store, name)
                chosen.append((kept.name, tasks.own(load_exercise(kept.text))))
            elif kind == "drill":
                chosen.append((skills().get(name, ""), tasks.drill(name, count)))
        if not chosen:
            raise BadOption("Tick something to print first.")
        title = fields.get("title", "").strip() or (chosen[0][0] if len(chosen) == 1 else "")
        group = find_class(fields["class"], self.visitor.store) if fields.get("class") else versions
        return print_run(group, [part for _, part in chosen], title, batch)

    def do_make(self, action: Action) -> None:
        wanted = action.fields.get("make", "").split()
        self._begin(
            Order(self._run(action.fields), "key" in wanted, "rules" in action.fields, "download" in wanted)
        )

    def _begin(self, order: Order) -> None:
        self.close()
        order = order._replace(run=order.run.without_names()) if self.hidden else order
        self._making = order, workers.submit(order.run.pages, order.key, order.rules, slow=True)

    def do_finish(self, action: Action) -> None:
        if not (self._making and self._making[1].done()):
            return
        (order, made), self._making = self._making, None
        if self.hidden and order.run != order.run.without_names():  # they were hidden meanwhile
            self._begin(order)
        elif order.download:
            name = file_name(order.run.class_name, order.run.title) + "-key" * order.key
            self.offer(f"{name}.html", made.result())
        else:
            self._to_print = made.result().decode()

    def close(self) -> None:
        if self._making:
            self._making[1].cancel()
        self._making = None

    def scene(self) -> Scene:
        scene = super().scene()
        self._to_print = ""
        if self._making:
            scene.messages.append(
                Message("Making the pages. Stay here: some drills and deals take a minute.", "busy")
            )
            scene.auto = "finish", WAIT_MS
        return scene
