"""Files of a teacher's own games. Each process loads those that its parent did, as it imports cardkit."""

import os
import sys
import traceback
import warnings
from contextlib import redirect_stdout
from pathlib import Path
from types import ModuleType
from typing import NamedTuple
from zlib import crc32

from cardkit.drawing.layout import Layout, Seating
from cardkit.errors import BadOption, CardkitError, quoted
from cardkit.game import new_game
from cardkit.registry import GAMES, Entry, is_built_in, layout_of, strategy_of

GAMES_VARIABLE = "CARDKIT_GAMES"
MODULE_PREFIX = "cardkit_games_"


class Origin(NamedTuple):
    """Where a game, an exercise or a drill was registered, which decides who else can have it."""

    shipped: bool = False
    loaded: bool = False
    """Whether a games file did it."""
    module: str = ""
    """Failing those, a file that did, and that could be a games file: a module, or for a game, a script too."""


_loaded_games: list[Entry] = []
_files_with_exercises: set[str] = set()


def origin_of_game(name: str) -> Origin:
    entry = GAMES[name]
    if is_built_in(name):
        return Origin(shipped=True)
    if any(entry is each for each in _loaded_games):
        return Origin(loaded=True)
    module = sys.modules.get(entry.rules.__module__)
    at_top = getattr(module, entry.rules.__name__, None) is entry.rules
    return Origin(module=getattr(module, "__file__", "") if at_top else "")


def note_origin() -> Origin:
    """For an exercise or a drill that is being registered."""
    frames = (frame for frame, _ in traceback.walk_stack(sys._getframe()))
    running = [frame.f_globals for frame in frames if frame.f_code.co_name == "<module>"] or [{}]
    names = [str(each.get("__name__")) for each in running]
    if names[0].startswith("cardkit."):
        return Origin(shipped=True)
    files = [name for name in names if name.startswith(MODULE_PREFIX)]
    _files_with_exercises.update(files)
    return Origin(loaded=True) if files else Origin(module=_file_of(running[0]))


def _file_of(names: dict[str, object]) -> str:
    return "" if names.get("__name__") == "__main__" else str(names.get("__file__") or "")


def game_files() -> list[Path]:
    return [Path(each).resolve() for each in os.environ.get(GAMES_VARIABLE, "").split(os.pathsep) if each]


def load_games(file: str | os.PathLike[str]) -> None:
    """Run a file that registers games, here and in every process that this one starts. It runs only once."""
    if not isinstance(file, str | os.PathLike) or "\0" in str(file) or os.pathsep in str(Path(file).resolve()):
        raise BadOption(f"A games file needs a path with no {os.pathsep} in it, not {quoted(file)}.")
    path, files = Path(file).resolve(), game_files()
    # The same in every process, so that its classes pickle.
    name = f"{MODULE_PREFIX}{crc32(os.fsencode(path)):x}"
    if name not in sys.modules:
        before = dict(GAMES)
        os.environ[GAMES_VARIABLE] = ""  # or a worker that the file starts would run the file, without end
        try:
            _run(path, name)
            new = {game: entry for game, entry in GAMES.items() if entry is not before.get(game)}
            if new or name not in _files_with_exercises:
                _try_out(list(new))
            _loaded_games.extend(new.values())
        except (Exception, SystemExit) as error:
            sys.modules.pop(name, None)
            GAMES.clear()
            GAMES.update(before)
            raise CardkitError(_fault(error, file, path)) from error
        finally:
            os.environ[GAMES_VARIABLE] = os.pathsep.join(map(str, files))
    os.environ[GAMES_VARIABLE] = os.pathsep.join(map(str, dict.fromkeys([*files, path])))


def load_inherited_games() -> None:
    """A file that has broken since the parent loaded it costs only its own games."""
    for path in game_files():
        try:
            with warnings.catch_warnings(action="ignore"):  # the parent has given them
                load_games(path)
        except CardkitError as error:
            print(f"cardkit: {error}", file=sys.stderr)


def _run(path: Path, name: str) -> None:
    code = compile(path.read_bytes(), path, "exec")
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path)
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # last, so that its neighbours can be imported but shadow nothing
    with redirect_stdout(sys.stderr):  # a worker's output is its pipe to the parent
        exec(code, vars(module))


def _try_out(names: list[str]) -> None:
    if not names:
        raise CardkitError("It registers no game. Call cardkit.register(rules, layout), outside any if or def.")
    for name in names:
        view, layout = new_game(name, deal=1).view(), layout_of(name)
        strategy_of(name)
        if not (layout and isinstance(layout(view, Seating()), Layout)):
            raise CardkitError(f"{name} needs a layout function that returns a Layout.")


def _fault(error: BaseException, file: object, path: Path) -> str:
    """One line, which names the last line of the file that ran."""
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
    text = str(error) if isinstance(error, CardkitError) else f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError) and error.filename == str(path):
        lines, text = [error.lineno], f"{type(error).__name__}: {error.msg}"
    elif isinstance(error, OSError) and not lines:
        text = f"It cannot be read: {error.strerror}."
    return f"{file}{f', line {lines[-1]}' if lines and lines[-1] else ''}: {' '.join(text.split())}"
