"""What the coach knows of Corner Card."""

from cardkit.coach.strategy import Strategy
from cardkit.games.corner_card.ideas import EXPERT
from cardkit.games.corner_card.players import by_tips, greedy
from cardkit.games.corner_card.room import hopeless
from cardkit.games.corner_card.tips import TIPS
from cardkit.games.corner_card.words import forced, wording

STRATEGY = Strategy(
    TIPS,
    greedy,
    by_tips,
    expert=EXPERT,
    wording=wording,
    forced=forced,
    hopeless=hopeless,
    effort=1_200,
    light_effort=900,
    accelerator="cardkit.games.corner_card.plans:CornerCardSearch",
)
