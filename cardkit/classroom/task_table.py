"""A set task on the felt. Every move is kept, so that a reload is no way to look ahead and begin again."""

from cardkit.boards.scene import Scene
from cardkit.boards.screen import Action, positional
from cardkit.boards.table import Part
from cardkit.classroom.work import Assignment
from cardkit.drawing.layout import Layout
from cardkit.lessons.exercise import Moves
from cardkit.lessons.exercise_table import ExerciseTable
from cardkit.store.attempts import WRONG
from cardkit.store.record import Overtaken
from cardkit.store.set_work import keep_state, kept_state


class SetTask(Part):
    table: ExerciseTable

    def __init__(self, work: Assignment, place: int, variant: int) -> None:
        table = ExerciseTable(work.tasks[place].exercise(variant), hints=work.hints, assignment=work.id)
        super().__init__(table)
        self.work, self.place = work, place
        table.add(self)
        table.moves_changed = self._keep_moves

    def greet(self) -> None:
        self.table.restart(self._kept_moves())
        self._keep_moves()

    def _kept_moves(self) -> Moves:
        visitor = self.table.visitor
        return tuple(kept_state(visitor.store, self.work.id, self.place, visitor.player).split())

    def _keep_moves(self) -> None:
        visitor, moves = self.table.visitor, () if self.table.verdict else self.table.moves
        keep_state(visitor.store, self.work.id, self.place, visitor.player, " ".join(moves))

    def _require_latest(self) -> None:
        if (kept := self._kept_moves()) != self.table.moves:
            self.table.restart(kept)
            raise Overtaken("This try has moved on in another window, so that was not played.")

    def holds_back(self, move: str, place: int | None) -> bool:
        self._require_latest()
        return False

    @positional
    def do_undo(self, action: Action) -> None:
        if not self.table.verdict or self._kept_moves():  # a try that has ended is no longer kept
            self._require_latest()
        self.table.do_undo(action)

    def do_again(self, action: Action) -> None:
        if kept := self._kept_moves():
            self.table.keep(WRONG, kept)
        self.table.do_again(action)

    def decorate(self, scene: Scene, layout: Layout) -> None:
        scene.title = f"{self.place + 1}. {scene.title}"
