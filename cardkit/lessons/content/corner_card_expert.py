"""Corner Card: the expert's seven ideas, each in a position that it decides."""

from typing import NamedTuple

from cardkit.coach.expert import Idea
from cardkit.game import Game, new_game
from cardkit.games.corner_card import ideas
from cardkit.lessons.catalogue import exercise, skill
from cardkit.lessons.content.corner_card import covered_in_talon, score_cards, table
from cardkit.lessons.drill_tools import random_deal
from cardkit.lessons.exercise import Exercise
from cardkit.lessons.goals import Goal, win
from cardkit.lessons.idea_exercises import idea_drill, knowing, use_idea
from cardkit.lessons.move_exercises import WholeDeal
from cardkit.shuffle import Generator

LAST_DEAL = 129
TO_WIN = "The hand card is the last of the stock. Only one move still wins: make it."


class Moment(NamedTuple):
    start: Game
    goal: Goal
    task: str
    why: str


def _moment(idea: Idea) -> Moment:
    match idea:
        case ideas.score_first:
            start = table("A", "KC 9D 8H JS", ["KH", "QH", "QS JD", "TH"], "KD", "JH TD 9H KS QD")
            why = "J♦ moved aside, so Q♠ can score. That empties its pile, and you have your space back."
            return Moment(start, win(), TO_WIN, why)
        case ideas.build_down:
            start = table("A", "AC AD AH AS", ["9S", "8H", "KD", "JD", "5D"], "7C", "2C QH")
            task = "Make the first of three moves that will score 2♣."
            why = "Joining came first: with 7♣ on top, 8♥ could not have moved. Now Q♥ has a space to go to."
            return Moment(start, score_cards("2C", 3), task, why)
        case ideas.slide_under:
            start = table("A", "JC TD KH 7S", ["", "KS", "JS", "TS", "QS"], "KC", "9S 8S JD QC QD KD")
            why = "Q♠ can move onto the red king, so K♦ costs you no space. K♣ would have used the space up."
            return Moment(start, win(), TO_WIN, why)
        case ideas.dig:
            start = table("9", "7C 5D 8H AS", ["6S", "", "8S", "7S", "5S"], "3S", "7D 8C 8D 6D 2S 4S")
            why = "3♠ had the shorter wait, but only lifting 4♠ reaches 2♠. Now the spades can all run home."
            return Moment(start, win(), TO_WIN, why)
        case ideas.count_the_wait:
            start = table("A", "2C AD AH AS", ["KC", "JC", "7D"], "9S 5C 4C KD 9H 3C")
            task = "The next cards will be 5♣, 4♣, K♦, 9♥ and 3♣. Place 9♠ so that those clubs can score in eight moves."
            return Moment(
                start,
                score_cards("3C 4C 5C", 8),
                task,
                "9♠ counts 3 − 7 = −4. Both spaces are better kept for the clubs.",
            )
        case ideas.talon_first:
            start = table("A", "7C KD 7H JS", ["9C", "JH", "JC", "KC"], "KS", "QS TH 8H 8C QC KH QH TC 9H")
            why = "Each card waits for one other, but only 9♥ was in the way. K♠ can wait where it is."
            return Moment(start, win(), TO_WIN, why)
        case _:
            start = table("A", "AC AD AH 5S", ["KC", "JC", "5D"], "9D 7H 2C", "3C QS")
            task = "The next cards will be 7♥ and 2♣. Make the first of six moves that will score 2♣ and 3♣."
            return Moment(
                start,
                score_cards("2C 3C", 6),
                task,
                "Q♠ counts 3 − 6 + 3 + 1 = 1, so it just earns a space. That frees 3♣ for the other.",
            )


def _teach(idea: Idea, known: list[Idea]) -> None:
    @exercise(idea.step)
    def moment() -> Exercise:
        start, goal, task, why = _moment(idea)
        return use_idea(start, idea, task=task, why=why, known=known, goal=goal, fault=covered_in_talon)

    if idea is not ideas.count_the_wait:
        idea_drill("corner-card", idea, rules="house", known=known, suits=lambda view: len(view.waste) <= 12)


@skill(ideas.count_the_wait.name, id=f"{ideas.count_the_wait.step}-drill")
def counting(generator: Generator) -> Exercise | None:
    """Half the time the answer is to keep the space, which a player with no ideas would do too."""
    game, keep = random_deal("corner-card", generator, "house"), generator.below(2)
    known = ideas.EXPERT.rules[: ideas.EXPERT.rules.index(ideas.count_the_wait) + 1]
    learner = knowing("corner-card", known)
    while (view := game.view()).stock and (move := ideas.EXPERT(view, moves := view.moves())):
        if view.cross.count(()) == 1 and (move == "DT") == keep:
            best = learner.best(cases := learner.cases(view, moves))
            said = [by for by, _ in cases[move].said]
            if best == [move] and set(said) <= {ideas.count_the_wait}:
                return use_idea(game, ideas.count_the_wait, known=known)
        game.play(move)
    return None


for count, each in enumerate(ideas.EXPERT.rules, 1):
    _teach(each, list(ideas.EXPERT.rules[:count]))


@exercise("corner-card-expert/whole-deal")
def whole_deal() -> Exercise:
    return WholeDeal(
        title="A deal for an expert",
        task="Win this deal. The first lesson's tips lose it, and the seven ideas win it.",
        start=new_game("corner-card", deal=LAST_DEAL),
        goal=win(),
        player="expert",
        nudge="Score, build, slide under, dig. If none of those works, add up what a space is worth to each card.",
        why="All four corners are complete. You play like the expert!",
    )
