"""What every exercise has. Judging is a pure function of the recorded moves and answer."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Self

from cardkit.cards import Cards
from cardkit.coach.players import choose_move
from cardkit.errors import IllegalMove
from cardkit.game import Game
from cardkit.rules.position import Position

Moves = tuple[str, ...]
NUDGE, CARDS, ANSWER = 1, 2, 3


@dataclass(frozen=True)
class Verdict:
    right: bool
    text: str
    mistake: str = ""
    """A short name, the same for everyone who goes wrong in this way."""
    line: Moves = ()
    """Moves to play out on the board, after the learner's own."""
    cards: Cards = ()
    """Cards to ring once the line is played."""
    shows: Callable[[Any], object] | None = None
    """What the text claims, as a test of the position after the line."""


def wrong(
    mistake: str,
    text: str,
    line: Iterable[str] = (),
    cards: Cards = (),
    shows: Callable[[Any], object] | None = None,
) -> Verdict:
    return Verdict(False, text, mistake, tuple(line), tuple(cards), shows)


class Answer(NamedTuple):
    """All that a learner gives: `exercise.judge(*answer)`."""

    moves: Moves = ()
    text: str = ""


class Help(NamedTuple):
    text: str
    cards: Cards = ()
    move: str | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class Exercise(ABC):
    """Making one raises BadExercise if it has no answer."""

    kind: ClassVar[str]
    title: str
    task: str
    start: Game
    """Moves already made in it are part of the set-up. The learner has seat 0."""
    nudge: str
    why: str = "That is right."
    """Said after a right answer."""
    look: Cards = ()
    """The cards that matter, for the second step of help."""
    hide: tuple[str, ...] = ()
    """What would give the answer away: spots' ids, figures' names, "news", "prompt", "captions", "targets"."""
    markdown: bool = False
    """Whether its words are Markdown with mathematics, rather than plain text."""
    id: str = ""
    number: int | None = None
    """Which of a drill's exercises this is."""

    @abstractmethod
    def judge(self, moves: Sequence[str] = (), answer: str = "") -> Verdict | None:
        """The verdict on an attempt, or None if it is unfinished. Nothing recorded makes it raise."""

    @abstractmethod
    def solution(self) -> Answer: ...

    @abstractmethod
    def blunder(self) -> Answer:
        """A plausible wrong answer."""

    @abstractmethod
    def answer_help(self, moves: Sequence[str]) -> Help:
        """The last step of help."""

    def foreseen(self) -> Iterable[Moves]:
        """Lines of play that the table should have room for."""
        return ()

    def help(self, step: int, moves: Sequence[str] = ()) -> Help:
        """A nudge, then the cards that matter, then the answer."""
        if step == NUDGE:
            return Help(self.nudge)
        answer = self.answer_help(moves)
        if step == ANSWER:
            return answer
        cards = self.look if self.look and not moves else answer.cards
        return Help(self.nudge + " Look at the ringed cards." * bool(cards), cards)

    def named(self, name: str, number: int | None = None) -> Self:
        """A copy with this id. `dataclasses.replace` would check the exercise all over again."""
        made = copy(self)
        vars(made).update(id=name, number=number)
        return made

    def replay(self, moves: Iterable[str] = ()) -> Game:
        """A new game at the start, with these moves played. The computer's must be the ones that it makes."""
        game = self.start.restarted()
        for move in self.start.moves:
            game.play(move)
        for move in moves:
            if game.turn and game.status == "playing" and game.check(move) != tips_move(game.position):
                raise IllegalMove("That is not the card that the computer plays.")
            game.play(move)
        return game


def tips_move(position: Position) -> str | None:
    """What the tips player, who is also the opponent in an exercise, does here."""
    moves = position.moves()
    return choose_move(position.name, "tips", position.view(position.turn), moves) if moves else None


def after(position: Any, moves: Iterable[str]) -> Any:
    for move in moves:
        position = position.after(move)
    return position
