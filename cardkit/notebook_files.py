"""Where the notebooks are."""

from pathlib import Path

DASHBOARD = "dashboard.ipynb"


def notebooks_folder() -> Path:
    """Inside the package once installed, and beside it in a checkout."""
    package = Path(__file__).resolve().parent
    return package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"
