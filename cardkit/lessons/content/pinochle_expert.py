"""Pinochle: the expert's seven ideas, each at a moment from one of its hands against `tips`."""

from cardkit.coach.expert import Idea
from cardkit.coach.players import play_out
from cardkit.game import new_game
from cardkit.games.pinochle import ideas
from cardkit.lessons.catalogue import exercise
from cardkit.lessons.exercise import Exercise
from cardkit.lessons.goals import win
from cardkit.lessons.idea_exercises import first_moves, idea_drill, use_idea
from cardkit.lessons.move_exercises import WholeDeal

LAST_DEAL = 53
MOMENTS = {
    ideas.counts_the_trick: (
        51,
        37,
        "You have no spade, so any card may go. Which makes the most of this trick?",
    ),
    ideas.leads_points: (60, 16, "It is your lead. Which card is the most likely to bring home points?"),
    ideas.keeps_aces: (25, 0, "Lead to the first trick. Put points to work, but spend nothing dear."),
    ideas.keeps_top_trumps: (61, 41, "Three of your cards take this trick. Which should you spend?"),
    ideas.keeps_one_away: (36, 5, "You must follow suit, and will lose this trick. Which diamond should go?"),
    ideas.keeps_two_away: (65, 5, "Any of your spades takes this trick. Which can you best spare?"),
    ideas.forces_trumps: (
        181,
        40,
        "The draw pile is gone, and they hold nothing but trumps. What do you lead?",
    ),
}
"""In the order of teaching: the deal, how many cards have been played, and the task."""


def _teach(idea: Idea, known: list[Idea]) -> None:
    deal, played, task = MOMENTS[idea]

    @exercise(idea.step)
    def moment() -> Exercise:
        hand = play_out(new_game("pinochle", deal=deal, hands=1), "expert", "tips")
        return use_idea(first_moves(hand, played), idea, task=task, known=known)

    idea_drill("pinochle", idea, rules="house", known=known)


for count, each in enumerate(MOMENTS, 1):
    _teach(each, list(MOMENTS)[:count])


@exercise("pinochle-expert/whole-hand")
def whole_hand() -> Exercise:
    return WholeDeal(
        title="A whole hand",
        task="Beat the computer. The first lessons' tips lose this hand, and the seven ideas win it.",
        start=new_game("pinochle", deal=LAST_DEAL, hands=1),
        goal=win(),
        player="expert",
        nudge="Before each card, look for melds that are one or two away. Then count the trick.",
        why="You won a hand that the tips lose. Well played!",
    )
