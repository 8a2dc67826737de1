"""What the coach knows of Betsy Ross."""

from cardkit.coach.strategy import Strategy
from cardkit.games.betsy_ross.advice import explain
from cardkit.games.betsy_ross.players import by_tips, greedy, ranked
from cardkit.games.betsy_ross.tips import blocked, buried, out_of_order, rescued

STRATEGY = Strategy(
    (blocked, buried, rescued, out_of_order),
    greedy,
    by_tips,
    ranked=ranked,
    explain=explain,
    effort=12_000,
    accelerator="cardkit.games.betsy_ross.search:BetsyRossSearch",
)
