"""What the coach knows of Pinochle."""

from cardkit.coach.strategy import Strategy
from cardkit.games.pinochle.ideas import EXPERT, forced, wording
from cardkit.games.pinochle.players import by_tips, greedy
from cardkit.games.pinochle.tips import TIPS

STRATEGY = Strategy(
    TIPS,
    greedy,
    by_tips,
    expert=EXPERT,
    wording=wording,
    forced=forced,
    effort=3_500,
    light_effort=1_400,
    accelerator="cardkit.games.pinochle.trials:PinochleSearch",
)
