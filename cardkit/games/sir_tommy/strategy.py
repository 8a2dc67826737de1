"""What the coach knows of Sir Tommy."""

from cardkit.coach.strategy import Strategy
from cardkit.games.sir_tommy.clauses import prove
from cardkit.games.sir_tommy.ideas import EXPERT
from cardkit.games.sir_tommy.players import by_tips, greedy
from cardkit.games.sir_tommy.tips import TIPS, buried_rank
from cardkit.games.sir_tommy.words import forced, wording

STRATEGY = Strategy(
    TIPS,
    greedy,
    by_tips,
    prove=prove,
    expert=EXPERT,
    wording=wording,
    forced=forced,
    hopeless=buried_rank,
    effort=5_500,
    light_effort=2_500,
    accelerator="cardkit.games.sir_tommy.search:SirTommySearch",
)
