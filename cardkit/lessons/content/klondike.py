"""Klondike: the rules, and then the expert's seven ideas."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from cardkit.coach.expert import Expert, Idea
from cardkit.coach.players import play_out
from cardkit.game import Game, new_game
from cardkit.games.klondike import ideas
from cardkit.games.klondike.rules import Klondike
from cardkit.lessons.catalogue import exercise
from cardkit.lessons.exercise import Exercise
from cardkit.lessons.goals import Goal, score, win
from cardkit.lessons.idea_exercises import first_moves, idea_drill, use_idea
from cardkit.lessons.move_exercises import Reach, WholeDeal

LAST_DEAL = 13


def _table(columns: str, foundations: str = "", waste: str = "", stock: str = "", in_pass: int = 1) -> Game:
    piles = {"columns": columns.split("/"), "foundations": foundations, "waste": waste, "stock": stock}
    return new_game("klondike", position={**piles, "pass": in_pass})


def _dealt(deal: int, played: int, rules: str = "house") -> Game:
    return first_moves(play_out(new_game("klondike", deal=deal, rules=rules), "expert"), played)


def _turn_up(start: Game, within: int) -> Goal:
    def face_down(position: Klondike) -> int:
        return sum(not card.rank for column in position.columns for card in column)

    before, limit = face_down(start.view()), f"in {within} move{'s' * (within > 1)}"
    return Goal(f"turn up a face-down card {limit}", lambda end: face_down(end) < before, within=within)


@exercise("klondike/foundations")
def foundations() -> Exercise:
    return Reach(
        title="Up in suit",
        task="Score three cards in three moves.",
        start=_table("2H/3S/AH/9C/3H/2C/JD", stock="..."),
        goal=score(3, within=3),
        nudge="A foundation starts with an ace. Which card of the same suit comes next?",
        why="Ace, 2, 3, all hearts. 2♣ must wait for A♣.",
    )


@exercise("klondike/columns")
def columns() -> Exercise:
    start = _table("9D/9C/QS/? ? 8H/5S/7H/3D", stock="...")
    return Reach(
        title="Down in two colours",
        task="Turn up a face-down card in one move.",
        start=start,
        goal=_turn_up(start, 1),
        hide=("targets",),
        nudge="8♥ is red. It needs a black card that is one higher.",
        why="A red 8 goes on a black 9. The card that it covered turns over by itself.",
    )


@exercise("klondike/runs")
def runs() -> Exercise:
    start = _table("6S 5H 4C/7D/? ? KH QS/9S/JC/3S/9H", stock="...")
    return Reach(
        title="Runs and kings",
        task="Turn up a face-down card in two moves.",
        start=start,
        goal=_turn_up(start, 2),
        nudge="K♥ can only go into an empty column. Which column can you empty in one move?",
        why="One run left its column empty, and the king took its own run there.",
    )


@exercise("klondike/stock")
def stock() -> Exercise:
    start = _table(
        "? ? 6H/8D/? ? QS/? ? ? 4H/? ? ? ? QC/? ? ? ? ? 2S/? ? ? ? ? 4D", waste="7S ... 9H", in_pass=2
    )
    return Reach(
        title="The stock and the waste",
        task="7♠ is at the bottom of the waste. Turn up a face-down card in four moves.",
        start=start,
        goal=_turn_up(start, 4),
        nudge="Redeal, and turn the stock once. Where can 7♠ go, and what can go on it?",
        why="7♠ came back first, went on 8♦, and made a place for 6♥.",
    )


class Moment(NamedTuple):
    """A point in a game, from which the expert wins after the right move, and loses after the tempting one."""

    start: Callable[[], Game]
    task: str
    tempting: str


MOMENTS = {
    ideas.digs: Moment(partial(_dealt, 152, 0), "Two black 8s want one red 9. Which should have it?", "45"),
    ideas.scores_safely: Moment(
        partial(
            _table,
            "6D/7H/3C/7S 6H | 8D/AH 5D QD 9D | JD TC 9H 8S 7D/4D JC 9C | TS/KD JS 5H 4S 4C | QH",
            "2C 2D 2S",
            "2H TH 4H 8C KH 3H 6C 3D",
            "QS KC KS JH TD 3S 9S 5C QC 7C 5S 8H 6S",
            2,
        ),
        "Two 3s could be scored. Score the one that is safe.",
        "3F",
    ),
    ideas.prepares: Moment(
        partial(
            _table,
            "4H/JS | 7C 6D/QD 8H | TH/QH | KD/9D TS 8C QS | 4D/AC JC 7H 3S KH | 8S 7D 6S 5H 4S 3H/9S 9C 6C | KS",
            "2D 2H 2S",
            "8D 5C QC 5D TC TD 3C 4C KC 7S 5S",
            "9H 6H 3D JH 2C JD",
        ),
        "No move turns up a card yet. Make the one that leads to it.",
        "6F",
    ),
    ideas.waits: Moment(partial(_dealt, 164, 4), "4♥ has a place to go. Make the best move.", "W7"),
    ideas.shifts: Moment(
        partial(_dealt, 207, 26, "classic"),
        "The stock turns in threes, and you need 6♣. Read the stock's order, then make the best move.",
        "W2",
    ),
    ideas.builds: Moment(
        partial(
            _table,
            "KS QD/9H 8C 7D 6C/3C/5C | 8H/7H 2C 8D 9D | JH/TH 5H 4H QC 2H | KC/6H JS 7C JC 6D 5D | 3H",
            "AC 3D AH 9S",
            "JD 9C KH TD 4C TC KD QS QH TS",
            "4D",
            2,
        ),
        "The stock has nothing that you need. Where should 10♠ go?",
        "WF",
    ),
    ideas.clears: Moment(
        partial(
            _table,
            "/KC QH JC TD 9C 8H/JD TC/KS//9H 8S 7H 6S 5H 4S 3H 2S/QD JH AS | JS TH 9S 8D 7S 6H",
            "8C 7D 2H",
            "3S KD 4H KH TS 5S 9D QS",
            "QC",
            2,
        ),
        "Three runs can change columns. Move the one that frees something.",
        "63",
    ),
}


def _teach(idea: Idea, known: list[Idea]) -> None:
    moment, so_far, before = MOMENTS[idea], Expert(known), Expert(known[:-1])

    @exercise(idea.step)
    def at_a_moment() -> Exercise:
        return use_idea(moment.start(), idea, task=moment.task)

    def suits(view: Klondike) -> bool:
        """An idea that is yet to be taught must not break a tie."""
        moves = view.moves()
        if view.gaps < 2 or so_far.pick(view, moves, None) == before.pick(view, moves, None):
            return False
        return so_far.best(so_far.cases(view, moves)) == ideas.EXPERT.best(ideas.EXPERT.cases(view, moves))

    idea_drill("klondike", idea, rules="classic" if idea is ideas.shifts else "house", suits=suits)


for count, each in enumerate(MOMENTS, 1):
    _teach(each, list(MOMENTS)[:count])


@exercise("klondike/whole-deal")
def whole_deal() -> Exercise:
    return WholeDeal(
        title="A whole deal",
        task="Build all four foundations. The seven ideas win this deal.",
        start=new_game("klondike", deal=LAST_DEAL),
        goal=win(),
        player="expert",
        nudge="Dig, score what is safe, make a place. If you can do none of those, turn the stock.",
        why="All 52 cards are home. Well played!",
    )
