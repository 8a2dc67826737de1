"""What the coach knows of Corner Card."""

from cardkit.coach.strategy import Strategy
from cardkit.games.corner_card.advice import explain
from cardkit.games.corner_card.players import by_tips, greedy
from cardkit.games.corner_card.tips import TIPS

STRATEGY = Strategy(
    TIPS,
    greedy,
    by_tips,
    explain=explain,
    effort=1_200,
    accelerator="cardkit.games.corner_card.plans:CornerCardSearch",
)
