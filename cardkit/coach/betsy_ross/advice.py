"""The Betsy Ross coach, and its reasons."""

from cardkit.cards import Card, a_rank
from cardkit.coach.betsy_ross.players import ranked
from cardkit.coach.betsy_ross.tips import blocked, buried
from cardkit.coach.explain import listed
from cardkit.coach.lookahead import Outlook, choose, grounds, search_of, weigh
from cardkit.coach.strategy import NOTHING_LEFT, Hint, Solution
from cardkit.games.betsy_ross import BetsyRoss


def solve(position: BetsyRoss, budget: int) -> Solution:
    return search_of(__package__).solve(position, budget)


def coach(view: BetsyRoss, moves: list[str]) -> str | None:
    return None if view.dead_end() else choose(view, ranked(view, moves), search_of(__package__))


def advise(view: BetsyRoss) -> Hint:
    if view.dead_end():
        return NOTHING_LEFT
    moves = ranked(view, view.moves())
    outlook = weigh(view, moves, search_of(__package__))
    move = outlook.move
    if len(moves) == 1:
        reason = _only_move(view, move)
    else:
        why = grounds(outlook, moves, lambda other: _doing(view, other))
        reason = f"{_instruction(view, move)}. {_pattern(view, outlook, moves) or why}"
    cards = () if move == "R" else (_card(view, move),)
    return Hint(move, reason, _nudge(view), cards, outlook.values, outlook.exact, outlook.noise)


def _card(view: BetsyRoss, move: str) -> Card:
    return view.waste[-1] if move[0] in "WR" else view.stock[0]


def _instruction(view: BetsyRoss, move: str) -> str:
    card = _card(view, move).label
    if move in ("N", "R"):
        return f"Put {card} on the waste" if move == "N" else f"Leave {card} and redeal"
    return f"Play {card}{' from the waste' * (move[0] == 'W')} to foundation {move[-1]}"


def _doing(view: BetsyRoss, move: str) -> str:
    card = _card(view, move).label
    if move in ("N", "R"):
        return f"putting {card} on the waste" if move == "N" else "redealing"
    return f"playing {card} to foundation {move[-1]}"


def _only_move(view: BetsyRoss, move: str) -> str:
    if move == "N":
        needs = listed(map(a_rank, dict.fromkeys(rank for rank in view.needs if rank)), "or")
        return f"Put {view.stock[0].label} on the waste. Nothing fits: the foundations need {needs}."
    if move == "R":
        return f"Redeal. The stock is empty, and {view.waste[-1].label} fits no foundation."
    return f"{_instruction(view, move)}. It is the only move."


def _pattern(view: BetsyRoss, outlook: Outlook, moves: list[str]) -> str | None:
    """Where another move is proved to lose in the last pass, the tip that shows why."""
    if not outlook.wins or view.redeals_left != 0:
        return None
    for other in filter(outlook.doomed, moves):
        reached = view.after(other)
        for finding in buried(reached) + blocked(reached):
            return f"You can still win, but not by {_doing(view, other)}. {finding.text}"
    return None


def _nudge(view: BetsyRoss) -> str:
    if view.pass_number == 1 or view.redeals is None:
        return "Work out what each foundation needs next, then check the hand card and the top of the waste."
    if view.redeals_left:
        return "You have seen the order. Which cards must go now, so that the rest come off in the last pass?"
    return "This is the last pass: whatever goes on the waste must come off again from the top down."
