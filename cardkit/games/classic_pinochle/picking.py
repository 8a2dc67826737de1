"""Which meld a player means by the cards that they pick, and why cards that look like one are not."""

from collections import Counter

from cardkit.cards import SUIT_NAMES, Card, Cards, labels
from cardkit.errors import IllegalMove
from cardkit.games.classic_pinochle.melds import GROUPS, NINE, all_melds, why_not_meld
from cardkit.games.classic_pinochle.view import ClassicView
from cardkit.games.pinochle.melds import Meld, dix


def move_for(view: ClassicView, cards: Cards) -> str:
    """The meld that these cards spell. Whether it may be made is for the rules to say."""
    if not cards:
        raise IllegalMove("First pick the meld's cards, from your hand and from the table.")
    melds, picked = {**all_melds(view.trump, view.terms.double_pinochle), NINE: dix(view.trump)}, Counter(cards)

    def distance(move: str) -> tuple[int, bool]:
        needed = Counter(melds[move].cards)
        wrong = 2 * (picked - needed).total() + (needed - picked).total() - 2 * (needed & picked).total()
        return wrong, move not in view.declarations

    if exact := next((move for move, meld in melds.items() if Counter(meld.cards) == picked), None):
        return exact
    nearest = min((move for move in melds if move != NINE), key=distance)
    rule = _broken_rule(view, cards) or _difference(view, nearest, melds[nearest], picked)
    raise IllegalMove(f"{labels(cards)} is not a meld. {rule}")


def _broken_rule(view: ClassicView, cards: Cards) -> str:
    """For the picks that a newcomer is most likely to try."""
    ranks, suits = "".join(sorted(card[0] for card in cards)), {card.suit for card in cards}
    if "9" in ranks:
        return (
            f"The only nine that counts is the nine of trump, {labels(dix(view.trump).cards)}, shown by itself."
        )
    if ranks == "KQ":
        return "A marriage is a king and a queen of the same suit."
    if ranks == "AJKQT" and len(suits) == 1:
        return f"A run counts only in trump, which is {SUIT_NAMES[view.trump]}."
    if set(ranks) == {"T"}:
        return "A ten serves only in the run of trump."
    return ""


def _difference(view: ClassicView, move: str, meld: Meld, picked: Counter[Card]) -> str:
    needed = Counter(meld.cards)
    if move not in view.declarations:
        return why_not_meld(meld, view.hand, view.spread)
    takes = f"{meld.name.capitalize() if meld.kind == GROUPS else f'A {meld.name}'} takes {labels(meld.cards)}"
    return f"{takes}: pick them all." if needed - picked else f"{takes} and no more, one meld at a time."


def near_miss(view: ClassicView) -> str:
    """Why a meld whose cards are all held does not count, unless it is plainly one that has been made."""
    made = {melded.meld.cards for melded in view.melds if melded.seat == view.seat}
    for move, meld in all_melds(view.trump, view.terms.double_pinochle).items():
        tempting = meld.cards not in made or (
            len(meld.cards) == 2 and not set(meld.cards).isdisjoint(view.concealed)
        )
        if tempting and Counter(meld.cards) <= Counter(view.hand) and move not in view.declarations:
            return f"{labels(meld.cards)} cannot be melded now. {why_not_meld(meld, view.hand, view.spread)}"
    return ""
