"""The coach's findings, in words."""

from collections.abc import Callable, Iterable, Sequence

from cardkit.cards import Card
from cardkit.coach.strategy import Outlook

EQUALLY_LIKELY = "These figures take every unseen card as equally likely to come next."


def listed(cards: Iterable[Card | str], last: str = "and") -> str:
    """Cards or phrases as people list them: "9♣, 10♦ and 8♠"."""
    names = [card.label if isinstance(card, Card) else card for card in cards]
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def counted(amount: float, thing: str) -> str:
    """Rounded, but never to nothing: "1 card", "3 cards"."""
    whole = max(1, round(amount))
    return f"{whole} {thing}{'s' * (whole > 1)}"


def percent(chance: float) -> str:
    return "under 1%" if 0 < chance < 0.005 else "over 99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def grounds(outlook: Outlook, doing: Callable[[Sequence[str]], str]) -> str:
    """What the search says of a patience's move. `doing` turns a path into a phrase such as "redealing"."""
    if outlook.sampled:
        if not outlook.rivals:
            return ""
        chance, (rival, theirs) = outlook.values[outlook.move], max(outlook.rivals, key=lambda each: each[1])
        if outlook.rough and not (chance or theirs):
            return "I had time for only a few trial games, and won none, so this plays for the score."
        if not (chance or theirs):
            return f"None of my trial games was won from here, so this plays for the score. {EQUALLY_LIKELY}"
        if outlook.rough:
            verdict = "better than" if chance > theirs else "much the same as"
            return f"In the few trial games that I had time for, this did {verdict} {doing(rival)}."
        return only_the_odds(chance, theirs, doing(rival))
    order = "However the unseen cards lie, " if outlook.any_order else "There is nothing left to guess, and "
    if outlook.doomed(outlook.move):
        return f"{order}the game can no longer be won, so this only aims at a better score."
    if not outlook.wins:
        searched = outlook.exact or outlook.values
        return "I could not search far enough to tell whether this wins, and found nothing better." * bool(
            searched
        )
    if losing := [doing(path) for path, value in outlook.rivals if outlook.exact and not value]:
        return f"{order}there is a sure win from there, but none after {listed(losing[:2], 'or')}."
    return f"{order}there is a sure win from there."


def only_the_odds(chance: float, other_chance: float, other: str = "the next best move") -> str:
    """Explain a move by its sampled chance of a win. `other` is a phrase such as "putting 9♣ on the waste"."""
    ours, theirs = percent(chance), percent(other_chance)
    if ours == theirs or chance < other_chance:
        verdict = f"It is too close to call: this won {ours} of my trial games, and {other} won {theirs}."
    else:
        verdict = f"Only the odds favour this: it won {ours} of my trial games, against {theirs} for {other}."
    return f"{verdict} {EQUALLY_LIKELY}"


def lead_grounds(outlook: Outlook, doing: Callable[[Sequence[str]], str]) -> str:
    """The same for a game with an opponent, where the values are leads in points."""
    if not outlook.rivals:
        return ""
    rival, theirs = max(outlook.rivals, key=lambda each: each[1])
    gap = outlook.values[outlook.move] - theirs
    if outlook.exact:
        verdict = f"your lead ends {gap:.0f} points higher than with" if gap else "it is just as good as"
        return f"With the other hand worked out and best play on both sides, {verdict} {doing(rival)}."
    return (
        f"{'Only the odds favour it' if gap > outlook.noise else 'It is a close call'}: in my trial hands it did "
        f"{abs(gap):.1f} points {'worse' if gap < 0 else 'better'} on average than {doing(rival)}, "
        "taking every unseen card as equally likely wherever it could be."
    )
