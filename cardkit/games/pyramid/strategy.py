"""What the coach knows of Pyramid."""

from cardkit.coach.strategy import Strategy
from cardkit.games.pyramid.ideas import EXPERT
from cardkit.games.pyramid.players import by_tips, greedy
from cardkit.games.pyramid.tips import hopeless, never_goes, only_partner, scarce_partners
from cardkit.games.pyramid.wording import forced, wording

STRATEGY = Strategy(
    (never_goes, only_partner, scarce_partners),
    greedy,
    by_tips,
    expert=EXPERT,
    wording=wording,
    forced=forced,
    hopeless=hopeless,
    light_effort=1_000,
    accelerator="cardkit.games.pyramid.search:PyramidSearch",
)
