"""What the coach knows of Betsy Ross."""

from cardkit.coach.strategy import Pencilling, Strategy
from cardkit.games.betsy_ross.advice import explain
from cardkit.games.betsy_ross.pencil import follow_plan, pencil_cards
from cardkit.games.betsy_ross.players import by_tips, greedy, ranked
from cardkit.games.betsy_ross.tips import blocked, buried, out_of_order, rescued, still_needs

STRATEGY = Strategy(
    (blocked, buried, rescued, out_of_order),
    greedy,
    by_tips,
    ranked=ranked,
    explain=explain,
    effort=12_000,
    accelerator="cardkit.games.betsy_ross.search:BetsyRossSearch",
    pencil=Pencilling(pencil_cards, follow_plan, still_needs),
)
