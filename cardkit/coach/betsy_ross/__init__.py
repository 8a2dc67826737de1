"""What the coach knows of Betsy Ross."""

from cardkit.coach.betsy_ross.advice import explain
from cardkit.coach.betsy_ross.players import by_tips, greedy, ranked
from cardkit.coach.betsy_ross.tips import blocked, buried, out_of_order, rescued
from cardkit.coach.strategy import Strategy

STRATEGY = Strategy(
    (blocked, buried, rescued, out_of_order),
    greedy,
    by_tips,
    ranked=ranked,
    explain=explain,
    accelerator="cardkit.coach.betsy_ross.search:BetsyRossSearch",
)
