"""A hint, and the verdict on any other move, put into words."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from cardkit.coach.comparing import Comparison
from cardkit.coach.explain import EQUALLY_LIKELY, listed
from cardkit.coach.strategy import Hint, Objection, Player, Why
from cardkit.rules.position import Patience
from cardkit.rules.progress import Path, Visited
from cardkit.shuffle import Generator

SHORT_LINE, WHOLE_LINE = 10, 200
STEPS_TOLD = 3


def compared(comparison: Comparison, likely: Iterable[str | None]) -> Hint:
    """The coach's move, and why it beats the first of the `likely` moves that is not just as good."""
    move, words, outlook = comparison.move, comparison.words, comparison.outlook
    tempting = [each for each in comparison.cases if not comparison.gives_back(each)]
    others = [each for each in dict.fromkeys([*likely, *tempting]) if each and each != move]
    if not others:
        reason = f"{words(move).order}. Any other move would only take back a card that you have scored."
        hint = outlook.hint(reason, "Only one move gets you anywhere. Which?", words(move).cards)
        return replace(hint, by_the_ideas=(move,))
    instead = [each for each in others if not comparison.can_follow(each)]
    rival = next(filter(comparison.differs, instead), None)
    level = instead[: instead.index(rival)] if rival else instead
    equal = next((each for each in level if comparison.twins(each) or comparison.gap(each) is not None), None)
    habit = equal if equal and not rival and comparison.ideas_prefer(move, equal) else None
    point = comparison.point(other) if (other := rival or habit) else None
    if rival:
        fine = f" (or {words(equal).order_within}: either is fine)" if equal else ""
        reason = f"{words(move).order}{fine}, rather than {words(rival).beside(words(move))}. {comparison.why(rival)}"
    elif equal:
        reason = f"{words(move).order}. {_as_good(comparison, equal)}"
        reason += f" Still, the first is the better habit. {point.text}" if point else ""
    else:
        reason = f"{words(move).order}. I see nothing to choose between the moves, so either is fine."
    cards = tuple(dict.fromkeys((*words(move).cards, *(point.cards if point else ()))))
    nudge = point.idea.ask(comparison.view) if point and point.idea.ask else _choices(comparison, rival, others)
    if point and not point.idea.ask:
        nudge = f"{nudge} {point.idea.text}"
    objections = {
        each: Objection(found.idea.id, found.warning, found.at_risk)
        for each in others
        if (found := comparison.point(each))
    }
    return replace(
        outlook.hint(reason, nudge, cards, comparison.in_points),
        idea=point.idea.id if point else None,
        rival=rival,
        caveat=EQUALLY_LIKELY * ("trial" in reason),
        objections=objections,
        by_the_ideas=tuple(comparison.expert.best(comparison.cases)),
    )


def _as_good(comparison: Comparison, other: str) -> str:
    doing, outlook = comparison.words(other).doing, comparison.outlook
    if comparison.can_follow(other):
        return f"You can {comparison.words(other).order_within} in the same turn, before or after."
    if comparison.twins(other):
        why = "comes to the same thing"
    elif outlook.exact and comparison.in_points:
        why = "ends with the same lead"
    else:
        why = "keeps a sure win too" if comparison.proved_equal(other) else "does as well"
    return f"{doing[0].upper()}{doing[1:]} {why}, so either is fine."


def _choices(comparison: Comparison, rival: str | None, others: Sequence[str]) -> str:
    """A nudge that names the choice, in an order that does not give the answer away."""
    two = sorted(comparison.words(each).doing for each in (comparison.move, rival or others[0]))
    return f"Compare {two[0]} with {two[1]}: " + (
        "what does each leave?" if rival else "is there any difference?"
    )


def with_winning_line(hint: Hint, view: Any, moves: Sequence[str], words: Callable[[Any, str], str]) -> Hint:
    """Add how the win goes on, as far as the cards are known."""
    line, told = as_far_as_seen(view, moves), []
    for move in line[: STEPS_TOLD + 1]:
        told.append(words(view, move))
        view = view.after(move) if len(told) < len(line) else view
    more = f" The win goes on by {listed(told[1:], 'and then')}." if told[1:] else ""
    return replace(hint, reason=hint.reason + more, line=line)


def judged(comparison: Comparison, hint: Hint, move: str, player: Player) -> Why:
    """The verdict on a legal move. `player` plays on, to show what it leads to."""
    view, words = comparison.view, comparison.words
    if move == hint.move:
        line = hint.line or played_on(view, move, player, SHORT_LINE)
        return Why(move, f"That is the coach's move too. {hint.reason}", hint.idea, None, line, hint.cards)
    if not comparison.differs(move):
        text = f"The coach would {words(comparison.move).order_within}. {_as_good(comparison, move)}"
        return Why(move, text, None, None, played_on(view, move, player, SHORT_LINE), words(move).cards)
    point = comparison.point(move)
    lost = comparison.outlook.wins and comparison.outlook.doomed(move)
    line = (point and as_far_as_seen(view, point.line)) or played_on(
        view, move, player, WHOLE_LINE if lost else SHORT_LINE
    )
    text = f"Rather than {words(move).doing}, {words(comparison.move).order_within}. {comparison.why(move)}"
    if comparison.small_matter(move):
        text += " It is a small matter here."
    cards = point.cards if point else words(move).cards
    return Why(move, text, point.idea.id if point else None, comparison.move, line, cards)


def played_on(view: Any, move: str, player: Player, most: int) -> list[str]:
    """The move, and a player's next ones for as long as no unseen card is turned."""
    line = [move]
    if isinstance(view, Patience):
        position, visited = view.guess(Generator(0)).after(move), Visited()
        while len(line) < most and position.view().gaps == view.gaps and visited.add(position):
            if not (moves := position.moves()) or (following := player(position.view(), moves)) is None:
                break
            line.append(following)
            position = position.after(following)
    return line


def as_far_as_seen(view: Any, line: Path | Sequence[str]) -> list[str]:
    """A line, up to the move that turns an unseen card."""
    if not isinstance(view, Patience):
        return list(line)
    position = view.guess(Generator(0))
    for count, move in enumerate(line, 1):
        position = position.after(move)
        if position.view().gaps < view.gaps:
            return list(line[:count])
    return list(line)
