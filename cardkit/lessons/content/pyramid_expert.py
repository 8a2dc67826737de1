"""Pyramid: the expert's seven ideas, each in an ending that it alone wins."""

from typing import NamedTuple

from cardkit.cards import RANKS
from cardkit.coach.expert import Idea
from cardkit.game import Game, new_game
from cardkit.games.pyramid import ideas
from cardkit.games.pyramid.tips import hopeless
from cardkit.lessons.catalogue import exercise, skill
from cardkit.lessons.exercise import Exercise
from cardkit.lessons.goals import win
from cardkit.lessons.idea_exercises import idea_drill, use_idea
from cardkit.lessons.move_exercises import WholeDeal, reachable
from cardkit.shuffle import Generator

LAST_DEAL = 228
LAST_PASS = 3
KEEP_THE_WIN = "Make the one move that keeps a win."


class Ending(NamedTuple):
    """The top of a pyramid. Every card that is not named has been discarded."""

    rows: str
    stock: str
    waste: str
    rules: str
    in_pass: int
    why: str = ""

    def game(self) -> Game:
        piles = {"pyramid": self.rows.split("/"), "stock": self.stock, "waste": self.waste, "discarded": "..."}
        return new_game("pyramid", position={**piles, "pass": self.in_pass}, rules=self.rules)

    def task(self, order: str = KEEP_THE_WIN) -> str:
        if self.rules == "house":
            return f"You may redeal as often as you like. {order}"
        return (
            f"{'This is the last pass' if self.in_pass == LAST_PASS else 'You have one redeal left'}. {order}"
        )


ENDINGS = {
    ideas.keeps_partners: Ending(
        "JC/JS 4H/AC QS QD/8H - - 2D",
        "2H 5D 9D 4D 9H",
        "AH",
        "house",
        2,
        "Q♠ must be kept for A♣, whose other queen lies under 2♦. A♥ can have Q♦ later.",
    ),
    ideas.safe_first: Ending(
        "3C/7C 7H/TS 3H TD/6H QH - -",
        "3D TC 8S 5H 6C AD",
        "",
        "house",
        2,
        "Q♥ goes first, with A♦. Then 10♦ pairs with 3♥, and 3♦ comes round again for 10♠.",
    ),
    ideas.opens_up: Ending(
        "2H/9D QC/4S TH 2C/6C - 6H -",
        "3C 5S 7D JD 9C 4D AD JC",
        "8D 7S",
        "classic",
        3,
        "6♥ counts three: itself, 10♥ and 2♣. 6♣ counts only two. Now 10♥ is free in time for 3♣.",
    ),
    ideas.follows_on: Ending(
        "7C/9C 7H",
        "6H",
        "4C 6C",
        "classic",
        3,
        "Either 6 takes 7♥, but only 6♣ uncovers 4♣, which pairs with 9♣ at once.",
    ),
    ideas.spares_partners: Ending(
        "7C/4D -",
        "6H 8C 5C 9S",
        "6S 2C JD 7D",
        "classic",
        3,
        "7♣ needs a 6, and 6♠ is buried for good. 8♣ and 5♣ can pair with each other, which leaves 6♥ on top of the waste.",
    ),
    ideas.waits_inside: Ending(
        "TS/TD 4H/4D 3H 9C/- QD 9H 3C",
        "3D TC AC 9D",
        "4C",
        "classic",
        2,
        "Only Q♦ covers 4♦. Once it has gone, 9♥ pairs with 4♦, and 4♣ is left for 9♣.",
    ),
    ideas.plays_through: Ending(
        "5H/JH 5C/9D - -",
        "2C 8S 4D",
        "8D",
        "classic",
        3,
        "5♣ waits for 8♠, which would otherwise have buried 2♣. So 2♣ is still there for J♥, and 8♦ for 5♥.",
    ),
}
"""In the order of teaching."""


def _teach(idea: Idea, known: list[Idea]) -> None:
    ending = ENDINGS[idea]

    @exercise(idea.step)
    def in_an_ending() -> Exercise:
        task, why = ending.task(), ending.why
        return use_idea(ending.game(), idea, task=task, why=why, known=known, goal=win())

    if idea is not ideas.plays_through:
        idea_drill("pyramid", idea, rules=ending.rules, known=known)


for count, each in enumerate(ENDINGS, 1):
    _teach(each, list(ENDINGS)[:count])


@skill(ideas.plays_through.name, id=f"{ideas.plays_through.step}-drill")
def last_passes(generator: Generator) -> Exercise | None:
    """A whole deal's line is too long to hold in the head, so these are short endings."""
    lows = generator.shuffled([*generator.shuffled(range(1, 7))[:3]] * 2)[:5]
    names = generator.shuffled([RANKS[rank - 1] for low in lows for rank in (low, 13 - low)])
    rows = f"{names[0]}/{' '.join(names[1:3])}/{' '.join(names[3:5])} -"
    ending = Ending(rows, " ".join(names[6:]), names[5], "classic", LAST_PASS)
    start = ending.game()
    view, moves = start.view(), start.legal_moves()
    if not any(ideas.plays_through(view, move) for move in moves):
        return None
    if reachable(view.after(ideas.EXPERT.without(ideas.plays_through).pick(view, moves, None)), win()):
        return None
    task = ending.task("Play on in your head, then make a move that keeps a win.")
    return use_idea(
        start,
        ideas.plays_through,
        task=task,
        why="The natural move loses, but that one keeps a win.",
        goal=win(),
    )


@exercise("pyramid-expert/whole-deal")
def whole_deal() -> Exercise:
    return WholeDeal(
        title="A whole deal",
        task="Clear the pyramid. The first lesson's tips lose this deal, and the ideas win it.",
        start=new_game("pyramid", deal=LAST_DEAL),
        goal=win(),
        fault=hopeless,
        player="expert",
        nudge="Before you spend a card from the stock, count: is its rank short? Is there a safe pair to take first?",
        why="You cleared a pyramid that the tips cannot. Well played!",
    )
