"""The course is whatever numbered notebooks a folder holds, so that a teacher's edited copy is a course too."""

import json
import os
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from cardkit.errors import CardkitError
from cardkit.notebook_files import LESSONS_VARIABLE, notebooks_folder
from cardkit.whole_file import write_whole

PATTERN = "[0-9]*.ipynb"


@dataclass(frozen=True)
class Lesson:
    file: str
    title: str
    summary: str = ""
    exercises: tuple[str, ...] = ()
    drills: tuple[str, ...] = ()
    readable: bool = True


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
        summary = metadata.get("cardkit", {}).get("summary", "")
    except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return Lesson(path.name, path.stem, "This notebook is damaged, and cannot be opened.", readable=False)
    return Lesson(path.name, str(title), str(summary), _named("exercise", code), _named("drill", code))


def _named(call: str, code: str) -> tuple[str, ...]:
    """The text that each call is given first, outside comments."""
    code = re.sub(r"^\s*#.*", "", code, flags=re.MULTILINE)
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
