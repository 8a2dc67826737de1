"""Pinochle: the expert's seven ideas, each at a moment from one of its hands against `tips`."""

from cardkit.coach.expert import Idea
from cardkit.coach.explain import listed
from cardkit.coach.players import play_out
from cardkit.game import new_game
from cardkit.games.pinochle import ideas
from cardkit.games.pinochle.tips import other_hand
from cardkit.games.pinochle.view import PinochleView
from cardkit.lessons.catalogue import exercise
from cardkit.lessons.exercise import Exercise
from cardkit.lessons.goals import win
from cardkit.lessons.idea_exercises import first_moves, idea_drill, knowing, use_idea
from cardkit.lessons.move_exercises import WholeDeal

LAST_DEAL, SHORT_HAND, MARGIN = 53, 6, 4
MOMENTS = {
    ideas.counts_the_trick: (
        51,
        37,
        "You have no spade, so any card may go. Which makes the most of this trick?",
    ),
    ideas.leads_points: (60, 16, "It is your lead. Which card is the most likely to bring home points?"),
    ideas.keeps_aces: (25, 0, "Lead to the first trick. Put points to work, but spend nothing dear."),
    ideas.keeps_top_trumps: (61, 41, "Three of your cards take this trick. Which should you spend?"),
    ideas.keeps_one_away: (
        36,
        5,
        "You will lose this trick. One Q♦ and both J♣ are still out. Which diamond should go?",
    ),
    ideas.keeps_two_away: (
        65,
        5,
        "Any spade takes this trick. Both J♦ and both A♣ are still out. Which can you best spare?",
    ),
    ideas.forces_trumps: (
        181,
        40,
        "The draw pile is gone, and they hold two 10♦ and two Q♦. What do you lead?",
    ),
}
"""In the order of teaching: the deal, how many cards have been played, and the task."""


def _teach(idea: Idea, known: list[Idea]) -> None:
    deal, played, task = MOMENTS[idea]

    @exercise(idea.step)
    def moment() -> Exercise:
        hand = play_out(new_game("pinochle", deal=deal, hands=1), "expert", "tips")
        return use_idea(first_moves(hand, played), idea, task=task, known=known)

    # Other drills stop in the second trick, while every card that has been played is still on the table.
    late = idea is ideas.forces_trumps

    def suits(view: PinochleView) -> bool:
        return (not late or len(view.hand) <= SHORT_HAND) and _clear(view, known)

    idea_drill(
        "pinochle",
        idea,
        rules="house",
        known=known,
        suits=suits,
        told=_their_hand,
        most_moves=48 if late else 4,
    )


def _clear(view: PinochleView, known: list[Idea]) -> bool:
    """Whether rounding in someone's head could not change the answer."""
    cases = knowing("pinochle", known).cases(view, view.moves()) if len(view.moves()) > 1 else {}
    totals = sorted({case.worth(known) for case in cases.values()})
    return len(totals) > 1 and totals[-1] - totals[-2] >= MARGIN


def _their_hand(view: PinochleView) -> str:
    return f"They hold {listed(other)}." if (other := other_hand(view)) else ""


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
