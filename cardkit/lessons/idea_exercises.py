"""Exercises and drills that teach one of the expert's ideas. The idea's own function judges them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from cardkit.coach.advice import SHORT_LINE, as_far_as_seen, played_on
from cardkit.coach.coach import coach_of
from cardkit.coach.comparing import point_between
from cardkit.coach.expert import Expert, Idea
from cardkit.game import Game
from cardkit.lessons.catalogue import skill
from cardkit.lessons.drill_tools import random_deal
from cardkit.lessons.exercise import Exercise, Verdict, wrong
from cardkit.lessons.goals import Goal
from cardkit.lessons.move_exercises import Fault, MakeMove, failure, no_fault, reachable
from cardkit.shuffle import Generator

LONGEST_GAME = 300


def knowing(game_name: str, known: Sequence[Idea]) -> Expert:
    """The expert as far as a lesson has got. With no ideas named, all of it."""
    expert = coach_of(game_name).expert
    return replace(expert, rules=[each for each in expert.rules if each in known]) if known else expert


def use_idea(
    start: Game,
    idea: Idea,
    *,
    title: str = "",
    task: str = "",
    why: str = "",
    known: Sequence[Idea] = (),
    goal: Goal | None = None,
    fault: Fault = no_fault,
) -> Exercise:
    """One move. It is right if it keeps the `goal` in reach, or with none, if the `known` ideas rate none higher."""
    view, expert, words = start.view(), knowing(start.name, known), coach_of(start.name).words
    cases = expert.cases(view, view.moves())
    best, good = next(iter(cases)), expert.best(cases)
    points = {
        move: point_between(expert, cases[best], case, partial(words, view)) for move, case in cases.items()
    }
    shown = next((each for each in points.values() if each and each.idea is idea), None)
    praise = f"That is right. {shown.text if shown else idea.text}"
    if shown and shown.text == shown.warning:
        praise = f"That is right: you kept clear of this. {shown.text}"

    def check(move: str) -> Verdict | None:
        point = points[move]
        if goal:
            if point is None or reachable(reached := start.position.after(move), goal, 1):
                return None
            lost = failure(reached, goal, fault, 1)
            return replace(lost, text=f"{point.text} {lost.text}", mistake=point.idea.name.lower())
        if move in good:
            return None
        if point is None:
            return wrong("wasted move", f"Nothing comes of {words(view, move).doing}.")
        line = as_far_as_seen(view, point.line) or played_on(view, move, expert, SHORT_LINE)
        return wrong(point.idea.name.lower(), point.text, line[1:], point.cards)

    return MakeMove(
        title=title or idea.name,
        task=task or _task(idea),
        start=start,
        nudge=idea.ask(view) if idea.ask else idea.text,
        why=why or praise,
        look=shown.cards if shown else (),
        goal=goal,
        fault=fault,
        check=check,
    )


def _task(idea: Idea) -> str:
    return f"{idea.text} Make the move that the ideas so far choose."


def decides(view: Any, idea: Idea, known: Sequence[Idea] = (), game_name: str = "") -> bool:
    """Whether the `known` ideas would go wrong here without this one, and with it agree with the whole expert."""
    game_name = game_name or view.name
    moves, expert = view.moves(), knowing(game_name, known)
    if len(moves) < 2 or not (expert.lines or any(idea(view, move) for move in moves)):
        return False
    cases = expert.cases(view, moves)
    good, otherwise = expert.best(cases), expert.without(idea).pick(view, moves, None)
    if otherwise in good or expert.favouring(cases[good[0]], cases[otherwise]) is not idea:
        return False
    return knowing(game_name, ()).pick(view, moves, None) in good


def idea_drill(
    game_name: str,
    idea: Idea,
    *,
    rules: str = "classic",
    known: Sequence[Idea] = (),
    suits: Callable[[Any], object] = lambda view: True,
    told: Callable[[Any], str] = lambda view: "",
    most_moves: int = LONGEST_GAME,
) -> None:
    """Register the idea's endless drill: a moment in one of the expert's games at which the idea decides.

    `told` gives what a player would know by then, and the table does not show.
    """

    @skill(idea.name, id=f"{idea.step}-drill")
    def drill(generator: Generator) -> Exercise | None:
        game, expert = random_deal(game_name, generator, rules), knowing(game_name, ())
        skipped = generator.below(3)  # so that it is not always the first such moment
        found = None
        while game.status == "playing" and len(game.moves) < most_moves:
            if suits(view := game.view()) and decides(view, idea, known, game_name):
                found, skipped = len(game.moves), skipped - 1
            if skipped < 0 or (move := expert(game.view(game.turn), game.legal_moves())) is None:
                break
            game.play(move)
        if found is None:
            return None
        start = first_moves(game, found)
        return use_idea(start, idea, task=f"{told(start.view())} {_task(idea)}".strip(), known=known)


def first_moves(game: Game, count: int) -> Game:
    """The same deal, played only so far."""
    start = game.restarted()
    for move in game.moves[:count]:
        start.play(move)
    return start
