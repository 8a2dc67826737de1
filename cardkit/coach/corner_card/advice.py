"""The reason for the coach's move in Corner Card."""

from cardkit.cards import Card, Cards
from cardkit.coach.corner_card.cross import Path, card_moved, is_shift
from cardkit.coach.corner_card.plans import Choice, choose, safe_move, sure_win
from cardkit.coach.corner_card.tips import clogs
from cardkit.coach.explain import only_the_odds
from cardkit.coach.strategy import Hint
from cardkit.games.corner_card import PILES, CornerCard

NUDGE = "Check what each corner needs, then what each pile could take. Is a space worth spending?"
CROSS_NUDGE = "Before you turn a card, look at what moving cards within the cross would open up."


def advise(view: CornerCard) -> Hint:
    moves, choice = view.moves(), choose(view)
    values = _values(view, choice)
    if move := safe_move(view, moves):
        card = card_moved(view, move)
        reason = f"{card.label} is next for its corner, and no card will need to rest on it, so play it now."
        if values:
            values[move] = max(values.values())
        return Hint(move, reason, NUDGE, (card,), values, choice.exact or sure_win(view))
    if not choice.path:
        return Hint(None, "I can find no way to bring another card to a corner.")
    fact, cards = _describe(view, choice.path)
    move = choice.path[0]
    reason = f"{fact} {_verdict(view, choice)}".strip()
    return Hint(
        move, reason, CROSS_NUDGE if is_shift(move) else NUDGE, cards, values, choice.exact or sure_win(view)
    )


def _values(view: CornerCard, choice: Choice) -> dict[str, float]:
    if sure_win(view) and view.redeals is None:
        return dict.fromkeys(view.moves(), 1.0)
    if choice.chance is None:
        return {}
    values = {path[0]: chance for plan, chance in choice.rivals for path in plan.paths if len(path) == 1}
    values |= {path[0]: choice.chance for path in choice.same if len(path) == 1}
    # A move within the cross costs nothing if it can be taken back.
    for move in filter(is_shift, view.moves()):
        if move == choice.path[0] or move[::-1] in view.after(move).moves():
            values[move] = choice.chance
    return values


def _verdict(view: CornerCard, choice: Choice) -> str:
    if sure_win(view):
        return "With this many redeals every pass can score, so the game can be won."
    if choice.chance is None:
        return ""
    if not choice.sampled:
        if choice.chance:
            return "There is nothing left to guess, and the game can be won from there."
        return "I can find no win from here, so this plays for the score."
    ours = _outline(view, choice.path)[0]
    rivals = [(chance, *_outline(view, plan.paths[0])) for plan, chance in choice.rivals]
    rivals = [rival for rival in rivals if rival[1] != ours]
    if not rivals or choice.path[-1][-1] == "F":
        return ""
    chance, _, other = max(rivals, key=lambda rival: rival[0])
    if not (chance or choice.chance):
        return "None of my trial games was won from here, so this plays for the score."
    return only_the_odds(choice.chance, chance, other)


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
        return f"{start}. {purpose}", tuple(dict.fromkeys(cards + goal))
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
    return f"{opening} leaves a pile ready for the talon's top card.", view.waste[-1:]
