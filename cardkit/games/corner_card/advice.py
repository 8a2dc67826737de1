"""The reason for the coach's move in Corner Card."""

from dataclasses import replace

from cardkit.cards import Card, Cards
from cardkit.coach.explain import grounds
from cardkit.coach.strategy import Hint, Outlook
from cardkit.games.corner_card.cross import Path, card_moved, is_shift
from cardkit.games.corner_card.rules import PILES, CornerCard
from cardkit.games.corner_card.tips import clogs, safe_move, sure_win

NUDGE = "Check what each corner needs, then what each pile could take. Is a space worth spending?"
CROSS_NUDGE = "Before you turn a card, look at what moving cards within the cross would open up."


def explain(view: CornerCard, outlook: Outlook) -> Hint:
    move, path = outlook.move, _first_plan(tuple(outlook.path))
    if move == safe_move(view, view.moves()):
        card = card_moved(view, move)
        reason = f"{card.label} is next for its corner, and no card will need to rest on it, so play it now."
        return outlook.hint(reason, NUDGE, (card,))
    fact, cards = _describe(view, path)
    ours = _outline(view, path)[0]
    rivals = [rival for rival in outlook.rivals if _outline(view, tuple(rival[0]))[0] != ours]
    if sure_win(view):
        verdict = "With this many redeals every pass can score, so the game can be won."
    elif outlook.sampled and path[-1][-1] == "F":
        verdict = ""
    else:
        verdict = grounds(replace(outlook, rivals=rivals), lambda other: _outline(view, tuple(other))[1])
    return outlook.hint(f"{fact} {verdict}", CROSS_NUDGE if is_shift(move) else NUDGE, cards)


def _first_plan(path: Path) -> Path:
    """Moves within the cross, and the one that they make way for. The plain search's paths can run on."""
    return next((path[: at + 1] for at, move in enumerate(path) if not is_shift(move)), path)


def _outline(view: CornerCard, path: Path) -> tuple[object, str]:
    """What tells a plan from those that a reader would take for the same, and the plan in a phrase."""
    if path == ("R",):
        return None, "turning the talon over"
    *shifts, last = path
    for move in shifts:
        view = view.after(move)
    phrase = f"{'rearranging the cross and ' if shifts else ''}putting {_placing(view, last)}"
    return (card_moved(view, last), last[1] if last[1] in "FT" else bool(_under(view, last))), phrase


def _under(view: CornerCard, move: str) -> Cards:
    return view.cross[int(move[1]) - 1][-1:] if move[1] in PILES else ()


def _placing(view: CornerCard, move: str) -> str:
    """Such as "9♣ on 10♦"."""
    under = _under(view, move)
    where = {"F": "in its corner", "T": "on the talon"}.get(
        move[1], f"on {under[0].label}" if under else "in a space"
    )
    return f"{card_moved(view, move).label} {where}"


def _describe(view: CornerCard, path: Path) -> tuple[str, Cards]:
    move = path[0]
    if move == "R":
        return "The stock is empty, so turn the talon over for another pass.", ()
    card, start = card_moved(view, move), f"Put {_placing(view, move)}"
    cards = (card, *_under(view, move))
    if is_shift(move):
        purpose, goal = _purpose(view, path)
        return f"{start}. {purpose}".strip(), tuple(dict.fromkeys(cards + goal))
    if move[1] == "F":
        return f"{card.label} is the next card for its corner.", cards
    if move == "DT":
        return f"{start}{_why_discard(view, card)}.", cards
    if move[0] == "T" and len(view.waste) > 1:
        return f"{start}, which uncovers {view.waste[-2].label} in the talon.", (*cards, view.waste[-2])
    why = "so that it does not cover the talon" if move[0] == "D" and view.waste else "where it stays in reach"
    return f"{start}, {why}.", cards


def _why_discard(view: CornerCard, card: Card) -> str:
    takers = [move for move in view.moves() if move[0] == "D" and move != "DT"]
    if not takers:
        return ": no corner or pile can take it as they stand"
    if clogs(view, card) and () in view.cross:
        return ": it is just below the base, and would clog a space"
    return ", where you can still play it after seeing the next card" if len(view.stock) > 1 else " for now"


def _purpose(view: CornerCard, path: Path) -> tuple[str, Cards]:
    """What a path that starts within the cross leads to."""
    steps, end = [move for move in path if is_shift(move)], view
    for move in steps:
        end = end.after(move)
    opening = "That" if len(steps) == 1 else f"It is the first of {len(steps)} moves in the cross, and the last"
    if len(steps) < len(path):
        return f"{opening} lets you put {_placing(end, path[-1])}.", (card_moved(end, path[-1]),)
    for card, later in zip(view.needs, end.needs, strict=True):
        if card and (card != later or (card in end.tops and card not in view.tops)):
            return f"{opening} frees {card.label} for its corner.", (card,)
    if end.cross.count(()) > view.cross.count(()):
        return f"{opening} makes a space, which can take any card.", ()
    if view.waste and any(move[0] == "T" for move in end.moves()):
        return f"{opening} leaves a pile ready for the talon's top card.", view.waste[-1:]
    return "", ()
