"""The Pyramid coach, and its reasons."""

from cardkit.cards import Cards
from cardkit.coach.explain import listed
from cardkit.coach.lookahead import Outlook, choose, grounds, search_of, weigh
from cardkit.coach.pyramid.players import cards_of, ranked
from cardkit.coach.pyramid.tips import freed_by, never_goes
from cardkit.coach.strategy import NOTHING_LEFT, Hint, Solution
from cardkit.games.pyramid import Pyramid


def solve(position: Pyramid, budget: int) -> Solution:
    return search_of(__package__).solve(position, budget)


def coach(view: Pyramid, moves: list[str]) -> str | None:
    return None if _nothing_left(view, moves) else choose(view, ranked(view, moves), search_of(__package__))


def advise(view: Pyramid) -> Hint:
    moves = ranked(view, view.moves())
    if _nothing_left(view, moves):
        return NOTHING_LEFT
    outlook = weigh(view, moves, search_of(__package__))
    move = outlook.move
    if len(moves) > 1:
        why = _pattern(view, outlook, moves) or grounds(outlook, moves, lambda other: _doing(view, other))
    else:
        why = "It is the only move." if "+" in move else "No two cards that you may pair add up to 13."
    reason = f"{_instruction(view, move)}. {why}"
    return Hint(move, reason, _nudge(moves), _cards(view, move), outlook.values, outlook.exact, outlook.noise)


def _nothing_left(view: Pyramid, moves: list[str]) -> bool:
    return not any("+" in move for move in moves) and view.dead_end()


def _cards(view: Pyramid, move: str) -> Cards:
    return cards_of(move) if "+" in move else view.stock[:1]


def _instruction(view: Pyramid, move: str) -> str:
    if "+" not in move:
        return f"Put {view.stock[0].label} on the waste" if view.stock else "Redeal"
    freed = freed_by(view, move)
    return f"Pair {listed(cards_of(move), 'with')}" + (f", which frees {listed(freed)}" if freed else "")


def _doing(view: Pyramid, move: str) -> str:
    if "+" not in move:
        return f"putting {view.stock[0].label} on the waste" if view.stock else "redealing"
    return f"pairing {listed(cards_of(move), 'with')}"


def _pattern(view: Pyramid, outlook: Outlook, moves: list[str]) -> str | None:
    """A card that can never go, now or after a tempting pair."""
    for finding in never_goes(view):
        return f"Only the score is left to play for, as {finding.text}"
    losing = {other: never_goes(view.after(other)) for other in moves if "+" in other}
    for other, findings in losing.items():
        # Among sampled moves, this is the whole reason only if there is no third choice.
        if findings and other != outlook.move and (outlook.wins or (not outlook.exact and len(moves) == 2)):
            return f"After {_doing(view, other)}, {findings[0].text}"
    return None


def _nudge(moves: list[str]) -> str:
    if len(moves) == 1:
        return "Do any two cards in reach add up to 13? Check the free cards, the hand card and the waste."
    return "Look for 13s, and before you take one, count the partners left for the covered cards."
