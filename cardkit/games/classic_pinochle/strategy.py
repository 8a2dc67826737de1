"""What the coach knows of classic Pinochle."""

from cardkit.coach.strategy import Strategy
from cardkit.games.classic_pinochle.ideas import EXPERT, forgetful
from cardkit.games.classic_pinochle.players import by_tips, greedy
from cardkit.games.classic_pinochle.tips import TIPS
from cardkit.games.classic_pinochle.wording import forced, wording

STRATEGY = Strategy(
    TIPS,
    greedy,
    by_tips,
    expert=EXPERT,
    forgetful=forgetful,
    wording=wording,
    forced=forced,
    accelerator="cardkit.games.classic_pinochle.trials:CompiledSearch",
    plain_search="cardkit.games.classic_pinochle.trials:ClassicSearch",
)
