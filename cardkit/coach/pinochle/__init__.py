"""The coach for Pinochle."""

from cardkit.coach.pinochle.simple import by_tips, greedy
from cardkit.coach.pinochle.tips import TIPS
from cardkit.coach.strategy import Hint, Strategy

STRATEGY = Strategy(TIPS, greedy, by_tips, by_tips, lambda view: Hint(by_tips(view, view.moves()), ""))
