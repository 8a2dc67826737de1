"""Whether a move is costly enough to stop a player for, and how to say so."""

from cardkit.cards import DECK
from cardkit.coach.explain import counted, percent
from cardkit.coach.strategy import Hint

COSTLY_CHANCE, COSTLY_SHARE, COSTLY_CARDS, COSTLY_POINTS = 0.05, 0.5, 2, 10
"""The tutor lets smaller losses pass: of the chance, of the share of it that is left, of score, and of lead."""
RARE = 0.15
"""Below this chance of a win, a move is judged by its score too."""
LENIENCE = 3
"""How many times costlier a move must be when it is what the ideas teach, unless it is proved to lose."""


def costly(hint: Hint, move: str) -> str | None:
    """A warning if a move is clearly worse than the coach's. It does not give the better move away."""
    warning = _loss(hint, move)
    objection = hint.objections.get(move)
    return f"{objection.warning} {warning}" if warning and objection else warning


def _loss(hint: Hint, move: str) -> str | None:
    if hint.move is None or hint.move not in hint.values or move not in hint.values:
        return None
    best, value = hint.values[hint.move], hint.values[move]
    loss, noise = best - value, 0 if hint.exact else hint.noise
    bar = LENIENCE if move in hint.by_the_ideas else 1
    if hint.in_points:
        if loss < bar * COSTLY_POINTS + noise:
            return None
        if hint.exact:
            return f"With best play on both sides, that card costs you {loss:.0f} points of lead."
        return (
            f"On average, that {'card' if move in DECK else 'move'} costs you about {loss:.0f} points of lead."
        )
    if hint.exact and (best, value) == (1, 0):
        return "This game can still be won, but not after that move."
    if loss >= bar * COSTLY_CHANCE + noise or (loss > bar * noise and loss >= COSTLY_SHARE * best):
        if hint.exact:
            return f"That move cuts your chance of winning from {percent(best)} to {percent(value)}."
        if hint.rough:
            return "In the few trial games that the coach had time for, that move won less often than its own."
        return f"In the coach's trial games, that move cut the wins from {percent(best)} to {percent(value)}."
    cards = hint.scores[hint.move] - hint.scores[move] if {hint.move, move} <= hint.scores.keys() else 0
    least = COSTLY_CARDS / 4 if bar == 1 and move in hint.objections else bar * COSTLY_CARDS  # an idea agrees
    if best < RARE and cards >= least + hint.score_noise:
        return (
            f"In the coach's trial games, that move scored about {counted(cards, 'card')} fewer than its own."
        )
    return None
