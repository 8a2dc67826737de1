"""The Python that a site's pages run: cardkit, the little that it imports, the lessons and a teacher's games."""

import json
from importlib.metadata import distribution
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from cardkit.app.site.game_files import teachers_games
from cardkit.lessons.course import lessons_in

LIBRARIES = ["jinja2", "markupsafe", "fsrs", "lazy_loader", "platformdirs", "typing_extensions", "cloudpickle"]
LIBRARIES += ["mistune", "latex2mathml"]
LEFT_OUT = ".pyc", ".nbi", ".nbc", ".so", ".pyd", ".c", ".ipynb"


def files_of(module: str) -> dict[str, bytes]:
    """An installed module's or package's plain files, by their paths beside it."""
    spec = find_spec(module)
    assert spec and spec.origin
    origin = Path(spec.origin)
    root = origin.parent if spec.submodule_search_locations else origin
    paths = sorted(root.rglob("*")) if root.is_dir() else [root]
    kept = (path for path in paths if path.is_file() and path.suffix not in LEFT_OUT)
    return {path.relative_to(root.parent).as_posix(): path.read_bytes() for path in kept}


def licences_of(library: str) -> dict[str, bytes]:
    files = (each for each in distribution(library).files or () if each.name.upper().startswith("LICEN"))
    return {f"licences/{library}/{each.name}": each.read_binary() for each in files}


def metadata_of(library: str) -> dict[str, bytes]:
    """For a library that looks up its own version as it is imported. This names its author and licence too."""
    files = (each for each in distribution(library).files or () if each.name == "METADATA")
    return {each.as_posix(): each.read_binary() for each in files}


def without_pictures(lesson: Path) -> bytes:
    """A page has its stored pictures already. Python needs only the kind of each output, and how its text starts."""
    try:
        notebook = json.loads(lesson.read_bytes())
        notebook["metadata"].pop("widgets", None)
        for cell in notebook["cells"]:
            cell.pop("attachments", None)
            for data in (output.get("data", {}) for output in cell.get("outputs", [])):
                data |= {kind: "".join(data[kind])[:80] if kind == "text/plain" else "" for kind in data}
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):  # writing its page will say so
        return lesson.read_bytes()
    return json.dumps(notebook).encode()


def python_files(lessons: Path) -> dict[str, bytes]:
    files = files_of("cardkit") | metadata_of("latex2mathml")
    for library in LIBRARIES:
        files |= files_of(library) | licences_of(library)
    files |= {f"lessons/{each.file}": without_pictures(lessons / each.file) for each in lessons_in(lessons)}
    return files | teachers_games()


def zipped(files: dict[str, bytes]) -> bytes:
    """The same files always give the same bytes."""
    with ZipFile(archive := BytesIO(), "w") as opened:
        for name, content in files.items():
            entry = ZipInfo(name)
            entry.external_attr = 0o644 << 16
            opened.writestr(entry, content, ZIP_DEFLATED)
    return archive.getvalue()
