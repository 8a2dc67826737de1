"""A move exercise may not turn on a card that lies face down."""

from dataclasses import dataclass

import pytest

from cardkit.cards import face_down, face_up, read_cards
from cardkit.errors import BadExercise
from cardkit.game import Game
from cardkit.lessons.goals import win
from cardkit.lessons.move_exercises import MakeMove
from cardkit.rules.position import Patience
from cardkit.shuffle import Shuffled


@dataclass(frozen=True)
class FindTheAce(Patience):
    row: tuple
    picked: tuple = ()

    name = title = notation = "find-the-ace"
    pack, all_moves = read_cards("AS 2S"), "12"

    @classmethod
    def deal(cls, dealer, hidden=True):
        return cls((), face_down(cls.pack) if hidden else cls.pack)

    def after(self, move):
        return self.changed(row=self.row[2 - int(move) :][:1], picked=face_up([self.row[int(move) - 1]]))

    def why_not(self, move):
        return "You have picked." if self.picked else None

    won = property(lambda self: self.picked == ("AS",))
    score = property(lambda self: int(self.won))


def exercise(hidden):
    start = Game(FindTheAce, {"hidden": hidden}, Shuffled(1, "random"))
    return MakeMove(title="Ace", task="Pick the ace.", nudge="Look.", start=start, goal=win())


def test_it_is_fair_only_with_the_cards_face_up():
    assert exercise(hidden=False).right_moves == ["1"]
    with pytest.raises(BadExercise, match="cannot see"):
        exercise(hidden=True)
