"""Calculation's rules of thumb, the most important first. A move of one digit lays the hand card on a pile."""

from functools import partial

from cardkit.coach.strategy import Strategy
from cardkit.games.calculation.ideas import EXPERT
from cardkit.games.calculation.pencil import PENCIL
from cardkit.games.calculation.plan import Fit, fits, plan
from cardkit.games.calculation.rules import ORDERS, Calculation
from cardkit.games.calculation.tips import buried_rank, reversed_pair
from cardkit.games.sir_tommy.clauses import prove
from cardkit.games.sir_tommy.words import forced, wording


def _fit(view: Calculation, move: str) -> Fit:
    return fits(view.stock[0], view.piles, view.heights)[move]


def keeps_places(view: Calculation, move: str) -> bool:
    """Do not take a place on a foundation that another card in the piles is waiting for."""
    if len(move) == 1:
        return True
    made, foundation = plan(view.piles, view.heights), int(move[1]) - 1
    place = foundation, len(view.foundations[foundation])
    return place not in made.taken or (move[0] != "F" and made.places[int(move[0]) - 1][-1] == place)


def scores(view: Calculation, move: str) -> bool:
    """Play to a foundation when you can: a card there never gets in your way."""
    return len(move) == 2


def keeps_level(view: Calculation, move: str) -> int:
    """When you have a choice of plays, build the foundation that has fewer cards."""
    return -len(view.foundations[int(move[1]) - 1]) if len(move) == 2 else 0


def avoids_reversal(view: Calculation, move: str) -> bool:
    """Lay a card where it blocks none that must go to the same foundation before it."""
    return len(move) == 2 or not _fit(view, move).reverses


def makes_a_run(view: Calculation, move: str) -> bool:
    """Cover the card that a foundation needs straight after yours, so that they can come off together."""
    return len(move) == 1 and _fit(view, move).runs


def buries_little(view: Calculation, move: str) -> int:
    """Aim to cover a card that is needed soon after yours, and to bury few that are needed before it."""
    if len(move) == 2:
        return 0
    fit = _fit(view, move)
    return -2 * fit.buried - fit.skipped


def waits_longest(view: Calculation, move: str) -> int:
    """Keep a card for a late place on a foundation, and leave an earlier one for a card still to come."""
    return _fit(view, move).turn if len(move) == 1 else 0


RULES = (keeps_places, scores, keeps_level, avoids_reversal, makes_a_run, buries_little, waits_longest)


STRATEGY = Strategy(
    tips=(buried_rank, reversed_pair),
    rules_of_thumb=RULES,
    expert=EXPERT,
    wording=wording,
    forced=forced,
    hopeless=buried_rank,
    prove=partial(prove, orders=ORDERS),
    effort=2_500,
    pencil=PENCIL,
)
