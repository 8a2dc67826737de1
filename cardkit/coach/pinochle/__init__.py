"""The coach for Pinochle."""

from cardkit.coach.pinochle.advice import advise, coach
from cardkit.coach.pinochle.players import by_tips, greedy
from cardkit.coach.pinochle.review import review_match
from cardkit.coach.pinochle.tips import TIPS
from cardkit.coach.strategy import Strategy

STRATEGY = Strategy(TIPS, greedy, by_tips, coach, advise, review=review_match)
