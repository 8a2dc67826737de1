"""What the coach knows of Betsy Ross."""

from cardkit.coach.strategy import Pencilling, Strategy
from cardkit.games.betsy_ross.ideas import EXPERT
from cardkit.games.betsy_ross.pencil import follow_plan, pencil_cards
from cardkit.games.betsy_ross.players import by_tips, greedy
from cardkit.games.betsy_ross.tips import blocked, buried, hopeless, out_of_order, rescued, still_needs
from cardkit.games.betsy_ross.wording import forced, wording

STRATEGY = Strategy(
    (blocked, buried, rescued, out_of_order),
    greedy,
    by_tips,
    expert=EXPERT,
    wording=wording,
    forced=forced,
    hopeless=hopeless,
    effort=12_000,
    light_effort=6_000,
    accelerator="cardkit.games.betsy_ross.search:BetsyRossSearch",
    pencil=Pencilling(pencil_cards, follow_plan, still_needs),
)
