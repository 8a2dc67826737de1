"""`cardkit site`: the whole site, as a folder or a zip file."""

from collections.abc import Callable
from pathlib import Path

from cardkit.app.course_files import served_folder
from cardkit.app.site.folder import LIST_NAME, check_folder, listing, write_folder
from cardkit.app.site.lite.files import lite_files
from cardkit.app.site.offline import offline_files
from cardkit.app.site.page_files import RUNTIME_FOLDER, page_files
from cardkit.app.site.pages import pages
from cardkit.app.site.python_files import zipped
from cardkit.app.site.runtime import runtime_files
from cardkit.errors import CardkitError

LICENCES = """This site is made with cardkit, under the MIT licence.
Pyodide is under the Mozilla Public License 2.0. Its source is at https://github.com/pyodide/pyodide
It holds CPython, under the Python Software Foundation License: https://docs.python.org/3/license.html
JupyterLite is under the BSD 3-Clause License: https://github.com/jupyterlite/jupyterlite
Each other library's licence is packed with it.
"""
Say = Callable[[str], object]


def site_files(lessons: Path | None = None, say: Say = str) -> dict[str, bytes]:
    """Each file of the site, by its path."""
    folder, runtime = served_folder(lessons), runtime_files(say)
    app, files = page_files(folder, runtime)
    files |= pages(folder, app, RUNTIME_FOLDER)
    files |= lite_files(folder, app, say)
    files["LICENCES.txt"] = LICENCES.encode()
    files[".nojekyll"] = b""  # or GitHub Pages leaves out names that begin with _
    return files | offline_files(files, app)


def build_site(folder: Path, lessons: Path | None = None, say: Say = str) -> None:
    try:
        check_folder(folder)  # before the slow part
        write_folder(folder, site_files(lessons, say))
    except OSError as error:
        raise CardkitError(f"The site could not be written: {error}") from error


def site_zip(lessons: Path | None = None) -> bytes:
    files = site_files(lessons)
    return zipped(files | {LIST_NAME: listing([*files])})
