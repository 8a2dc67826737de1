"""The plays in a game for two that cost the most points."""

from cardkit.cards import DECK, read_card
from cardkit.coach.hints import costly, hint_for
from cardkit.coach.strategy import Review, TurningPoint
from cardkit.game import Game

MOST_SHOWN = 5


def review_match(game: Game, seat: int = 0) -> Review:
    """Judge each of a seat's plays by what that seat knew at the time, so that luck plays no part."""
    choices, found = 0, []
    for index, (position, move) in enumerate(zip(game.positions, game.moves, strict=False)):
        if position.turn != seat or len(position.moves()) < 2:
            continue
        choices += 1
        view = position.view(seat)
        hint = hint_for(game.name, view)
        if hint.move and costly(hint, move):
            cost = hint.values[hint.move] - hint.values[move]
            better = hint.reason.partition(". ")[0]
            moment = getattr(view, "moment", f"move {index + 1}")
            text = (
                f"In {moment}, {read_card(move).label if move in DECK else move} cost "
                f"{'' if hint.exact else 'about '}{cost:.0f} points of lead. "
                f"Better: {better[0].lower()}{better[1:]}."
            )
            found.append((cost, TurningPoint(index, move, hint.move, "bad play", text)))
    found.sort(key=lambda each: -each[0])
    if not choices:
        summary = "You have had no choice to make yet, so there is nothing to review."
    elif not found:
        summary = "Judged by what you could know, none of your plays was clearly worse than the coach's."
    else:
        summary = (
            f"Judged by what you could know, {len(found)} of your {choices} choices clearly cost points: "
            f"about {sum(cost for cost, _ in found):.0f} in all. The costliest comes first."
        )
    return Review(summary, None, [point for _, point in found[:MOST_SHOWN]])
