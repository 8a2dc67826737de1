"""Betsy Ross: tips, players, hints and the solver."""

from cardkit.coach.betsy_ross.advice import advise, coach, solve
from cardkit.coach.betsy_ross.players import by_tips, greedy
from cardkit.coach.betsy_ross.tips import blocked, buried, out_of_order, rescued
from cardkit.coach.strategy import Strategy

STRATEGY = Strategy(
    (blocked, buried, rescued, out_of_order), greedy, by_tips, coach, advise, solve, solver_speed=8_000_000
)
