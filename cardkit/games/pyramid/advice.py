"""The reason for the coach's move in Pyramid."""

from cardkit.cards import Cards
from cardkit.coach.explain import grounds, listed
from cardkit.coach.strategy import Hint, Outlook
from cardkit.games.pyramid.players import cards_of
from cardkit.games.pyramid.rules import Pyramid
from cardkit.games.pyramid.tips import freed_by, never_goes


def explain(view: Pyramid, outlook: Outlook) -> Hint:
    move, moves = outlook.move, view.moves()
    if len(moves) > 1:
        why = _pattern(view, outlook, moves) or grounds(outlook, lambda path: _doing(view, path[0]))
    else:
        why = "It is the only move." if "+" in move else "No two cards that you may pair add up to 13."
    return outlook.hint(f"{_instruction(view, move)}. {why}", _nudge(moves), _cards(view, move))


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
