"""What JupyterHub starts for a student: their own copy of the course, then their Jupyter server."""

import runpy
import shutil
from pathlib import Path

from cardkit.lessons.course import copy_lessons
from cardkit.notebook_files import DASHBOARD, notebooks_folder

if __name__ == "__main__":
    folder = Path("cardkit-lessons")
    copy_lessons(folder)
    if not (folder / DASHBOARD).exists():
        shutil.copyfile(notebooks_folder() / DASHBOARD, folder / DASHBOARD)
    runpy.run_module("jupyterhub.singleuser", run_name="__main__")
