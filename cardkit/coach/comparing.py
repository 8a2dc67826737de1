"""Why one move beats another: by an idea, by search alone, or not at all."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from cardkit.cards import Cards
from cardkit.coach.expert import Case, Expert, Idea, Judgement
from cardkit.coach.explain import counted, percent
from cardkit.coach.strategy import Outlook
from cardkit.coach.tutor import COSTLY_CARDS, COSTLY_CHANCE, COSTLY_POINTS
from cardkit.drawing.wording import Wording
from cardkit.rules.position import Patience
from cardkit.rules.progress import Path
from cardkit.shuffle import Generator

SLIGHT = 0.5
"""Trial games that end within this many cards, or points, of each other have done the same."""


class Point(NamedTuple):
    """An idea that tells two moves apart, and what shows it."""

    idea: Idea
    text: str
    cards: Cards
    line: Path
    """What the worse move leads to, if the idea can show it."""
    warning: str
    """What can be said against the worse move without giving the better one away."""
    at_risk: Cards


def point_between(expert: Expert, ours: Case, theirs: Case, words: Callable[[str], Wording]) -> Point | None:
    """What an idea says for one move over another, if any does."""
    if (idea := expert.favouring(ours, theirs)) is None:
        return None
    good, bad = _said(ours, theirs, idea, words), _said(theirs, ours, idea, words)
    if good and bad and bad.text and good.amount <= bad.amount:  # the lines' other steps make the difference
        good, bad = None, bad._replace(text=f"{bad.text} With the moves that follow, that way comes off worse.")
    said = [each for each in ((good, bad) if good and good.amount > 0 else (bad, good)) if each and each.text]
    evidence = " ".join(dict.fromkeys(each.text for each in said))
    cards = tuple(dict.fromkeys(card for each in said for card in each.cards))
    line = bad.line if bad and bad.line[:1] == theirs.line[:1] else ()
    text = f"{idea.name}: {_carried_on(evidence)}" if evidence else idea.text
    if bad and bad.amount < 0 and bad.text:
        return Point(idea, text, cards, line, f"{idea.name}: {_carried_on(bad.text)}", bad.cards)
    return Point(idea, text, cards, line, idea.text, ())


def _said(case: Case, other: Case, idea: Idea, words: Callable[[str], Wording]) -> Judgement | None:
    found = case.telling(idea, other)
    if found and found.text and case.comes_later(found):
        text = f"After {words(case.line[0]).doing}, {_carried_on(found.text)}"
        return found._replace(text=text, line=case.line)
    return found


@dataclass(frozen=True)
class Comparison:
    """The coach's move in a view, set beside any other."""

    view: Any
    outlook: Outlook
    expert: Expert
    words: Callable[[str], Wording]

    @property
    def move(self) -> str:
        return self.outlook.move

    @property
    def in_points(self) -> bool:
        return not isinstance(self.view, Patience)

    @cached_property
    def cases(self) -> dict[str, Case]:
        return self.expert.cases(self.view, self.view.moves())

    @cached_property
    def _guess(self) -> Any:
        return self.view.guess(Generator(0))

    def twins(self, other: str) -> bool:
        """Whether the two moves come to the same position."""
        return not self.in_points and self._guess.after(other).key() == self._guess.after(self.move).key()

    def can_follow(self, other: str) -> bool:
        """Whether the other move can still be made in the same turn, and so is no alternative."""
        ending = self._guess.pass_move if self.in_points else None
        return ending not in (None, self.move, other) and other in self._guess.after(self.move).moves()

    def gives_back(self, move: str) -> bool:
        if self.in_points:
            return False
        reached = self._guess.after(move)
        return bool(reached.score < self._guess.score and not reached.won)

    def gap(self, other: str) -> float | None:
        """How much more the search thinks of its own move, or None if it did not value both."""
        values = self.outlook.values
        return values[self.move] - values[other] if {self.move, other} <= values.keys() else None

    def score_gap(self, other: str) -> float:
        scores = self.outlook.scores
        return scores[self.move] - scores[other] if {self.move, other} <= scores.keys() else 0

    def proved_equal(self, other: str) -> bool:
        proved = self.outlook.exact and self.gap(other) == 0 and (self.in_points or self.outlook.wins)
        return proved or self.twins(other)

    def search_prefers(self, other: str) -> bool:
        """Whether the search clearly prefers its own move."""
        gap = self.gap(other) or 0
        if self.outlook.exact and gap:
            return gap > 0
        return gap > self.outlook.noise or self.score_gap(other) > SLIGHT + self.outlook.score_noise

    def small_matter(self, other: str) -> bool:
        """Whether enough was tried to say that little hangs on the choice. A gap lost in noise may be large."""
        gap = self.gap(other)
        if gap is None or self.outlook.rough or self.search_prefers(other):
            return False
        return (
            gap < (COSTLY_POINTS if self.in_points else COSTLY_CHANCE) and self.score_gap(other) < COSTLY_CARDS
        )

    def ideas_prefer(self, one: str, other: str) -> bool:
        return self.expert.merit(self.cases[one]) > self.expert.merit(self.cases[other])

    def differs(self, other: str) -> bool:
        """Whether there is anything to say for the coach's move over the other."""
        if self.proved_equal(other):
            return False
        return (
            self.search_prefers(other)
            or self.ideas_prefer(self.move, other)
            or self.ideas_prefer(other, self.move)
        )

    def worse(self, other: str) -> bool:
        """Whether a player who chose the other went wrong. A move that the ideas like must be clearly beaten."""
        if self.proved_equal(other):
            return False
        undecided = self.outlook.wins and self.gap(other) is None
        return undecided or self.search_prefers(other) or self.ideas_prefer(self.move, other)

    def point(self, other: str) -> Point | None:
        return point_between(self.expert, self.cases[self.move], self.cases[other], self.words)

    def why(self, other: str) -> str:
        """Why the coach's move beats one from which it `differs`."""
        point, grounds = self.point(other), self.grounds(other)
        if point and self.ideas_prefer(self.move, other):
            return f"{point.text} {grounds if self.outlook.exact else ''}".strip()
        outweighed = self.expert.favouring(self.cases[other], self.cases[self.move])
        if point and outweighed:
            return f"{point.text} That counts for more here than “{outweighed.name}”. {grounds}".strip()
        if not grounds and self.gap(other) is not None:
            grounds = f"It is close: in my trial games, {self.words(other).doing} did nearly as well."
        exception = f"This is an exception to “{outweighed.name}”, and only" if outweighed else "Only"
        return f"{exception} search sees the difference. {grounds}".strip()

    def grounds(self, other: str) -> str:
        """What the search found of the two moves, if it found a difference."""
        outlook, gap, doing = self.outlook, self.gap(other), self.words(other).doing
        if gap is None:
            return f"I found a sure win this way, and none by {doing}." * outlook.wins
        if self.in_points:
            how = "With best play on both sides" if outlook.exact else "In my trial hands, on average"
            return f"{how}, {doing} costs {counted(gap, 'point')}." * (gap >= SLIGHT)
        if outlook.exact and gap > 0:
            return f"There is a sure win, but none after {doing}."
        best, value = outlook.values[self.move], outlook.values[other]
        if gap > 0 and outlook.rough:
            return f"In the few trial games that I had time for, {doing} won less often."
        if gap > 0 and percent(best) != percent(value):
            return f"In my trial games, {doing} cut the wins from {percent(best)} to {percent(value)}."
        if (cards := self.score_gap(other)) >= SLIGHT:
            return f"In my trial games, {doing} scored about {counted(cards, 'card')} fewer."
        return ""


def _carried_on(sentence: str) -> str:
    """A sentence to follow a colon. A card, such as A♠, keeps its capital."""
    return re.sub(r"^[A-Z](?=[a-z ])", lambda first: first[0].lower(), sentence)
