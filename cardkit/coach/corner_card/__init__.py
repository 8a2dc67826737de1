"""The coach for Corner Card."""

from cardkit.coach.corner_card.advice import advise
from cardkit.coach.corner_card.plans import coach, solve
from cardkit.coach.corner_card.players import by_tips, greedy
from cardkit.coach.corner_card.tips import TIPS
from cardkit.coach.strategy import Strategy

STRATEGY = Strategy(TIPS, greedy, by_tips, coach, advise, solve, solver_speed=750_000)
