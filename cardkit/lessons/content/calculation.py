"""Calculation: the rules, then the expert's seven ideas, each in an ending that only that idea wins."""

from dataclasses import replace

from cardkit.coach.expert import Idea
from cardkit.coach.explain import listed
from cardkit.game import Game, new_game
from cardkit.games.calculation import ideas
from cardkit.games.calculation.rules import Calculation
from cardkit.games.calculation.tips import buried_rank
from cardkit.games.sir_tommy.rules import NUMBERS
from cardkit.games.sir_tommy.words import lays, playable
from cardkit.lessons.catalogue import exercise, skill
from cardkit.lessons.content.sir_tommy_expert import clear_cut
from cardkit.lessons.drill_tools import random_deal
from cardkit.lessons.exercise import Exercise, Verdict, wrong
from cardkit.lessons.goals import score, win
from cardkit.lessons.idea_exercises import decides, use_idea
from cardkit.lessons.move_exercises import MakeMove, Reach, WholeDeal
from cardkit.shuffle import Generator

LAST_DEAL = 22
TAUGHT = (
    ideas.plays_up,
    ideas.avoids_reversal,
    ideas.keeps_places,
    ideas.buries_close,
    ideas.keeps_room,
    ideas.waits_longest,
    ideas.keeps_level,
)
FEWEST, MOST = 2, 8
"""How many cards wait in a drill. Its task has to give the plan for each."""


def _table(foundations: str, piles: list[str], stock: str = "") -> Game:
    return new_game("calculation", position={"foundations": foundations, "piles": piles, "stock": stock})


def _to_win(idea: Idea, start: Game, task: str, why: str) -> Exercise:
    return use_idea(start, idea, task=task, why=why, goal=win(), fault=buried_rank)


@exercise("calculation/counting")
def counting() -> Exercise:
    return Reach(
        title="Four ways to count",
        task="Play four cards to the foundations in four moves.",
        start=_table("A 2 3 4", ["KS 3D", "9C QH", "JD 7H", "10S"], "8C 5D"),
        goal=score(8, within=4),
        hide=("prompt",),
        nudge="Start with the hand card, and follow the foundation that counts in 4s. Past 13, take 13 away.",
        why="4, 8, queen (12), then 16 − 13 = 3, then 7. Suits do not matter.",
    )


@exercise(ideas.plays_up.step)
def plays_up() -> Exercise:
    return _to_win(
        ideas.plays_up,
        _table("K K 4 A", ["5D", "9C", "7H KS", "10S"], "KC"),
        "K♣ is the last card of the stock. Make the move that keeps the win.",
        "The king need not be laid at all: first the 5 goes up, then the 9, and then there is a place for it.",
    )


@exercise(ideas.avoids_reversal.step)
def avoids_reversal() -> Exercise:
    return _to_win(
        ideas.avoids_reversal,
        _table("K K K J", ["6H", "KS 9C", "10D", "AC"], "5S 2H"),
        "Only foundation 4 is unfinished, and only a 2 comes after 5♠. Lay it so that you can still win.",
        "Counting in 4s, the 6, the 10 and the ace all go before the 5. Only the 9 and king go after it. Watch.",
    )


@exercise(ideas.keeps_places.step)
def keeps_places() -> Exercise:
    return _to_win(
        ideas.keeps_places,
        _table("10 7 K K", ["JH", "9D", "QS JD KC", "KS"]),
        "Two cards can go up. Decide which foundation each jack is for, then make the move that wins.",
        "J♥ must go to foundation 2, which can then take the king off J♦. That leaves J♦ for foundation 1. Watch.",
    )


@exercise(ideas.buries_close.step)
def buries_close() -> Exercise:
    return _to_win(
        ideas.buries_close,
        _table("9 K K A", ["JH", "5C QD", "KD", "KC"], "9D 10H"),
        "Only a 10 comes after 9♦. Work out the 9's turn, then lay it so that you can still win.",
        "This 9 is for turn 12 of foundation 4. Only a king's turn is later than that. Watch.",
    )


@exercise(ideas.keeps_room.step)
def keeps_room() -> Exercise:
    return _to_win(
        ideas.keeps_room,
        _table("K K K 7", ["KS", "2D", "5H AC", "6H"], "10S 9C JD"),
        "A 9 and a jack are still to come. Lay 10♠ so that you win in whichever order they come.",
        "The ace's turn is just after the 10's, and the king stays free for the 9. Watch.",
    )


@exercise(ideas.waits_longest.step)
def waits_longest() -> Exercise:
    return _to_win(
        ideas.waits_longest,
        _table("5 K K 10", ["KS QD JC AH 10S", "KH", "7D", "8C"], "9S 5H 9D 6C"),
        "A 5, a 6 and another 9 are still to come. Lay 9♠ so that you win in whatever order they come.",
        "This 9 takes the late turn, on foundation 4. The 5 can lie on it, and the other 9 on the 10. Watch.",
    )


@exercise(ideas.keeps_level.step)
def keeps_level() -> Exercise:
    start = _table("J 10 K K", ["AS", "3D", "7C 5H", "JS 9D"], "QH KS KD QC")
    made = _to_win(
        ideas.keeps_level,
        start,
        "Two kings and a queen are still to come. Play Q♥ to the foundation that wins in whatever order they come.",
        "Foundation 2 was behind, so more cards were waiting for it. Now the piles clear before a king needs one.",
    )
    assert isinstance(made, MakeMove)

    def check(move: str) -> Verdict:
        if not lays(move):
            return made.verdicts[move]
        text = "That only puts the choice off. Play the queen to one of the two foundations that need it."
        return wrong("did not play", text, shows=lambda end: end.score == start.score)

    return replace(made, check=check)


def _plan_in_words(view: Calculation, idea: Idea) -> str:
    """Late in a game, only as much of it as the choice turns on."""
    places = ideas.waiting(view)
    ranks = {card.rank for card in (playable(view) if idea is ideas.keeps_places else places)}
    in_order = sorted((card for card in places if card.rank in ranks), key=places.__getitem__)
    cards = {at: [card for card in in_order if places[card][0] == at - 1] for at in NUMBERS}
    return "; ".join(f"{listed(each)} for foundation {at}" for at, each in cards.items() if each)


def _suits(view: Calculation, idea: Idea, known: tuple[Idea, ...]) -> bool:
    fitting = playable(view)
    if idea is ideas.keeps_places:
        return any(idea(view, move) for move in view.moves())
    if idea is ideas.plays_up:  # the play that is easy to miss, while the eye is on the hand card
        return len(fitting) == 1 and view.hand not in fitting and bool(idea(view, "1"))
    if idea is ideas.keeps_level:
        return decides(view, idea, known)
    return (
        not fitting and decides(view, idea, known) and (idea is ideas.waits_longest or clear_cut(view, known))
    )


def _drill(idea: Idea) -> None:
    """The ideas go by a plan, so unlike other games' drills, these must say what it is."""
    known, most = TAUGHT[: TAUGHT.index(idea) + 1], MOST * (3 if idea is ideas.keeps_places else 1)

    @skill(idea.name, id=f"{idea.step}-drill")
    def drill(generator: Generator) -> Exercise | None:
        game, fewest = random_deal("calculation", generator), FEWEST + generator.below(MOST - FEWEST)
        while (view := game.view()).stock and (count := sum(map(len, view.piles))) <= most:
            if count >= fewest and _suits(view, idea, known):
                task = f"The plan has {_plan_in_words(view, idea)}. Make the best move."
                return use_idea(game, idea, task=task, known=known)
            game.play(ideas.EXPERT.pick(view, view.moves(), None))
        return None


for each in TAUGHT:
    _drill(each)


@exercise("calculation/whole-deal")
def whole_deal() -> Exercise:
    return WholeDeal(
        title="A whole deal",
        task="Win this deal. The seven ideas are enough.",
        start=new_game("calculation", deal=LAST_DEAL),
        goal=win(),
        player="expert",
        fault=buried_rank,
        nudge="Which foundation is each card waiting for? Play what the plan allows, and keep room for kings.",
        why="All four foundations, with no redeal. Well played!",
    )
