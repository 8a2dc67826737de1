"""What the coach knows of Sir Tommy."""

from cardkit.coach.sir_tommy.advice import explain
from cardkit.coach.sir_tommy.players import by_tips, greedy
from cardkit.coach.sir_tommy.tips import TIPS
from cardkit.coach.strategy import Strategy

STRATEGY = Strategy(
    TIPS, greedy, by_tips, explain=explain, accelerator="cardkit.coach.sir_tommy.search:SirTommySearch"
)
