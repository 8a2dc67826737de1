"""A lesson plan, and its exercises on the projector."""

from collections.abc import Mapping
from functools import cached_property
from itertools import accumulate
from statistics import fmean
from typing import Any

from cardkit.app.classroom.student_pages import Go
from cardkit.app.classroom.teacher_pages import HidesNames, TeacherPage, TeachersOnly
from cardkit.boards.screen import Action, Visitor
from cardkit.boards.table import Part
from cardkit.boards.thinker import Thinker
from cardkit.classroom.plans import Plan, find_plan
from cardkit.coach.odds import simulate
from cardkit.game import any_deal
from cardkit.lessons.catalogue import find_exercise, skills
from cardkit.lessons.exercise_table import ExerciseTable


def run_trial(trial: dict[str, Any], first_deal: int) -> str:
    arguments = {name: value for name, value in trial.items() if name not in ("label", "deals")}
    odds = simulate(deals=range(first_deal, first_deal + trial["deals"]), progress=False, **arguments)
    low, high = odds.interval
    # The trial's label says who played, in a class's words.
    won = f"Won {odds.wins:,} of {odds.games:,} games of {odds.title}, {odds.rate:.1%} (95% interval {low:.1%} to {high:.1%})."
    if odds.opponent:
        return f"{won} Mean lead {odds.lead:+.1f} points a hand."
    return f"{won} Mean score {fmean(odds.scores):.1f}."


class PlanPage(TeacherPage):
    title, template = "Lesson plan", "classroom/plan.html"

    def __init__(self) -> None:
        super().__init__()
        self.thinker = Thinker(lambda: self.refresh())
        self.asked: set[str] = set()
        self.first_deal = any_deal()
        """Each class draws a sample of its own, and all its trials share it."""

    @cached_property
    def plan(self) -> Plan:
        return find_plan(self.visitor.query.get("plan", ""))

    def values(self) -> Mapping[str, object]:
        starts = accumulate((step.minutes for step in self.plan.steps), initial=0)
        return {"plan": self.plan, "starts": list(starts), "title_of": _title, "result_of": self._result}

    def _result(self, name: str, trial: dict[str, Any]) -> str:
        if name not in self.asked:
            return ""
        found = self.thinker.ask(name, name, run_trial, trial, self.first_deal, slow=True)
        return found or self.thinker.waiting(name, "Playing the deals…").text

    def do_run(self, action: Action) -> None:
        self.asked.add(action.argument[:20])

    def close(self) -> None:
        self.thinker.forget()


def _title(name: str) -> str:
    return skills()[name] if name in skills() else find_exercise(name).title


class OnTheProjector(HidesNames, Part):
    def __init__(self, visitor: Visitor, go: Go) -> None:
        self.visitor, name = visitor, visitor.query.get("item", "")
        drill = name in skills()
        super().__init__(table := ExerciseTable(find_exercise(name, 1 if drill else None)))
        table.add(TeachersOnly(table), self)
        table.keepers.clear()  # the class answers together, so nothing is recorded
        table.onward = ("Another", table.next_in_drill) if drill else None
        table.back = "Back to the plan", lambda: go({"page": "plan", "plan": visitor.query.get("plan", "")})
        table.query = lambda: visitor.query
