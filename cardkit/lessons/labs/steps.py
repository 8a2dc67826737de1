"""The checks in Write a player. Each judges what a player does, so any correct code passes."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial, wraps
from html import escape

from cardkit.boards.links import served
from cardkit.coach.odds import Odds
from cardkit.coach.players import PlayerError
from cardkit.coach.strategy import Player
from cardkit.errors import BadOption, StoreError, quoted
from cardkit.games.betsy_ross.rules import BetsyRoss
from cardkit.lessons.course import experiment_id
from cardkit.lessons.labs.measurements import Comparison, measure
from cardkit.rules.options import Number
from cardkit.store.database import default_store
from cardkit.store.players import LOCAL
from cardkit.store.progress import LabResult, keep_lab_result
from cardkit.store.sign_ins import identify

GAME = "betsy-ross"
TRIAL_DEALS = 20
MATCH_DEALS = 400
RIVALS = "greedy", "tips"
Play = Callable[..., Odds]
"""Lets a player play so many deals: here in the lab, or in a process of its own when it has been handed in."""


@dataclass(frozen=True, repr=False)
class Verdict:
    passed: bool
    text: str

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"{'✓ Passed' if self.passed else '✗ Not yet'}. {self.text}"

    def _repr_html_(self) -> str:
        colour = "#009e73" if self.passed else "#d55e00"
        return f'<p style="border-left:5px solid {colour};padding-left:10px">{escape(repr(self))}</p>'


class Missed(Exception):
    """A legal move that the step does not allow."""


def _always_chooses(
    player: Player, play: Play, wanted: Callable[[str], bool], missed: str, praise: str
) -> Verdict:
    """Whether a player takes a wanted move whenever there is one."""

    @wraps(player)
    def watched(view: BetsyRoss, moves: list[str]) -> str | None:
        offered = moves[:]
        move = player(view, moves)
        spelled = None if move is None else view.spell(str(move))
        if spelled is None or (spelled in offered and any(map(wanted, offered)) and not wanted(spelled)):
            raise Missed(
                f"offered {offered}, it returned {move!r}. {missed if spelled else 'Is a return missing?'}"
            )
        return move

    try:
        odds = play(watched, TRIAL_DEALS, progress=False)
    except PlayerError as error:
        return Verdict(False, str(error).replace("the player raised Missed: ", ""))
    return Verdict(True, f"{praise} It won {odds.wins} of {odds.games} deals.")


def plays_legally(player: Player, play: Play) -> Verdict:
    return _always_chooses(player, play, lambda move: True, "", "Every move was legal.")


def always_scores(player: Player, play: Play) -> Verdict:
    missed, praise = "A card could have gone to a foundation.", "It scored a card whenever it could."
    return _always_chooses(player, play, lambda move: move not in ("N", "R"), missed, praise)


def waste_first(player: Player, play: Play) -> Verdict:
    if not (scoring := always_scores(player, play)):
        return scoring
    missed, praise = "The waste's top card could have been played.", "It always played from the waste first."
    return _always_chooses(player, play, lambda move: move[0] == "W", missed, praise)


def games_of(rival: str) -> Odds:
    return measure(GAME, rival, MATCH_DEALS)


def _beats(rival: str) -> Callable[[Player, Play], Verdict]:
    def step(player: Player, play: Play) -> Verdict:
        if not (legal := plays_legally(player, play)):
            return legal
        try:
            both = Comparison(play(player, MATCH_DEALS), games_of(rival))
        except PlayerError as error:
            return Verdict(False, str(error))
        return Verdict(both.gain.low > 0, both.verdict)

    return step


STEPS = (plays_legally, always_scores, waste_first, *map(_beats, RIVALS))
FIRST_MATCH = len(STEPS) - len(RIVALS)
"""The place of the first step that is passed by winning."""


def check(step: int, player: Player) -> Verdict:
    """Try a Betsy Ross player against one of the lab's steps."""
    Number("Step", 1, len(STEPS)).check("step", step)
    if not callable(player):
        raise BadOption(
            f"check needs a function, not {quoted(player)}. Give its name, with no brackets after it."
        )
    verdict = STEPS[step - 1](player, partial(measure, GAME))
    if verdict and not served():  # a served page runs only the lab's own code
        with suppress(StoreError):
            store = default_store()
            result = LabResult("", 0, verdict.text, "")
            keep_lab_result(store, identify(store, LOCAL).player, experiment_id(step), result)
    return verdict
