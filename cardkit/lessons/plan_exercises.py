"""The exercise that is answered in pencil: a foundation's number on each card, marked by following the plan."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from cardkit.cards import Card
from cardkit.coach.coach import coach_of
from cardkit.coach.explain import listed
from cardkit.coach.strategy import Pencilling
from cardkit.errors import BadExercise
from cardkit.lessons.exercise import Answer, Help, Moves, Verdict, wrong
from cardkit.lessons.questions import UNREADABLE, Question

Marks = Mapping[Card, int]


def written(marks: Marks) -> str:
    """A plan as it is stored: "9C1 TD4"."""
    return " ".join(f"{card}{number}" for card, number in marks.items())


@dataclass(frozen=True, kw_only=True, eq=False)
class PencilPlan(Question):
    """Any plan that wins is right."""

    kind = "plan"
    plan: Marks
    """One that wins, for help to show."""
    given: Marks = field(default_factory=dict)
    """The marks that the learner starts with, and may change."""

    def __post_init__(self) -> None:
        if not self._verdict(self.plan).right:
            raise BadExercise("The plan that is given as the answer does not win.")
        if self._verdict(self.given).right:
            raise BadExercise("The marks at the start already win, so there is nothing to find.")
        self.blunder()

    @property
    def hook(self) -> Pencilling:
        if hook := coach_of(self.start.name).strategy.pencil:
            return hook
        raise BadExercise(f"{self.start.rules.title} has no pencil marks.")

    def _verdict(self, marks: Marks) -> Verdict:
        line, stuck = self.hook.follow(self.start.view(), marks)
        if stuck is None:
            return Verdict(True, self.why, line=tuple(line), shows=lambda end: end.won)
        return wrong(stuck.tip, stuck.text, line, stuck.cards, lambda end: not end.won)

    def read(self, answer: str) -> dict[Card, int]:
        """The words of an answer that are marks on this table's cards."""
        cards = {str(card): card for card in self.hook.cards(self.start.view())}
        words = [word for word in answer.split() if word[:2] in cards and re.fullmatch("[1-9]", word[2:])]
        return {cards[word[:2]]: int(word[2]) for word in words}

    def judge(self, moves: Sequence[str] = (), answer: str = "") -> Verdict | None:
        if len(marks := self.read(answer)) < len(answer.split()):
            return wrong(UNREADABLE, "A plan gives each card on the table one foundation's number.")
        return self._verdict(marks) if marks else None

    def solution(self) -> Answer:
        return Answer(text=written(self.plan))

    def blunder(self) -> Answer:
        """The marks at the start if they are a whole plan, or else the answer with two copies swapped."""
        plan = dict(self.plan)
        swaps = (plan | {a: plan[b], b: plan[a]} for a, b in combinations(plan, 2) if a.rank == b.rank)
        for marks in (self.given, *swaps):
            if len(marks) == len(plan) and not self._verdict(marks).right:
                return Answer(text=written(marks))
        raise BadExercise("No two copies can be swapped so as to lose, so there is nothing to find.")

    def foreseen(self) -> list[Moves]:
        return [self._verdict(self.plan).line]

    def answer_help(self, moves: Sequence[str]) -> Help:
        changes = {card: number for card, number in self.plan.items() if self.given.get(card) != number}
        shares = [
            f"{number} on {listed(card for card in changes if changes[card] == number)}"
            for number in sorted(set(changes.values()))
        ]
        return Help(f"Pencil {'; '.join(shares)}.", tuple(changes))
