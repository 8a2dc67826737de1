"""The checks of Write a player, made on a file. The lab's own code judges it, and an `Entrant` holds it."""

from collections.abc import Iterator, Mapping
from concurrent.futures import CancelledError, as_completed
from contextlib import closing
from math import comb
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import Any

from cardkit.classroom.programs import Program, Step
from cardkit.classroom.tournament.entrant import Entrant, Fault, Limits, referees
from cardkit.classroom.tournament.referee import NOT_A_SANDBOX
from cardkit.coach.batches import Outcome
from cardkit.coach.notices import progress_bar
from cardkit.coach.odds import Odds
from cardkit.coach.players import PlayerError, play_out
from cardkit.coach.strategy import Player
from cardkit.game import any_deal, new_game
from cardkit.lessons.course import experiment_id
from cardkit.lessons.labs import steps
from cardkit.lessons.labs.steps import GAME, Verdict
from cardkit.rules.position import scores_of

SECRET_DEALS = 100
BEYOND_LUCK = 1e-6
"""The most often that a player which has learnt no deal by heart may be taken for one that has."""


def run_steps(names: Mapping[str, str], seconds: float, done: Mapping[str, Program]) -> Iterator[Program]:
    """Each source that has a file's name here, as its run ends. Those that are `done` are not run again."""
    limits, given_up = Limits(seconds), Event()
    yield from (done[source] for source in names if source in done)
    if not (new := [source for source in names if source not in done]):
        return
    print(f"Running {len(new)} player{'s' * (len(new) > 1)}. {NOT_A_SANDBOX}", flush=True)
    for rival in steps.RIVALS:  # remembered, so that no player's clock runs meanwhile
        steps.games_of(rival)
    with progress_bar(len(new), "players") as report, referees() as threads:
        try:
            runs = [threads.submit(_run, names[source], source, limits, given_up) for source in new]
            for count, run in enumerate(as_completed(runs), 1):
                yield run.result()
                report(count, len(new))
        finally:
            given_up.set()


def _run(name: str, source: str, limits: Limits, given_up: Event) -> Program:
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        (path := Path(folder) / "player.py").write_text(source, encoding="utf-8")
        with closing(Entrant(path, limits)) as entrant:
            trial = _Trial(entrant, given_up)
            verdicts = trial.verdicts()
    results = (Step(experiment_id(at), each.passed, _tidy(each.text)) for at, each in enumerate(verdicts, 1))
    return Program(name, source, tuple(results), trial.stopped)


def _tidy(reason: str) -> str:
    return "".join(filter(str.isprintable, reason.replace("the player raised Fault: ", "the player ")))


class _Trial:
    def __init__(self, entrant: Entrant, given_up: Event) -> None:
        self.entrant, self.given_up, self.stopped = entrant, given_up, False
        self._played: dict[int, Outcome | PlayerError] = {}
        """The player's own games, which several steps ask for."""

        def player(view: Any, moves: list[str]) -> str | None:
            return entrant(view, moves)

        self.player = player

    def verdicts(self) -> list[Verdict]:
        first, *later = steps.STEPS
        if not (legal := first(self.player, self.play)):  # every step asks for legal moves
            return [legal] * len(steps.STEPS)
        verdicts = [legal, *(step(self.player, self.play) for step in later)]
        if not any(matches := verdicts[steps.FIRST_MATCH :]):
            return verdicts
        fair, remark = self._on_secret_deals()
        return verdicts[: steps.FIRST_MATCH] + [
            Verdict(fair, f"{each.text} {remark}") if each else each for each in matches
        ]

    def play(self, player: Player, deals: int, **how: object) -> Odds:
        """As `simulate` would, but with the player's code in the entrant's process."""
        outcomes, played = [], self._played if player is self.player else {}
        for deal in range(1, deals + 1):
            if deal not in played:
                played[deal] = self._game(player, deal)
            if isinstance(outcome := played[deal], PlayerError):
                self.stopped |= not self.entrant.running
                raise outcome
            outcomes.append(outcome)
        return Odds(GAME, "this player", outcomes)

    def _game(self, player: Player, deal: int) -> Outcome | PlayerError:
        if self.given_up.is_set():
            raise CancelledError
        game = new_game(GAME, deal=deal)
        try:
            self.entrant.begin_game(deal)
            play_out(game, player)
        except Fault as fault:
            return PlayerError(f"The file {fault}.")
        except PlayerError as error:
            return error
        return Outcome(deal, game.status == "won", scores_of(game.position)[0], len(game.moves))

    def _on_secret_deals(self) -> tuple[bool, str]:
        """The lab's deals decide, so that luck cannot undo a pass there. These only catch a table of answers."""
        known, secret = self.play(self.player, steps.MATCH_DEALS), list[bool]()
        while len(secret) < SECRET_DEALS:
            outcome = self._game(self.player, steps.MATCH_DEALS + any_deal())
            if not self.entrant.running:
                break
            secret.append(isinstance(outcome, Outcome) and outcome.won)
        figures = (
            f"{sum(secret)} of {len(secret)} secret deals, against {known.wins} of the lab's {known.games}"
        )
        if chance_of_so_few(sum(secret), len(secret), known.wins, known.games) < BEYOND_LUCK:
            return False, f"But it won {figures}, so it has learnt the lab's deals by heart."
        return True, f"It won {figures}."


def chance_of_so_few(wins: int, games: int, other_wins: int, other_games: int) -> float:
    """Fisher's exact test, on one side: were both sets of deals alike to the player."""
    every = wins + other_wins
    ways = sum(comb(games, few) * comb(other_games, every - few) for few in range(wins + 1))
    return ways / comb(games + other_games, every)
