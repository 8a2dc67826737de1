"""Players that follow just one tip, so that its worth can be measured against `greedy`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from cardkit.cards import Card, read_cards
from cardkit.coach.players import player_named
from cardkit.coach.strategy import Player
from cardkit.games.betsy_ross.players import count_blocked
from cardkit.games.betsy_ross.rules import BetsyRoss
from cardkit.games.corner_card.cross import card_moved
from cardkit.games.corner_card.players import SOON
from cardkit.games.corner_card.rules import PILES, CornerCard
from cardkit.games.corner_card.tips import LATE, place, wait
from cardkit.games.pinochle.players import greedy
from cardkit.games.pinochle.tips import broken_by, near_melds
from cardkit.games.pinochle.view import PinochleView
from cardkit.games.pyramid.players import ranked, strands
from cardkit.games.pyramid.rules import Pyramid
from cardkit.games.pyramid.tips import freed_by
from cardkit.games.sir_tommy.rules import SirTommy
from cardkit.games.sir_tommy.tips import buried_by_rank, last_of_rank, newly_buried
from cardkit.registry import find_rules


@dataclass(frozen=True)
class SingleTip:
    """A player: `greedy`, choosing among the moves that offend the tip least."""

    game: str
    advice: str
    offence: Callable[[Any, str], int]
    rules: str = "house"
    greedy: Player | None = None
    """Stands in for a `greedy` that would not keep to the moves that it is offered."""

    @property
    def title(self) -> str:
        return f"{find_rules(self.game).title}: {self.advice}"

    @property
    def __name__(self) -> str:
        return "greedy with the tip"

    def __call__(self, view: Any, moves: list[str]) -> str | None:
        if len(moves) > 1:
            offences = {move: self.offence(view, move) for move in moves}
            moves = [move for move in moves if offences[move] == min(offences.values())]
        return (self.greedy or player_named(self.game, "greedy"))(view, moves)


def blocks_a_run(view: BetsyRoss, move: str) -> int:
    return count_blocked(view.after(move)) if view.redeals_left in (0, 1) else 0


def builds_a_tall_foundation(view: BetsyRoss, move: str) -> int:
    return 13 if move in ("N", "R") else len(view.foundations[int(move[-1]) - 1])


def _entering_a_space(view: CornerCard, move: str) -> list[Card]:
    into_space = move[0] in "DT" and move[1] in PILES and not view.cross[int(move[1]) - 1]
    return [card_moved(view, move)] if into_space else []


def spends_the_last_space(view: CornerCard, move: str) -> int:
    return sum(view.cross.count(()) == 1 and wait(view, card) > SOON for card in _entering_a_space(view, move))


def clogs_a_space(view: CornerCard, move: str) -> int:
    return sum(place(view, card) >= LATE for card in _entering_a_space(view, move))


def wastes_a_partner(view: Pyramid, move: str) -> int:
    # `ranked` knows when waiting for a better pair would go round the stock for ever.
    return "+" in move and strands(view, move) and ranked(view, view.moves())[0] != move


def frees_little(view: Pyramid, move: str) -> int:
    return -len(freed_by(view, move)) if "+" in move else 1


def lays_high_on_low(view: SirTommy, move: str) -> int:
    if move not in ("1", "2", "3", "4"):
        return -1
    pile = view.piles[int(move) - 1]
    return ((pile[-1].rank if pile else 14) - view.stock[0].rank) % 14


def buries_ranks(view: SirTommy, move: str) -> int:
    if move not in ("1", "2", "3", "4"):
        return -1
    buried = newly_buried(view.stock[0], view.piles[int(move) - 1])
    return 52 if last_of_rank(buried_by_rank(view), buried) else len(buried)


def breaks_a_meld(view: PinochleView, move: str) -> int:
    card = view.hand[view.hand.index(move)]
    return sum(near.meld.points for near in broken_by(card, view, near_melds(view)))


def _greedy_among(view: PinochleView, moves: list[str]) -> str:
    return greedy(replace(view, hand=read_cards(moves)), moves)


PATIENCE_TIPS = (
    SingleTip("betsy-ross", "block no run", blocks_a_run),
    SingleTip("betsy-ross", "keep the foundations level", builds_a_tall_foundation),
    SingleTip("corner-card", "save the last space", spends_the_last_space),
    SingleTip("corner-card", "keep late cards out of spaces", clogs_a_space),
    SingleTip("pyramid", "count partners", wastes_a_partner),
    SingleTip("pyramid", "free the most cards", frees_little),
    SingleTip("sir-tommy", "lay low on high", lays_high_on_low, "classic"),
    SingleTip("sir-tommy", "avoid burying ranks", buries_ranks, "classic"),
)
KEEP_MELDS = SingleTip("pinochle", "keep cards that are one from a meld", breaks_a_meld, greedy=_greedy_among)
