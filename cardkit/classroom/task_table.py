"""A set task on the felt. Every move is kept, so that a reload is no way to look ahead and begin again."""

from collections.abc import Callable

from cardkit.boards.scene import Scene
from cardkit.boards.screen import Action, Visitor, positional
from cardkit.classroom.work import Assignment
from cardkit.drawing.layout import Layout
from cardkit.lessons.exercise import Moves
from cardkit.lessons.exercise_table import ExerciseTable
from cardkit.store.attempts import WRONG
from cardkit.store.record import Overtaken
from cardkit.store.set_work import keep_state, kept_state


class TaskTable(ExerciseTable):
    def __init__(
        self, work: Assignment, place: int, variant: int, onward: tuple[str, Callable[[], None]] | None = None
    ) -> None:
        super().__init__(
            work.tasks[place].exercise(variant), hints=work.hints, assignment=work.id, onward=onward
        )
        self.work, self.place = work, place

    def greet(self, visitor: Visitor) -> None:
        super().greet(visitor)
        self._restart(self._kept_moves())
        self._keep_moves(self.moves)

    def _kept_moves(self) -> Moves:
        return tuple(kept_state(self.visitor.store, self.work.id, self.place, self.visitor.player).split())

    def _keep_moves(self, moves: Moves) -> None:
        keep_state(self.visitor.store, self.work.id, self.place, self.visitor.player, " ".join(moves))

    def play(self, move: str, place: int | None = None) -> None:
        if (kept := self._kept_moves()) != self.moves:
            self._restart(kept)
            raise Overtaken("This try has moved on in another window, so that was not played.")
        super().play(move, place)
        self._keep_moves(() if self.verdict else self.moves)

    @positional
    def do_undo(self, action: Action) -> None:
        super().do_undo(action)
        self._keep_moves(self.moves)

    def do_again(self, action: Action) -> None:
        if kept := self._kept_moves():
            self.keep(WRONG, kept)
        super().do_again(action)
        self._keep_moves(())

    def decorate(self, scene: Scene, layout: Layout) -> None:
        super().decorate(scene, layout)
        scene.title = f"{self.place + 1}. {scene.title}"
