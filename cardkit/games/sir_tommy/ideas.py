"""Sir Tommy's ideas, the most important first. Under house rules a round's four cards are judged as one."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, permutations

from cardkit.cards import DECK, KING, Card, Cards, rank_word
from cardkit.coach.expert import Expert, Judgement, against, idea, in_favour
from cardkit.coach.explain import listed
from cardkit.games.sir_tommy.players import scores
from cardkit.games.sir_tommy.rules import SirTommy
from cardkit.games.sir_tommy.tips import buried_by_rank, buried_in, last_of_rank, newly_buried
from cardkit.games.sir_tommy.words import card_moved, lays, passed_over, pile_of, playable, share, some, tops
from cardkit.rules.progress import Path

LESSON = "sir-tommy-expert"
ONLY_PILE, LOWER = 5, 3


@lru_cache(maxsize=1)
def _after_the_round(view: SirTommy) -> tuple[Cards, tuple[int, ...]]:
    """The round's cards that can go straight to a foundation, and the foundations' heights once they have."""
    laid = [pile[-1] for at, pile in enumerate(view.piles, 1) if pile and at not in view.open_piles]
    return _going_up(frozenset((*laid, *view.stock[: view.stock_seen])), view.heights)


@lru_cache(maxsize=16)
def _going_up(cards: frozenset[Card], heights: tuple[int, ...]) -> tuple[Cards, tuple[int, ...]]:
    going, reached = [], list(heights)
    for card in sorted(cards, key=lambda card: (card.rank, card)):
        if card.rank - 1 in reached:
            reached[reached.index(card.rank - 1)] += 1
            going.append(card)
    return tuple(going), tuple(reached)


def _waits(view: SirTommy, move: str) -> bool:
    """Whether the move lays a card that must stay on its pile. Any other is in nobody's way."""
    return lays(move) and view.stock[0] not in _after_the_round(view)[0]


def _laying(view: SirTommy) -> str:
    cards = view.stock[: view.stock_seen]
    return listed(cards[:1]) if len(cards) < 2 else f"each of {listed(cards)}"


@idea(
    "Save the last of a rank",
    lesson=LESSON,
    mark="last one",
    ask=lambda view: f"Which rank is nearly all buried? Look at what {_laying(view)} would cover.",
)
def saves_the_last(view: SirTommy, move: str) -> Judgement | None:
    """Never bury the last card of a rank whose other three are buried."""
    if lays(move) and (more := newly_buried(view.stock[0], pile_of(view, move))):
        buried = buried_by_rank(view)
        if last := last_of_rank(buried, more):
            text = f"{view.stock[0].label} on pile {move} would bury {listed(last)}"
            lost = f"and with all four {rank_word(last[0].rank)}s buried the game is lost"
            return against(1, f"{text}, {lost}.", (*last, *buried[last[0].rank]))
    return None


def _ask_to_play(view: SirTommy) -> str:
    if view.dealing:
        return f"Once {listed(view.stock[: view.stock_seen])} are laid, which cards could reach a foundation?"
    return f"Does a foundation need {listed(tops(view), 'or')}?"


@idea("Play what you can", lesson=LESSON, mark="play it", ask=_ask_to_play)
def plays_up(view: SirTommy, move: str) -> Judgement | None:
    """Play every card that you can to a foundation, and do not cover one that is about to go."""
    if view.dealing:
        top = pile_of(view, move)[-1:]
        if top and _waits(view, move) and top[0].rank - 1 in _after_the_round(view)[1]:
            text = f"{view.stock[0].label} on pile {move} would cover {listed(top)}"
            return against(1, f"{text}, which could go to a foundation this round.", top)
    elif not scores(move) and (cards := playable(view)):
        return against(1, passed_over(cards), cards)
    return None


@idea(
    "Dig where most is buried",
    lesson=LESSON,
    mark="dig",
    ask=lambda view: f"You can play {listed(playable(view), 'or')}. What is buried under each?",
)
def digs(view: SirTommy, move: str) -> Judgement | None:
    """Play first from the pile with most cards buried, counting 3 for each one lower than the card you play."""
    if not scores(move) or move[0] == "F" or not (buried := buried_in(pile_of(view, move))):
        return None
    card = card_moved(view, move)
    lower = sum(under.rank < card.rank for under in buried)
    text = f"{card.label} has {some(buried)} buried beneath it"
    if lower:
        text += f" ({lower} of them lower than it)" if buried[1:] else ", and is the card that buries it"
    return in_favour(len(buried) + (LOWER - 1) * lower, f"{text}.", buried)


@idea(
    "Make a run",
    lesson=LESSON,
    weight=15,
    mark="run",
    ask=lambda view: f"Which card would follow {_laying(view)} onto a foundation? Is it on top of a pile?",
)
def makes_a_run(view: SirTommy, move: str) -> Judgement | None:
    """Lay a card on the rank just above it, so that the two can come off together."""
    if lays(move) and (top := pile_of(view, move)[-1:]) and top[0].rank == view.stock[0].rank + 1:
        text = f"{view.stock[0].label} on pile {move} would lie on {listed(top)}"
        return in_favour(1, f"{text}, which can follow it straight onto a foundation.", top)
    return None


@idea(
    "Do not bury twice",
    lesson=LESSON,
    weight=10,
    mark="twice",
    ask=lambda view: f"Look below the top cards. Where are cards lower than {_laying(view)} buried already?",
)
def buries_once(view: SirTommy, move: str) -> Judgement | None:
    """Keep a card off a pile in which lower cards are buried already, counting each of them."""
    if _waits(view, move):
        card = view.stock[0]
        if lower := tuple(under for under in buried_in(pile_of(view, move)) if under.rank < card.rank):
            text = f"{card.label} on pile {move} would be one more higher card over {some(lower)}"
            return against(len(lower), f"{text}, buried there already.", lower)
    return None


@idea(
    "Bury close",
    lesson=LESSON,
    weight=5,
    mark="buries",
    ask=lambda view: f"On each pile, what would {_laying(view)} bury, and how many ranks lower is that?",
)
def buries_close(view: SirTommy, move: str) -> Judgement | None:
    """If you must bury, bury few cards and close ones: count how many ranks each is below yours."""
    if _waits(view, move) and (buried := newly_buried(card := view.stock[0], pile_of(view, move))):
        steps = sum(card.rank - under.rank for under in buried)
        lower = f"{steps} rank{'s' * (steps > 1)} lower{' in all' * (len(buried) > 1)}"
        return against(steps, f"{card.label} on pile {move} would bury {some(buried)}, {lower}.", buried)
    return None


def _to_come(view: SirTommy) -> list[int]:
    """The ranks of the unseen cards. `view.unseen` is too slow to ask of every way to lay a round."""
    return _ranks_besides(frozenset(chain(*view.piles, *view.foundations, view.stock)))


@lru_cache(maxsize=1)
def _ranks_besides(seen: frozenset[Card]) -> list[int]:
    return [card.rank for card in DECK if card not in seen]


def _in_words(ranks: list[int]) -> str:
    low, high = rank_word(min(ranks)), rank_word(max(ranks))
    if low != high:
        return f"{len(ranks)} cards (ranks {low} to {high})"
    return f"the {('', 'one ', 'two ', 'three ', 'four ')[len(ranks)]}{low}{'s' * (len(ranks) > 1)}"


def _top(pile: Cards) -> int:
    return pile[-1].rank if pile else KING


@idea(
    "Keep room",
    lesson=LESSON,
    weight=1,
    mark="room",
    ask=lambda view: f"Which high cards are still to come, and where could they lie after {_laying(view)}?",
)
def keeps_room(view: SirTommy, move: str) -> Judgement | None:
    """Keep piles open for high cards to come: count each that could no longer lie here, and 5 if no other pile will do."""
    if not _waits(view, move) or (top := _top(pile_of(view, move))) <= (card := view.stock[0]).rank:
        return None
    if not (ranks := [rank for rank in _to_come(view) if card.rank < rank <= top]):
        return None
    others = (_top(pile) for at, pile in enumerate(view.piles, 1) if at != int(move))
    highest = KING if view.one_per_pile else max(others)  # a round covers every pile, so none can be kept
    homeless = sum(rank > highest for rank in ranks)
    text = f"{card.label} on pile {move} would leave no room there for {_in_words(ranks)} still to come"
    if homeless:
        text += f", {share(homeless, len(ranks))} too high for every other pile"
    return against(len(ranks) + (ONLY_PILE - 1) * homeless, f"{text}.", pile_of(view, move)[-1:])


def _rounds(view: SirTommy, moves: list[str]) -> Iterable[Path]:
    """Every way to lay what is left of the round."""
    return permutations(map(str, view.open_piles)) if view.dealing else ()


EXPERT = Expert((saves_the_last, plays_up, digs, makes_a_run, buries_once, buries_close, keeps_room), _rounds)
