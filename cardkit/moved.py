"""The names under which modules were released, so that programs written against them still import."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

_GAMES = "betsy_ross", "corner_card", "pinochle", "pyramid", "sir_tommy"
MOVED = {
    **{f"games.{name}": f"rules.{name}" for name in ("description", "options", "position", "redealing")},
    **{f"games.{name}": f"games.pinochle.{name}" for name in ("melds", "tricks")},
    **{f"coach.{game}": f"games.{game}" for game in _GAMES},
    **{f"coach.{game}.{name}": f"games.{game}.{name}" for game in _GAMES for name in ("players", "tips")},
    **{f"drawing.{game}": f"games.{game}.layout" for game in _GAMES},
    "lessons.own": "lessons.own_exercises",
    "lessons.playing": "lessons.move_exercises",
    "lessons.table": "lessons.exercise_table",
    "lessons.spotting": "lessons.meld_quiz",
}


class MovedModules:
    @classmethod
    def find_spec(cls, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        moved = name.startswith("cardkit.") and name.removeprefix("cardkit.") in MOVED
        return ModuleSpec(name, cls) if moved else None  # type: ignore[arg-type]

    @staticmethod
    def create_module(spec: ModuleSpec) -> None:
        return None

    @staticmethod
    def exec_module(module: ModuleType) -> None:
        name = module.__name__
        sys.modules[name] = import_module(f"cardkit.{MOVED[name.removeprefix('cardkit.')]}")


sys.meta_path.insert(0, MovedModules)  # first, or a moved package's modules would load a second time
