"""The reason for the coach's move in Betsy Ross."""

from cardkit.cards import Card, a_rank
from cardkit.coach.explain import grounds, listed
from cardkit.coach.strategy import Hint, Outlook
from cardkit.games.betsy_ross.rules import BetsyRoss
from cardkit.games.betsy_ross.tips import blocked, buried


def explain(view: BetsyRoss, outlook: Outlook) -> Hint:
    move = outlook.move
    if len(view.moves()) == 1:
        reason = _only_move(view, move)
    else:
        why = _pattern(view, outlook) or grounds(outlook, lambda path: _doing(view, path[0]))
        reason = f"{_instruction(view, move)}. {why}"
    return outlook.hint(reason, _nudge(view), () if move == "R" else (_card(view, move),))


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


def _pattern(view: BetsyRoss, outlook: Outlook) -> str | None:
    """Where another move is proved to lose in the last pass, the tip that shows why."""
    if not outlook.wins or view.redeals_left != 0:
        return None
    for other in filter(outlook.doomed, outlook.values):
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
