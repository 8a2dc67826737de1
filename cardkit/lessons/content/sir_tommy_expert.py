"""Sir Tommy: the expert's seven ideas, each in a position where the first lesson's tips lose."""

from collections.abc import Callable, Sequence
from typing import Any

from cardkit.coach.expert import Idea
from cardkit.game import Game, new_game
from cardkit.games.sir_tommy import ideas
from cardkit.games.sir_tommy.rules import SirTommy
from cardkit.games.sir_tommy.tips import buried_rank, fatal_piles
from cardkit.games.sir_tommy.words import playable
from cardkit.lessons.catalogue import exercise
from cardkit.lessons.exercise import Exercise
from cardkit.lessons.goals import Goal, win
from cardkit.lessons.idea_exercises import idea_drill, knowing, use_idea
from cardkit.lessons.move_exercises import WholeDeal

LAST_DEAL = 34
TAUGHT = (
    ideas.buries_close,
    ideas.keeps_room,
    ideas.buries_once,
    ideas.digs,
    ideas.makes_a_run,
    ideas.plays_up,
    ideas.saves_the_last,
)
CLEAR, TALLEST = 5, 9
"""A drill's best move wins by so many points, and its piles are no taller."""


def _table(foundations: str, piles: list[str], stock: str = "", rules: str = "classic") -> Game:
    position = {"foundations": foundations, "piles": piles, "stock": stock}
    return new_game("sir-tommy", rules=rules, position=position)


def _known(idea: Idea) -> tuple[Idea, ...]:
    """To play what you can is one of the first lesson's tips."""
    return (ideas.plays_up, *TAUGHT[: TAUGHT.index(idea) + 1])


def _to_win(idea: Idea, start: Game, task: str, why: str) -> Exercise:
    return use_idea(start, idea, task=task, why=why, known=_known(idea), goal=win(), fault=buried_rank)


@exercise(ideas.buries_close.step)
def buries_close() -> Exercise:
    return _to_win(
        ideas.buries_close,
        _table("K K J 5", ["7D", "8D", "KH QD 10C 9D", "QH JC"], "KD 6H"),
        "K♦ must bury something, and only a 6 comes after it. Lay it so that you can still win.",
        "That buries two cards, but only 2 + 1 = 3 ranks lower. The 7 alone was 6 ranks lower. Watch.",
    )


@exercise(ideas.keeps_room.step)
def keeps_room() -> Exercise:
    return _to_win(
        ideas.keeps_room,
        _table("K K 6 6", ["KS", "QH JC 9D", "8S 8H", "10D JH 9C"], "10S QC KD 7H 7C"),
        "A queen, a king and two 7s are still to come. Lay 10♠ so that you win in whatever order they come.",
        "Burying a 9 costs 5 points. Covering K♠ costs 10, since the queen and king have no other pile. Watch.",
    )


@exercise(ideas.buries_once.step)
def buries_once() -> Exercise:
    return _to_win(
        ideas.buries_once,
        _table("K K 9 8", ["JD QS", "9S KS", "KC", "JS"], "QC 10H 10D"),
        "Only two 10s come after Q♣. Lay it so that you can still win.",
        "The two kings look alike, but one lies on a 9. One higher card over that 9 is enough. Watch.",
    )


@exercise(ideas.digs.step)
def digs() -> Exercise:
    return _to_win(
        ideas.digs,
        _table("K K 10 9", ["QC KS JD", "QS", "-", "KH 10D JS"]),
        "Only one foundation needs a jack, and each jack has one card buried beneath it. Play the one that wins.",
        "J♠ was itself in the 10's way. The queen would still have been under its king. Watch.",
    )


@exercise(ideas.makes_a_run.step)
def makes_a_run() -> Exercise:
    return _to_win(
        ideas.makes_a_run,
        _table("K K 9 9", ["-", "KS", "QC", "10D JS"], "10S QD KD JC", "house"),
        "This is the last round. Plan all four cards, then lay 10♠ so that you can still win.",
        "Now the jack can lie on the queen, and the queen on the king: three runs in one round. Watch.",
    )


@exercise(ideas.plays_up.step)
def plays_up() -> Exercise:
    return _to_win(
        ideas.plays_up,
        _table("K K J 6", ["-", "KC", "10H", "QC 8C QD"], "7C JD 9D KH", "house"),
        "This is the last round. Plan all four cards, then lay 7♣ so that you can still win.",
        "The 7 goes straight up and uncovers Q♦, which then frees the 8. Any other card would have stuck there.",
    )


@exercise(ideas.saves_the_last.step)
def saves_the_last() -> Exercise:
    piles = ["KS KH QD 10C 8S 5H", "KD QS JH 10D 9C 5C", "5S 9D 4C 3H 2S 2D", "5D JC 4H 4S 3C 3D"]
    start = _table("", piles, "2H 7S 6D 7C", "house")

    def round_survived(end: SirTommy) -> bool:
        return not end.dealing and not buried_rank(end)

    return use_idea(
        start,
        ideas.saves_the_last,
        task="Plan the whole round, then lay 2♥ so that the other three need not bury a whole rank.",
        why="Two 5s were buried already. The 2 shields another, so the round cannot bury all four.",
        goal=Goal("lay this round without burying a whole rank", round_survived, lambda end: not end.dealing),
        fault=buried_rank,
    )


def clear_cut(view: Any, known: Sequence[Idea]) -> bool:
    """Whether the best move is far enough ahead that a small slip in counting would not hide it."""
    expert = knowing(view.name, known)
    best, *others = map(expert.merit, expert.cases(view, view.moves()).values())
    close = [*best[:-1], best[-1] - CLEAR]
    return not any(close < merit < best for merit in others)


def _drill(
    idea: Idea, moment: Callable[[SirTommy], object], rules: str = "classic", known: Sequence[Idea] = ()
) -> None:
    known = known or _known(idea)

    def suits(view: SirTommy) -> object:
        tidy = max(map(len, view.piles)) <= TALLEST
        return tidy and moment(view) and not buried_rank(view) and clear_cut(view, known)

    idea_drill("sir-tommy", idea, rules=rules, known=known, suits=suits)


def _nothing_fits(view: SirTommy) -> bool:
    return not playable(view)


_drill(ideas.buries_close, lambda view: _nothing_fits(view) and len(view.stock) < 40)
_drill(ideas.keeps_room, _nothing_fits)
_drill(ideas.buries_once, _nothing_fits)
_drill(ideas.digs, lambda view: playable(view)[1:])
_drill(ideas.makes_a_run, _nothing_fits)
_drill(ideas.plays_up, lambda view: view.dealing, "house")
_drill(
    ideas.saves_the_last,
    lambda view: _nothing_fits(view) and fatal_piles(view),
    known=(ideas.saves_the_last, ideas.buries_close),
)


@exercise("sir-tommy-expert/whole-deal")
def whole_deal() -> Exercise:
    return WholeDeal(
        title="A whole deal",
        task="Win this deal under classic rules. The first lesson's tips lose it, and the seven ideas win it.",
        start=new_game("sir-tommy", deal=LAST_DEAL, rules="classic", shuffle="random"),
        goal=win(),
        player="expert",
        fault=buried_rank,
        nudge="Play what you can, and dig. Otherwise look for a run, count what you bury, and keep room.",
        why="You won a deal that the tips lose. Well played!",
    )
