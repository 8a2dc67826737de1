"""What the coach knows of Pyramid."""

from cardkit.coach.strategy import Strategy
from cardkit.games.pyramid.advice import explain
from cardkit.games.pyramid.players import by_tips, greedy, ranked
from cardkit.games.pyramid.tips import never_goes, only_partner, scarce_partners

STRATEGY = Strategy(
    (never_goes, only_partner, scarce_partners),
    greedy,
    by_tips,
    ranked=ranked,
    explain=explain,
    accelerator="cardkit.games.pyramid.search:PyramidSearch",
)
