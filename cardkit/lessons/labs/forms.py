"""Forms that run an experiment, for those who read a lab without its code."""

from collections.abc import Callable, Mapping
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from dataclasses import astuple
from functools import partial
from importlib.util import find_spec
from threading import Thread
from typing import NamedTuple

from cardkit.background.executors import start_thread
from cardkit.background.web_workers import WebWorkers, has_web_workers
from cardkit.boards.scene import Message, Scene, render
from cardkit.boards.screen import Action, Screen, Visitor
from cardkit.boards.widget import Board
from cardkit.coach.notices import Progress
from cardkit.coach.odds import simulate
from cardkit.errors import BadOption, CardkitError, StoreError
from cardkit.game import any_deal
from cardkit.lessons.course import experiment_id
from cardkit.lessons.labs.charts import Figure, Row, intervals
from cardkit.lessons.labs.measurements import compare, win_rate
from cardkit.lessons.labs.shuffling import show_riffles
from cardkit.lessons.labs.single_tips import KEEP_MELDS, PATIENCE_TIPS
from cardkit.lessons.progress import same_person
from cardkit.registry import GAMES, find_rules, strategy_of
from cardkit.store.progress import RESULTS_KEPT, LabResult, keep_lab_result, lab_results

Choices = Mapping[str, str]
Experiment = Callable[[Choices, int, Progress], Figure]
"""Given what was chosen, and the first deal to play."""
MOST_COACH_DEALS = 100
MOST_PLAIN_DEALS = 5
"""For a coach with no kernels, which takes some seconds over a game."""
TIPS = {tip.title: tip for tip in (*PATIENCE_TIPS, KEEP_MELDS)}
DEALS = ("100", "400", "1600", "6400")


class Field(NamedTuple):
    label: str
    choices: tuple[str, ...]


FRESH = "fresh deals"
SAMPLE = Field("Sample", ("the same deals", FRESH))


class Stopped(Exception):
    pass


class Form(Screen):
    """Every field is a list of choices, so no browser can ask for more work than is on offer."""

    def __init__(self, name: str, title: str, experiment: Experiment, **fields: Field) -> None:
        super().__init__()
        self.id, self.first_deal = experiment_id(name), any_deal()
        """Each visit draws a sample of its own, or one unlucky sample would mislead everyone."""
        self.title, self.experiment, self.fields = title, experiment, fields
        self.chosen = {name: field.choices[0] for name, field in fields.items()}
        self.results: list[Figure] = []
        self.progress = ""
        """Empty unless an experiment is running."""
        self.stopping = False
        self.thread: Thread | None = None
        self.job: Future[Figure] | None = None
        """On a site, which has no threads."""

    def greet(self, visitor: Visitor) -> None:
        if visitor.player != self.visitor.player:  # on a shared device, the last person's work must go
            self.results = []
            self.close()
        super().greet(visitor)
        with suppress(StoreError):
            kept = lab_results(visitor.store, same_person(visitor), self.id)
            self.results = [Figure(*result) for result in kept] or self.results

    def scene(self) -> Scene:
        return Scene(
            title=self.title,
            data={"running": "yes" if self.progress else "no", "results": len(self.results)},
            html=render("form.html", "cardkit.lessons.labs", form=self),
            messages=self.notes + ([Message(self.progress, "busy")] if self.progress else []),
        )

    def do_run(self, action: Action) -> None:
        if self.progress:
            raise CardkitError("One run at a time: wait for this one, or stop it.")
        chosen = {name: action.fields.get(name, last) for name, last in self.chosen.items()}
        for name, field in self.fields.items():
            if chosen[name] not in field.choices:
                raise BadOption(f"{field.label}: choose one from the list.")
        self.chosen = chosen
        if self.chosen.get("sample") == FRESH:
            self.first_deal = any_deal()
        self.progress, self.stopping = "Starting…", False
        experiment, finish = (
            partial(self.experiment, self.chosen, self.first_deal),
            partial(self._finish, self.visitor),
        )
        if has_web_workers():
            self.job = WebWorkers(slow=True, progress=self._report).submit(experiment)
            self.job.add_done_callback(lambda job: finish(job.result))
            return
        run = partial(finish, partial(experiment, self._report))
        self.thread = start_thread(run)
        if not self.thread:
            run()

    def do_stop(self, action: Action) -> None:
        self.close()

    def close(self) -> None:
        self.stopping = True
        if self.job:
            self.job.cancel()

    def _finish(self, visitor: Visitor, outcome: Callable[[], Figure]) -> None:
        try:
            figure = outcome()
            if visitor.player == self.visitor.player:
                self.results = [figure, *self.results][:RESULTS_KEPT]
            keep_lab_result(visitor.store, visitor.player, self.id, LabResult(*astuple(figure)))
        except StoreError as error:
            self.say(f"This result was not saved. {error}", "bad")
        except (Stopped, CancelledError):
            self.say("Stopped.")
        except CardkitError as error:
            self.say(str(error), "bad")
        finally:
            self.progress = ""
            self.refresh()

    def _report(self, done: int, total: int) -> None:
        if self.stopping:
            raise Stopped
        self.progress = f"Played {done:,} of {total:,} deals…"
        self.refresh()


def _riffle(chosen: Choices, first: int, progress: Progress) -> Figure:
    return show_riffles(int(chosen["riffles"]), number=int(chosen["number"]))


def _simulate(chosen: Choices, first: int, progress: Progress) -> Figure:
    rules, player, deals = find_rules(chosen["game"], chosen["rules"]), chosen["player"], int(chosen["deals"])
    if player == "coach" and deals > MOST_COACH_DEALS:
        raise BadOption(f"The coach thinks hard about every move, so give it {MOST_COACH_DEALS} deals here.")
    fewer = ""
    if player == "coach" and not (getattr(strategy_of(rules.name), "accelerator", None) and find_spec("numba")):
        deals = MOST_PLAIN_DEALS
        fewer = f" The coach runs in plain Python here, which is slow, so it played only {deals} deals."
    sample = range(first, first + deals)
    if rules.seats > 1:
        setting = "one hand from each seat"
        odds = simulate(rules.name, player, sample, progress=progress, hands=1)
    else:
        setting = f"{chosen['rules']} rules, {chosen['shuffle']} shuffle"
        odds = simulate(
            rules.name, player, sample, rules=chosen["rules"], shuffle=chosen["shuffle"], progress=progress
        )
    return intervals(
        [Row(f"{player}: {setting}", win_rate(odds))],
        "Games won, with 95% interval",
        caption=f"{odds!r} {_which(first, deals)}{fewer}",
    )


def _try_tip(chosen: Choices, first: int, progress: Progress) -> Figure:
    tip, deals = TIPS[chosen["tip"]], int(chosen["deals"])
    options = {"hands": 1, "opponent": "greedy"} if find_rules(tip.game).seats > 1 else {}
    both = compare(
        tip.game, tip, "greedy", deals, first_deal=first, rules=tip.rules, progress=progress, **options
    )
    points = f"Extra points a game from the tip: {both.score_gain.text('+.1f')}."
    return both.figure(f"{tip.title}. {both.verdict} {points} {_which(first, deals)}")


def _which(first: int, deals: int) -> str:
    return f"These were deals {first} to {first + deals - 1}."


def riffle_form() -> Board:
    riffles = Field("Riffles", tuple(map(str, range(1, 13))))
    number = Field("Deck number", tuple(map(str, range(1, 41))))
    return Board(Form("riffle", "Riffle a deck", _riffle, riffles=riffles, number=number), "riffle form")


def odds_form() -> Board:
    form = Form(
        "odds",
        "Run a simulation",
        _simulate,
        game=Field("Game", tuple(entry.rules.title for entry in GAMES.values())),
        player=Field("Player", ("tips", "greedy", "random", "expert", "coach")),
        rules=Field("Rules", ("house", "classic")),
        shuffle=Field("Shuffle", ("riffle", "random")),
        deals=Field("Deals", DEALS),
        sample=SAMPLE,
    )
    return Board(form, "simulation form")


def tip_form() -> Board:
    return Board(
        Form(
            "tip",
            "Test a tip",
            _try_tip,
            tip=Field("Tip", tuple(TIPS)),
            deals=Field("Deals", DEALS),
            sample=SAMPLE,
        ),
        "tip form",
    )
