"""What the coach knows of Corner Card."""

from cardkit.coach.corner_card.advice import explain
from cardkit.coach.corner_card.players import by_tips, greedy
from cardkit.coach.corner_card.tips import TIPS
from cardkit.coach.strategy import Strategy

STRATEGY = Strategy(
    TIPS,
    greedy,
    by_tips,
    explain=explain,
    effort=1_200,
    accelerator="cardkit.coach.corner_card.plans:CornerCardSearch",
)
