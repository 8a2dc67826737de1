"""The search of a game that has an accelerator, where there is no numba: in a browser, above all."""

from dataclasses import dataclass, replace
from typing import Any

from cardkit.coach.search import Policy, Search
from cardkit.coach.strategy import Outlook
from cardkit.rules.position import Patience, lead_of
from cardkit.shuffle import Generator


@dataclass(frozen=True, kw_only=True)
class LightSearch(Search):
    """It has time for too few trial games to overrule the expert, so they only put a value on the moves.

    It leaves the expert's move once every card is known, when it can see how the expert's game would end.
    """

    expert: Policy
    usual_effort: int

    @property
    def solver_speed(self) -> int:
        return 2 * self.usual_effort

    def weigh(self, view: Any, ranked: list[str], every_move: bool = True) -> Outlook | None:
        if every_move or _all_known(view):
            return super().weigh(view, ranked, every_move)
        return None if isinstance(view, Patience) and view.dead_end() else Outlook(ranked[:1])

    def _solved(self, view: Patience, guess: Patience, options: list[str], every_move: bool) -> Outlook | None:
        if not self._played_out(guess.after(options[0])).won:
            return super()._solved(view, guess, options, every_move)
        others = every_move and super()._solved(view, guess, options, every_move)
        return Outlook(options[:1], {**(others.values if others else {}), options[0]: 1.0}, exact=True)

    def _sampled(self, view: Any, guess: Any, options: list[str]) -> Outlook:
        if not _all_known(view):
            return replace(super()._sampled(view, guess, options), path=options[:1])
        if isinstance(view, Patience):  # the expert would lose from here, and no win was found
            return super()._sampled(view, guess, options)
        leads = {
            move: float(lead_of(self._played_out(guess.after(move)), guess.turn))
            for move in options[: self.most_options]
        }
        return Outlook([max(leads, key=leads.__getitem__)], leads, sampled=True, rough=True)

    def _played_out(self, position: Any) -> Any:
        return replace(self, policy=self.expert)._finish(position, {}, lambda: True)


def _all_known(view: Any) -> bool:
    if isinstance(view, Patience):
        return view.gaps <= 1
    guesses = (view.guess(Generator(number)) for number in range(4))
    return len({each.view(1 - each.turn).unseen for each in guesses}) == 1  # the other hand is always the same
