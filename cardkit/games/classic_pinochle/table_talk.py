"""What the classic table says. Only a seat's own prompt and news tell whether it could meld."""

from cardkit.cards import SUIT_NAMES, SUIT_SYMBOLS, UNSEEN, Card, read_card
from cardkit.games.classic_pinochle.melds import NINE
from cardkit.games.classic_pinochle.picking import near_miss
from cardkit.games.classic_pinochle.tricks import LAST_DRAW, LAST_TRICK_POINTS, duty
from cardkit.games.classic_pinochle.view import ClassicView
from cardkit.games.pinochle.layout import announce, taken
from cardkit.games.pinochle.melds import Meld, dix
from cardkit.games.pinochle.tricks import beats

Names = tuple[str, str]
"""Seat 0's, then seat 1's."""
TIGHTER = (
    "The rules tighten: the draw pile is gone. Follow suit, or else trump, and beat a led trump if you can."
)


def offer(meld: Meld) -> str:
    suit = f" {SUIT_SYMBOLS[meld.cards[0].suit]}" * (meld.name == "marriage")
    return f"{meld.name.capitalize()}{suit} +{meld.points}"


def offer_nine(trump: str, turned: Card) -> str:
    nine = dix(trump)
    label = nine.cards[0].label
    return f"{f'Show {label}' if turned in nine.cards else f'Swap {label}'} +{nine.points}"


def _own_turn(view: ClassicView) -> bool:
    return view.turn == view.seat and UNSEEN not in view.hand


def prompt(view: ClassicView, names: Names) -> str:
    if view.hand_over:
        points = view.hand_points
        return f"Hand {view.hand_number} is over. {names[0]}: {points[0]}. {names[1]}: {points[1]}."
    if not _own_turn(view):
        return f"{names[view.turn]} to {'meld or draw' if view.declaring else 'play'}."
    if view.declaring:
        return _declaring_prompt(view)
    if not view.led:
        return "Your lead: play any card."
    if not view.strict:
        return "Your turn: play any card. You need not follow suit."
    nothing = SUIT_NAMES[view.led.suit] + " or trumps" * (view.led.suit != view.trump)
    if not duty(view.hand, view.led, view.trump):
        return f"Your turn: you have no {nothing}, so play any card."
    allowed = read_card(view.moves()[0])
    if allowed.suit != view.led.suit:
        return f"Your turn: you have no {SUIT_NAMES[view.led.suit]}, so you must trump."
    if allowed.suit == view.trump and beats(allowed, view.led, view.trump):
        return f"Your turn: you must beat {view.led.label} with a higher trump."
    return f"Your turn: you must follow suit with one of your {SUIT_NAMES[allowed.suit]}."


def _declaring_prompt(view: ClassicView) -> str:
    moves = view.moves()
    if moves == ["N"]:
        return "One meld for each trick. Drawing…" if view.has_melded else "Nothing to meld. Drawing…"
    last = "Last chance! " * (len(view.tricks) == LAST_DRAW)
    if moves == [NINE, "N"]:
        return f"{last}Show your nine of trump, or just draw."
    return f"{last}Meld or draw. Pick the cards, or use a button."


def news(view: ClassicView, names: Names) -> list[str]:
    """Melds stay up until the next trick is over, however quickly its lead comes."""
    played = len(view.tricks)
    told = [announce(melded, names) for melded in view.melds if melded.trick == played]
    if view.tricks and not view.led:
        told.insert(0, taken(view.tricks[-1], view.trump, names))
        if (
            _own_turn(view)
            and view.turned
            and not (view.declarations or len(told) > 1)
            and (missed := near_miss(view))
        ):
            told.append(missed)
    if view.last_draws and played == LAST_DRAW:
        winner, (first, second) = view.tricks[-1].winner, view.last_draws
        told = [TIGHTER, *told, f"{names[winner]} drew {first.label}. {names[1 - winner]} drew {second.label}."]
    if view.led:
        told.append(f"{names[1 - view.turn]} led {view.led.label}.")
    if view.hand_over:
        told[0] += f" That includes {LAST_TRICK_POINTS} for the last trick."
    return told + _race(view, names)


def _race(view: ClassicView, names: Names) -> list[str]:
    target = view.target
    if not target or view.match_over:
        return []
    if view.hand_over:
        earlier = view.terms.target_at(view.earlier_points)
        rise = [f"Both have reached {earlier}, so the target rises to {target}."] * (target > earlier)
        needs = (f"{name} {target - total}" for name, total in zip(names, view.totals, strict=True))
        return [*rise, f"Still needed to reach {target}: {', '.join(needs)}."]
    return [
        f"{names[seat]} reached {target}, but the hand is played to its end."
        for seat, total in enumerate(view.totals)
        if total - _just_scored(view, seat) < target <= total
    ]


def _just_scored(view: ClassicView, seat: int) -> int:
    melds = sum(each.meld.points for each in view.melds if (each.seat, each.trick) == (seat, len(view.tricks)))
    return melds + sum(trick.points for trick in view.tricks[-1:] if trick.winner == seat)


def outcome(view: ClassicView, names: Names) -> str:
    if not view.match_over:
        return ""
    best, worst = max(view.totals), min(view.totals)
    result = "The match is drawn" if best == worst else f"{names[view.totals.index(best)]} won the match"
    return f"{result}, {best} to {worst}."
