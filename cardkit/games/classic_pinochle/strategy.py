"""What the coach knows of classic Pinochle."""

from cardkit.coach.strategy import Strategy
from cardkit.games.classic_pinochle.players import by_tips, greedy
from cardkit.games.classic_pinochle.tips import TIPS
from cardkit.games.classic_pinochle.wording import forced, wording

STRATEGY = Strategy(TIPS, greedy, by_tips, wording=wording, forced=forced, effort=1_000)
