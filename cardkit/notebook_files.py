"""Where the notebooks are."""

from pathlib import Path

DASHBOARD = "dashboard.ipynb"
LESSONS_VARIABLE = "CARDKIT_LESSONS"
"""Set by `cardkit serve`: the folder of the lessons that it serves."""


def notebooks_folder() -> Path:
    """Inside the package once installed, and beside it in a checkout."""
    package = Path(__file__).resolve().parent
    return package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"
