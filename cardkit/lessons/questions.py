"""The exercises that ask a question: pick the cards, give the number, choose, and predict, then watch."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from cardkit.cards import Cards, labels, read_cards
from cardkit.errors import BadExercise, BadOption, CardkitError, quoted
from cardkit.lessons.exercise import Answer, Exercise, Help, Moves, Verdict, wrong
from cardkit.lessons.exercise_layout import layout_for, pickable
from cardkit.lessons.precision import Precision
from cardkit.lessons.prose import plain
from cardkit.typed import read_entry, read_number

UNREADABLE = "unreadable answer"


@dataclass(frozen=True, kw_only=True, eq=False)
class Question(Exercise):
    watch: Moves = ()
    """Moves played out after a right answer."""

    def __post_init__(self) -> None:
        self.ending  # noqa: B018 - refuses a line that cannot be played

    @cached_property
    def ending(self) -> Any:
        """The position after `watch`."""
        game = self.replay()
        for move in self.watch:
            game.play(move)
        return game.position

    def foreseen(self) -> list[Moves]:
        return [self.watch]

    def praise(self, cards: Cards = (), why: str = "") -> Verdict:
        return Verdict(True, why or self.why, line=tuple(self.watch), cards=cards)


@dataclass(frozen=True, kw_only=True, eq=False)
class PickCards(Question):
    kind = "pick"
    answers: Sequence[Cards]
    """Every right set of cards, in any order. An empty one means "none"."""
    explain: Callable[[Cards], Verdict] | None = None
    trap: Cards | None = None
    """A tempting wrong answer."""
    among: Cards = ()
    """The cards that can be picked. By default, all that show."""
    why_for: Callable[[Cards], str] | None = None
    """Said in place of `why`, where each right answer has its own reason."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.answers:
            raise BadExercise("No cards here answer the question.")
        for answer in self.answers:
            if unseen := Counter(answer) - Counter(self.choices):
                raise BadExercise(f"{labels(unseen)} cannot be picked: the answer must be showing.")

    @cached_property
    def choices(self) -> Cards:
        return tuple(pickable(layout_for(self.start.position), self.among).values())

    def judge(self, moves: Sequence[str] = (), answer: str = "") -> Verdict | None:
        if not answer:
            return None
        try:
            picked = () if answer == "none" else read_cards(answer)
        except CardkitError as error:
            return wrong(UNREADABLE, str(error))
        if Counter(picked) - Counter(self.choices):
            return wrong(UNREADABLE, "Those cards are not all there to be picked.")
        if sorted(picked) in map(sorted, self.answers):
            return self.praise(picked, self.why_for(picked) if self.why_for else "")
        return (self.explain or self._compare)(picked)

    def _compare(self, picked: Cards) -> Verdict:
        extras = [tuple(Counter(picked) - Counter(each)) for each in self.answers]
        extra = min(extras, key=len)
        if extra:
            text = f"{extra[0].label} does not belong. {self.nudge}"
            return wrong("picked a wrong card", text, (), extra[:1], lambda end: extra[0] in picked)
        text = f"There is more to find. {self.nudge}"
        return wrong("missed a card", text, (), picked, lambda end: len(picked) < max(map(len, self.answers)))

    def solution(self) -> Answer:
        return Answer(text=" ".join(self.answers[0]) or "none")

    def blunder(self) -> Answer:
        right = tuple(self.answers[0])
        swaps = [(*right[1:], card) for card in self.choices if card not in right]
        tries = [self.trap] if self.trap is not None else [*swaps, right[1:]]
        trap = next((cards for cards in tries if sorted(cards) not in map(sorted, self.answers)), tries[0])
        return Answer(text=" ".join(trap) or "none")

    def answer_help(self, moves: Sequence[str]) -> Help:
        cards = tuple(self.answers[0])
        return Help(f"Pick {labels(cards)}." if cards else "There are none: pick nothing.", cards)


def not_one_card(picked: Cards) -> Verdict:
    return wrong("not one card", "Pick just one card.", (), picked, lambda end: len(picked) != 1)


@dataclass(frozen=True, kw_only=True, eq=False)
class GiveNumber(Question):
    kind = "number"
    answer: int
    explain: Callable[[int], Verdict] | None = None
    trap: int | None = None

    def judge(self, moves: Sequence[str] = (), answer: str = "") -> Verdict | None:
        if not answer:
            return None
        try:
            given = read_number("The answer", answer)
        except BadOption as error:
            return wrong(UNREADABLE, str(error))
        if given == self.answer:
            return self.praise()
        if self.explain:
            return self.explain(given)
        fault = "too high" if given > self.answer else "too low"
        return wrong(
            fault, f"{given} is {fault}. {self.nudge}", self.watch, self.look, lambda end: given != self.answer
        )

    def solution(self) -> Answer:
        return Answer(text=str(self.answer))

    def blunder(self) -> Answer:
        return Answer(text=str(self.answer + 1 if self.trap is None else self.trap))

    def answer_help(self, moves: Sequence[str]) -> Help:
        return Help(f"The answer is {self.answer}.", self.look)


@dataclass(frozen=True, kw_only=True, eq=False)
class GiveQuantity(Question):
    """A number that need not be whole."""

    kind = "number"
    answer: Fraction
    tolerance: Fraction = Fraction(0)
    exact_fractions: bool = False
    """Whether the tolerance is only for rounding, so that 1/52 does not pass for 1/51."""
    percentages: bool | None = None
    """Whether they are asked for. By default they are where the answer could be a chance."""
    explain: Callable[[Fraction], Verdict | None] | None = None
    """With None for a verdict, the learner is told that it is too high or too low."""
    trap: Fraction | None = None

    @cached_property
    def precision(self) -> Precision:
        chance = 0 <= self.answer <= 1 and self.tolerance < Fraction(1, 2)
        percentages = chance if self.percentages is None else self.percentages
        return Precision.within(self.tolerance, percentages, self.exact_fractions)

    def judge(self, moves: Sequence[str] = (), answer: str = "") -> Verdict | None:
        if not answer:
            return None
        try:
            given, written, _ = read_entry("The answer", answer)
        except BadOption as error:
            return wrong(UNREADABLE, str(error))
        exact = self.exact_fractions and "/" in written and "." not in written
        if abs(given - self.answer) <= (0 if exact else self.tolerance):
            return self.praise()
        if verdict := self.explain and self.explain(given):
            return verdict
        fault = "too high" if given > self.answer else "too low"
        text = f"{written} is {fault}. {self.nudge}"
        return wrong(fault, text, self.watch, self.look, lambda end: given != self.answer)

    def solution(self) -> Answer:
        return Answer(text=self.precision.typed(self.answer))

    def blunder(self) -> Answer:
        far = self.answer + 2 * self.tolerance + 1
        return Answer(text=self.precision.typed(far if self.trap is None else self.trap))

    def answer_help(self, moves: Sequence[str]) -> Help:
        return Help(f"The answer is {self.precision.told(self.answer)}.", self.look)


@dataclass(frozen=True, kw_only=True, eq=False)
class Choose(Question):
    kind = "choice"
    choices: Mapping[str, str]
    """Each choice, with the reply to whoever picks it, or "". A right one's reply is said in place of `why`."""
    answers: Sequence[str]

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.answers or not set(self.answers) < set(self.choices):
            raise BadExercise("The answer must be one of the choices, and some choice must be wrong.")

    def judge(self, moves: Sequence[str] = (), answer: str = "") -> Verdict | None:
        if answer not in self.choices:
            return wrong(UNREADABLE, f"{quoted(answer)} is not one of the choices.") if answer else None
        if answer in self.answers:
            return self.praise(why=self.choices[answer])
        text = self.choices[answer] or f"That is not it. {self.nudge}"
        mistake = f"chose “{plain(answer, self.markdown, inline=True)}”"
        return wrong(mistake, text, (), self.look, lambda end: answer not in self.answers)

    def solution(self) -> Answer:
        return Answer(text=self.answers[0])

    def blunder(self) -> Answer:
        return Answer(text=next(choice for choice in self.choices if choice not in self.answers))

    def answer_help(self, moves: Sequence[str]) -> Help:
        return Help(f"The answer is “{self.answers[0]}”.", self.look)


@dataclass(frozen=True, kw_only=True, eq=False)
class Predict(Question):
    """Whatever is predicted, `watch` is then played out."""

    kind = "predict"
    choices: Mapping[str, Callable[[Any], object]]
    """Each prediction, with a test of whether it holds in the position after `watch`."""
    explain: Callable[[str], str] | None = None
    """Why a prediction fails. By default, `why` is said."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.true_choices) in (0, len(self.choices)):
            raise BadExercise("Some of the predictions must come true, and some must not.")

    @cached_property
    def true_choices(self) -> list[str]:
        return [choice for choice, holds in self.choices.items() if holds(self.ending)]

    def judge(self, moves: Sequence[str] = (), answer: str = "") -> Verdict | None:
        if answer not in self.choices:
            return wrong(UNREADABLE, f"{quoted(answer)} is not one of the choices.") if answer else None
        if answer in self.true_choices:
            return self.praise()
        text = self.explain(answer) if self.explain else f"You chose “{answer}”, but no. {self.why}"
        return wrong(
            f"chose “{answer}”", text, self.watch, self.look, lambda end: not self.choices[answer](end)
        )

    def solution(self) -> Answer:
        return Answer(text=self.true_choices[0])

    def blunder(self) -> Answer:
        return Answer(text=next(choice for choice in self.choices if choice not in self.true_choices))

    def answer_help(self, moves: Sequence[str]) -> Help:
        return Help(f"The answer is “{self.true_choices[0]}”.", self.look)
