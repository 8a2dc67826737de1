"""Pyramid: tips, players, hints and the solver."""

from cardkit.coach.pyramid.advice import advise, coach, solve
from cardkit.coach.pyramid.players import by_tips, greedy
from cardkit.coach.pyramid.tips import never_goes, only_partner, scarce_partners
from cardkit.coach.strategy import Strategy

STRATEGY = Strategy(
    (never_goes, only_partner, scarce_partners), greedy, by_tips, coach, advise, solve, solver_speed=3_000_000
)
