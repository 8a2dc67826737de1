"""The course is whatever numbered notebooks a folder holds, so that a teacher's edited copy is a course too."""

import json
import os
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from cardkit.errors import CardkitError
from cardkit.notebook_files import LESSONS_VARIABLE, notebooks_folder
from cardkit.registry import GAMES
from cardkit.whole_file import write_whole

PATTERN = "[0-9]*.ipynb"
FIRST, EXPERT, LAB = "first", "expert", "lab"
LAB_QUESTIONS = "shuffling/", "odds-lab/"


@dataclass(frozen=True)
class Lesson:
    file: str
    title: str
    summary: str = ""
    exercises: tuple[str, ...] = ()
    drills: tuple[str, ...] = ()
    readable: bool = True
    game: str = ""
    """The title of the game that it teaches, if it teaches one."""
    level: str = FIRST
    experiments: tuple[str, ...] = ()
    """A lab's forms and checks, by the names under which their results are kept."""


def lessons_folder() -> Path:
    return Path(os.environ.get(LESSONS_VARIABLE) or notebooks_folder())


def lessons_in(folder: Path) -> list[Lesson]:
    """In order of their numbers, so that 2 comes before 10."""
    paths = sorted(filter(Path.is_file, folder.glob(PATTERN)), key=lambda path: (_number(path), path.name))
    return [_read(path, path.stat().st_mtime_ns) for path in paths]


def _number(path: Path) -> int:
    return int(re.findall("[0-9]+", path.name)[0])


@lru_cache(maxsize=256)
def _read(path: Path, changed: int) -> Lesson:
    try:
        notebook = json.loads(path.read_bytes())
        code, text = (
            "\n".join("".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == kind)
            for kind in ("code", "markdown")
        )
        metadata = notebook["metadata"]
        title = metadata.get("title") or [*re.findall("^# +(.+)", text, re.MULTILINE), path.stem][0]
        summary, game, level = (
            str(metadata.get("cardkit", {}).get(key) or "") for key in ("summary", "game", "level")
        )
    except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return Lesson(path.name, path.stem, "This notebook is damaged, and cannot be opened.", readable=False)
    code = re.sub(r"^\s*#.*", "", code, flags=re.MULTILINE)
    exercises, drills = _named("exercise", code), _named("drill", code)
    uses_labs = bool(re.search(r"cardkit\.lessons(\.| import )labs", code))
    experiments = experiments_in(code) if uses_labs else ()
    # A copy that does not say what it teaches is judged by its name, and then by its exercises.
    names = [re.sub(r"^[\d\W_]+", "", path.stem), *exercises]
    if level not in (FIRST, EXPERT, LAB):
        is_lab = uses_labs and all(name.startswith(LAB_QUESTIONS) for name in exercises)
        level = LAB if is_lab else EXPERT if EXPERT in names[0].lower() else FIRST
    game = _game_in([game]) or game or _game_in(names)
    return Lesson(path.name, str(title), summary, exercises, drills, True, game, level, experiments)


def _game_in(names: list[str]) -> str:
    """The title of the first game with which one of these names starts."""
    hyphenated = (re.sub(r"[ _]", "-", name.lower()) for name in names)
    found = (GAMES[game] for name in hyphenated for game in GAMES if name.startswith(game))
    return next((entry.rules.title for entry in found), "")


def experiments_in(code: str) -> tuple[str, ...]:
    found = re.findall(r"\b(?:(riffle|odds|tip)_form\(|check\(([1-5]),)", code)
    return tuple(dict.fromkeys(experiment_id(form or step) for form, step in found))


def experiment_id(name: object) -> str:
    """For a form's name, or a check's number."""
    return f"labs/{name}"


def _named(call: str, code: str) -> tuple[str, ...]:
    """The text that each call is given first."""
    found = re.findall(rf"""{call}\(\s*(["'])(.+?)\1""", code)
    return tuple(dict.fromkeys(name for _, name in found))


def copy_lessons(folder: Path) -> list[Path]:
    """Copy each lesson that the folder lacks, and return the new files."""
    copied = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for source in sorted(notebooks_folder().glob(PATTERN)):
            if not os.path.lexists(target := folder / source.name):
                write_whole(target, source.read_bytes(), replace=False)
                copied.append(target)
    except OSError as error:
        raise CardkitError(f"The lessons cannot be copied to {folder}: {error.strerror}.") from error
    return copied
