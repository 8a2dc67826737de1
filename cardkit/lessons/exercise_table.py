"""An exercise on the felt. The answer stays in Python until it is earned."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from cardkit.boards import felt
from cardkit.boards.parts.look import look_of
from cardkit.boards.parts.pencil import Pencil
from cardkit.boards.scene import Button, Message, Scene
from cardkit.boards.screen import Action, Visitor, positional
from cardkit.boards.table import Part, Table
from cardkit.cards import SUITS
from cardkit.drawing.layout import Layout
from cardkit.errors import CardkitError, StoreError
from cardkit.lessons.answer_forms import Chosen, TrySoFar, answering_parts
from cardkit.lessons.catalogue import find_exercise
from cardkit.lessons.exercise import NUDGE, Exercise, Moves, Verdict
from cardkit.lessons.exercise_layout import conceal, drop_old_news, frame_for, layout_for, pickable
from cardkit.lessons.feedback import Explanation, Hints
from cardkit.lessons.fitting import Frame
from cardkit.lessons.kept_try import KeptTry
from cardkit.lessons.move_exercises import MakeMove, Reach, WholeDeal
from cardkit.lessons.plan_exercises import PencilPlan
from cardkit.lessons.plan_form import PlanForm
from cardkit.lessons.progress import done_by
from cardkit.lessons.prose import marked_up
from cardkit.lessons.questions import Choose, GiveQuantity, PickCards, Question
from cardkit.lessons.rows import Rows
from cardkit.rules.position import must_pass
from cardkit.store.attempts import HELPED, RIGHT, WRONG, Attempt, find_attempts, save_attempt
from cardkit.store.database import Store
from cardkit.store.record import Overtaken, Record
from cardkit.store.set_work import set_as_work


class ExerciseTable(Table):
    def __init__(
        self,
        exercise: Exercise,
        *,
        hints: bool = True,
        assignment: str | None = None,
        onward: tuple[str, Callable[[], None]] | None = None,
    ) -> None:
        """`onward` is a button's label and what it does, offered once the exercise is solved."""
        super().__init__(Record(exercise.replay()))
        self.hints, self.assignment, self.onward = hints, assignment, onward
        self.back: tuple[str, Callable[[], None]] | None = None
        """Likewise, the way out of an exercise that has a page to itself."""
        self.extras: list[Part] = []
        self.learner: tuple[str, Store] | None = None
        """Whose tries these are, and where they go, if that is not for the visitor to say."""
        self.keepers: list[Callable[[str, Moves, str], None]] = [self._save]
        self.moves_changed: Callable[[], None] = self._keep_moves
        self._keeps_own_moves = assignment is None
        """A set task's page keeps them with the work, on stricter terms."""
        self._follows_class = hints and assignment is None and exercise.number is None
        self.present(exercise)

    def add(self, *parts: Part) -> None:
        """Parts that stay from try to try."""
        self.extras += parts
        self._show(self.verdict)

    def present(self, exercise: Exercise) -> None:
        self.exercise, self.solved = exercise, False
        self._help: dict[str | None, int] = {self.assignment: 0}
        """Each assignment for which a try counts, or None, with the most help that has been given in it."""
        self._frame: Frame | None = None
        self._last_answer, self._pencil = "", Pencil(self)
        self._kept: KeptTry | None = None
        self.restart()

    def lay_out(self) -> None:
        """Put the cards as the learner's own moves left them."""
        self.record = Record(self.exercise.replay(self.moves))
        if self.record.hands:
            self.record.commit("sort", seat=0, order=SUITS)

    def restart(self, moves: Moves = (), verdict: Verdict | None = None) -> None:
        self.moves = moves
        self.lay_out()
        self._show(verdict)

    def _show(self, verdict: Verdict | None) -> None:
        """The parts on offer are all that can be done: answering and help, or else the explanation."""
        self.verdict = verdict
        self.locked = self._why_no_moves() if verdict or isinstance(self.exercise, Question) else ""
        so_far = TrySoFar(self.exercise, self.moves, self.hints, self.answer, self.note_help, self.lay_out)
        hints = Hints(self, so_far)
        own: list[Part] = (
            [Explanation(self, so_far, verdict)] if verdict else [*answering_parts(self, so_far), hints]
        )
        if isinstance(self.exercise, PencilPlan):
            own.append(
                PlanForm(self, self.exercise, self._last_answer, self.answer, None if verdict else hints)
            )
        elif isinstance(self.exercise, Choose) and verdict:
            own.append(Chosen(self, so_far, self._last_answer))
        elif isinstance(self.exercise, WholeDeal) and self.exercise.player == "expert" and not verdict:
            own.append(self._pencil)
        self.parts = [*self.extras, *own]

    def greet(self, visitor: Visitor) -> None:
        if self.learner:
            visitor = replace(visitor, player=self.learner[0], store=self.learner[1])
        if visitor.player != self.visitor.player:  # on a shared device, the last person's work must go
            self.present(self.exercise)
        super().greet(visitor)
        hints = self.hints
        with suppress(StoreError):  # saving an attempt will say what is wrong
            self._find_terms()
        if self.hints != hints:
            self.restart(self.moves, self.verdict)
        if self._keeps_own_moves and self.keepers and self.exercise.id and isinstance(self.exercise, Reach):
            self._kept = KeptTry(visitor.store, visitor.player, self.exercise, self.assignment)
            self._catch_up()

    def _catch_up(self) -> bool:
        """Take up the try where it was left, if that is news. A lost one shows its verdict, and is not counted again."""
        moves = self._kept.news() if self._kept else ()
        if not moves or moves == self.moves:
            return False
        verdict = self.exercise.judge(moves)
        if verdict and verdict.right:  # only if its goal has been edited
            return False
        self.restart(moves, verdict)
        return True

    def _require_latest(self) -> None:
        if self._catch_up():
            raise Overtaken("This try has moved on in another window. Here it is as it stands now.")

    def _keep_moves(self) -> None:
        if self._kept:
            self._kept.keep(() if self.verdict and self.verdict.right else self.moves)

    def _find_terms(self) -> None:
        """Which set work a try counts for, and what has been done in it already."""
        set_in = set_as_work(self.visitor.store, self.visitor.player, self.exercise.id)
        own, hints = self.assignment, self.hints
        if self._follows_class:  # a set exercise counts, on the teacher's terms, in its lesson too
            own, hints = next(iter(set_in), None), all(set_in.values())
        # A try with hints on offer does not count for work that forbids them.
        others = [work for work, allowed in set_in.items() if own and (allowed or not hints)]
        earlier = {work: self._earlier(work) for work in (own, *others)}
        self.assignment, self.hints = own, hints
        self._help = {
            work: max([self._help.get(work, 0), *(attempt.help for attempt in attempts)])
            for work, attempts in earlier.items()
        }
        needed = earlier if self._follows_class else [own]
        self.solved |= all(any(attempt.result == RIGHT for attempt in earlier[work]) for work in needed)
        if own is None:
            self.solved |= (self.exercise.id, self.exercise.number) in done_by(self.visitor)

    def _earlier(self, assignment: str | None) -> list[Attempt]:
        exercise, visitor = self.exercise, self.visitor
        return find_attempts(
            visitor.store,
            player=visitor.player,
            exercise=exercise.id,
            number=exercise.number,
            assignment=assignment,
        )

    @property
    def most_help(self) -> int:
        return self._help.get(self.assignment, 0)

    @property
    def finished(self) -> bool:
        return self.game.status != "playing"  # being stuck is for the verdict to say

    @property
    def passing(self) -> bool:
        return super().passing and not isinstance(self.exercise, MakeMove)  # there, it is the answer

    @property
    def concealed(self) -> tuple[str, ...]:
        return () if self.verdict and self.verdict.right else self.exercise.hide

    def layout(self) -> Layout:
        self._frame = self._frame or frame_for(self.exercise)
        layout = self._frame.fit(layout_for(self.game.position, self.seating(), fanned=False))
        conceal(layout, self.concealed)
        drop_old_news(layout, self.record)
        if self.locked:
            layout.keys, layout.buttons, layout.cursor, layout.prompt = {}, {}, [], ""
            layout.arrangeable, layout.gathering = False, None
            for spot in layout.spots:
                spot.moves, spot.runs, spot.tap, spot.refusal = {}, {}, None, self.locked
        if isinstance(self.exercise, PickCards) and not self.verdict:
            layout.cursor = list(pickable(layout, self.exercise.among))
        return layout

    def _why_no_moves(self) -> str:
        if self.verdict:
            return "This try is over. Start it again to move the cards."
        if isinstance(self.exercise, PickCards):
            return "That is not one of the cards to choose from."
        return "The cards stay where they are until you have answered."

    def ending(self, layout: Layout) -> list[Message]:
        return []

    def decorate(self, scene: Scene, layout: Layout) -> None:
        exercise, verdict = self.exercise, self.verdict
        scene.title = exercise.title + " ✓" * self.solved
        scene.subtitle, scene.subtitle_html = marked_up(exercise.task, exercise.markdown)
        if self._follows_class and self.assignment and not self.solved and not verdict:
            scene.messages.append(Message("Your teacher set this exercise, so each try counts."))
        scene.look = look_of(self.visitor.settings)
        scene.data |= {"exercise": exercise.id, "kind": exercise.kind}
        # With the number, a student could look up the answer to set work.
        scene.data["number"] = None if self.assignment else exercise.number
        scene.data |= {"verdict": verdict and (RIGHT if verdict.right else WRONG), "solved": self.solved}
        scene.data |= {"watching": False, "empty": not layout.spots}
        scene.data["grows"] = bool(scene.subtitle_html) or isinstance(exercise, Choose | GiveQuantity)
        if "targets" in self.concealed:
            scene.felt = felt.describe(layout, ())

    def felt_scene(self) -> Scene:
        scene = super().felt_scene()
        scene.moves = [button for button in scene.moves if button.action != "fan"]
        scene.keys.pop("V", None)  # the piles are always fanned out
        scene.buttons = [button for button in scene.buttons if button.action != "help"]
        if self.back:
            scene.buttons.append(Button(self.back[0], "leave", "Esc"))
            scene.keys["Escape"] = "leave"
        if isinstance(self.game.position, Rows):
            del scene.keys["F5"]
        else:
            scene.buttons.append(Button("Rules", "help", "F5"))
        if self.onward and self.solved:
            scene.offer(Button(self.onward[0], "onward", "O", primary=True))
        return scene

    def attempt(self, move: str, place: int | None = None) -> None:
        if isinstance(self.exercise, MakeMove) and not self.locked:
            move = self.game.rules.spell(move)
            if move not in self.legal_moves() and self.game.position.why_not(move):
                self.answer("", tried=(move,))  # knowing the rule may be the very thing asked
                return
        super().attempt(move, place)

    def play(self, move: str, place: int | None = None) -> None:
        self._require_latest()
        super().play(move, place)
        self.moves += (move,)
        self.answer("")
        self.moves_changed()

    def answer(self, text: str, tried: Moves = ()) -> None:
        """Judge the try so far. `tried` is a move that the rules refused."""
        verdict, self._last_answer = self.exercise.judge(self.moves + tried, text), text
        self._show(verdict)
        if verdict:
            self.solved |= verdict.right
            self.keep(RIGHT if verdict.right else WRONG, self.moves + tried, text)

    def keep(self, result: str, moves: Moves, text: str = "") -> None:
        for keeper in self.keepers:
            keeper(result, moves, text)

    def _save(self, result: str, moves: Moves, text: str) -> None:
        exercise, visitor = self.exercise, self.visitor
        tried = visitor.player, exercise.id, exercise.number, moves, text
        try:
            with visitor.store.transaction():
                for assignment, given in self._help.items():
                    save_attempt(visitor.store, Attempt(*tried, given, result, assignment=assignment))
        except StoreError as error:
            if self.assignment:
                raise
            self.say(f"This try was not saved. {error}", "bad")

    def run(self, method: Callable[[Action], None], action: Action) -> None:
        """Work that is graded shows nothing that could not be stored: no next card, verdict or hint."""
        moves, verdict, earned = self.moves, self.verdict, (self.solved, self._help)
        try:
            method(action)
        except StoreError as error:
            self.restart(moves, verdict)
            self.solved, self._help = earned
            raise StoreError(f"That could not be saved, so it was not done. {error}") from error

    def note_help(self, step: int) -> None:
        if not self.hints:
            raise CardkitError("Hints and undo are off for this exercise.")
        if step > min(self._help.values()):
            self._help = {work: max(step, given) for work, given in self._help.items()}
            self.keep(HELPED, self.moves)

    @positional
    def do_undo(self, action: Action) -> None:
        self._require_latest()
        positions = self.exercise.replay(self.moves).positions[len(self.exercise.start.moves) : -1]
        own_turns = [
            step for step, position in enumerate(positions) if position.turn == 0 and not must_pass(position)
        ]
        if not own_turns:
            raise CardkitError("There is no move to undo.")
        self.note_help(NUDGE)
        self.restart(self.moves[: own_turns[-1]])
        self.moves_changed()

    def do_again(self, action: Action) -> None:
        self._require_latest()
        self.restart()
        self.moves_changed()

    def next_in_drill(self) -> None:
        self.present(find_exercise(self.exercise.id, (self.exercise.number or 0) + 1))
        self.greet(self.visitor)

    def do_onward(self, action: Action) -> None:
        if self.onward and self.solved:
            self.onward[1]()

    def do_leave(self, action: Action) -> None:
        if self.back:
            self.back[1]()
