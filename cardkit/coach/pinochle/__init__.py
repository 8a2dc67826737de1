"""What the coach knows of Pinochle."""

from cardkit.coach.pinochle.advice import explain
from cardkit.coach.pinochle.players import by_tips, greedy
from cardkit.coach.pinochle.tips import TIPS
from cardkit.coach.strategy import Strategy

STRATEGY = Strategy(
    TIPS,
    greedy,
    by_tips,
    explain=explain,
    effort=3_000,
    accelerator="cardkit.coach.pinochle.trials:PinochleSearch",
)
