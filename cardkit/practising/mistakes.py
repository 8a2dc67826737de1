"""The costly moves of a player's finished games, and puzzles made from them."""

from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import date
from hashlib import sha256
from typing import Any

from cardkit.coach.decisions import decisions
from cardkit.coach.hints import idea_named
from cardkit.errors import CardkitError
from cardkit.formats import Format, field_of
from cardkit.game import Game
from cardkit.lessons.exercise import Exercise, Verdict, wrong
from cardkit.lessons.move_exercises import MakeMove
from cardkit.registry import GAMES
from cardkit.saves import loads
from cardkit.store.database import Store
from cardkit.store.reviews import finished_games

REVIEW = Format("cardkit-review", 1, "review", CardkitError, most_bytes=5_000_000)
MOST_PUZZLES = 3
"""From one game."""


@dataclass(frozen=True)
class Mistake:
    id: str
    """The same in every game that reaches the position by the same moves. Attempts are kept under it."""
    index: int
    better: str
    as_good: list[str]
    idea: str | None
    text: str


@dataclass(frozen=True)
class Reviewed:
    game: str
    day: date
    assisted: bool
    save: str
    """The game as it was reviewed: a stuck game's record may yet grow."""
    choices: int
    costly: int
    mistakes: list[Mistake]
    """Those that make the best puzzles, the best first."""


def review_save(save: str) -> str:
    """The text to keep for a finished game. It takes seconds, so it belongs in the background."""
    game = loads(save)
    every = decisions(game)
    costly = [each for each in every if each.costly and each.played not in each.as_good]
    # One that an idea explains teaches more than one that only search can see.
    best = sorted(costly, key=lambda each: (each.idea is None, -each.cost))[:MOST_PUZZLES]
    mistakes = [
        Mistake(
            _id_of(_before(game, each.index)), each.index, each.better, list(each.as_good), each.idea, each.text
        )
        for each in best
    ]
    return REVIEW.dumps(
        {"save": save, "choices": len(every), "costly": len(costly), "mistakes": list(map(asdict, mistakes))}
    )


def _before(game: Game, index: int) -> Game:
    start = game.restarted()
    for move in game.moves[:index]:
        start.play(move)
    return start


def _id_of(start: Game) -> str:
    return "mistake/" + sha256(start.dumps().encode()).hexdigest()[:16]


def unreviewed_games(store: Store, player: str) -> list[str]:
    """Their ids, the newest first."""
    return [row["id"] for row in finished_games(store, player) if not row["review"] and row["game"] in GAMES]


def reviewed_games(store: Store, player: str) -> list[Reviewed]:
    """The newest first, less any that cannot be read or whose game is not loaded."""
    found = []
    for row in finished_games(store, player):
        if row["review"] and row["game"] in GAMES:
            with suppress(CardkitError, LookupError, TypeError):
                kept = REVIEW.loads(row["review"])
                choices, costly = (field_of(kept, name, int) for name in ("choices", "costly"))
                day, mistakes = date.fromtimestamp(row["updated"]), list(map(_mistake, kept["mistakes"]))
                found.append(
                    Reviewed(row["game"], day, row["kind"] != "own", kept["save"], choices, costly, mistakes)
                )
    return found


def _mistake(kept: dict[str, Any]) -> Mistake:
    mistake = Mistake(**kept)
    for name, kind in (("id", str), ("index", int), ("as_good", list)):
        field_of(kept, name, kind)
    return mistake


def puzzle(reviewed: Reviewed, mistake: Mistake) -> Exercise:
    """The position as the player saw it then."""
    game = loads(reviewed.save)
    if not 0 <= mistake.index < len(game.moves):
        raise REVIEW.damaged("it names a move that was not played.")
    start, idea = _before(game, mistake.index), idea_named(game.rules.name, mistake.idea)
    advice = idea.text if idea else "Look at what each move would lead to."

    def check(move: str) -> Verdict | None:
        if move == mistake.better:
            return None
        if move in mistake.as_good:
            return Verdict(
                True, f"That is right: it is as good as the coach's move. The coach said: {mistake.text}"
            )
        if move == game.moves[mistake.index]:
            return wrong("the same again", f"That is the move you made in the game. {advice}")
        return wrong(
            "not the best", f"That is not your move from the game, but there is a better one. {advice}"
        )

    return MakeMove(
        title=f"Your {game.rules.title} game, move {mistake.index + 1}",
        task="Your move here was a costly one. Find a better one. Any move as good as the best is right.",
        start=start,
        nudge=idea.ask(start.view()) if idea and idea.ask else advice,
        why=f"That is right. {mistake.text}",
        check=check,
    )
