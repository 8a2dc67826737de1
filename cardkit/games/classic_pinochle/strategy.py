"""What the coach knows of classic Pinochle."""

from cardkit.coach.strategy import Strategy

STRATEGY = Strategy()
