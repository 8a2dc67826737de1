"""Pyramid's ideas. A rank is short when the stock and waste hold too few partners for its cards in the pyramid."""

from functools import lru_cache

from cardkit.cards import UNSEEN, Card, Cards, rank_word
from cardkit.coach.expert import Expert, Judgement, against, idea, in_favour
from cardkit.coach.explain import listed
from cardkit.coach.strategy import Finding
from cardkit.games.pyramid.players import cards_of, pairs_to_come, without
from cardkit.games.pyramid.rules import Pyramid
from cardkit.games.pyramid.tips import covering, freed_by, hopeless, in_pyramid, partners, shortage
from cardkit.games.pyramid.wording import wording
from cardkit.rules.progress import Path, Visited

LESSON = "pyramid-expert"
MOST_LINES = 10
NEARLY_FREE = 2
"""How many cards may still cover a partner that is worth waiting for."""


def _doing(view: Pyramid, move: str) -> str:
    return wording(view, move).doing


def _pairing(move: str) -> str:
    return f"Pairing {listed(cards_of(move), 'with')}"


def _taken(view: Pyramid, move: str) -> Cards:
    return tuple(card for card in cards_of(move) if card in view.pyramid) if "+" in move else ()


def _offer(view: Pyramid) -> str:
    """The start of a nudge."""
    pairs = [move for move in view.moves() if "+" in move]
    cards = dict.fromkeys((_taken(view, move) or cards_of(move))[0] for move in pairs)
    return f"{listed(cards) or 'No card'} can pair now."


def _loss(view: Pyramid, move: str) -> list[Finding]:
    """Where the stock and waste cards lie makes no difference to the count, so the answer outlasts a turn."""
    return _counted(view.changed(stock=(UNSEEN, UNSEEN), waste=(), pass_number=1), move)


@lru_cache(maxsize=1024)
def _counted(view: Pyramid, move: str) -> list[Finding]:
    return hopeless(without(view, cards_of(move)))


def _meant_for_inside(view: Pyramid, move: str) -> Cards:
    """If a pair spends a stock or waste card on a short rank, the pyramid partners that it passes over."""
    taken = _taken(view, move)
    if len(taken) != 1 or shortage(view, taken[0].rank) <= 0:
        return ()
    return tuple(card for card in partners(view, taken[0]) if card in view.pyramid)


def _still_hope(view: Pyramid) -> bool:
    """Without a harmless pair to come, holding back would go round the stock for ever."""
    return any(not _loss(view, move) for move in pairs_to_come(view))


def _safe_card(view: Pyramid) -> Card | None:
    """A free card that can go meanwhile without using up a short partner."""
    for other in pairs_to_come(view):
        taken = _taken(view, other)
        if (len(taken) == 2 or shortage(view, taken[0].rank) <= 0) and not _loss(view, other):
            return taken[0]
    return None


def _short(view: Pyramid, move: str) -> str:
    return f"the stock and waste are short of {rank_word(13 - _taken(view, move)[0].rank)}s"


@idea(
    "Leave every card a partner",
    lesson=LESSON,
    mark="stranded",
    ask=lambda view: f"{_offer(view)} Could every pyramid card still reach a partner afterwards?",
)
def keeps_partners(view: Pyramid, move: str) -> Judgement | None:
    """Never take a pair that leaves a card no partner it can reach, or two cards covering each other's last ones."""
    if "+" in move and (lost := _loss(view, move)) and _still_hope(view):
        proof = lost[0].text.partition(". ")[0].removesuffix(".")
        named = lost[0].cards  # their partners follow them, and are not to be marked
        stranded = (
            named[:2] if lost[0].tip == "knot" else tuple(card for card in named if card.rank == named[0].rank)
        )
        return against(1, f"After {_doing(view, move)}, {proof}.", stranded, (move,))
    return None


@idea(
    "Safe pairs first",
    lesson=LESSON,
    mark="can wait",
    ask=lambda view: (
        f"{_offer(view)} The stock will come round again: is a short partner better kept till then?"
    ),
)
def safe_first(view: Pyramid, move: str) -> Judgement | None:
    """With no limit on redeals, take every safe pair before you spend a short partner on a card that could pair inside the pyramid."""
    if view.redeals is None and (inside := _meant_for_inside(view, move)) and (safe := _safe_card(view)):
        text = (
            f"{_pairing(move)} can wait while {safe.label} has a safe pair, as "
            f"{_short(view, move)} and {_taken(view, move)[0].label} might pair with {listed(inside, 'or')} instead."
        )
        return against(1, text, (*cards_of(move), *inside, safe))
    return None


@idea(
    "Play it through",
    lesson=LESSON,
    mark="stuck",
    ask=lambda view: (
        f"{_offer(view)} You have seen every card: play on in your head. Do you run out of passes?"
    ),
)
def plays_through(view: Pyramid, move: str) -> Judgement | None:
    """When passes are limited and you have seen every card, play on in your head, and if you get stuck try each other move."""
    if view.redeals is None or view.gaps or move not in (lines := _tried(view)):
        return None
    line, left = lines[move]
    if left:
        return against(
            1, f"After {_doing(view, move)}, natural play gets stuck, with {listed(left)} unpaired.", left, line
        )
    twice = " and passing over the next pair too" * (
        line[1:2] != (_natural(view.after(move)),) and len(line) > 1
    )
    return in_favour(1, f"After {_doing(view, move)}{twice}, natural play clears the pyramid.", (), line)


@lru_cache(maxsize=64)
def _tried(view: Pyramid) -> dict[str, tuple[Path, Cards]]:
    """Each move's trial line and the free cards that it leaves, if the natural line loses and another wins."""
    natural, moves = _natural(view), view.moves()
    lines = {natural: _played_out(view, (natural,))}
    if not lines[natural][1]:
        return {}
    starts: list[Path] = [
        (move,) for move in moves if move != natural and not ("+" in move and _loss(view, move))
    ]
    if "+" in natural:  # one turn leaves the hand card in reach, on the waste
        starts += [(move, again) for move in view.stock_moves() for again in view.after(move).stock_moves()]
    for start in starts[: MOST_LINES - 1]:
        tried = _played_out(view, start)
        if start[0] not in lines or (lines[start[0]][1] and not tried[1]):
            lines[start[0]] = tried
    return {} if all(left for _, left in lines.values()) else lines


def _played_out(view: Pyramid, start: Path) -> tuple[Path, Cards]:
    line, visited = list(start), Visited()
    for move in start:
        view = view.after(move)
    while (move := _natural(view)) and (move != "R" or visited.add(view)):
        line.append(move)
        view = view.after(move)
    return tuple(line), view.free


@lru_cache(maxsize=4096)
def _natural(view: Pyramid) -> str:
    """The move that the other ideas choose, if there is one."""
    moves = view.moves()
    return _NATURAL.pick(view, moves, None) if moves else ""


@idea(
    "Open up the pyramid",
    lesson=LESSON,
    weight=2,
    mark="opens",
    ask=lambda view: f"{_offer(view)} How many pyramid cards would go, and how many would come free?",
)
def opens_up(view: Pyramid, move: str) -> Judgement | None:
    """Count one for each card that a pair takes from the pyramid, and one for each that it frees."""
    if not (taken := _taken(view, move)):
        return None
    freed = freed_by(view, move)
    what = "both cards" if len(taken) == 2 else taken[0].label
    text = f"{_pairing(move)} takes {what} from the pyramid{f' and frees {listed(freed)}' * bool(freed)}."
    return in_favour(len(taken) + len(freed), text, taken + freed)


@idea(
    "Look one pair ahead",
    lesson=LESSON,
    weight=2,
    mark="next",
    ask=lambda view: f"{_offer(view)} What would each pair uncover, and could it pair at once?",
)
def follows_on(view: Pyramid, move: str) -> Judgement | None:
    """Prefer a pair that uncovers a card with which you can take another pyramid card at once."""
    if "+" not in move:
        return None
    reached, before = view.after(move), view.moves()
    for following in reached.moves():
        if following not in before and _taken(reached, following):
            text = f"After {_doing(view, move)}, you can pair {listed(cards_of(following), 'with')} at once."
            return in_favour(1, text, cards_of(following), (move, following))
    return None


@idea(
    "Wait for the inside partner",
    lesson=LESSON,
    weight=3,
    mark="wait",
    ask=lambda view: f"{_offer(view)} Is there a partner in the pyramid that will soon be free?",
)
def waits_inside(view: Pyramid, move: str) -> Judgement | None:
    """Until the last pass, keep a short partner back from a card whose partner in the pyramid has at most two cards over it."""
    near = [card for card in _meant_for_inside(view, move) if len(covering(view.pyramid)[card]) <= NEARLY_FREE]
    if not near or view.redeals_left == 0 or not _safe_card(view):
        return None
    when = "now" if near[-1] in view.free else "soon"
    text = (
        f"{_pairing(move)} is wasteful, as {_short(view, move)} and "
        f"{_taken(view, move)[0].label} could pair with {near[-1].label} {when}."
    )
    return against(1, text, (*cards_of(move), near[-1]))


@idea(
    "Keep partners for the pyramid",
    lesson=LESSON,
    weight=1,
    mark="needs it",
    ask=lambda view: (
        f"{_offer(view)} Does any card in the pyramid still need the hand card or the waste's top card?"
    ),
)
def spares_partners(view: Pyramid, move: str) -> Judgement | None:
    """Do not pair the hand card with the waste while the pyramid holds a card of either rank."""
    if "+" not in move or _taken(view, move):
        return None
    needy = tuple(each for card in cards_of(move) for each in in_pyramid(view, card.rank))
    if not (needy and _still_hope(view)):
        return None
    text = f"{_pairing(move)} takes nothing from the pyramid, and leaves {listed(needy)} a partner fewer."
    return against(1, text, needy)


EXPERT = Expert(
    (keeps_partners, safe_first, plays_through, opens_up, follows_on, waits_inside, spares_partners)
)
_NATURAL = EXPERT.without(plays_through)
