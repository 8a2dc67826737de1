"""The coach for Sir Tommy."""

from cardkit.coach.sir_tommy.advice import advise, coach, solve
from cardkit.coach.sir_tommy.players import by_tips, greedy
from cardkit.coach.sir_tommy.tips import TIPS
from cardkit.coach.strategy import Strategy

STRATEGY = Strategy(TIPS, greedy, by_tips, coach, advise, solve, solver_speed=2_000_000)
