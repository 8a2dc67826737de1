"""What the coach knows of Pyramid."""

from cardkit.coach.pyramid.advice import explain
from cardkit.coach.pyramid.players import by_tips, greedy, ranked
from cardkit.coach.pyramid.tips import never_goes, only_partner, scarce_partners
from cardkit.coach.strategy import Strategy

STRATEGY = Strategy(
    (never_goes, only_partner, scarce_partners),
    greedy,
    by_tips,
    ranked=ranked,
    explain=explain,
    accelerator="cardkit.coach.pyramid.search:PyramidSearch",
)
