"""Getting the coach ready in the background."""

from concurrent.futures import Future

from cardkit.background import submit
from cardkit.background.shared import is_shared, shared_pool
from cardkit.coach.coach import coach_of
from cardkit.game import new_game
from cardkit.registry import GAMES, find_rules

__all__ = ["is_shared", "shared_pool", "submit", "warm_up"]


def warm_up(*game_names: str) -> Future[None]:
    """Compile or load these games' kernels (by default, all) in the background. Done means ready."""
    return submit(_use_kernels, [find_rules(name).name for name in game_names or GAMES], slow=True)


def _use_kernels(game_names: list[str]) -> None:
    for name in game_names:
        coach, game = coach_of(name), new_game(name, deal=1)
        if not coach.search.compiled:
            continue
        if game.rules.seats == 1:
            coach.solve(game.position, 1000)
        # Later passes and endings have kernels of their own.
        for count in range(100):
            if moves := game.legal_moves():
                player = coach.by_tips if count % 4 else coach.play
                game.play(player(game.view(game.turn), moves) or moves[-1])
