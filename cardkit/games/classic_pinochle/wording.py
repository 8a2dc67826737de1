"""Classic Pinochle's moves in words."""

from cardkit.cards import read_card
from cardkit.drawing.wording import Wording
from cardkit.games.classic_pinochle.melds import GROUPS, NINE
from cardkit.games.classic_pinochle.tips import meld_name
from cardkit.games.classic_pinochle.tricks import duty
from cardkit.games.classic_pinochle.view import ClassicView
from cardkit.games.pinochle.melds import dix


def wording(view: ClassicView, move: str) -> Wording:
    if view.hand_over:
        return Wording("Deal", "the next hand")
    if not view.declaring:
        card = read_card(move)
        return Wording("Play" if view.led else "Lead", card.label, (card,))
    if move == "N":
        return Wording("Draw", "a card" if len(view.moves()) == 1 else "at once")
    if move == NINE:
        nine = dix(view.trump).cards[0]
        if view.turned and view.turned != nine:
            return Wording("Swap", f"{nine.label} for the turned-up {view.turned.label}", (nine, view.turned))
        return Wording("Show", nine.label, (nine,))
    meld = view.declarations[move].meld
    return Wording("Meld", f"{'the ' * (meld.kind != GROUPS)}{meld_name(meld)}", meld.cards)


def forced(view: ClassicView, move: str) -> str:
    if view.hand_over:
        return "This one is over."
    if view.declaring:
        return "You may make only one meld for each trick." if view.has_melded else "You have nothing to meld."
    return (
        duty(view.hand, view.led, view.trump)
        if view.led and len(set(view.hand)) > 1
        else "You have no other card."
    )
