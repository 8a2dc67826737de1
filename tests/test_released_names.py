"""What the released manual and notebooks name still imports, and is the same object as under its new name."""

from importlib import import_module
from pkgutil import resolve_name

import pytest

from cardkit.moved import MOVED

NAMED = [
    "cardkit.app.dashboard:dashboard",
    "cardkit.cards:Cards",
    "cardkit.coach.hints:costly",
    "cardkit.coach.hints:findings",
    "cardkit.coach.hints:hint_for",
    "cardkit.coach.players:play_out",
    "cardkit.coach.players:player_named",
    "cardkit.coach.betsy_ross.tips:blocked",
    "cardkit.coach.corner_card.tips:spaces",
    "cardkit.coach.pyramid.tips:never_goes",
    "cardkit.coach.sir_tommy.tips:buried_rank",
    "cardkit.coach.pinochle.tips:one_card_away",
    "cardkit.coach.strategy:Strategy",
    "cardkit.coach.workers:submit",
    "cardkit.coach.workers:shared_pool",
    "cardkit.coach.workers:warm_up",
    "cardkit.drawing.layout:Layout",
    "cardkit.drawing.layout:Spot",
    "cardkit.games.position:Patience",
    "cardkit.games.position:with_pile",
    "cardkit.games.redealing:Redealing",
    "cardkit.games.betsy_ross:BetsyRoss",
    "cardkit.lessons.catalogue:find_exercise",
    "cardkit.lessons.own:dump_exercise",
    "cardkit.lessons.table:ExerciseTable",
    "cardkit.lessons.spotting:spot_melds",
    "cardkit.lessons.labs:compare",
    "cardkit.store.attempts:find_attempts",
]


@pytest.mark.parametrize("name", NAMED)
def test_a_released_name_imports(name):
    assert resolve_name(name) is not None


@pytest.mark.parametrize("old", MOVED)
def test_a_moved_module_is_loaded_only_once(old):
    assert import_module(f"cardkit.{old}") is import_module(f"cardkit.{MOVED[old]}")
