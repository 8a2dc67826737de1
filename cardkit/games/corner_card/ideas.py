"""Corner Card's ideas, and the expert who plays by them.

The expert cannot loop. It moves a card within the cross only as a step on a shortest way to a needed card or to
the most spaces, and redeals only when the next pass is sure to score.
"""

from collections import Counter
from functools import lru_cache
from typing import Any

from cardkit.cards import SUIT_NAMES, Card, Cards, wrap
from cardkit.coach.expert import Expert, Judgement, against, idea, in_favour
from cardkit.coach.explain import listed
from cardkit.games.corner_card.cross import HOLDERS, Cross, Path, card_moved, explore, is_shift
from cardkit.games.corner_card.players import turning
from cardkit.games.corner_card.rules import PILES, CornerCard
from cardkit.games.corner_card.tips import wait
from cardkit.games.corner_card.words import under, wording
from cardkit.rules.position import Position, with_pile

LESSON = "corner-card-expert"
EVEN = 3
"""A card with this many to wait for is as well off on the talon as in a space."""

Step = tuple[Card, Cards]
"""A move within the cross, as the card and what it covers. All spaces are alike."""


def spaces(view: CornerCard) -> int:
    return view.cross.count(())


def _step(cross: Cross, move: str) -> Step:
    return cross[int(move[0]) - 1][-1], cross[int(move[1]) - 1][-1:]


def _shortest(start: Cross, ends: dict[Cross, Path]) -> dict[Step, tuple[Cross, Path]]:
    """The nearest of these arrangements, by the first step to each."""
    least = min(map(len, ends.values()), default=0)
    return {_step(start, path[0]): (end, path) for end, path in ends.items() if len(path) == least}


@lru_cache(maxsize=256)
def _ways_to_uncover(cross: Cross, any_suit: bool, covered: Cards) -> dict[Step, tuple[Cross, Path]]:
    def shows(end: Cross) -> bool:
        return any(pile[-1] in covered for pile in end if pile)

    paths = explore(cross, any_suit, shows).paths
    return _shortest(cross, {end: path for end, path in paths.items() if shows(end)})


@lru_cache(maxsize=256)
def _ways_to_most_spaces(cross: Cross, any_suit: bool) -> dict[Step, tuple[Cross, Path]]:
    # Where cards of one kind outnumber those that they can lie on, each one over is the bottom of a pile.
    kinds = Counter((card.rank, any_suit or card.red) for pile in cross for card in pile)
    over = (count - kinds[wrap(rank + 1), any_suit or not red] for (rank, red), count in kinds.items())
    bound, now = len(cross) - sum(max(0, each) for each in over), cross.count(())
    paths = explore(cross, any_suit, lambda end: end.count(()) >= bound).paths
    most = max(now + 1, *(end.count(()) for end in paths))
    return _shortest(cross, {end: path for end, path in paths.items() if end.count(()) == most})


def _uncovering(view: CornerCard, move: str) -> tuple[Card, Path] | None:
    """The needed card that a move within the cross is a step towards, and the way there."""
    needs = view.needs
    covered = tuple(card for pile in view.cross for card in pile[:-1] if card in needs)
    if covered and (way := _ways_to_uncover(view.cross, view.any_suit, covered).get(_step(view.cross, move))):
        return next(pile[-1] for pile in way[0] if pile and pile[-1] in covered), way[1]
    return None


def _joining(view: CornerCard, move: str) -> tuple[Cross, Path] | None:
    return _ways_to_most_spaces(view.cross, view.any_suit).get(_step(view.cross, move))


def _takes_a_space(view: CornerCard, move: str) -> bool:
    """Whether a move puts the hand card or the talon's top card in a space."""
    return move[0] in "DT" and move[1] in PILES and not under(view, move)


def _doing(view: CornerCard, move: str, path: Path = ()) -> str:
    """The start of a sentence on what a move does, alone or as the first of a path."""
    if path[1:]:
        return f"{card_moved(view, move).label} moves first in a line of {len(path)} moves that"
    doing = wording(view, move).doing
    return doing[0].upper() + doing[1:]


def _entering(view: CornerCard) -> Cards:
    return view.waste[-1:] + view.stock[:1]


def _ask_score(view: CornerCard) -> str:
    return f"The corners need {listed(filter(None, view.needs))}. Can you reach one of them?"


@idea("Score first", lesson=LESSON, mark="scores", ask=_ask_score)
def score_first(view: CornerCard, move: str) -> Judgement | None:
    """Score every card that you can, and move others off it in the cross if you must."""
    if move[-1] == "F":
        card = card_moved(view, move)
        return in_favour(2, f"{card.label} is the next card for its corner.", (card,))
    if is_shift(move) and (found := _uncovering(view, move)):
        card, path = found
        return in_favour(1, f"{_doing(view, move, path)} uncovers {card.label} for its corner.", (card,), path)
    return None


def _ask_build(view: CornerCard) -> str:
    tops = listed((pile[-1] for pile in view.cross if pile), "or")
    return (
        f"Which cards fit on {tops}, and what would each move gain?" if tops else "What would each move gain?"
    )


@idea("Build down", lesson=LESSON, mark="builds", ask=_ask_build)
def build_down(view: CornerCard, move: str) -> Judgement | None:
    """Join piles to make all the spaces you can, and then lay on a pile any new card that fits."""
    if move[-1] not in PILES:
        return None
    cards = (card_moved(view, move), *under(view, move))
    if not is_shift(move):
        if not cards[1:]:
            return None
        return in_favour(1, f"{cards[0].label} fits on {cards[1].label}, so it costs no space.", cards)
    if way := _joining(view, move):
        end, path = way
        made = f"joins piles and leaves {end.count(())} spaces" if end.count(()) > 1 else "makes a space"
        return in_favour(2, f"{_doing(view, move, path)} {made}.", cards, path)
    if _uncovering(view, move) or len(view.cross[int(move[0]) - 1]) == 1:
        return None
    return against(1, f"{_doing(view, move)} makes no new space.", cards)


def _sliding(view: CornerCard, space: int, joined: Cards) -> Path:
    """With this pile's bottom card in a space, the moves that build the rest on it and cost no other space."""

    def done(end: Cross) -> bool:
        return joined in end and end.count(()) >= spaces(view)

    paths = explore(with_pile(view.cross, space, joined[:1]), view.any_suit, done).paths
    return next((path for end, path in paths.items() if done(end)), ())


def _ask_slide(view: CornerCard) -> str:
    return f"If {listed(_entering(view), 'or')} took a space, could a whole pile move onto it?"


@idea("Slide it under", lesson=LESSON, mark="slides under", ask=_ask_slide)
def slide_under(view: CornerCard, move: str) -> Judgement | None:
    """Give a card a space if a whole pile can then move onto it, since you get the space straight back."""
    if not _takes_a_space(view, move):
        return None
    card = card_moved(view, move)
    for pile in view.cross:
        fits = pile and card in HOLDERS[view.any_suit][pile[0]]
        if fits and (path := _sliding(view, int(move[1]) - 1, (card, *pile))):
            text = f"With {card.label} in a space, {listed(pile)} can move onto it and leave a new space."
            return in_favour(1, text, (card, *pile), (move, *path))
    return None


def _ask_dig(view: CornerCard) -> str:
    buried = [card for card in view.waste if card in view.needs]
    return f"A corner needs {buried[-1].label}. Is there room in the cross for each card on top of it?"


@idea("Dig", lesson=LESSON, mark="dig", ask=_ask_dig)
def dig(view: CornerCard, move: str) -> Judgement | None:
    """Spend spaces on the talon's top cards if that gets you all the way down to a card that scores."""
    if move[0] != "T" or not _takes_a_space(view, move):
        return None
    needs = view.needs
    if view.waste[-1] in needs or not any(card in view.waste for card in needs):
        return None
    line, here = [move], view.after(move)
    while here.waste and here.waste[-1] not in needs:
        entries = [each for each in here.moves() if each[0] == "T" and each[1] in PILES]
        if not entries:
            return None
        line.append(max(entries, key=lambda each: len(under(here, each))))
        here = here.after(line[-1])
    if not here.waste:
        return None
    card, over = here.waste[-1], view.waste[len(here.waste) :][::-1]
    text = f"The cross has room for {listed(over)}, and then {card.label} can go from the talon to its corner."
    return in_favour(1, text, (card, *over), (*line, "TF"))


def _ask_wait(view: CornerCard) -> str:
    return f"How many cards must score before {listed(_entering(view), 'or')} can? Is that worth a space?"


@idea("Count the wait", lesson=LESSON, weight=1, mark="wait", ask=_ask_wait)
def count_the_wait(view: CornerCard, move: str) -> Judgement | None:
    """Give a card a space if its count is above 0: start at 3, and take off 1 for each card it must wait for."""
    if not _takes_a_space(view, move) or not (count := wait(view, card := card_moved(view, move))):
        return None
    suit = SUIT_NAMES[card.suit] if count > 1 else SUIT_NAMES[card.suit].removesuffix("s")
    if count < EVEN:
        text = f"{card.label} waits for only {count} {suit}, so it should not hold a space for long."
    else:
        text = f"{card.label} must wait for {count} {suit}, and could hold a space all that time."
    return Judgement(EVEN - count, text, (card,))


def _ask_talon(view: CornerCard) -> str:
    return f"If you leave {view.waste[-1].label} on the talon, when will you be able to reach it again?"


@idea("Talon first", lesson=LESSON, weight=3, mark="talon first", ask=_ask_talon)
def talon_first(view: CornerCard, move: str) -> Judgement | None:
    """Prefer the talon's top card, which is about to be covered: add 3 to its count for a space."""
    if move[0] != "T":
        return None
    card = view.waste[-1]
    if view.stock:
        return in_favour(1, f"If {card.label} stays on the talon, the next card there covers it.", (card,))
    below = f"uncovers {view.waste[-2].label}" if view.waste[1:] else "empties it"
    return in_favour(1, f"Taking {card.label} off the talon {below}.", view.waste[-2:])


def _ask_spare(view: CornerCard) -> str:
    return f"You have {spaces(view)} spaces. Can you spare one for {listed(_entering(view), 'or')}?"


@idea("A space to spare", lesson=LESSON, weight=1, mark="spare", ask=_ask_spare)
def spare_space(view: CornerCard, move: str) -> Judgement | None:
    """Be bolder when you have two spaces or more: add 1 to each card's count for a space."""
    if not _takes_a_space(view, move) or spaces(view) < 2:
        return None
    card, left = card_moved(view, move), spaces(view) - 1
    return in_favour(1, f"With {card.label} in a space, you still have {left} more.", (card,))


class _Purposeful(Expert):
    """It passes over the moves that could go round in circles. Turning the stock wins a tie."""

    def pick(self, view: Any, moves: list[str], guess: Position | None) -> str:
        return self(view, moves) or moves[0]

    def __call__(self, view: Any, moves: list[str]) -> str | None:
        turn = turning(view)
        left = [move for move in moves if move == turn] + [move for move in moves if move not in ("DT", "R")]
        while left and self.idle(view, move := super().pick(view, left, None)):
            left.remove(move)
        return move if left else None

    def idle(self, view: CornerCard, move: str) -> bool:
        """Whether it is a move within the cross that no idea speaks for."""
        return is_shift(move) and not any(said.amount > 0 for each in self.rules if (said := each(view, move)))


EXPERT = _Purposeful((score_first, build_down, slide_under, dig, count_the_wait, talon_first, spare_space))
