"""Calculation's rules of thumb, the most important first."""

from cardkit.coach.strategy import Strategy

STRATEGY = Strategy()
