"""What the coach knows of Sir Tommy."""

from cardkit.coach.strategy import Strategy
from cardkit.games.sir_tommy.advice import explain
from cardkit.games.sir_tommy.clauses import prove
from cardkit.games.sir_tommy.players import by_tips, greedy
from cardkit.games.sir_tommy.tips import TIPS

STRATEGY = Strategy(
    TIPS,
    greedy,
    by_tips,
    explain=explain,
    prove=prove,
    effort=5_500,
    accelerator="cardkit.games.sir_tommy.search:SirTommySearch",
)
