"""Classic Pinochle's strategy tips. Each takes a view and names the cards that matter."""

from typing import NamedTuple

from cardkit.cards import SUIT_NAMES, Card, Cards, labels
from cardkit.coach.strategy import Finding
from cardkit.games.classic_pinochle.melds import GROUPS, all_melds, declarations, twins
from cardkit.games.classic_pinochle.tricks import LAST_DRAW
from cardkit.games.classic_pinochle.view import ClassicView
from cardkit.games.pinochle.melds import Meld
from cardkit.games.pinochle.tips import in_order
from cardkit.games.pinochle.tricks import beats, without


def meld_name(meld: Meld) -> str:
    return meld.name + f" in {SUIT_NAMES[meld.cards[0].suit]}" * (meld.name == "marriage")


def meld_title(meld: Meld) -> str:
    return f"{'a ' * (meld.kind != GROUPS)}{meld_name(meld)} ({meld.points} points)"


def wanted(missing: Cards, view: ClassicView) -> str:
    """The cards that a meld lacks. A twin of one may be held, but be spent or needed as well."""
    if len(set(missing)) < len(missing):
        return f"both {missing[0].label}"
    return " and ".join("another " * (card in view.hand) + card.label for card in missing)


def useful_draws(view: ClassicView) -> int:
    """The draws to come after which a trick can still be won for a meld."""
    return max(0, LAST_DRAW - 1 - len(view.tricks) + view.declaring)


def ready_melds(view: ClassicView) -> list[Meld]:
    """The melds that a trick would let this seat make, the most valuable first."""
    melds = [] if view.strict else [each.meld for each in view.declarations.values()]
    return sorted(melds, key=lambda meld: -meld.points)


def spoiled_by(card: Card, view: ClassicView) -> list[Meld]:
    """The ready melds that could not be made once a card is played."""
    if not (its := [meld for meld in ready_melds(view) if card in meld.cards]):
        return []
    gone = twins(card, view.spread)[:1]
    spread = tuple(laid for at, laid in enumerate(view.spread) if at not in gone)
    left = declarations(without(view.hand, card), spread, view.trump, view.terms.double_pinochle)
    return [meld for meld in its if all(meld.cards != each.meld.cards for each in left.values())]


class Hope(NamedTuple):
    meld: Meld
    needed: Cards
    """The cards held that it cannot do without."""
    missing: Cards


def hopes(view: ClassicView, away: int) -> list[Hope]:
    """The melds that lack up to so many cards, which may all be drawn in time. The most valuable come first."""
    found, in_hand = [], view.concealed
    for meld in all_melds(view.trump, view.terms.double_pinochle).values() if useful_draws(view) else ():
        spare, held, missing = [*in_hand, *(laid.card for laid in view.spread if laid.can_serve(meld))], [], []
        for card in meld.cards:
            if card in spare:
                spare.remove(card)
                held.append(card)
            else:
                missing.append(card)
        if 0 < len(missing) <= away and all(missing.count(each) <= view.unseen.count(each) for each in missing):
            found.append(Hope(meld, tuple(card for card in held if card not in spare), tuple(missing)))
    return sorted(found, key=lambda hope: -hope.meld.points)


def other_hand(view: ClassicView) -> Cards | None:
    """The other player's cards, once the draw pile is gone."""
    return in_order(view.other_known + view.unseen) if view.strict else None


def higher_is_out(card: Card, view: ClassicView) -> bool:
    """Whether a stronger card of the same suit could be in the other hand."""
    return any(
        each.suit == card.suit and beats(each, card, view.trump) for each in view.unseen + view.other_known
    )


def waiting_to_meld(view: ClassicView) -> list[Finding]:
    """Melds that are held, but not yet made."""
    when = (
        "now" if view.declaring and view.turn == view.seat and not view.has_melded else "once you win a trick"
    )
    last_made = view.declaring and len(view.tricks) == LAST_DRAW and when != "now"
    return [
        Finding("meld", meld.cards, f"With {labels(meld.cards)}, you can make {meld_title(meld)} {when}.")
        for meld in (() if last_made else ready_melds(view))
    ]


def one_card_away(view: ClassicView) -> list[Finding]:
    """Melds of 40 points or more that one more card would complete."""
    return [
        Finding(
            "one away",
            held,
            f"With {labels(held)}, you need only {wanted(missing, view)} for {meld_title(meld)}.",
        )
        for meld, _, missing in hopes(view, 1)
        if meld.points >= 40 and (held := without(meld.cards, missing[0]))
    ]


def other_hand_known(view: ClassicView) -> list[Finding]:
    """Once the draw pile is gone, every card that is not yours or played is in the other hand."""
    cards = other_hand(view)
    if not cards:
        return []
    return [Finding("counted", (), f"The draw pile is gone, so the other player must hold {labels(cards)}.")]


TIPS = (waiting_to_meld, one_card_away, other_hand_known)
