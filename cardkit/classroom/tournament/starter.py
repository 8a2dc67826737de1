"""A player for a cardkit tournament.

Name this file after your student id or your full name, such as 00417.py, and improve `player`.
To check it, run it: python 00417.py
"""

from typing import Any

GAME = "betsy-ross"


def player(view: Any, moves: list[str]) -> str | None:
    """Return one of `moves`, or None to give up. `view` is all that you have seen: try print(view).

    In Betsy Ross, "1" to "4" play `view.hand` to that foundation, "W1" to "W4" play the top of
    `view.waste`, "N" puts the hand card on the waste, and "R" turns the waste over.
    `view.needs` lists the rank that each foundation needs next.

    Do your own thinking: a player that calls cardkit's hints, solver or named players is flagged.
    """
    return moves[0]


if __name__ == "__main__":
    from cardkit.classroom import run_tournament

    # The real referee and limits, on practice deals. Anything wrong is written beside your name.
    print(run_tournament(__file__, GAME, deals=50, seed="practice"))
