"""How far a player, or a class, has got with each idea."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from cardkit.coach.expert import Idea
from cardkit.coach.hints import ideas
from cardkit.lessons.catalogue import exercise_ids, skills
from cardkit.registry import GAMES, is_built_in
from cardkit.store.attempts import Sitting, find_sittings
from cardkit.store.database import Store

MASTERED, LEARNING, NOT_BEGUN = "mastered", "learning", "not begun"
IN_A_ROW = 3


@dataclass(frozen=True)
class Standing:
    idea: Idea
    players: dict[str, list[str]]
    """Who is at each of the three levels."""


def taught_ideas() -> dict[str, list[Idea]]:
    """For each game, the ideas that a step of the course teaches."""
    steps = {*exercise_ids(), *skills()}
    return {name: [each for each in ideas(name) if each.step in steps] for name in GAMES if is_built_in(name)}


def drill_of(idea: Idea) -> str | None:
    return next((each for each in (f"{idea.step}-drill", idea.step) if each in skills()), None)


def standings(store: Store, players: Sequence[str], as_one: bool = False) -> dict[str, list[Standing]]:
    """With `as_one`, the players are one person, who goes by the first."""
    taught = taught_ideas()
    drills = {idea.step: drill_of(idea) for each in taught.values() for idea in each}
    done: defaultdict[tuple[str, str | None], list[Sitting]] = defaultdict(list)
    for each in find_sittings(store, players, [*drills, *filter(None, drills.values())], as_one):
        done[each.player, each.exercise].append(each)

    def standing(idea: Idea) -> Standing:
        levels: dict[str, list[str]] = {MASTERED: [], LEARNING: [], NOT_BEGUN: []}
        drill = drills[idea.step]
        test, needed = (drill, IN_A_ROW) if drill else (idea.step, 1)
        for player in players[:1] if as_one else players:
            if sum(each.first_try for each in done[player, test][-needed:]) == needed:
                levels[MASTERED].append(player)
            else:
                levels[LEARNING if done[player, test] or done[player, idea.step] else NOT_BEGUN].append(player)
        return Standing(idea, levels)

    return {name: list(map(standing, each)) for name, each in taught.items()}
