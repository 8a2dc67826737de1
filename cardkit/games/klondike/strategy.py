"""What the coach knows of Klondike."""

from cardkit.cards import KING, face_up
from cardkit.coach.explain import listed
from cardkit.coach.strategy import Finding, Strategy
from cardkit.games.klondike.ideas import EXPERT
from cardkit.games.klondike.players import GOES_ON, RULES
from cardkit.games.klondike.rules import Klondike
from cardkit.games.klondike.wording import forced, wording


def hopeless(position: Klondike) -> list[Finding]:
    """Cards that lie over both their places and a lower card of their suit. Only a whole deal shows them."""
    findings = []
    for column in position.columns:
        cards = face_up(column)
        for at in (at for at in range(1, len(column)) if not column[at - 1].rank and 0 < cards[at].rank < KING):
            card, under = cards[at], cards[:at]
            lower = [each for each in under if each.suit == card.suit and 0 < each.rank < card.rank]
            if lower and set(GOES_ON[card]) <= set(under):
                text = (
                    f"{card.label} can never move: it lies over {listed(GOES_ON[card])}, the only cards that it "
                    f"could go on, and over {lower[0].label}, which must be scored before it."
                )
                findings.append(Finding("never goes", (card, *GOES_ON[card], lower[0]), text))
    return findings


STRATEGY = Strategy(
    rules_of_thumb=RULES, expert=EXPERT, wording=wording, forced=forced, hopeless=hopeless, effort=2_400
)
