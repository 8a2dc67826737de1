"""Betsy Ross by rule of thumb."""

from cardkit.games.betsy_ross.rules import STEPS, BetsyRoss
from cardkit.games.betsy_ross.tips import blocked_runs, places_of


def greedy(view: BetsyRoss, moves: list[str]) -> str:
    """Score a card whenever one fits, from the waste first."""
    return min(moves, key=lambda move: (move in ("N", "R"), move[0] != "W"))


def by_tips(view: BetsyRoss, moves: list[str]) -> str:
    return ranked(view, moves)[0]


def ranked(view: BetsyRoss, moves: list[str]) -> list[str]:
    """Best first: block no run in the last two passes; score, waste first; keep the foundations level."""
    careful = len(moves) > 1 and view.redeals_left in (0, 1)

    def faults(move: str) -> tuple[int, bool, bool, int]:
        blocks = count_blocked(view.after(move)) if careful else 0
        if move in ("N", "R"):
            return blocks, True, True, 0
        return blocks, False, move[0] != "W", len(view.foundations[int(move[-1]) - 1])

    return sorted(moves, key=faults)


def count_blocked(view: BetsyRoss) -> int:
    places = places_of(view)
    return sum(1 for step in STEPS for _ in blocked_runs(view, step, places))
