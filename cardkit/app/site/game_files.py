"""A teacher's games, with the modules that they import from beside themselves. Nothing else there is published."""

import sys
from pathlib import Path

from cardkit.own_games import game_files


def teachers_games() -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for number, path in enumerate(game_files()):
        files |= _neighbours(path.parent) | {f"games/{number:02}/{path.name}": path.read_bytes()}
    return files


def _neighbours(folder: Path) -> dict[str, bytes]:
    found = {}
    for name, module in sorted(sys.modules.items()):
        stem, file = name.replace(".", "/"), getattr(module, "__dict__", {}).get("__file__") or ""
        for place in (f"{stem}.py", f"{stem}/__init__.py") if not name.startswith("cardkit") else ():
            if Path(file) == folder / place:
                found[place] = Path(file).read_bytes()
    return found
